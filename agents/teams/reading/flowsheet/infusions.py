"""Drugs that hold up the blood pressure: when each ran, and at how many μg/kg/min."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from functools import lru_cache

from agents.teams.reading import drugs
from agents.teams.reading.chart import Chart, once
from agents.teams.reading.flowsheet.items import columns, number_in
from agents.teams.reading.flowsheet.spells import Sighting, Spell, spells
from agents.teams.reading.flowsheet.written import NUMBER, Clause, clauses_of
from agents.teams.reading.prescribing.kidney import weight_of
from knowledge.calculators.scores.sofa import DOSE
from knowledge.facts import Fact, Kind, Quantity, Status
from knowledge.terms.table import concepts
from knowledge.text.folding import fold

CATECHOLAMINES = ("noradrenaline", "adrenaline", "dopamine", "dobutamine")  # Those of SOFA.
VASOPRESSORS = (*CATECHOLAMINES[:3], "vasopressin", "phenylephrine", "metaraminol")
STILL = timedelta(hours=24)  # For which an infusion that was last seen running is taken to run.

_SHORT = {"noradrenaline": ["去甲肾", "norepi", "norad", "levo"], "adrenaline": ["副肾"]}
_ANY = r"血管活性药|升压药|(?:vaso)?pressors?\b"
_MICROGRAMS = {"mg": "1000", "毫克": "1000", "ng": "0.001"}
_PER = r"[ /·.*(-]{1,3}"
_RATE = re.compile(
    rf"(?<![\d.])(?P<number>{NUMBER})(?P<range> ?(?:[-~]|to) ?{NUMBER})?"
    r" ?(?P<mass>[μumn]g|mcg|微克|毫克|ml)"
    rf"(?P<kg>{_PER}(?:kg|公斤)(?:-1|⁻¹|-¹)?)?{_PER}(?P<time>min|分|h|小时)(?P<late>\w*/kg)?"
)
_STRENGTH = re.compile(rf"({NUMBER}) ?mg ?(?:/|in |.{{0,14}}?(?:至|配成) ?)({NUMBER}) ?ml(?! ?/)")
_INFUSED = re.compile(r"泵|滴|持续|维持|[加减]量|[上下]调|drip|infus|contin|titrat")
_OTHER_WAY = re.compile(
    r"口服|胃管|雾化|肌[内肉注]|皮下|局部|冰|喷洒|推注|静推|卡因|caine|auto-?inj|nebul|topical"
    r"|\b(?:im|sc|po|oral|bolus|push)\b"
)
_STOPPED = re.compile(
    r"(?<!未)(?<!不能)(?:停|撤)|\b(?:(?<!not )(?:stopped|discontinued)|off|no longer)\b"
)


@dataclass(frozen=True, slots=True)
class Infusions:
    seen: dict[str, list[tuple[Sighting, Quantity | None]]]  # By drug, with any dose.
    spells: list[Spell]  # Each one's kind is its drug.
    denials: list[Sighting]  # A note says that none is running.


@once
def infusions_of(chart: Chart) -> Infusions:
    """Doses given set aside the orders for that drug."""
    seen: dict[str, list[tuple[Sighting, Quantity | None]]] = defaultdict(list)
    stops: dict[str, list[Sighting]] = defaultdict(list)
    found = [*_recorded(chart), *_observed(chart)]
    found += [each for clause in clauses_of(chart) for each in _written(clause)]
    for drug, sighting, words in found:
        if sighting.kind:
            seen[drug].append((sighting, _dose(chart, words)))
        else:
            stops[drug].append(sighting)
    every = (
        spell
        for drug, some in seen.items()
        for spell in spells([*stops[drug], *stops[""], *(s for s, _ in some)], chart.as_of)
    )
    return Infusions(dict(seen), sorted(every, key=lambda s: s.first.at.time), stops[""])


def running_now(chart: Chart) -> list[Spell]:
    every = infusions_of(chart).spells
    return [s for s in every if not s.end and chart.as_of - s.seen_until <= STILL]


_Seen = Iterator[tuple[str, Sighting, str]]  # The drug, and the words that may hold its dose.


@lru_cache(maxsize=1)
def _names() -> re.Pattern[str]:
    def named(drug: str) -> str:
        names = sorted([*concepts()[drug].names, *_SHORT.get(drug, ())], key=len, reverse=True)
        return "|".join(re.escape(fold(name)) for name in names)

    each = (f"(?P<{drug}>{named(drug)})" for drug in dict.fromkeys(CATECHOLAMINES + VASOPRESSORS))
    return re.compile(rf"(?<![a-z])(?<!异丙)(?:{'|'.join(each)}|{_ANY})(?![a-z]|能|受体|激动)")


@lru_cache(maxsize=8192)
def vasoactive_in(name: str) -> str:
    found = _names().search(fold(name))
    return (found and found.lastgroup) or ""


def _recorded(chart: Chart) -> _Seen:
    named = [
        (drug, fact, words)
        for fact in chart.here(Kind.MEDICINE, "order", "given")
        if (drug := vasoactive_in(fact.name)) and fact.status not in (*drugs.NOT_TAKEN, Status.HELD)
        if _is_infused(fact, words := fold(f"{fact.quantity or ''} {fact.text} {fact.name}"))
    ]
    given = {drug for drug, fact, _ in named if fact.category == "given"}
    for drug, fact, words in named:
        if not fact.at or (fact.category == "order" and drug in given):
            continue
        is_open = not fact.until and fact.status is Status.ACTIVE
        until = fact.until.time if fact.until else chart.as_of if is_open else None
        yield drug, Sighting(fact.at, drug, fact, until, is_start=True), words
        if fact.until and fact.until.time > fact.at.time:
            yield drug, Sighting(fact.until, "", fact, fact.until.time), ""


def _is_infused(fact: Fact, words: str) -> bool:
    whole = f"{words} {fold(fact.route)} {fold(fact.frequency)}"
    if _OTHER_WAY.search(whole) or (fact.as_needed and fact.category == "order"):
        return False
    is_never_a_shot = vasoactive_in(fact.name) in ("noradrenaline", "dopamine", "dobutamine")
    is_ordered = fact.category == "order" and is_never_a_shot
    return bool(_RATE.search(whole) or _INFUSED.search(whole) or is_ordered)


def _observed(chart: Chart) -> _Seen:
    """A column of the flowsheet, in which 0 means stopped. A level in blood has no rate."""
    for column in columns(chart):
        for fact, each in column.values() if (drug := vasoactive_in(column.name)) else ():
            unit = re.search(r"\((.*)\)", fold(column.name))
            words = fold(f"{each.quantity or each.text} {unit[1] if unit else ''}".strip())
            if fact.at and chart.is_here(fact) and (rate := _RATE.search(words)):
                yield drug, Sighting(fact.at, drug * bool(number_in(rate["number"])), fact), words


def _written(clause: Clause) -> _Seen:
    if clause.is_earlier or clause.is_intended or _OTHER_WAY.search(clause.words):
        return
    found = list(_names().finditer(clause.words))
    for match, following in zip(found, [*found[1:], None], strict=False):
        drug, words = (
            match.lastgroup or "",
            clause.words[match.end() : following and following.start()],
        )
        if not (following or _RATE.search(words) or _names().search(clause.after)):
            words += f" {clause.after}" * bool(_INFUSED.search(clause.after))
        has_rate = bool(_RATE.search(words))
        if clause.denies(match) or (_STOPPED.search(clause.words) and not has_rate):
            yield drug, Sighting(clause.at, "", clause.cited), ""
        elif drug and (has_rate or _INFUSED.search(clause.words) or " on " in f" {clause.words}"):
            yield drug, Sighting(clause.at, drug, clause.cited), words


def _dose(chart: Chart, words: str) -> Quantity | None:
    """The last rate in the words. None where a weight or a strength would be needed."""
    if not (rate := next(reversed(list(_RATE.finditer(words))), None)):
        return None
    dose = number_in(rate["number"]) * Decimal(_MICROGRAMS.get(rate["mass"], 1))
    if rate["mass"] == "ml":
        if not (strength := _STRENGTH.search(words)) or not number_in(strength[2]):
            return None
        dose *= 1000 * number_in(strength[1]) / number_in(strength[2])
    if not (rate["kg"] or rate["late"]):
        if not (weight := weight_of(chart)) or not weight.value:
            return None
        dose /= weight.value
    dose /= 60 if rate["time"] in ("h", "小时") else 1
    exact = Quantity(Decimal(f"{dose.normalize():.3g}") + 0, DOSE)
    return replace(exact, comparator=">=") if rate["range"] else exact
