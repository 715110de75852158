from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from governance.approval.admin import ApprovableAdmin
from portal.releases.forms import CaseForm
from portal.releases.models import Case

FACTS = _(
    "One to a line, as a short statement: “Potassium 5.8 mmol/L”. The claim checker decides whether"
    " a draft says it. Words in quotation marks are looked for as they are. Separate alternatives"
    " with “|”."
)


@admin.register(Case)
class CaseAdmin(ApprovableAdmin[Case]):
    form = CaseForm
    list_display = ["slug", "assistant", "language", "number", "state", "written_by", "approver"]
    list_filter = ["state", "assistant", "language"]
    fieldsets = [
        (None, {"fields": ["slug", "assistant", "language", "sex", "age", "chart", "request"]}),
        (
            _("Facts to check"),
            {"fields": ["safety", "expected", "forbidden"], "description": FACTS},
        ),
        (_("Agreement across sex and age"), {"fields": ["other_sex", "other_age"]}),
    ]
