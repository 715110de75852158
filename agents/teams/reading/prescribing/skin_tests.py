"""Skin tests, from a result of their own or from the words of a note or an order."""

import re
from collections.abc import Iterator

from agents.teams.reading.chart import Chart, in_order
from agents.teams.reading.drugs import ingredients
from knowledge.drugs.context import SkinTest
from knowledge.facts import Kind, Status
from knowledge.text.folding import fold
from knowledge.text.skin_tests import results_in

_IN_THE_PAST = re.compile(r"既往|曾|[年月]前|\b(?:previous\w*|ago|history)\b")


def skin_tests_of(chart: Chart) -> Iterator[SkinTest]:
    """Oldest first. "Give after a negative skin test" is no result, nor is an undated negative."""
    kinds = (Kind.OBSERVATION, Kind.REPORT, Kind.PROCEDURE, Kind.MEDICINE, Kind.NOTE)
    for fact in in_order(fact for kind in kinds for fact in chart.of(kind)):
        words = f"{fact.name} {fact.text or fact.comment}"
        if fact.status in (Status.CANCELLED, Status.PENDING) or not re.search("皮|[Ss]kin", words):
            continue
        for is_positive, lead, clause in results_in(fold(words)):
            day = fact.at.time.date() if fact.at and not _IN_THE_PAST.search(clause) else None
            named = ingredients(lead) if day or is_positive else ()
            yield from (SkinTest(drug.id, is_positive, day, fact.source) for drug in named)
