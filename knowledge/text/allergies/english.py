"""Allergies in an English sentence."""

import re
from collections.abc import Iterator

from knowledge.text.allergies.lists import NEGATION, listed
from knowledge.text.allergies.statements import (
    AllergyStatement,
    Piece,
    allergen,
    denial,
    has_happened,
    is_known,
)

# What a denial may name and still be about allergy in general, as "seasonal" is not.
_GENERAL = r"known|any|other|drug|medication|medicine|medical|food|latex|environmental|or|and|[,/]"
_DRUGS = r"(?:drug|medication|medicine)s?"
DENIAL = re.compile(
    rf"\bnk[dfm]{{0,2}}a\b|\bn\.k\.d\.a\b|not allergic to any(?:thing| {_DRUGS})"
    r"|\b(?:no|denies|denied|without|not have|not report)(?: any)?(?: history of)?"
    rf"(?: ?(?:{_GENERAL})){{0,8}} allerg(?:ies|y(?= to|[.,;]|$| history))"
    rf"(?: to (?:any )?{_DRUGS})?(?! to| present)"
)
_EXCEPT = r"(?:except|besides|other than|(?:apart|aside) from|save|with the exception of)"
# Each is right beside the denial: "NKDA, no medicines except aspirin" excepts no allergen.
EXCEPTED_AFTER = re.compile(
    rf"(?: at all| known)?[ ,(]*(?:{_EXCEPT}|(?P<but>but))(?: for| to)? (?P<names>.{{1,300}})"
)
_EXCEPTED_BEFORE = re.compile(rf"{_EXCEPT}(?: for)? (?P<names>[^,;]{{1,300}}),[^,;]{{0,30}}$")
_ALLERGIC_TO = re.compile(
    r"\b(?:allerg(?:ic|y|ies)|(?:allergic|adverse) reactions?|anaphylaxis) to (.{1,300})"
)
_NAMED_ALLERGY = re.compile(
    r"(?<![\w-])((?:[\w-]++ (?:and |or )?){1,3})allerg(?:y|ies)\b"
    r"(?! (?:test|to|clinic|shot|med|sympt|eval))"
)


def in_english(sentence: Piece) -> Iterator[AllergyStatement]:
    text = sentence.folded
    for found in DENIAL.finditer(text):
        if not has_happened(text, (0, found.end()), found.start()):
            continue
        but = EXCEPTED_AFTER.match(text, found.end())
        names = excepted(sentence, but or _EXCEPTED_BEFORE.search(text, 0, found.start()))
        yield from names or denial(found[0], sentence.at(found.span()))
    for found in _ALLERGIC_TO.finditer(text):
        if (clause := _affirming(text, found.start(), found.end())) is not None:
            yield from listed(sentence.at(found.span(1)), context=clause)
    for found in _NAMED_ALLERGY.finditer(text):
        if (clause := _affirming(text, found.end(1), found.end())) is not None:
            words = sentence.at(found.span(1)).split(" ")
            yield from (allergen(word, context=clause) for word in words if is_known(word.folded))


def excepted(sentence: Piece, found: re.Match[str] | None) -> list[AllergyStatement]:
    """A "but" excepts only what is plainly an allergen: not "NKDA, but takes aspirin"."""
    names = listed(sentence.at(found.span("names"))) if found else []
    is_weak = found and found.groupdict().get("but")
    return [n for n in names if not is_weak or (" " not in n.name and is_known(n.name.lower()))]


def _affirming(text: str, at: int, end: int) -> str | None:
    """The clause up to a mention, unless that denies or only supposes it."""
    clause = re.split(r"[,;]| but | and (?:is|has) ", text[:at])[-1]
    is_so = has_happened(text, (at - len(clause), end), at) and not NEGATION.search(clause)
    return clause if is_so else None
