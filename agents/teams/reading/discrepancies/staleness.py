"""What was true when it was first written, and is no longer true in the copy."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeVar

from agents.teams.reading import cues
from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.discrepancies.clauses import DAY, HOUR, NOT_TAKEN, Clause
from agents.teams.reading.discrepancies.copies import Copy
from agents.teams.reading.discrepancies.devices import removal_of
from agents.teams.reading.discrepancies.doses import (
    allows,
    as_ordered,
    doses_in,
    is_running,
    orders_by_drug,
)
from agents.teams.reading.discrepancies.measures import Measure, Stated, measures, stated_in
from agents.teams.reading.drugs import drug_name
from agents.teams.reading.passages import Passage, doctors_notes
from agents.teams.reading.results import SIGNS, vital_of, vitals
from agents.teams.reading.stops import stops_in
from agents.teams.wording import plain
from knowledge.facts import Fact, Text
from knowledge.text import numerals
from knowledge.text.grammar import Role

_DAY_COUNT = re.compile(
    rf"第 ?(?:\d+|{numerals.CHINESE}) ?[天日](?![一-鿿])|\b(?:pod|hd|day) ?#? ?\d+\b(?! ?:)"
)
_THAT_DAY = cues.any_of(
    r"(?<![至迄如])今(?![年后]) 昨 明[日天晨早]",
    r"today tonight yesterday tomorrow overnight last_night this_(?:morning|afternoon|evening|am)",
)
_ONCE = cues.any_of(r"\d 拔 出现 突发 行[^走] 转[入出] 出院", r"\d+\S* episode developed discharge")
_DATED = cues.any_of(
    r"入院(?!第) 术[前中] 曾 已 最[高低] \d+月\d+ \d{4}[-/.年]",
    r"admission pre-?op\w* initial\w* peak\w* nadir s/p completed (?:on|since)_(?:pod|hd|\S*\d)\S*",
)
_GRACE = 2 * HOUR  # A note may have been begun before an order was stopped or a result came.


@dataclass(frozen=True, slots=True)
class Stale:
    said: Clause
    original: Clause
    now: Text  # What has changed since, or what to do about it.
    witness: Passage | Fact | None
    rank: int  # The lowest would mislead the most.


def stale_in(chart: Chart, copy: Copy) -> Iterator[Stale]:
    pairs = list(zip(copy.clauses, copy.originals, strict=True))
    signs = {each.test for clause, _ in pairs for each in stated_in(clause)} & set(SIGNS)
    for clause, original in pairs:
        if clause.follows(_DATED) and not clause.has(_DAY_COUNT):
            continue
        kinds = (
            _medicines(chart, clause, original),
            _devices(chart, clause, original),
            _values(chart, clause, original, is_set=len(signs) > 1),
            _time_words(clause),
        )
        found = (Stale(clause, original, *c, rank) for rank, kind in enumerate(kinds) for c in kind)
        yield from islice(found, 1)


class _Pressure(NamedTuple):
    time: float
    fact: Fact
    figure: str


Change = tuple[Text, Passage | Fact | None]
T = TypeVar("T", Measure, _Pressure)


def _between(series: list[T], start: float, end: float, *, last: bool = False) -> list[T]:
    first, after = (bisect_right(series, time, key=lambda each: each.time) for time in (start, end))
    return series[max(first, after - 1) if last else first : after]


def _time_words(clause: Clause) -> Iterator[Change]:
    """ "No events overnight" may be true every morning. "Started today" is true once."""
    is_event = clause.has(_ONCE) or clause.has(cues.CHANGE)
    if clause.has(_DAY_COUNT) and not re.search(
        r"\b(?:on|since|by|until) |[于自至]", clause.folded
    ):
        yield Text("天数未更新", "the count of days was not moved on"), None
    elif clause.has(_THAT_DAY) and is_event and not clause.has(cues.ROUTINE):
        yield Text("说的是原记录的那一天", "it speaks of that day"), None


def _values(chart: Chart, clause: Clause, original: Clause, *, is_set: bool) -> Iterator[Change]:
    """One sign may be the same on two days. A whole set, never charted again, was not taken."""
    start, end = when(original.fact), when(clause.fact)
    for stated in stated_in(clause):
        series = measures(chart).get(stated.test, [])
        recent = _between(series, max(start, end - DAY), end + _GRACE)
        newer = _between(series, start, end - _GRACE * (stated.test not in SIGNS), last=True)
        if any(each.fits(stated.amount) for each in [*recent, *newer]):
            continue
        if stated.test == "blood_pressure":
            yield from _pressure(chart, stated, start, end, is_set=is_set)
        elif (
            newer
            and newer[-1].is_comparable(stated.amount)
            and (is_set or stated.test not in SIGNS)
        ):
            last, day = newer[-1].words, newer[-1].fact.at or ""
            yield Text(f"{day}已为{last.zh}", f"it was {last.en} on {day}"), newer[-1].where
        elif is_set and stated.test in SIGNS:
            yield _UNMEASURED, None


_UNMEASURED = Text("没有新的测量可以印证", "no new reading bears it out")


def _pressure(
    chart: Chart, stated: Stated, start: float, end: float, *, is_set: bool
) -> Iterator[Change]:
    recent = _between(_pressures(chart), max(start, end - DAY), end + _GRACE)
    if any(each.figure == stated.amount.figure for each in recent):
        return
    if newer := _between(_pressures(chart), start, end + _GRACE, last=True):
        _, fact, value = newer[0]
        yield Text(f"{fact.at}已为{value} mmHg", f"it was {value} mmHg on {fact.at}"), fact
    elif is_set:
        yield _UNMEASURED, None


@once
def _pressures(chart: Chart) -> list[_Pressure]:
    taken = (f for f in vitals(chart) if vital_of(f) == "blood_pressure" and not f.extracted_from)
    values = ((f, sorted(p.quantity.value for p in f.parts if p.quantity)) for f in taken)
    return [
        _Pressure(when(f), f, f"{both[-1]:.0f}/{both[0]:.0f}") for f, both in values if both[1:]
    ]


def _medicines(chart: Chart, clause: Clause, original: Clause) -> Iterator[Change]:
    start, end = when(original.fact), when(clause.fact)
    if clause.has(cues.WITHHOLDING):
        return
    for drug in (t for t in clause.tokens if t.role is Role.DRUG and not t.mood & NOT_TAKEN):
        orders = [f for f in orders_by_drug(chart).get(drug.key, []) if f.category == "order"]
        running = [order for order in orders if is_running(order, end, leeway=_GRACE)]
        ended = [f for f in orders if f.until and start < f.until.time.timestamp() < end]
        if ended and not running:
            name, day = drug_name(ended[-1]), ended[-1].until
            yield Text(f"{name}已于{day}停用", f"{name} was stopped on {day}"), ended[-1]
        elif not running and (stop := _stop_between(chart, drug.key, start, end)):
            yield _told(stop), stop
        for dose in (dose for dose in doses_in(clause) if dose.drug == drug.key and ended):
            if running and not any(allows(order, dose) for order in running):
                right = as_ordered(running[-1])
                yield Text(f"医嘱已改为{right}", f"the order is now {right}"), running[-1]


def _stop_between(chart: Chart, drug: str, start: float, end: float) -> Passage | None:
    stops = (stop for stop in reversed(_stops(chart).get(drug, [])) if when(stop.fact) < end)
    return next((stop for stop in stops if when(stop.fact) > start), None)


@once
def _stops(chart: Chart) -> dict[str, list[Passage]]:
    found: dict[str, list[Passage]] = {}
    for note in doctors_notes(chart):
        ending = (p for p in note.passages if p.has(cues.WITHHOLDING) and not p.is_repeat)
        for drug, passage in stops_in(ending).items():
            found.setdefault(drug.id, []).append(passage)
    return found


def _devices(chart: Chart, clause: Clause, original: Clause) -> Iterator[Change]:
    removal = removal_of(chart, clause, since=when(original.fact))
    if isinstance(removal, Fact):
        name = plain(removal.name)
        yield Text(f"{removal.at}已行{name}", f"{name} is recorded on {removal.at}"), removal
    elif removal:
        yield _told(removal), removal


def _told(passage: Passage) -> Text:
    day = passage.fact.at.day if passage.fact.at else ""
    return Text(f"{day}已记录“{passage.words}”", f"the note of {day} says “{passage.words}”")
