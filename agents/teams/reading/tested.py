"""The words by which a read is narrowed to tests, and which of them an observation answers to."""

from collections.abc import Callable
from functools import cache, lru_cache

from agents.teams.reading.critical.naming import key_of
from agents.teams.reading.flowsheet.infusions import vasoactive_in
from agents.teams.reading.flowsheet.naming import item_of, item_table
from agents.teams.reading.flowsheet.volumes import is_a_flow
from agents.teams.reading.glucose.circumstances import MEAL_ENTRY
from agents.teams.reading.glucose.readings import is_glucose
from agents.teams.reading.inputs.measures import SPECIMEN
from agents.teams.reading.prescribing.pregnancy import PREGNANCY_TEST
from knowledge.facts import Code, Fact, Part
from knowledge.terms.table import ConceptKind, broader, concepts
from knowledge.text.folding import fold

# What is known by the words of its name, and is no concept.
FLOWS, INFUSIONS = "intake_and_output", "vasoactive_infusions"
PREGNANCY, GAS_SPECIMEN, MEALS = "pregnancy_test", "specimen_type", "meals"
SKIN_TEST = "skin_test"
GROUPS = LABORATORY, EXAM = "laboratory", "exam"  # Every test of one category.
IN_WORDS = "in_words"  # Whatever may have more than a number.
_NAMED: dict[str, Callable[[str], object]] = {
    FLOWS: is_a_flow,
    INFUSIONS: vasoactive_in,
    PREGNANCY: lambda name: PREGNANCY_TEST.search(fold(name)),
    SKIN_TEST: lambda name: "皮" in name or "skin" in name.lower(),
    GAS_SPECIMEN: lambda name: fold(name) in SPECIMEN,
    MEALS: lambda name: MEAL_ENTRY.search(name.lower()),
}


def tests_in(fact: Fact) -> set[str]:
    """A concept with those above it, an item of the flowsheet, or one of the names above."""
    found = {fact.category}.intersection(GROUPS)
    found.update([IN_WORDS] * bool(fact.text or fact.parts))
    measured: tuple[Fact | Part, ...] = (fact, *fact.parts)
    for each in measured:
        found.update(broader(key_of(each)), _by_name(each.name, each.codes))
        found.update(["glucose"] * is_glucose(each))
    return found


@cache
def known_tests() -> frozenset[str]:
    tests = (id_ for id_, concept in concepts().items() if concept.kind is ConceptKind.TEST)
    return frozenset({*tests, *item_table(), *GROUPS, IN_WORDS, *_NAMED})


@lru_cache(maxsize=8192)
def _by_name(name: str, codes: tuple[Code, ...]) -> tuple[str, ...]:
    named = (test for test, is_its_name in _NAMED.items() if is_its_name(name))
    return tuple(filter(None, [item_of(name, codes), *named]))
