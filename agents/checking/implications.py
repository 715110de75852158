"""What sources say without the words: low potassium is hypokalaemia, and 39 °C a fever."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import inf

from agents.checking.conventions import PER_DAY, for_each_day, level_of, other_spellings
from agents.checking.implied import named, quality, restated, with_amount
from knowledge.terms.table import concepts
from knowledge.text.grammar import AILMENTS, Mood, Role
from knowledge.text.lexicon import meaning_of, parts, sense_of
from knowledge.text.quantities import Amount, amount_at
from knowledge.text.tokens import Token
from knowledge.text.units import NTH, Unit

_PRESSURES = ("systolic_blood_pressure", "diastolic_blood_pressure")
_FEVER = {"cel": 38.0, "degf": 100.4}
_COOLED = ("热退", "defervesced")
_RALES = ("crackles", "rhonchi")  # To deny 啰音 is to deny both.
_VEIN = ("intravenous_injection", "intravenous_infusion")  # Chinese has no plain "IV".
_UNSETTLED = Mood.NEGATED | Mood.DOUBTED | Mood.LIKENED | Mood.CONDITIONAL | Mood.PLANNED


def implied_by(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.amount:
            yield from _of_amount(token, token.amount)
        elif token.role is Role.QUALITY:
            yield from _of_quality(token)
        elif token.role is Role.DRUG and token.mood & Mood.REPLACED:
            yield quality("stop", token, (token,))
        elif token.key == "added_lung_sounds" and Mood.NEGATED in token.mood:
            yield from (named(key, token) for key in _RALES)
        elif token.key == "pain" and token.text == "painful" and Mood.NEGATED in token.mood:
            yield from _painless(token, tokens)
        elif token.key == "fever" and token.text in _COOLED:
            cooled = token.but(mood=token.mood & ~Mood.NEGATED)
            yield (temperature := named("temperature", cooled))
            yield quality("normal", cooled, (temperature,))
        elif token.key == "intravenous":
            yield from (token.but(sense=sense_of(concepts()[key])) for key in _VEIN)
        elif token.key == "once_daily" and token.value and token.value.amount:
            yield from restated(token.value, [for_each_day(token.value.amount)])
        elif token.sense.concept and token.sense.concept.result:
            test, level = token.sense.concept.result
            yield (owner := named(test, token))
            yield quality(level, token, (owner,))
        elif token.date and "/" in token.text and (ratio := amount_at(token.text, 0)):
            yield from restated(token, ratio[:1])  # 2/12 may be a count of nodes.
        if token.role in AILMENTS and not token.mood & _UNSETTLED:
            yield token.but(sense=meaning_of("confirmed"), limits=())
        if not _by_chief_part().keys().isdisjoint(token.keys):
            yield from _wholes(token)
    values = [token for token in tokens if token.amount and token.owners]
    for first, second in pairwise(values):
        if {first.owners[0].key, second.owners[0].key} == set(_PRESSURES):
            yield from _pressure(*sorted((first, second), key=lambda t: t.owners[0].key)[::-1])
    yield from _flags(tokens)


def _painless(pain: Token, tokens: Sequence[Token]) -> Iterator[Token]:
    """The one finding of a sentence that ends "not painful" is painless."""
    found = [t for t in tokens if t.sentence == pain.sentence and t.role in AILMENTS]
    if len(found) == 2 and found[1] is pain:
        yield found[0].but(sense=meaning_of("painless"), owners=(found[0],))


def _wholes(chief: Token) -> Iterator[Token]:
    """A stone in the gallbladder is a gallstone."""
    for key in chief.keys & _by_chief_part().keys():
        near = chief.owners if chief.role is Role.QUALITY else _places(chief)
        for whole, other in _by_chief_part()[key]:
            if whole not in chief.keys and any(other in token.keys for token in near):
                limits = tuple(limit for limit in chief.limits if other not in limit.keys)
                side = chief.side_nearby or next((t.side_nearby for t in chief.owners), None)
                yield named(whole, chief).but(limits=limits, side_nearby=side)


def _places(token: Token) -> list[Token]:
    cell = token.cell and token.cell.givers.get("site", token.cell)
    return [*cell.tokens, *token.cell.tokens] if cell and token.cell else []


@cache
def _by_chief_part() -> dict[str, list[tuple[str, str]]]:
    wholes = defaultdict(list)
    for whole, (other, chief) in parts().items():
        wholes[chief].append((whole, other))
    return dict(wholes)


def _of_quality(token: Token) -> Iterator[Token]:
    if token.mood & Mood.NEGATED:
        return
    for owner in token.owners:
        names = (_diseases().get((key, level)) for key in owner.keys for level in token.keys)
        yield from (named(name, token) for name in filter(None, names))
    if token.key == "negative":  # Negative for protein.
        yield from (owner.but(mood=owner.mood | Mood.NEGATED) for owner in token.owners)
    if token.key == "normal":
        denied = token.but(mood=token.mood | Mood.NEGATED)
        yield from (quality(key, denied, token.owners) for key in ("raised", "high", "low"))
        if any(owner.key == "temperature" for owner in token.owners):
            yield named("fever", denied)


def _flags(tokens: Sequence[Token]) -> Iterator[Token]:
    """A value that is followed by its reference range is high, low or normal."""
    for value, word, limits in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if word.key != "reference" or not (value.amount and limits.amount):
            continue
        if level := level_of(value.amount, limits.amount):
            flag = quality(level, value, value.owners).but(sense=meaning_of(level))
            yield from (flag, *_of_quality(flag))


def _of_amount(token: Token, amount: Amount) -> Iterator[Token]:
    dimension, owners = amount.unit.dimension, {k for owner in token.owners for k in owner.keys}
    is_pressure = amount.joint == "/" and (dimension == "mmhg" or "blood_pressure" in owners)
    name = "blood_pressure" if is_pressure else "temperature" if dimension in _FEVER else None
    if name and name not in owners:
        yield (owner := named(name, token))
        yield token.but(owners=(owner,))
    for name, number in zip(_PRESSURES, amount.numbers, strict=True) if is_pressure else ():
        yield (owner := named(name, token))
        yield with_amount(token, Amount((number,), Unit("mmhg")), (owner,))
    others = list(other_spellings(amount, owners, token.text))
    if (
        amount.is_duration
        and token.cell
        and any(t.key == "postoperative" for t in token.cell.tokens)
    ):
        others.append(replace(amount, unit=Unit(NTH, amount.unit.factor)))
    if amount.is_duration and any(owner.role in AILMENTS for owner in token.owners):
        yield token.but(sense=meaning_of("前"), amount=None, owners=())  # It began then.
    yield from restated(token, others)
    if dimension.endswith("/min") and token.text.endswith(PER_DAY):
        yield token.but(sense=meaning_of("daily"), amount=None)
    for each in (amount, *others):
        if float(each.numbers[0]) >= _FEVER.get(each.unit.dimension, inf) and not each.comparator:
            yield (fever := named("fever", token))
            yield with_amount(token, each, (fever,)).but(amount=None)


def _pressure(systolic: Token, diastolic: Token) -> Iterator[Token]:
    times = [[date.key for date in token.when_nearby] for token in (systolic, diastolic)]
    if systolic.amount and diastolic.amount and times[0] == times[1]:
        both = Amount(systolic.amount.numbers + diastolic.amount.numbers, Unit("mmhg"), "/")
        yield with_amount(systolic, both, (named("blood_pressure", systolic),))


@cache
def _diseases() -> dict[tuple[str, ...], str]:
    return {concept.result: concept.id for concept in concepts().values() if concept.result}
