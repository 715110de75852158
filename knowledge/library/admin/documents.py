"""The list of documents, and the page on which one is reviewed."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from governance.access.rights import Right
from governance.access.scoped_admin import actor, may
from governance.accounts.models import Role
from governance.approval.models import State
from knowledge.library import actions
from knowledge.library.admin import changes, spreads
from knowledge.library.admin.originals import OriginalPages
from knowledge.library.admin.uploads import UploadPages
from knowledge.library.models import Document
from knowledge.library.originals import is_pdf

EDITS = 20  # On one screen.
WEIGHED = ("source_type", "publisher", "year", "evidence", "population", "review_by")


class Overdue(admin.SimpleListFilter):
    title = _("review-by date")
    parameter_name = "review"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("overdue", _("Overdue"))]

    def queryset(self, request: HttpRequest, items: QuerySet[Document]) -> QuerySet[Document]:
        ended = [State.REJECTED, State.RETIRED]
        overdue = items.filter(review_by__lt=timezone.localdate()).exclude(state__in=ended)
        return overdue if self.value() else items


class DocumentAdmin(UploadPages, OriginalPages):
    change_form_template = "admin/library/version.html"
    change_list_template = "admin/library/list.html"
    list_display = [
        "title",
        "number",
        "state",
        "reading",
        "source_type",
        "year",
        "due",
        "written_by",
    ]
    list_filter = ["state", "reading", "source_type", Overdue]
    search_fields = ["title", "publisher", "file_name", "doi", "pmid", "slug"]
    ordering = ["-created_at"]
    actions = ["approve_selected", "submit_selected", "retry_selected", "discard_selected"]

    @admin.display(description=_("review by"), ordering="review_by")
    def due(self, item: Document) -> str:
        if item.is_overdue and item.state not in (State.REJECTED, State.RETIRED):
            return format_html(
                '{} <span class="state state-rejected">{}</span>', str(item.review_by), _("Overdue")
            )
        return str(item.review_by or "-")

    def has_change_permission(self, request: HttpRequest, obj: Document | None = None) -> bool:
        """A draft is corrected on a page of its own."""
        return obj is None and super().has_change_permission(request)

    # Reading one

    def base_of(self, item: Document) -> Document | None:
        return item.last_released() if item.is_read else None

    def texts_of(self, item: Document) -> dict[str, str]:
        teams = item.organisation.care_teams.filter(id__in=item.teams)
        texts = super().texts_of(item)
        return texts | {
            **{name: texts[name] or str(_("Not stated")) for name in WEIGHED},
            "roles": ", ".join(str(Role(role).label) for role in item.roles) or str(_("Everyone")),
            "teams": ", ".join(map(str, teams)) if item.teams else str(_("Everyone")),
        }

    def notes_on(self, request: HttpRequest, item: Document) -> list[str]:
        notes = [*(item.notes if item.is_read else []), *super().notes_on(request, item)]
        if item.is_starter:
            notes.append(str(_("A language model wrote this text from the sources that it cites.")))
        if item.is_undecided and (base := self.base_of(item)) and item.widens(base):
            notes.insert(0, _("Its audience is wider than that of “%s”.") % base)
        return notes

    def _review_of(self, request: HttpRequest, item: Document) -> dict[str, Any]:
        review = super()._review_of(request, item)
        if not item.is_read:
            return review | {"arrival": item.arrivals.filter(is_repeat=False).first()}
        if base := review["base"]:
            edits = changes.edits(changes.parts_of(base), changes.parts_of(item))
            review["edits"] = Paginator(edits, EDITS).get_page(request.GET.get("changes"))
        screen, only_ocr = request.GET.get("screen", ""), request.GET.get("show") == "ocr"
        paged = is_pdf(item) and not only_ocr
        review["screen"], review["spreads"] = (
            spreads.by_page(item, screen)
            if paged
            else spreads.in_order(item, screen, only_ocr=only_ocr)
        )
        ocr_count = item.passages.exclude(picture="").count()
        return review | {"is_paged": paged, "only_ocr": only_ocr, "ocr_count": ocr_count}

    # Drafts

    def has_manage_permission(self, request: HttpRequest) -> bool:
        return may(request, Right.MANAGE)

    @admin.action(description=_("Submit the selected drafts for review"), permissions=["manage"])
    def submit_selected(
        self, request: HttpRequest, items: QuerySet[Document]
    ) -> HttpResponse | None:
        self.carry_out(request, items, partial(actions.submit, by=actor(request)))
        return _back(request)

    @admin.action(description=_("Read the selected files again"), permissions=["manage"])
    def retry_selected(
        self, request: HttpRequest, items: QuerySet[Document]
    ) -> HttpResponse | None:
        if done := self.attempt(request, items, partial(actions.retry, by=actor(request))):
            self.message_user(
                request, _("Files to be read again: %d.") % len(done), messages.SUCCESS
            )
        return _back(request)

    @admin.action(description=_("Discard the selected drafts"), permissions=["manage"])
    def discard_selected(
        self, request: HttpRequest, items: QuerySet[Document]
    ) -> HttpResponse | None:
        if done := self.attempt(request, items, partial(actions.discard, by=actor(request))):
            self.message_user(request, _("Drafts discarded: %d.") % len(done), messages.SUCCESS)
        return _back(request)


def _back(request: HttpRequest) -> HttpResponse | None:
    """Other pages' buttons use the list's actions."""
    address = request.POST.get("next", "")
    return (
        redirect(address)
        if url_has_allowed_host_and_scheme(address, None) and address.startswith("/")
        else None
    )
