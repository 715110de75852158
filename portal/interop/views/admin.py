from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from portal.chart.tables.forms import SETTINGS, LayoutForm
from portal.chart.tables.layouts import Subject
from portal.interop.admin import LinkAdmin
from portal.interop.views.forms import WHEN, WHERE, ViewForm
from portal.interop.views.models import View
from portal.interop.views.parts import Part


@admin.register(View)
class ViewAdmin(LinkAdmin[View]):
    form = ViewForm
    change_form_template = "admin/interop/view.html"

    def get_fields(self, request: HttpRequest, obj: View | None = None) -> Any:
        return [*WHERE, *WHEN] if obj or "from" in request.GET else WHERE

    def save_model(self, request: HttpRequest, obj: View, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.has_new_headers:
            advice = _("The view's columns were read. Check what each holds, and then submit it.")
            self.message_user(request, advice, messages.WARNING)
        elif form.is_unread:
            advice = _(
                "The view keeps the columns that it had. They were not read again, because a "
                "reviewer must approve the new address before the password goes there."
            )
            self.message_user(request, advice, messages.WARNING)

    def texts_of(self, item: View) -> dict[str, str]:
        layout, labels = item.layout, {n: f.label for n, f in LayoutForm.base_fields.items()}
        said = {name: getattr(layout, name) for name in SETTINGS}
        said["subject"] = layout.subject is not Subject.NOTHING and layout.subject.label
        lines = [f"{labels[name]}: {value}" for name, value in said.items() if value]
        lines += [f"{c.header} → {c.role.label} {c.label}".strip() for c in layout.columns]
        parts = (f"{header} → {Part(part).label}" for part, header in item.parts.items())
        own = {"mapping": "\n".join(lines), "parts": "\n".join(parts)}
        return super().texts_of(item) | own | {"headers": ", ".join(item.headers)}
