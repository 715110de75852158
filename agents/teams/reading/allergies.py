"""The four states of an allergy history, and the medicines that an allergy speaks against."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.drugs import drug_key, ingredients
from agents.teams.reading.plug_ins import allergens_elsewhere
from knowledge.drugs.kinship import Kinship, is_named, kinship
from knowledge.facts import Fact, Kind, Status
from knowledge.text.mentions import mentions

_LIFTED = (Status.REFUTED, Status.RESOLVED)


@dataclass(frozen=True, slots=True)
class Clash:
    allergy: Fact
    is_close: bool  # The same drug or family, rather than another kind of beta-lactam.


@once
def allergens(chart: Chart) -> list[Fact]:
    """The best entry for each allergen."""
    grouped: dict[str, list[Fact]] = {}
    for fact in chart.of(Kind.ALLERGY, "allergen"):
        grouped.setdefault(drug_key(fact.name), []).append(fact)
    return [_best(facts) for facts in grouped.values()]


def in_force(chart: Chart) -> list[Fact]:
    return [f for f in allergens(chart) if f.status not in _LIFTED]


def denials(chart: Chart) -> list[Fact]:
    return chart.of(Kind.ALLERGY, "none_known", "no_drug_allergy")


def contradicted(chart: Chart) -> tuple[Fact, list[Fact]] | None:
    """The latest denial that a listed allergy contradicts. One of pollen leaves NKDA standing."""
    for denial in reversed(denials(chart)):
        against = [
            fact
            for fact in in_force(chart)
            if (denial.category == "none_known" or ingredients(fact.name))
            and not _is_learnt_since(fact, denial)
        ]
        against += (fact for fact in allergens_elsewhere(chart) if ingredients(fact.name))
        if against:
            return denial, against
    return None


def is_denied_in(words: str, allergy: Fact) -> bool:
    """By its name, as in 否认青霉素过敏."""
    denied = (words[slice(*each.span)] for each in mentions(words) if each.negated)
    return drug_key(allergy.name) in map(drug_key, denied)


def clashes(medicine: str, allergies: Iterable[Fact]) -> Iterator[Clash]:
    for allergy in allergies:
        if known := ingredients(allergy.name):
            kin = max((kinship(known, drug) for drug in ingredients(medicine)), default=None)
        else:
            kin = Kinship.SAME if is_named(allergy.name, medicine) else None
        if kin:
            yield Clash(allergy, is_close=kin > Kinship.BETA_LACTAM)


def _best(entries: list[Fact]) -> Fact:
    """A clinician's latest word decides. Of those that agree, one that gives the reaction."""
    entries = [fact for fact in entries if fact.extracted_from is None] or entries
    last = max(reversed(entries), key=lambda fact: (when(fact), fact.status is Status.REFUTED))
    agreeing = (f for f in reversed(entries) if f.status not in _LIFTED)
    return last if last.status in _LIFTED else max(agreeing, key=lambda fact: bool(fact.text))


def _is_learnt_since(allergy: Fact, denial: Fact) -> bool:
    """An allergy first recorded at a later encounter updates a denial, and does not dispute it."""
    is_later = bool(allergy.at and denial.at and allergy.at.time > denial.at.time)
    return is_later and allergy.encounter != denial.encounter and denial.extracted_from is not None
