"""Feeding the checks: today's names and knowledge, and a chart or what a caller gave.

Callers have checked the right to the prescription.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from agents.teams.reading.chart import Chart
from agents.teams.reading.prescribing import SCOPE, Entry, context_of, orders_of
from agents.teams.reading.prescribing.orders import line_of
from agents.tools.registry import BUILT_IN
from agents.tools.sharing import sharing
from governance.access.models import Grant
from governance.accounts.models import Organisation
from governance.sources import Source
from knowledge.aliases.queries import names_of
from knowledge.drugs.context import Context, Prescriber
from knowledge.drugs.names import read_order
from knowledge.drugs.orders import Order
from knowledge.drugs.review import Review, review
from knowledge.facts import Fact, Facts
from knowledge.formulary.queries import knowledge_of
from portal.pharmacy.differences import Differences, between
from portal.pharmacy.intake.orders import standing_in
from portal.pharmacy.models import Basket, Prescription
from portal.pharmacy.prescribers import by_account


class Checked(NamedTuple):
    review: Review
    sources: Sequence[Source | None]  # Of each order, where it is in the chart.


class Checker:
    def __init__(self, hospital: Organisation) -> None:
        self._hospital = hospital
        self._names = names_of(hospital.id)
        self._knowledge = knowledge_of(hospital.id, self._names)
        self._now = timezone.now().astimezone(hospital.zone)

    def typed(self, drugs: Sequence[str], current: Sequence[str], context: Context) -> Checked:
        orders = self._read(drugs), self._read(current)
        made = review(*orders, context, self._knowledge, self._now.date())
        return Checked(made, [None] * len(made.orders))

    def with_chart(self, asked: Prescription, prescriber: Prescriber) -> Checked:
        chart = _chart(asked, self._hospital, self._now)
        entries = orders_of(chart, self._names)
        if asked.basket == Basket.NEW:
            chosen, others = self._new(entries, standing_in(asked, self._hospital))
        else:
            chosen, others = _divided(entries, Basket(asked.basket))
        typed = self._read(asked.drugs) if asked.basket == Basket.TYPED else []
        made = review(
            [*typed, *(entry.order for entry in chosen)],
            [entry.order for entry in others],
            replace(context_of(chart), prescriber=prescriber),
            self._knowledge,
            self._now.date(),
        )
        cited = (entry.fact.source for entry in (*chosen, *others))
        return Checked(made, [*[None] * len(typed), *cited])

    def afresh(self, earlier: Prescription) -> Checked:
        """As if it were asked for now."""
        seen, who = earlier.review, earlier.review.context.prescriber
        if who.is_from_account and earlier.prescriber:
            who = by_account(earlier.prescriber)
        if earlier.patient_id:
            return self.with_chart(earlier, who)
        current = [order.text for order in seen.orders[seen.prescribed :]]
        return self.typed(earlier.drugs, current, replace(seen.context, prescriber=who))

    def as_it_was(self, earlier: Prescription) -> Checked:
        """The same words, context and day, so that only the knowledge differs."""
        seen = earlier.review
        orders = self._read([order.text for order in seen.orders])
        split = orders[: seen.prescribed], orders[seen.prescribed :]
        return Checked(review(*split, seen.context, self._knowledge, seen.as_of), earlier.sources)

    def since(self, earlier: Prescription) -> Differences:
        """What a rerun would show."""
        again = self.afresh(earlier) if earlier.is_queued else self.as_it_was(earlier)
        return between(earlier.review, again.review)

    def _new(self, entries: list[Entry], orders: list[Fact]) -> tuple[list[Entry], list[Entry]]:
        """An order is reviewed even if it is in no stay or visit, or its one dose was given."""
        chosen = []
        for order in orders:
            own = [entry for entry in entries if entry.fact.source.id == order.source.id]
            chosen += own or [Entry(order, read_order(line_of(order), self._names), True)]
        is_leaving = any(order.category == "discharge" for order in orders)
        ids = {order.source.id for order in orders}
        return chosen, [
            entry
            for entry in entries
            if entry.fact.source.id not in ids
            and not (is_leaving and entry.is_prescribed and entry.fact.category == "order")
        ]

    def _read(self, lines: Sequence[str]) -> list[Order]:
        return [read_order(line, self._names) for line in lines]


def _divided(entries: list[Entry], basket: Basket) -> tuple[list[Entry], list[Entry]]:
    """Those to review, and those taken besides. A ward's orders end with the stay."""
    if basket is Basket.DISCHARGE:
        leaving = [e for e in entries if e.is_prescribed and e.fact.category == "discharge"]
        return leaving, [entry for entry in entries if not entry.is_prescribed]
    return ([], entries) if basket is Basket.TYPED else (entries, [])


@sharing()
def _chart(asked: Prescription, hospital: Organisation, now: datetime) -> Chart:
    """Through the assistants' own tools, so that both see the same chart."""
    scope = Grant(
        organisation=hospital, patient_id=asked.patient_id, encounter_id=asked.encounter_id
    )
    answers = (each for read in SCOPE for each in BUILT_IN[read.tool].call(scope, read, now))
    encounter = str(asked.encounter_id) if asked.encounter_id else None
    return Chart(Facts((a for a in answers if isinstance(a, Fact)), encounter=encounter), now)
