"""Words with a second sense, which the word on either side gives away."""

from knowledge.text.grammar import AILMENTS, Role
from knowledge.text.lexicon import Sense, meaning_of
from knowledge.text.tokens import Token

_FACULTIES = ("memory", "vision", "hearing", "appetite", "function", "condition")
_OOZING = ("purulent", "mucoid", "serous", "watery", "bloody", "foul", "yellow", "green", "white")
_FELT = ("worsened", "improved", "severe", "marked", "waking")
_SIDES = {"l": "left", "r": "right"}
_FLAGS = {"h": "high", "hh": "high", "l": "low", "ll": "low"}


def other_sense(before: Token, token: Token, after: Token) -> Sense | None:
    return _by_what_precedes(before, token) or _by_what_follows(before, token, after)


def _by_what_precedes(before: Token, token: Token) -> Sense | None:
    if token.text == "detected" and before.role is Role.PROCEDURE:
        return meaning_of("showed")
    if token.text in ("葡萄糖", "glucose") and before.amount and before.text.endswith("%"):
        return meaning_of("dextrose")
    if token.text == "has declined" and (before.role is Role.TEST or before.key in _FACULTIES):
        return meaning_of("fell")
    if token.text == "at night" and (before.role in AILMENTS or before.key in _FELT):
        return meaning_of("nocturnal")
    if token.text == "discharge" and (before.key in _OOZING or before.role is Role.SITE):
        return meaning_of("secretions")
    if token.text in _FLAGS and before.amount:
        return meaning_of(_FLAGS[token.text])
    return None


def _by_what_follows(before: Token, token: Token, after: Token) -> Sense | None:
    if token.text == "available" and after.role in (Role.FREQUENCY, Role.ROUTE):
        return meaning_of("prescribed")
    if token.text == "hurt" and after.text in ("his", "her"):
        return meaning_of("injured")
    if token.text in ("less", "fewer") and after.role is Role.FINDING:
        return meaning_of("improved")
    if token.text == "to" and before.key == "refer" and after.role is Role.PROCEDURE:
        return meaning_of("awaiting")
    if token.text == "oral" and after.role in AILMENTS:
        return meaning_of("mouth")
    if token.text in _SIDES and after.role is Role.SITE and not before.amount:
        return meaning_of(_SIDES[token.text])
    return None
