"""What plug-in tools returned, for the allergy and critical-result rules.

It can raise an alarm, but never lifts one that the chart raises.
"""

from agents.teams.reading.chart import Chart
from knowledge.facts import Fact, Kind, Status
from knowledge.text.mentions import mentions

VOID = (Status.CANCELLED, Status.SUPERSEDED, Status.REFUTED, Status.RESOLVED)


def allergens_elsewhere(chart: Chart) -> list[Fact]:
    """Not an entry such as "no penicillin allergy"."""
    listed = _standing(chart, Kind.ALLERGY)
    return [fact for fact in listed if not any(each.negated for each in mentions(fact.name))]


def medicines_elsewhere(chart: Chart) -> list[Fact]:
    """One whose status is not given may still be taken."""
    ended = (Status.DONE, Status.STOPPED, Status.HELD)
    return [fact for fact in _standing(chart, Kind.MEDICINE) if fact.status not in ended]


def results_elsewhere(chart: Chart) -> list[Fact]:
    return [fact for fact in _standing(chart, Kind.OBSERVATION) if fact.quantity]


def system_of(fact: Fact) -> str:
    """The tool's title, for a fact that is not the chart's."""
    return fact.author if fact.kind is Kind.PLUG_IN else ""


def _standing(chart: Chart, kind: Kind) -> list[Fact]:
    return [fact for fact in chart.of(Kind.PLUG_IN, kind) if fact.status not in VOID]
