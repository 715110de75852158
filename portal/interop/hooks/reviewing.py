"""The pharmacy's review of a call. It is not stored or queued: a draft may never be signed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from agents.teams.reading.chart import Chart
from agents.teams.reading.prescribing import context_of, orders_of
from agents.teams.reading.prescribing.orders import line_of, runs
from governance.access.rights import Right, holds
from governance.audit.refusals import Invalid
from knowledge.aliases.queries import names_of
from knowledge.drugs.context import Context
from knowledge.drugs.names import Names, read_order
from knowledge.drugs.orders import Order
from knowledge.drugs.review import Review, review
from knowledge.facts import Fact, Facts, Kind, Status
from knowledge.formulary.queries import knowledge_of
from portal.interop.hooks.calls import Call
from portal.interop.hooks.charts import Opened, Who, facts_of, notes_left_out
from portal.interop.hooks.models import Hook
from portal.interop.hooks.reading import HERE, Draft, Sent
from portal.pharmacy.actions.reviewing import MOST_DRUGS
from portal.pharmacy.prescribers import by_account

TAKEN = ("order", "discharge", "home")


@dataclass(frozen=True, slots=True)
class Reviewed:
    review: Review | None  # None: there was no medicine to review.
    drafts: list[Draft]  # In the places of the review's first orders.
    knows_medicines: bool  # Whether anything says what else the patient takes.
    unread_notes: int


def reviewed(call: Call, sent: Sent, who: Who) -> Reviewed:
    hospital = call.caller.organisation
    now, names = timezone.now().astimezone(hospital.zone), names_of(hospital.id)
    ours = facts_of(who.chart, sent, now) if who.chart else []
    unread = notes_left_out(ours)
    ours = [fact for fact in ours if fact.source not in unread]
    stay = str(who.chart.stay.id) if who.chart and who.chart.stay else None
    current = _current(sent, Chart(Facts(ours, encounter=stay), now), names)
    live = [
        each for each in sent.drafts if each.fact.status not in (Status.CANCELLED, Status.STOPPED)
    ]
    drafted = [(draft, order) for draft in live for order in _orders(draft.fact, names, now)]
    chosen = [order for draft, order in drafted if draft.is_chosen]
    others = [*(order for draft, order in drafted if not draft.is_chosen), *current]
    if call.hook is Hook.PATIENT_VIEW:
        chosen, others = others, []
    _require_few(chosen, others)
    context = _context(sent, ours, who.chart, now)
    if call.hook is not Hook.PATIENT_VIEW and who.person and holds(who.person, Right.SIGN):
        context = replace(context, prescriber=by_account(who.person))
    knowledge = knowledge_of(hospital.id, names)
    has_some = any(fact.kind is Kind.MEDICINE for fact in (*sent.facts, *ours))
    return Reviewed(
        review(chosen, others, context, knowledge, now.date()) if chosen else None,
        [draft for draft, _order in drafted if draft.is_chosen],
        knows_medicines=has_some or "orders" in call.whole,
        unread_notes=len(unread),
    )


def _current(sent: Sent, chart: Chart, names: Names) -> list[Order]:
    """The call's, and the chart's of any other drug. One order may have reached us both ways."""
    plain = Chart(Facts(), chart.as_of)
    running = (
        fact
        for fact in sent.facts
        if fact.kind is Kind.MEDICINE and fact.category in TAKEN
        if fact.status is not Status.DONE and runs(plain, fact)
    )
    told = [order for fact in running for order in _orders(fact, names, chart.as_of)]
    same = set(map(_drug, told))
    return [*told, *(e.order for e in orders_of(chart, names) if _drug(e.order) not in same)]


def _drug(order: Order) -> object:
    return frozenset(each.id for each in order.ingredients) or order.text


def _orders(fact: Fact, names: Names, now: datetime) -> list[Order]:
    """A formula is an order for each herb. What a chart would pass over as a supply is kept."""
    running = replace(fact, category="order", status=Status.ACTIVE, until=None, encounter=HERE)
    entries = orders_of(Chart(Facts([running], encounter=HERE), now), names)
    return [entry.order for entry in entries] or [read_order(line_of(fact), names)]


def _context(sent: Sent, ours: list[Fact], chart: Opened | None, now: datetime) -> Context:
    told = context_of(Chart(Facts(sent.facts, encounter=HERE), now))
    if chart is None:
        return told
    names_a_stay = any(fact.kind is Kind.ENCOUNTER for fact in sent.facts)
    is_ours = chart.stay and (chart.is_the_calls_stay or not names_a_stay)
    stay = str(chart.stay.id) if chart.stay and is_ours else HERE
    both = context_of(Chart(Facts([*ours, *_beside(sent.facts, stay)], encounter=stay), now))
    # What the chart has ruled out, the record system may have learnt since.
    allergies = {each.text: each for each in (*(told.allergies or ()), *(both.allergies or ()))}
    return replace(
        both,
        age=both.age or told.age,
        sex=both.sex or told.sex,
        allergies=tuple(allergies.values()) or both.allergies,
    )


def _beside(facts: Sequence[Fact], stay: str) -> Iterator[Fact]:
    """The call's facts in a chart that has its own patient, and perhaps its own encounter."""
    for fact in facts:
        if fact.kind is not Kind.PATIENT and (fact.kind is not Kind.ENCOUNTER or stay == HERE):
            yield replace(fact, encounter=stay) if fact.encounter else fact


def _require_few(chosen: list[Order], others: list[Order]) -> None:
    if len(chosen) > MOST_DRUGS or len(others) > 2 * MOST_DRUGS:
        message = _("A call may have up to %(drugs)d medicines to review, and %(more)d besides.")
        raise Invalid(message % {"drugs": MOST_DRUGS, "more": 2 * MOST_DRUGS}, code="too_large")
