"""Every phrase that the reader knows: the names of concepts, and the files in `wording/`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files

import Stemmer

from knowledge.terms.table import Concept, ConceptKind, concepts, lookalikes
from knowledge.text.grammar import CONTENT, Mood, Reach, Role
from knowledge.text.phrases import Phrases

_ROLES = {ConceptKind.HERB: Role.DRUG, ConceptKind.ORGANISM: Role.FINDING}
_CATEGORIES = {
    ConceptKind.FINDING: {"symptom"},
    ConceptKind.DRUG: {"medicine"},
    ConceptKind.HERB: {"medicine"},
}
_FILES = ("shorthand", "cues", "qualities", "nouns", "words", "joints", "descriptions")
_INFLECTED = (Role.WORD, Role.NOUN, Role.VERB, Role.FILLER)


@dataclass(frozen=True, slots=True, eq=False)
class Sense:
    role: Role
    key: str = ""
    broader: frozenset[str] = frozenset()
    concept: Concept | None = None
    casts: Mood = Mood.PLAIN
    reach: Reach = Reach.NONE
    falls_on: frozenset[Role] = CONTENT
    keys: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "keys", self.broader | {self.key})


@cache
def lexicon() -> Phrases[Sense | str]:
    """A string is other words for the same: "afebrile" gives "no fever"."""
    named = ((name, sense_of(c)) for c in concepts().values() for name in c.names)
    unnamed = ((phrase, Sense(Role.UNKNOWN, f"?{phrase}")) for phrase in lookalikes())
    return Phrases([*named, *unnamed, *wording()])


@cache
def sense_of(concept: Concept) -> Sense:
    role = _ROLES.get(concept.kind) or Role(concept.kind)
    within = (parts().get(name, ()) for name in (concept.id, *concept.classes))
    broader = concept.classes.union(_CATEGORIES.get(concept.kind, ()))
    for key in (key for keys in within for key in keys if key in concepts()):
        broader |= concepts()[key].classes | {key}
    return Sense(role, concept.id, broader.union(parts().get(concept.id, ())), concept)


@cache
def parts() -> dict[str, tuple[str, ...]]:
    """The concepts that are the sum of other words: gallstones are gallbladder and stone."""
    lines = (line.partition(": ") for line in _lines("parts"))
    return {whole: tuple(keys.split()) for whole, _, keys in lines}


@cache
def meaning_of(words: str) -> Sense:
    """The sense of a phrase that is known to be listed."""
    sense, _end = lexicon().at(words, 0) or (None, 0)
    assert isinstance(sense, Sense)
    return sense


@lru_cache(maxsize=16384)
def unlisted(word: str) -> Sense:
    """The sense of a Latin word that is not listed as it stands, but may be as another form."""
    stem = _stem(word)
    return _stems().get(stem) or Sense(Role.UNKNOWN, f"?{stem}")


def _stem(word: str) -> str:
    # Snowball would make one word of hepatitis and hepatic. A stemmer is not safe between threads.
    return word if word.endswith("itis") else str(Stemmer.Stemmer("english", 0).stemWord(word))


@cache
def _stems() -> dict[str, Sense]:
    return {
        _stem(phrase): sense
        for phrase, sense in reversed(list(wording()))  # The first meaning wins.
        if isinstance(sense, Sense) and _inflects(phrase, sense)
        if phrase.isascii() and phrase.isalpha() and len(phrase) > 3
    }


def _inflects(phrase: str, sense: Sense) -> bool:
    if sense.role is Role.QUALITY:  # Verbs only, or "positioning" would be "positive".
        return phrase.endswith("ed")
    is_derived = phrase.endswith(("ible", "ency"))  # "Reversed" is not "reversible".
    return sense.role in _INFLECTED and not sense.casts and not is_derived


def wording() -> Iterator[tuple[str, Sense | str]]:
    heading: list[str] = []
    for line in (line for name in _FILES for line in _lines(name)):
        if line.startswith("@"):
            heading = line.split()[1:]
        else:
            keys, _, spellings = line.rpartition(": ")
            meaning = keys if heading == ["means"] else _sense(heading, keys.split())
            yield from ((spelling, meaning) for spelling in spellings.split(";"))


def _lines(name: str) -> list[str]:
    lines = (files(__package__) / "wording" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _sense(heading: list[str], keys: list[str]) -> Sense:
    role, *traits = heading
    moods = [Mood[trait.upper()] for trait in traits if trait.upper() in Mood.__members__]
    reach, *falls_on = traits[len(moods) :] or [Reach.NONE]
    return Sense(
        Role(role),
        key=keys[0] if keys else "",
        broader=frozenset(keys[1:]),
        casts=Mood(sum(moods)),
        reach=Reach(reach),
        falls_on=frozenset(map(Role, falls_on)) or CONTENT,
    )
