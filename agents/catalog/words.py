"""Reads and functions in plain words: the same in the form, in its refusals and in the review."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from agents.catalog.functions import ANY_PLUG_IN, functions
from agents.teams.definition import DICTATION, Read
from agents.tools.registry import Tool
from governance.accounts.languages import active_language
from knowledge.facts import Kind
from knowledge.library.models.documents import UNTYPED, SourceType
from knowledge.terms.table import concepts

Tools = Mapping[str, Tool]

WINDOWS = {
    "encounter": gettext_lazy("This stay or visit"),
    "history": gettext_lazy("This and earlier ones"),
}
# What a read can be narrowed to. The layer above adds the chart's.
CATEGORIES: dict[Kind, Mapping[str, StrOrPromise]] = {
    Kind.PASSAGE: {**dict(SourceType.choices), UNTYPED: gettext_lazy("No source type")}
}


def categories_of(tool: Tool | None) -> dict[str, StrOrPromise]:
    kinds = tool.kinds if tool else ()
    return {name: label for kind in kinds for name, label in CATEGORIES.get(kind, {}).items()}


def tool_title(name: str, tools: Tools) -> str:
    if name == ANY_PLUG_IN:
        return _("A plug-in tool")
    return tools[name].title[active_language()] if name in tools else name


def function_title(name: str) -> str:
    return functions()[name].does[active_language()] if name in functions() else name


def function_in_words(name: str, tools: Tools) -> str:
    """What it does, and what it needs."""
    if not (function := functions().get(name)):
        return name
    needs = needs_in_words(function.needs, tools, is_any=function.needs_any)
    return _("%(does)s. Needs: %(needs)s") % {"does": function_title(name), "needs": needs}


def needs_in_words(needs: Iterable[Read], tools: Tools, *, is_any: bool) -> str:
    named = (_with(tool_title(need.tool, tools), _narrowing(need, tools)) for need in needs)
    return (_(" or ") if is_any else _("; ")).join(named)


def read_in_words(read: Read, tools: Tools) -> str:
    return scope_in_words(read, tools, _("critical") if read.critical else _("not critical"))


def scope_in_words(read: Read, tools: Tools, *more: str) -> str:
    is_of_a_patient = read.tool in tools and tools[read.tool].needs_patient
    is_here = (
        is_of_a_patient and read.within == "encounter" and read.tool not in ("patient", DICTATION)
    )
    details = [
        str(WINDOWS["encounter"]) if is_here else "",
        *_narrowing(read, tools),
        f"“{read.question}”" if read.question else "",
        *read.passages,
        *more,
    ]
    return _with(tool_title(read.tool, tools), details)


def listed(names: Iterable[object]) -> str:
    return _(", ").join(map(str, names))


def _narrowing(read: Read, tools: Tools) -> list[str]:
    labels, days = categories_of(tools.get(read.tool)), read.days
    window = [str(WINDOWS["history"])] if read.within == "history" else []
    if window and days is not None:
        window.append(ngettext("back %d day", "back %d days", days) % days)
    if read.hours is not None:
        window.append(_("the last %d h, and the latest of each before that") % read.hours)
    categories = (str(labels.get(category, category)) for category in read.categories)
    return [*window, *categories, *map(title_of_test, read.tests)]


def title_of_test(test: str) -> str:
    return concepts()[test].name[active_language()] if test in concepts() else test


def _with(title: str, details: Iterable[str]) -> str:
    said = listed(filter(None, details))
    return _("%(title)s (%(details)s)") % {"title": title, "details": said} if said else title


def number_in_words(value: float) -> str:
    """As it is written: 8, and not 8.0."""
    return str(value).removesuffix(".0")
