"""The monthly report (处方点评). It counts prescriptions, however often each was rerun."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time

from dateutil.relativedelta import relativedelta
from django.utils.translation import gettext as _

from governance.access.rights import Right, holds
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.audit.refusals import Forbidden
from knowledge.drugs.review import Review
from knowledge.drugs.review.gaps import label_by_key
from knowledge.drugs.review.values import Finding
from knowledge.drugs.review.wording import CHECKS, filled, joined
from knowledge.facts import Text
from portal.pharmacy.categories import CATEGORIES, category
from portal.pharmacy.counting import Counts
from portal.pharmacy.models import QUEUED, Move, Prescription, State
from portal.pharmacy.summaries import alert_of, rule_of

MOST_LINES = 50
_SUCH_AS = Text("{}（如{}）", "{} (as with {})")


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    count: int
    of_those: int | None = None  # Returned for it, or overridden.


@dataclass(frozen=True, slots=True)
class Report:
    month: date
    totals: list[Line]  # The first is all prescriptions.
    faults: list[Line]
    alerts: list[Line]
    gaps: list[Line]


def report_of(month: date, *, by: User) -> Report:
    """It names no patient, so it counts restricted charts too."""
    if not (holds(by, Right.VET) or holds(by, Right.AUDIT)):
        raise Forbidden
    start = datetime.combine(month.replace(day=1), time(), by.organisation.zone)
    counts = Counts(by.organisation_id, start, start + relativedelta(months=1))
    gaps = sorted(counts.found["gaps"].items(), key=lambda gap: (-gap[1], gap[0]))
    return Report(
        start.date(),
        _totals(counts),
        _faults(counts),
        _alerts(counts),
        [Line(label_by_key(key)[active_language()], count) for key, count in gaps],
    )


def rows_of(report: Report) -> Iterator[tuple[object, ...]]:
    for title, lines in (
        (_("Prescriptions"), report.totals),
        (_("Faults by category"), report.faults),
        (_("Overrides by rule"), report.alerts),
        (_("Commonest gaps"), report.gaps),
    ):
        yield from ((title, line.label, line.count, line.of_those) for line in lines)


def _totals(counts: Counts) -> list[Line]:
    states, marks = counts.states, counts.marks
    return [
        Line(_("Prescriptions reviewed"), states.total()),
        Line(_("Needed individual attention"), marks["needs_attention"]),
        Line(_("Had a severe finding"), marks["interrupts"]),
        Line(_("Had a gap"), marks["gaps"]),
        Line(_("Passed by a pharmacist"), states[State.PASSED]),
        Line(_("Withdrawn by the prescriber"), states[State.WITHDRAWN]),
        Line(_("Still open"), sum(states[state] for state in (*QUEUED, State.RETURNED))),
        Line(_("Signed together with others"), marks["is_signed_together"]),
        Line(_("Returned at least once"), counts.moved[Move.RETURN]),
        Line(_("Overridden by the prescriber"), counts.moved[Move.OVERRIDE]),
    ]


def _faults(counts: Counts) -> list[Line]:
    found, returned = counts.found["categories"], counts.said[Move.RETURN]
    return [
        Line(category(code)[active_language()], found[code], returned[code])
        for code in dict.fromkeys([*CATEGORIES, *sorted(found)])
        if found[code] or returned[code]
    ]


def _alerts(counts: Counts) -> list[Line]:
    found, overridden = counts.found["alerts"], counts.said[Move.OVERRIDE]
    keys = sorted(found, key=lambda key: (-overridden[key], -found[key], key))[:MOST_LINES]
    stored = Prescription.objects.filter(id__in=[counts.examples[key] for key in keys])
    reviews = {str(each.id): each.review for each in stored.only("stored")}
    return [
        Line(_rule(k, reviews[counts.examples[k]])[active_language()], found[k], overridden[k])
        for k in keys
    ]


def _rule(key: str, example: Review) -> Text:
    return rule_in_words(next(each for each in example.findings if alert_of(each) == key), example)


def rule_in_words(finding: Finding, example: Review) -> Text:
    """In the rule's words or the ingredients' names, and never in anybody's typing."""
    ground = finding.grounds[0]
    drugs = (drug for order in example.orders for drug in order.ingredients)
    names = joined((drug.name for drug in drugs if drug.id in finding.ingredients), " + ", " + ")
    what = names
    if rule_of(finding):
        what = filled(_SUCH_AS, ground.text, names) if names.en else ground.text
    parts = (CHECKS[finding.kind], what, ground.source_name)
    return joined((part for part in parts if part and part.en), " · ", " · ")
