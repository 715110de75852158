from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from agents.catalog.queries import skills_reading
from agents.catalog.words import listed
from agents.tools import packages, rows, trials
from agents.tools.choosing import ChoiceForm
from agents.tools.forms import TRY, MadeUpForm, PlugInForm, ServerForm
from agents.tools.mapping import FIELDS
from agents.tools.models import PlugIn, ToolServer
from agents.tools.supplied import IDENTIFIERS, Supplied
from governance.access.rights import Right, require
from governance.access.scoped_admin import actor
from governance.accounts.languages import active_language
from governance.approval.admin import ApprovableAdmin
from governance.approval.models import State
from governance.approval.queries import approved, versions_of
from governance.audit.refusals import Refusal


@admin.register(ToolServer)
class ToolServerAdmin(ApprovableAdmin[ToolServer]):
    form = ServerForm
    list_display = ["slug", "number", "state", "protocol", "address", "is_outside"]
    fieldsets = [
        (None, {"fields": ["slug", "protocol", "address", "key_name", "key_header", "is_outside"]}),
        (
            _("Only for a server outside the hospital"),
            {"fields": ["purposes", "classes", "gets_real_numbers", "basis"]},
        ),
    ]

    def texts_of(self, item: ToolServer) -> dict[str, str]:
        classes = "\n".join(str(Supplied(each).label) for each in item.classes)
        return super().texts_of(item) | {"classes": classes}


@admin.register(PlugIn)
class PlugInAdmin(ApprovableAdmin[PlugIn]):
    form = PlugInForm
    change_form_template = "admin/tools/plug_in.html"
    change_list_template = "admin/tools/plug_ins.html"
    list_display = ["slug", "number", "state", "server", "name", "written_by", "approver"]
    fieldsets = [
        (None, {"fields": ["title_zh", "title_en", "arguments", "timeout_seconds"]}),
        (
            _("The reply"),
            {
                "description": _("Say where each thing is in JMESPath. “Try it” shows the reply."),
                "fields": ["list_path", "more_path", "patient_path", "patient_is"],
            },
        ),
        (_("Each entry"), {"fields": ["topic", *(f"{name}_path" for name in FIELDS), "statuses"]}),
    ]

    def texts_of(self, item: PlugIn) -> dict[str, str]:
        statuses = "\n".join(f"{word} = {meaning}" for word, meaning in item.statuses.items())
        texts = {"arguments": rows.described(item.bindings), "statuses": statuses}
        return super().texts_of(item) | texts | ({} if item.patient_path else {"patient_is": ""})

    def notes_on(self, request: HttpRequest, item: PlugIn) -> list[str]:
        notes = []
        server = approved(ToolServer, item.organisation_id).filter(slug=item.server).first()
        noticed = versions_of(item).filter(number__gt=item.number, author=None).first()
        if item.state == State.APPROVED and noticed:
            notes.append(_("Its server has changed it, which stops it. See %s.") % noticed)
        if item.state == State.APPROVED and not server:
            notes.append(_("No approved server of its kind is named “%s”.") % item.server)
        if server and server.is_outside and item.sends and not server.purposes:
            notes.append(
                str(_("Its server is outside the hospital, and is approved for no purpose."))
            )
        readers = skills_reading(item.slug, item.organisation_id)
        if item.state == State.APPROVED and readers:
            names = listed(skill.title[active_language()] for skill in readers)
            notes.append(_("If it is retired, these assistants cannot read it: %s.") % names)
        return [*super().notes_on(request, item), *notes]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"installed": packages.installed()})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A first version starts from what its server offers."""
        if "from" in request.GET:
            return super().add_view(request, *args, **kwargs)
        require(actor(request), Right.MANAGE)
        form = ChoiceForm(request.POST or None, request.FILES or None, by=actor(request))
        try:
            if draft := form.started():
                return redirect(self.url_of(draft))
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
        context = {"title": _("Choose a tool"), "opts": self.opts, "form": form}
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/tools/choose.html", context)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A tool is tried here, once Django's transaction is over: as typed, or as stored."""
        posted = request.POST if TRY in request.POST else None
        if is_stored := bool(posted and posted[TRY] == "stored"):
            request.method = "GET"  # There is no form to save, and a reviewer could save none.
        response = super().changeform_view(request, *args, **kwargs)
        if isinstance(response, TemplateResponse) and (context := response.context_data):
            form = context["adminform"].form
            tool = form.instance
            wanted = IDENTIFIERS if context["has_change_permission"] else tool.takes
            made_up = context["made_up"] = MadeUpForm(posted, wanted=wanted)
            context["tool"] = tool
            if posted and (is_stored or not form.errors) and made_up.is_valid():
                context["trial"] = trials.try_out(tool, made_up.cleaned_data, by=actor(request))
        return response
