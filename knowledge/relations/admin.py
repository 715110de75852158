"""Links are written in two steps, first the documents and then their passages, and go straight
into review."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from governance.access.rights import Right, require
from governance.access.scoped_admin import actor
from governance.approval.admin import ApprovableAdmin
from governance.approval.models import State
from governance.approval.queries import A
from governance.audit.refusals import Refusal
from knowledge.relations import actions, forms, presenters
from knowledge.relations.models import Bearing, DocumentLink, LinkSet
from knowledge.relations.offers import offer_for
from knowledge.relations.suggesting import MOST


class LinkAdmin(ApprovableAdmin[A]):
    change_form_template = "admin/relations/version.html"
    list_display: Any = ["__str__", "state", "written_by", "approver", "created_at"]
    ordering = ["-created_at"]
    choosing: type[forms.ChoosingForm]

    def write_view(self, request: HttpRequest, chosen: dict[str, Any]) -> HttpResponse:
        raise NotImplementedError

    def choice_in(self, item: A) -> dict[str, Any]:
        raise NotImplementedError

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require(actor(request), Right.MANAGE)
        data: Any = request.GET if "document" in request.GET else None
        source = (
            self.item_or_absent(request, request.GET["from"]) if "from" in request.GET else None
        )
        data, sought = self.choice_in(source) if source else data, request.GET.get("q", "")
        form = self.choosing(data, by=actor(request), sought=sought)
        if form.is_valid():
            return self.write_view(request, form.cleaned_data | {"source": source})
        return self.page(request, "choose", form=form, sought=sought)

    def page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        title = _("New %s") % self.opts.verbose_name
        shared = self.admin_site.each_context(request) | {"opts": self.opts, "title": title}
        return TemplateResponse(request, f"admin/relations/{name}.html", shared | context)

    def submit(self, request: HttpRequest, propose: Callable[[], A]) -> HttpResponse | None:
        """None when it was refused, and the form should be shown again."""
        try:
            return self.response_change(request, propose())
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return None


@admin.register(LinkSet)
class LinkSetAdmin(LinkAdmin[LinkSet]):
    list_select_related = ["author", "approver", "document"]
    search_fields = ["document__title"]
    choosing = forms.DocumentForm

    def choice_in(self, item: LinkSet) -> dict[str, Any]:
        return {"document": item.document_id}

    def write_view(self, request: HttpRequest, chosen: dict[str, Any]) -> HttpResponse:
        document, is_sent = chosen["document"], request.method == "POST"
        offer = offer_for(document, chosen["source"])
        own = forms.OwnLinks(request.POST if is_sent else None)
        ticked = set(request.POST.getlist("link")) if is_sent else None
        if ticked is not None and own.is_valid():
            drafts = [draft for draft in offer.drafts if presenters.key_of(draft) in ticked]
            drafts += [form.draft() for form in own if form.has_changed()]
            by = actor(request)
            if done := self.submit(request, lambda: actions.propose_links(document, drafts, by=by)):
                return done
        spreads = presenters.offered(offer, ticked)
        context = {"offer": offer, "spreads": spreads, "own": own, "most": MOST}
        return self.page(request, "links", subtitle=str(document), **context)

    def texts_of(self, item: LinkSet) -> dict[str, str]:
        return super().texts_of(item) | {"slug": ""}

    def notes_on(self, request: HttpRequest, item: LinkSet) -> list[str]:
        unseen = _("These links are shown only while this version of the document is in force.")
        is_unseen = item.document.state != State.APPROVED
        return [*super().notes_on(request, item), *[str(unseen)] * is_unseen]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        item = context["original"]
        context["spreads"] = presenters.reviewed(item, self.base_of(item))
        return super().render_change_form(request, context, *args, **kwargs)


@admin.register(DocumentLink)
class DocumentLinkAdmin(LinkAdmin[DocumentLink]):
    list_select_related = ["author", "approver", "passage__document", "other__document"]
    search_fields = ["passage__document__title", "other__document__title"]
    choosing = forms.PairForm

    def choice_in(self, item: DocumentLink) -> dict[str, Any]:
        ends = {"document": item.passage.document_id, "other": item.other.document_id}
        return ends | {"bearing": item.bearing}

    def write_view(self, request: HttpRequest, chosen: dict[str, Any]) -> HttpResponse:
        ends = {"document": chosen["document"], "other": chosen["other"]}
        form = forms.AnchorsForm(request.POST if request.method == "POST" else None, **ends)
        bearing, by = Bearing(chosen["bearing"]), actor(request)
        if form.is_valid():
            one, other, note = (form.cleaned_data[name] for name in form.fields)
            if done := self.submit(
                request, lambda: actions.propose_link(one, bearing, other, note=note, by=by)
            ):
                return done
        subtitle = f"{chosen['document']} · {bearing.label} · {chosen['other']}"
        return self.page(request, "anchors", form=form, subtitle=subtitle)

    def texts_of(self, item: DocumentLink) -> dict[str, str]:
        return super().texts_of(item) | {"slug": "", "passage": "", "other": ""}

    def notes_on(self, request: HttpRequest, item: DocumentLink) -> list[str]:
        """A link does not pass to a document's next version, so say when it has lapsed."""
        is_conflict = item.bearing == Bearing.CONFLICTS and item.state == State.APPROVED
        lapsed = _("This link is no longer shown. Link the versions now in force, if it holds.")
        return [
            *super().notes_on(request, item),
            *[str(lapsed)] * bool(is_conflict and item.faults()),
        ]
