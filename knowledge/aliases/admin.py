"""An upload becomes a draft, which is its preview. An alias goes straight into review."""

from functools import cache
from itertools import islice
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.access.rights import Right, require
from governance.access.scoped_admin import actor
from governance.approval.admin import ApprovableAdmin
from governance.approval.forms import VersionForm
from governance.approval.models import State
from governance.approval.queries import A
from governance.audit.refusals import Refusal
from knowledge.aliases import presenters
from knowledge.aliases.actions import propose_alias
from knowledge.aliases.files import files_sent
from knowledge.aliases.importing import import_files
from knowledge.aliases.models import LONGEST_NAME, Alias, NameList
from knowledge.aliases.queries import names_of
from knowledge.drugs.names import Names, read_order
from knowledge.drugs.orders import Confidence

NOTES_SHOWN = 20


class NamesAdmin(ApprovableAdmin[A]):
    ordering = ["-created_at"]

    def texts_of(self, item: A) -> dict[str, str]:
        return super().texts_of(item) | {"slug": ""}

    def page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        shared = self.admin_site.each_context(request) | {"opts": self.opts}
        return render(request, f"admin/aliases/{name}.html", shared | context)


class ListForm(VersionForm[NameList]):
    class Meta:
        model = NameList
        fields = ["title"]


@admin.register(NameList)
class NameListAdmin(NamesAdmin[NameList]):
    form = ListForm
    fields = ["title"]
    change_form_template = "admin/aliases/version.html"
    list_display = ["__str__", "size", "state", "written_by", "approver", "created_at"]
    search_fields = ["title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[NameList]:
        return super().get_queryset(request).defer("contents", "left_out")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require(by := actor(request), Right.FORMULARY)
        if files := files_sent(request):
            report = import_files(files, by=by, state=State.DRAFT)
            for note in islice(report.rejected + report.skipped * (not report.lists), NOTES_SHOWN):
                self.message_user(request, str(note), messages.ERROR)
            for names in (names for names, is_repeat in report.lists if is_repeat):
                message = _("“%(title)s” has just these names already, so nothing was changed.")
                self.message_user(request, message % {"title": names.title})
            if len(report.lists) == 1:
                return redirect(self.url_of(report.lists[0].names))
            if report.lists:
                return redirect("admin:aliases_namelist_changelist")
        return self.page(request, "import", title=_("Import drug names"))

    def _review_of(self, request: HttpRequest, item: NameList) -> dict[str, Any]:
        review, asked = super()._review_of(request, item), request.GET.get("q", "")
        return review | {"q": asked, "lists": presenters.lists_of(item, review["base"], asked)}


class AliasForm(forms.Form):
    name = forms.CharField(label=_("Name as typed"), max_length=LONGEST_NAME)
    meaning = forms.CharField(
        label=_("Stands for"),
        max_length=1000,
        help_text=_("A generic name. For a compound, every ingredient, with + between them."),
    )
    names: Names

    def clean_meaning(self) -> list[str]:
        ids = []
        for typed in self.cleaned_data["meaning"].replace("＋", "+").split("+"):
            order = read_order(typed, self.names)
            if order.confidence is Confidence.LOW or not order.ingredients:
                raise forms.ValidationError(
                    gettext("“%s” is not a known ingredient.") % typed.strip()
                )
            ids += [each.id for each in order.ingredients]
        return ids


@admin.register(Alias)
class AliasAdmin(NamesAdmin[Alias]):
    list_display = ["__str__", "meaning", "state", "written_by", "approver", "created_at"]
    search_fields = ["name"]

    def furnish(self, rows: list[Any]) -> None:
        names = cache(names_of)
        for alias in rows:
            alias.names = names(alias.organisation_id)

    @admin.display(description=_("stands for"))
    def meaning(self, item: Alias) -> str:
        names = getattr(item, "names", None) or names_of(item.organisation_id)
        return presenters.meaning_of(item.ingredients, names.ingredients)

    def texts_of(self, item: Alias) -> dict[str, str]:
        return super().texts_of(item) | {"ingredients": self.meaning(item)}

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require(by := actor(request), Right.FORMULARY)
        old = self.item_or_absent(request, request.GET["from"]) if "from" in request.GET else None
        initial = {"name": old.name, "meaning": self.meaning(old)} if old else {}
        form = AliasForm(request.POST if request.method == "POST" else None, initial=initial)
        form.names = names_of(by.organisation_id)
        if form.is_valid():
            try:
                alias = propose_alias(
                    form.cleaned_data["name"], form.cleaned_data["meaning"], by=by
                )
            except Refusal as refusal:
                form.add_error(None, str(refusal))
            else:
                return self.response_change(request, alias)
        return self.page(request, "alias", title=_("New drug alias"), form=form)
