from collections import Counter

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from governance.approval.admin import ApprovableAdmin
from portal.coding.forms import CodeTableForm
from portal.coding.models import CodeTable

ROWS_SHOWN = 20


@admin.register(CodeTable)
class CodeTableAdmin(ApprovableAdmin[CodeTable]):
    form = CodeTableForm
    fields = ["title", "file"]
    list_display = ["title", "number", "state", "written_by", "approver", "created_at"]
    search_fields = ["title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CodeTable]:
        return super().get_queryset(request).defer("names", "left_out")

    def texts_of(self, item: CodeTable) -> dict[str, str]:
        """No one reads 36,000 rows. A count and a sample for each letter show a wrong column."""
        first = {code[0].upper(): code for code in sorted(item.names, reverse=True)}
        counts = Counter(code[0].upper() for code in item.names)
        lines = (
            _("%(letter)s: %(count)d, of which the first is %(code)s %(name)s")
            % {"letter": letter, "count": counts[letter], "code": code, "name": item.names[code]}
            for letter, code in sorted(first.items())
        )
        left_out = item.left_out and [_("%d in all") % len(item.left_out), *item.left_out]
        return {
            "slug": "",
            "title": item.title,
            "names": "\n".join([_("%d in all") % len(item.names), *lines]),
            "left_out": "\n".join(left_out[: ROWS_SHOWN + 1]),
        }
