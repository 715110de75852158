"""A claim may leave out a detail, but not the word on which its subject hangs.

"Exposure to tuberculosis" and "thrombolysis was contemplated" name a thing without saying that it
is so. No list holds all such words, so an unknown one counts by where it stands.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, pairwise

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from agents.checking.neighbours import (
    after,
    before,
    beside,
    between,
    is_repeated,
    lead_in,
)
from knowledge.text.grammar import AILMENTS, Mood, Role
from knowledge.text.tokens import Token

LEFT_OUT = fault(
    "context",
    "来源对“{words}”另有限定，这句话略去了。",
    "The sources qualify “{words}” with words that this leaves out.",
)

_UNASSERTED = Mood.NEGATED | Mood.DOUBTED | Mood.CONDITIONAL | Mood.PLANNED | Mood.ALLERGEN
_UNASSERTED |= Mood.ENDED | Mood.UNRECORDED
_GIVEN = Mood.CURRENT | Mood.STARTED | Mood.SWITCHED | Mood.ENDED | Mood.ORDERED
_IN_A_NAME = (Role.SITE, Role.SIDE, Role.QUALITY)
_DOSING = (Role.AMOUNT, Role.ROUTE, Role.FREQUENCY)
_NOT_HAD = frozenset({"contact", "vaccination"})
_NOT_TAKEN = frozenset({"missed", "intolerance", "contraindication"})
_PEOPLE = ("twin", "fetus", "donor")
_SYSTEMIC = ("hypertension", "asthma")  # With a site in front, they are other diseases.
_SPECIMENS = frozenset({"urine", "csf", "stool", "fluid", "fetus"})
_PREFIXES = ("pseudo", "near", "anti", "quasi")
_PREPOSITIONS = ("of", "to", "for", "against")
_POSSESSED = re.compile(r"\b(?:his|her|their|patient's) (?:\w+[ -])?$")


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.mood & _UNASSERTED or token.person:
        return None
    if _is_half_of(token, witness):
        return LEFT_OUT
    return None if all(is_repeated(word, token) for word in _governors(witness)) else LEFT_OUT


def _is_half_of(drug: Token, witness: Token) -> bool:
    """As amoxicillin is of amoxicillin-clavulanate."""
    mine, theirs = drug.sense.concept, witness.sense.concept
    if drug.role is not Role.DRUG or not mine or not theirs or mine is theirs:
        return False
    return mine.name["en"] in re.split("[-/]", theirs.name["en"])


def _governors(witness: Token) -> Iterator[Token]:
    if witness.role in AILMENTS:
        yield from _of_an_ailment(witness)
    elif witness.role in (Role.DRUG, Role.PROCEDURE):
        yield from _of_a_treatment(witness)
    elif witness.role is Role.AMOUNT:
        yield from _of_a_value(witness)


def _of_an_ailment(ailment: Token) -> Iterator[Token]:
    earlier = list(dropwhile(lambda word: word.role in _IN_A_NAME, before(ailment)))
    words = [word for word in earlier[:2] if word.role is not Role.LINK][:1]
    if ailment.role is Role.DISEASE:
        words += [word for word in after(ailment)[:2] if word.role is not Role.CUE][:1]
        yield from (word for word in words if not _NOT_HAD.isdisjoint(word.keys))
    for word in before(ailment)[:1] if ailment.key in _SYSTEMIC else ():
        if word.role is Role.SITE and not between(word, ailment):
            yield word
    for word in earlier[:1]:
        if word.text in _PREFIXES or (ailment.role is Role.DISEASE and _takes_an_object(word)):
            yield word
    for verb, subject in pairwise(earlier[:2]):
        could_be_a_person = subject.role is Role.UNKNOWN or subject.key in _PEOPLE
        if could_be_a_person and _is_someone_else(subject, verb):
            yield subject


def _takes_an_object(word: Token) -> bool:
    """As "mimics" and "a carrier of" do, and an adjective does not."""
    if word.role is not Role.UNKNOWN or not word.text.isascii():
        return False
    following = after(word)[0]
    joint = between(word, following).split()[:1] or [following.text]
    return joint[0] in _PREPOSITIONS or bool(re.search(r"[a-z]{3}[^siu]s$", word.text))


def _is_someone_else(subject: Token, verb: Token) -> bool:
    if verb.text in ("患", "患有", "罹患"):
        return subject.end == verb.start
    return verb.text in ("has", "had") and bool(_POSSESSED.search(lead_in(subject)))


def _of_a_treatment(treatment: Token) -> Iterator[Token]:
    earlier, later = before(treatment), after(treatment)
    near = [*earlier[:2], *later[:2]]
    yield from (word for word in near if word.key in _NOT_TAKEN and treatment in word.owners)
    for word in later[:1] if treatment.role is Role.DRUG else ():
        if word.role is Role.DRUG and between(treatment, word) == "-":  # Half of a combination.
            yield word
    for verb, word in pairwise(later[:2]):
        if verb.role is Role.COPULA and word.role is Role.UNKNOWN and word.text.endswith("ed"):
            yield word
    for link, word in pairwise(earlier[:2]):
        if link.key == "to" and word.key in ("reaction", "intolerance"):
            yield word
    if not _is_shown_to_be_given(treatment):
        yield from (word for word in earlier[:2] if _takes_an_object(word))
        yield from filter(_is_a_predicate, [w for w in later[:3] if w.role is not Role.CUE][:2])


def _is_shown_to_be_given(treatment: Token) -> bool:
    """By a verb, a dose or a result."""
    words = beside(treatment)
    if treatment.mood & _GIVEN or any(word.role in (*_DOSING, Role.COLON) for word in words):
        return True
    return any(w.role is Role.VERB or w.key in ("tenseless", "after") for w in words)


def _is_a_predicate(word: Token) -> bool:
    if word.role is not Role.UNKNOWN:
        return False
    if word.is_run:
        return before(word)[0].role in (Role.DRUG, Role.PROCEDURE) and all(
            later.is_run for later in after(word)
        )
    return before(word)[0].role is Role.COPULA or word.text.endswith("ed")


def _of_a_value(value: Token) -> Iterator[Token]:
    """A limit is no result, and the glucose of spinal fluid is not that of blood."""
    for word in before(value)[:1]:
        is_dose = any(owner.role is Role.DRUG for owner in value.owners)
        is_a_limit = word.key == "reference"
        if is_a_limit or (word.key == "peak" and is_dose and word.text.startswith(("max", "最大"))):
            yield word
    for test in (owner for owner in value.owners if owner.role is Role.TEST):
        yield from (word for word in before(test)[:1] if word.key in _SPECIMENS)
