"""One result in words. It is judged and spelled as in a draft, so that the two never disagree."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext_lazy as _

from agents.teams.reading.chart import Chart
from agents.teams.reading.limits import Mark, mark_of
from agents.teams.reading.results import NO_RESULT, is_isolate, test_of
from agents.teams.wording import amount, rounded
from governance.accounts.languages import active_language
from knowledge.facts import Fact, Flag, Quantity
from portal.chart.labels import FLAGS
from portal.chart.pages.rows import Tag, tags_of
from portal.review.templatetags.review import source_url

BY_RANGE = {"low": _("Below range"), "high": _("Above range")}
BY_GENERAL_LIMITS = {
    ("low", False): _("Low by general limits"),
    ("high", False): _("High by general limits"),
    ("low", True): _("Critically low by general limits"),
    ("high", True): _("Critically high by general limits"),
}
PRESSURES = ("systolic_blood_pressure", "diastolic_blood_pressure")


@dataclass(frozen=True)
class Result:
    fact: Fact
    chart: Chart | None  # With none, it is not judged.

    @cached_property
    def mark(self) -> Mark | None:
        """A long stay has thousands of results, and its page shows the judgement of few."""
        is_judged = self.fact.status not in NO_RESULT
        return mark_of(self.chart, self.fact) if self.chart is not None and is_judged else None

    @property
    def url(self) -> str:
        return source_url(self.fact.source)

    @property
    def value(self) -> str:
        fact = self.fact
        if fact.quantity:
            return spelled(fact.quantity)
        if pair := pressures(fact):
            return f"{pair[0].comparator}{rounded(pair[0]):f}/{spelled(pair[1])}"
        if is_isolate(fact) and not fact.text:
            return str(_("Isolated"))
        parts = ((part.name, spelled(part.quantity) or part.text) for part in fact.parts)
        return fact.text or "; ".join(f"{name} {value}" for name, value in parts if value)

    @property
    def range(self) -> str:
        """The laboratory's, or else the general limit that the value has passed."""
        own = _between(self.fact.low, self.fact.high)
        if own or self.mark is None or self.mark.is_critical:
            return own
        limit = self.mark.our_limit
        return _between(limit, None) if self.mark.side == "low" else _between(None, limit)

    @property
    def flag(self) -> Tag | None:
        flag, mark = self.fact.flag, self.mark
        if mark is None:
            return Tag(FLAGS[flag], "quiet") if flag is Flag.NORMAL else None
        if mark.our_limit is None:
            words = FLAGS[flag] if flag else BY_RANGE[mark.side]
        else:
            words = BY_GENERAL_LIMITS[mark.side, mark.is_critical]
        return Tag(words, "danger" if mark.is_critical else "warning")

    @property
    def concern(self) -> int:
        return 1 + self.mark.is_critical if self.mark else int(is_isolate(self.fact))

    @property
    def tags(self) -> list[Tag]:
        return [*filter(None, [self.flag]), *tags_of(self.fact)]


def spelled(quantity: Quantity | None) -> str:
    return amount(quantity, active_language()) if quantity else ""


def pressures(fact: Fact) -> tuple[Quantity, Quantity] | None:
    """Systolic then diastolic, in whichever order the record gives them."""
    found = {concept.id: part.quantity for part in fact.parts if (concept := test_of(part))}
    systolic, diastolic = (found.get(name) for name in PRESSURES)
    if systolic and diastolic and systolic.unit == diastolic.unit:
        return systolic, diastolic
    return None


def quantities(fact: Fact) -> tuple[Quantity, ...]:
    """What a trend can plot of a result."""
    return (fact.quantity,) if fact.quantity else (fact.parts and pressures(fact)) or ()


def _between(low: Decimal | None, high: Decimal | None) -> str:
    if low is not None and high is not None:
        return f"{low:f}–{high:f}"
    return f"≥{low:f}" if low is not None else f"≤{high:f}" if high is not None else ""
