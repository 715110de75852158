"""Importing tables: an upload becomes a draft, which is its preview, and then goes to review."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from governance.access.rights import Right, require
from governance.access.scoped_admin import actor
from governance.approval.forms import VersionForm
from governance.approval.models import State
from knowledge.aliases.files import files_sent
from knowledge.drugs.rules import Rule
from knowledge.formulary import actions, differences, presenters, words
from knowledge.formulary.admin.base import FormularyAdmin
from knowledge.formulary.admin.fields import DateInput
from knowledge.formulary.binding import Binder
from knowledge.formulary.contents import Contents
from knowledge.formulary.differences import Entry, Key
from knowledge.formulary.models import DrugSource
from knowledge.formulary.queries import binder_of
from knowledge.formulary.tables.gathering import Origin
from knowledge.text.folding import fold

SHOWN = 100  # Entries of each sort. A search finds the others.
FAULTS_SHOWN = 20
TEMPLATES = {
    "interactions": _("Interactions"),
    "rules": _("Doses, kidney function and other rules"),
    "exceptions": _("Exceptions"),
    "formulary": _("Formulary, restrictions and prescribers' rights"),
}


class SourceForm(VersionForm[DrugSource]):
    kind = forms.ChoiceField(choices=words.KINDS.choices, label=_("Whose rules these are"))
    covers = forms.MultipleChoiceField(
        choices=words.CHECKS.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        label=_("It is complete for"),
        help_text=_("Tick a check only if the table has every such rule for the drugs it names."),
    )

    class Meta:
        widgets = {"published": DateInput, "valid_until": DateInput}

    def clean_covers(self) -> list[str]:
        covers: list[str] = self.cleaned_data["covers"]
        if covers and self.instance.contents.coverage:
            raise forms.ValidationError(_("This source declares its own coverage."))
        return covers

    def clean(self) -> dict[str, Any]:
        self.instance.covers = self.cleaned_data.get("covers", [])  # Also when none is ticked.
        return super().clean()


@admin.register(DrugSource)
class DrugSourceAdmin(FormularyAdmin[DrugSource]):
    form = SourceForm
    fields = ["title_zh", "title_en", "kind", "edition", "published", "valid_until", "covers"]
    list_display = ["__str__", "edition", "valid_until", "state", "written_by", "approver"]
    search_fields = ["title_zh", "title_en"]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """From an earlier version come either new files, or the same rules with other details."""
        require(by := actor(request), Right.FORMULARY)
        if "from" in request.GET:
            return super().add_view(request, *args, **kwargs)
        asked = request.GET.get("replaces")
        old = self.item_or_absent(request, asked) if asked else None
        if files := files_sent(request):
            report = actions.import_files(
                files,
                by=by,
                own=Origin(slug=old.slug, title=old.title) if old else None,
                state=State.DRAFT,
            )
            if answer := self._answer(request, report):
                return answer
        shown = {"title": _("Import drug rules"), "subtitle": old, "templates": TEMPLATES}
        context = self.admin_site.each_context(request) | shown | {"opts": self.opts}
        return render(request, "admin/formulary/import.html", context)

    def _answer(self, request: HttpRequest, report: actions.Report) -> HttpResponse | None:
        on_page = {fault for each in report.sources for fault in each.source.left_out}
        faults = (str(fault) for fault in report.rejected if str(fault) not in on_page)
        for fault in islice(faults, FAULTS_SHOWN):
            self.message_user(request, fault, messages.ERROR)
        for each in report.sources:
            message = (
                _("“%s” holds just these rules already, so nothing was changed.")
                if each.is_repeat
                else _("“%s” is a draft. Check it, say until when it holds, and submit it.")
            )
            level = messages.WARNING if each.source.left_out else messages.INFO
            self.message_user(request, message % each.source, level)
        if len(report.sources) > 1:
            return redirect("admin:formulary_drugsource_changelist")
        return redirect(self.url_of(report.sources[0].source)) if report.sources else None

    def texts_of(self, item: DrugSource) -> dict[str, str]:
        return super().texts_of(item) | presenters.source_texts(item) | {"slug": ""}

    def unknown_in(self, item: DrugSource, binder: Binder) -> list[str]:
        return binder.unknown_in(item.contents)

    def _review_of(self, request: HttpRequest, item: DrugSource) -> dict[str, Any]:
        review = super()._review_of(request, item)
        if item.left_out:
            note = _("Some rows were not imported. They are listed below, each with its reason.")
            review["notes"].insert(0, note)
        if spelt := binder_of(item.organisation_id).spelt_in(item.contents):
            review["notes"].append(presenters.spelt_note(spelt))
        base, asked = review["base"], request.GET.get("q", "").strip()
        found = differences.between(base.contents if base else Contents(), item.contents)
        sorts = [(_("Entries"), list(found.after), found.after)]
        if base:
            sorts[:0] = [
                (_("Dropped"), found.dropped, found.before),
                (_("Changed"), found.changed, found.after),
                (_("Added"), found.added, found.after),
            ]
        earlier = {key: found.before[key] for key in found.changed}
        lists = [
            (title, len(keys), list(islice(_lines(keys, entries, earlier, asked), SHOWN)))
            for title, keys, entries in sorts
        ]
        is_preview = item.state == State.DRAFT and review["may_write"]
        return review | {"lists": lists, "q": asked, "most": SHOWN, "is_preview": is_preview}


def _lines(
    keys: list[Key], entries: dict[Key, Entry], earlier: dict[Key, Entry], asked: str
) -> Iterator[tuple[presenters.Line, presenters.Line | None]]:
    """Each with what it was before, if that differs."""
    wanted, folded = fold(asked).split(), dict[str, str]()
    for key in keys:
        entry = entries[key]
        names = (*entry.drugs, *entry.others) if isinstance(entry, Rule) else key
        for name in set(names).difference(folded):
            folded[name] = fold(f"{name} {presenters.name_of(name)}")
        if all(any(word in folded[name] for name in names) for word in wanted):
            was = presenters.line_of(key, earlier[key]) if key in earlier else None
            yield presenters.line_of(key, entry), was
