"""The lines and tubes that the record puts in and does not take out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.passages import Passage, notes_here
from agents.teams.reading.problems import fact_of
from agents.teams.reading.tables import table_beside
from knowledge.facts import Fact, Kind, Status, Text
from knowledge.text.folding import fold
from knowledge.text.sections import Topic

_OUT = re.compile(
    r"拔[除出管]|已拔|拔[^,，;]{0,4}管|脱出|取出"
    r"|\b(?:remov\w+|extubat\w+|pulled|discontinued|(?<!put )(?<!putting )out|d/c'?d)\b"
    r"(?!:? [\d,.]+ ?(?:ml|cc|l)\b)"
)
_NOT_YET = re.compile(
    r"拟|欲|明[日天晨]|择期|计划|准备|考虑|评估|尽早|争取|必要时|[如若待未不无]|拒绝|预防|防止|后可?拔"
    r"|\b(?:will|plan\w*|if|when|once|tomorrow|consider|no|not|without|may|to be|avoid)\b"
    r"|^(?:remove|place|insert)\b"
)
_STAYS = re.compile(
    r"通畅|在位|固定|无(?:渗|红肿)|未拔|不拔|保留|\b(?:in place|in situ|patent|intact)\b"
)
_IT_IS_OUT = re.compile(r"拔管|拔除$|^(?:now |was )?removed(?: today)?$")  # "It", from just before.
_CLAUSE = re.compile(r"[^,，;]+")
_PAST = (Topic.PAST_HISTORY, Topic.BACKGROUND, Topic.REASONING)
_FOR_THE_OPERATION = re.compile(r"全麻|麻醉|ana?esthe")


@dataclass(frozen=True, slots=True, eq=False)
class Device:
    id: str
    name: Text
    heard: re.Pattern[str]
    review: int | None


@dataclass(frozen=True, slots=True)
class Line:
    device: Device
    since: Fact | Passage  # Its insertion, or the first note to speak of it.
    day: int | None  # The day of that is day 1.

    @property
    def is_due_for_review(self) -> bool:
        return bool(self.day and self.device.review and self.day >= self.device.review)


@cache
def devices() -> list[Device]:
    return [
        Device(key, Text(r["zh"], r["en"]), re.compile(r["heard"]), int(r.get("review", 0)) or None)
        for key, r in table_beside(__file__).items()
    ]


@once
def lines_in(chart: Chart) -> list[Line]:
    """A removal takes out the oldest of its kind, and a note adds one only where there is none."""
    events: list[tuple[Device, Fact | Passage, bool]] = [*_charted(chart), *_written(chart)]
    placed: dict[Device, list[Fact | Passage]] = {device: [] for device in devices()}
    out_on: dict[Device, str] = {}
    for device, cited, is_in in sorted(events, key=lambda event: when(fact_of(event[1]))):
        at = fact_of(cited).at
        day = at.day if at else ""
        if is_in and (isinstance(cited, Fact) or not (placed[device] or out_on.get(device) == day)):
            placed[device] = [*(c for c in placed[device] if _is_another(c, cited)), cited]
        elif not is_in and out_on.get(device) != day:  # Two notes may tell of one removal.
            placed[device], out_on[device] = placed[device][1:], day
    ours = ((device, cited) for device, each in placed.items() for cited in each)
    return [Line(device, cited, _day(chart, fact_of(cited))) for device, cited in ours]


def _is_another(earlier: Fact | Passage, later: Fact | Passage) -> bool:
    if not (isinstance(earlier, Fact) and isinstance(later, Fact)):
        return False
    return (earlier.name, earlier.site) != (later.name, later.site)


def _named(words: str) -> Iterator[Device]:
    for device in devices():
        words, count = device.heard.subn("§", words)
        if count:
            yield device


def _charted(chart: Chart) -> Iterator[tuple[Device, Fact, bool]]:
    for fact in chart.here(Kind.PROCEDURE):
        name = fold(fact.name)
        device = next(_named(name), None)
        if not device or fact.status in (Status.CANCELLED, Status.PENDING, Status.HELD):
            continue
        # An insertion takes minutes, so an end on a later hour is the end of the line itself.
        ends = (
            fact.until if fact.until and fact.until.time.timestamp() - when(fact) > 3600 else None
        )
        if not (ends and ends.time <= chart.as_of) and not _FOR_THE_OPERATION.search(name):
            yield device, fact, not _OUT.search(name)


def _written(chart: Chart) -> Iterator[tuple[Device, Passage, bool]]:
    passages = (p for note in notes_here(chart) for p in note.passages if p.topic not in _PAST)
    for passage in passages:
        for clause in () if passage.is_repeat else _CLAUSE.finditer(passage.folded):
            words, start = clause[0].strip(), passage.span[0]
            stays = _STAYS.search(words)
            if (_NOT_YET.search(words) and not stays) or _FOR_THE_OPERATION.search(words):
                continue
            cited = replace(passage, span=(start + clause.start(), start + clause.end()))
            named = list(_named(words))
            if not named and _IT_IS_OUT.search(words):
                before = passage.folded[: clause.start()].replace("引流", "引流管")
                named = list(_named(before))[:1] or list(_named("气管插管"))
            yield from ((device, cited, bool(stays) or not _OUT.search(words)) for device in named)


def _day(chart: Chart, fact: Fact) -> int | None:
    return chart.days_since(fact.at) + 1 if fact.at else None
