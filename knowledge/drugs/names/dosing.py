"""Strength, dose, frequency, course and rate. What can be read two ways is left unknown."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from knowledge.drugs.names.amounts import Amount, Measure
from knowledge.drugs.names.pieces import Piece
from knowledge.drugs.names.words import Role
from knowledge.facts import Quantity
from knowledge.text.units import MONTHS, unit_at

_GIVEN = (Measure.MASS, Measure.VOLUME, Measure.COUNT, Measure.CONTAINERS, Measure.DAILY)
_ONE_DOSE = {"st", "stat", "once", "single dose", "one dose", "即刻", "单次", "临时一次"}
_SCHEDULE = (Role.FREQUENCY, Role.TIME, Role.SHARES)
_DAILY = ("每日", "每天", "daily", "a day", "per day")
_WEEKS = {"2w": "1/14", "3w": "1/21", "4w": "1/28"}  # As hospital systems abbreviate them.
_FOR = ("x", "×", "for", "共", "连用", "疗程")
_SO_MANY = re.compile(r"(?<![\da-z.])[2-9] ?[x×*] ?$")  # 2 x 500 mg: at once, or in a day?
_DAY = 1440  # Minutes.


def mark(pieces: list[Piece], text: str) -> None:
    """Tell a pack's size, a day's total and a ceiling from a dose, by what stands beside them."""
    for at, piece in enumerate(pieces):
        if piece.text in ("od", "os") and _is_of_drops(pieces):  # Then it is an eye, not daily.
            piece.role, piece.meaning = Role.ROUTE, "eye_drops"
        if not (amount := piece.amount):
            continue
        before, after = text[: piece.start].rstrip()[-1:], text[piece.end :].lstrip()[:2]
        last = pieces[at - 1] if at else piece
        if last.role is Role.LIMIT:
            piece.role, piece.amount = Role.FILLER, None
            for period in (p for p in pieces[max(at - 2, 0) : at + 2] if p.text in _DAILY):
                period.role = Role.FILLER
        elif last.text == "每分钟" and amount.measure in _GIVEN:
            rate = Quantity(amount.quantity.value, f"{amount.quantity.unit}/min")
            piece.amount = Amount(Measure.RATE, rate)
        elif piece.text in _WEEKS and last.text not in _FOR and not _is_scheduled(pieces):
            piece.role, piece.meaning, piece.amount = Role.FREQUENCY, _WEEKS[piece.text], None
        elif amount.measure is Measure.MASS and _SO_MANY.search(text, 0, piece.start):
            piece.amount = replace(amount, measure=Measure.STRENGTH)
        elif amount.measure in _GIVEN and (before in tuple("*×x#") or after in ("/盒", "/瓶")):
            is_pack = amount.measure is not Measure.MASS
            piece.amount = replace(amount, measure=Measure.PACK if is_pack else amount.measure)
        elif amount.measure in _GIVEN and last.text in (
            "共",
            "qty",
            "quantity",
            "dispense",
            "disp",
        ):
            piece.amount = replace(amount, measure=Measure.PACK)
        elif amount.measure is Measure.MASS and after[:1] in tuple("*×"):
            is_course = any(_is(p, Measure.TIME) for p in pieces[at + 1 : at + 3])
            piece.amount = amount if is_course else replace(amount, measure=Measure.STRENGTH)
        elif amount.measure in _GIVEN and last.text in _DAILY[:2] and _is_total(pieces, at):
            piece.amount = replace(amount, measure=Measure.DAILY)


def _is_of_drops(pieces: list[Piece]) -> bool:
    """With no word of another route: drops are also taken by mouth once a day."""
    routes = {p.meaning.rpartition(" ")[2] for p in pieces if p.role in (Role.ROUTE, Role.FORM)}
    has_rate = sum(piece.role is Role.FREQUENCY for piece in pieces) > 1
    has_drops = any(piece.amount and piece.amount.quantity.unit == "drop" for piece in pieces)
    return "eye_drops" in routes or (has_drops and has_rate and not routes)


def _is_total(pieces: list[Piece], at: int) -> bool:
    return not any(p.role is Role.DOSE and p.text == "每次" for p in pieces[at:])


def _is(piece: Piece, *measures: Measure) -> bool:
    return piece.amount is not None and piece.amount.measure in measures


def times_a_day(pieces: list[Piece]) -> Fraction | None:
    said = [piece for piece in pieces if piece.role in (Role.FREQUENCY, Role.SHARES)]
    rates = {Fraction(p.meaning) for p in said if p.text not in (*_DAILY, "once")}
    moments = len({piece.meaning for piece in pieces if piece.role is Role.TIME})
    if not rates:
        return Fraction(moments or 1) if moments or said else None
    rate = rates.pop()
    is_daily_too = rate < 1 and any(piece.text in _DAILY for piece in said)
    return None if rates or is_daily_too or moments > max(rate, Fraction(1)) else rate


def strength_and_dose(
    own: list[Piece], pieces: list[Piece], times: Fraction | None
) -> tuple[Amount | None, Quantity | None]:
    """From the amounts that belong to one product."""
    strength = next((p.amount for p in own if _is(p, Measure.STRENGTH)), None)
    given = _without_glosses([piece for piece in own if _is(piece, *_GIVEN)])
    is_directed = any(p.role in (*_SCHEDULE, Role.ROUTE, Role.DOSE, Role.AS_NEEDED) for p in pieces)
    is_alone = len(given) == 1 and not strength and _is(given[0], Measure.MASS)
    has_form = any(p.role is Role.FORM for p in pieces)
    if is_alone and has_form and not _is_scheduled(pieces) and not _is_route_last(pieces):
        return given[0].amount, None
    if len(given) > 1 and _is(given[0], Measure.MASS) and not _is_scheduled_between(given, pieces):
        first = given.pop(0)
        if len(given) == 1 and _is(given[0], Measure.VOLUME) and not strength:
            return None, first.amount.quantity if first.amount and is_directed else None
        strength = strength or first.amount
    if len(given) == 2 and _is(given[0], Measure.VOLUME) and _is(given[1], Measure.MASS):
        given.pop(0)
    if len(given) != 1 or not given[0].amount or (strength and not is_directed):
        return strength, None
    return strength, _dose(given[0].amount, strength, pieces, times)


def _without_glosses(given: list[Piece]) -> list[Piece]:
    """In "2片(0.5g)" and "0.5g(2片)" the mass is the dose."""
    for one, other in pairwise(given):
        if other.is_aside and not one.is_aside and other.start - one.end < 3:
            said_again = other if _is(one, Measure.MASS) else one
            return [piece for piece in given if piece is not said_again]
    return given


def _is_scheduled(pieces: list[Piece]) -> bool:
    return any(piece.role in (*_SCHEDULE, Role.DOSE, Role.AS_NEEDED) for piece in pieces)


def _is_route_last(pieces: list[Piece]) -> bool:
    """After the form, a route is a direction. In "oral tablet" it is part of the product."""
    return [p.role for p in pieces if p.role in (Role.FORM, Role.ROUTE)][-1] is Role.ROUTE


def _is_scheduled_between(given: list[Piece], pieces: list[Piece]) -> bool:
    """Two doses, as in "3 mg qam, 5 mg qn" or "早10mg 晚20mg"."""
    steps = [p for p in pieces if p.role in _SCHEDULE]
    return (
        len(steps) > 1
        and any(given[0].start < step.start < given[1].start for step in steps)
        and (steps[0].start < given[0].start or steps[-1].start > given[1].start)
        and not any(
            p.role is Role.DOSE and given[0].start < p.start < given[1].start for p in pieces
        )
    )


def _dose(
    amount: Amount, strength: Amount | None, pieces: list[Piece], times: Fraction | None
) -> Quantity | None:
    dose = amount.quantity
    if amount.several:
        return None
    if amount.measure is Measure.CONTAINERS:
        each = strength and (strength.whole or strength.quantity)
        if not (strength and each) or strength.several or "/" in each.unit or each.unit == "%":
            return None
        return Quantity(dose.value * each.value, each.unit)
    if amount.measure is Measure.DAILY or any(piece.role is Role.SHARES for piece in pieces):
        return Quantity(dose.value / decimal_of(max(times or Fraction(1), Fraction(1))), dose.unit)
    return dose


def days_of(pieces: list[Piece]) -> Decimal | None:
    lengths = [minutes / _DAY for _, minutes in _times(pieces) if minutes >= _DAY]
    schedule = {piece.text for piece in pieces if piece.role in _SCHEDULE}
    if not lengths and schedule and schedule <= _ONE_DOSE:
        return Decimal(1)
    return decimal_of(lengths[0]) if len(lengths) == 1 else None


def rate_of(pieces: list[Piece], *, is_infused: bool) -> Quantity | None:
    rates = [p.amount.quantity for p in pieces if p.amount and p.amount.measure is Measure.RATE]
    if not rates and (is_infused or any(piece.role is Role.OVER for piece in pieces)):
        rates = [quantity for quantity, minutes in _times(pieces) if minutes < _DAY]
    return rates[0] if len(rates) == 1 else None


def _times(pieces: list[Piece]) -> list[tuple[Quantity, Fraction]]:
    """With their minutes. "24 hr" on a label says how a tablet or a patch is made."""
    found = []
    for quantity in (p.amount.quantity for p in pieces if p.amount and _is(p, Measure.TIME)):
        unit = unit_at(quantity.unit, 0)[0]
        minutes = (
            Fraction(quantity.value) * unit.factor * (30 * _DAY if unit.dimension == MONTHS else 1)
        )
        if unit.factor >= _DAY or unit.dimension == MONTHS or minutes < _DAY:
            found.append((quantity, minutes))
    return found


def decimal_of(fraction: Fraction) -> Decimal:
    return Decimal(fraction.numerator) / fraction.denominator
