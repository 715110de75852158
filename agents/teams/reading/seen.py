"""What shows that somebody has seen a result: the worklist, a later note or a later order."""

import re
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.critical.naming import key_of
from agents.teams.reading.critical.words import mood_at
from agents.teams.reading.cues import any_of
from agents.teams.reading.drugs import NOT_TAKEN, is_in
from agents.teams.reading.passages import Passage, read_notes
from agents.teams.reading.problems import problems_of_test
from agents.teams.reading.results import is_isolate, test_of
from agents.teams.wording import plain
from governance.sources import Source, Span
from knowledge.facts import Fact, Kind, Quantity, Status
from knowledge.terms.table import named_in
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood

OPEN = (Status.PENDING, Status.ACTIVE)
AWAITING = re.compile(
    r"未回|未出|待回|待出|[等尚]待[^,，]{0,8}(?:结果|回报|报告)|已送[检验]|结果待|\bpending\b"
    r"|\bawait|not (?:yet )?back|\bsent\b"
)
_POSITIVE = re.compile(r"阳性|报阳|检出|危急值|\bpositive|\bgrew|\bgrowing|critical")
_VERDICTS = {
    "high": any_of(r"[偏升增][高多] 上升 异常 危急值", r"elevated raised high rising abnormal"),
    "low": any_of(r"[偏降]低 下降 异常 危急值", r"low falling abnormal"),
}
_CLAUSE = re.compile(r"[^,，;]+")
# "Watch for hyperkalaemia" is not written by someone who has seen a potassium of 6.8.
_NOT_SO = Mood.NEGATED | Mood.CONDITIONAL | Mood.RELATIVE
_NOT_AFFIRMED = _NOT_SO | Mood.DOUBTED
_ANSWER_HOURS = 48  # An order later than this was written for something else.
_REMEDIES = {
    ("potassium", "low"): ("potassium_chloride",),
    ("potassium", "high"): ("calcium_gluconate", "sodium_zirconium_cyclosilicate"),
    ("magnesium", "low"): ("magnesium_sulfate",),
    ("calcium", "low"): ("calcium_gluconate", "calcium_carbonate"),
    ("glucose", "high"): ("insulins",),
    ("inr", "high"): ("vitamin_k",),
}


class _Naming(NamedTuple):
    passage: Passage
    span: Span

    def is_so(self, unless: Mood = _NOT_SO) -> bool:
        return not mood_at(self.passage.typed, self.span) & unless

    def says(self, cue: re.Pattern[str]) -> bool:
        """In the name's own clause, and as a fact."""
        text = self.passage.folded
        own = (c.span() for c in _CLAUSE.finditer(text) if c.start() <= self.span[0] < c.end())
        found = (match.span() for clause in own for match in cue.finditer(text, *clause))
        return any(self.is_so() and self._replace(span=span).is_so() for span in found)


@once
def acknowledgements(chart: Chart) -> dict[str, Fact]:
    """By the result's id. The tool leaves out those of a result that has since been corrected."""
    tasks = reversed(chart.of(Kind.TASK, "acknowledgement"))
    return {source.id: task for task in tasks for source in task.about}


@once
def items(chart: Chart) -> dict[tuple[str, Source], Fact]:
    """The latest item of each kind on the worklist that cites a result."""
    return {(t.category, _whole(source)): t for t in chart.of(Kind.TASK) for source in t.about}


def is_settled(chart: Chart, result: Fact, kind: str) -> bool:
    item = items(chart).get((kind, result.source))
    return result.source.id in acknowledgements(chart) or bool(item and item.status not in OPEN)


def written_up(chart: Chart, result: Fact, side: str = "", *names: str) -> Passage | None:
    """A doctor's later sentence that gives its value or names what it found.

    A result is dated by its sample, so a later note that only names the test may have been
    written before the result came, or be about the one before.
    """
    folded = [fold(name) for name in names if len(name) > 1]
    found = [p for name in folded for p in _written(chart) if _affirms(p, name)]
    test = test_of(result)
    about = _named(chart).get(test.id, []) if test else _by_name(chart, result)
    if result.quantity:
        found += [each.passage for each in about if _gives(each, result.quantity, side)]
        states = _named(chart).get(f"{test.id} {side}", []) if test else []
        found += [each.passage for each in states if each.is_so(_NOT_SO | Mood.PAST)]
    else:
        found += [each.passage for each in about if each.says(_POSITIVE)]
    later = (passage for passage in found if when(passage.fact) > when(result))
    return min(later, key=lambda passage: when(passage.fact), default=None) if result.at else None


def explained(chart: Chart, result: Fact, side: str) -> bool:
    """A later note names a disease in which this test is expected to be so."""
    diseases = (name for p in problems_of_test(test_of(result), side) for name in p.diagnoses)
    said = (each for name in diseases for each in _named(chart).get(name, ()))
    return bool(result.at) and any(when(n.passage.fact) > when(result) and n.is_so() for n in said)


def acted_on(chart: Chart, result: Fact, side: str) -> Fact | None:
    """The same test ordered again, or a medicine for it begun soon after."""
    test, since = key_of(result), when(result)
    for order in _orders(chart) if result.at else ():
        if when(order) <= since:
            continue
        if order.kind is Kind.REPORT:
            if key_of(order) == test:
                return order
        elif when(order) - since <= _ANSWER_HOURS * 3600 and _treats(order, result, side):
            return order
    return None


def _treats(order: Fact, result: Fact, side: str) -> bool:
    if is_isolate(result):
        return False  # Only the susceptibilities can say whether an antibiotic answers it.
    telling = (drug for p in problems_of_test(test_of(result), side) for drug in p.telling)
    return is_in(order.name, *_REMEDIES.get((key_of(result), side), telling))


@once
def _orders(chart: Chart) -> list[Fact]:
    tests = [f for f in chart.of(Kind.REPORT) if f.status is Status.PENDING]
    return tests + [f for f in chart.of(Kind.MEDICINE, "order") if f.status not in NOT_TAKEN]


@once
def _written(chart: Chart) -> list[Passage]:
    notes = (note for note in read_notes(chart.of(Kind.NOTE)) if note.fact.category != "nursing")
    return [p for note in notes for p in note.passages if not (p.is_repeat or p.has(AWAITING))]


@once
def _named(chart: Chart) -> dict[str, list[_Naming]]:
    """By test, and by test and side for a word such as hypokalaemia."""
    found = defaultdict(list)
    for passage in _written(chart):
        for concept, span in named_in(passage.typed):
            found[" ".join(concept.result[:2]) or concept.id].append(_Naming(passage, span))
    return found


def _whole(source: Source) -> Source:
    return Source(source.kind, source.id, source.version)


def _by_name(chart: Chart, result: Fact) -> list[_Naming]:
    name = fold(plain(result.name)).split("(")[0].strip()
    starts = ((p, p.folded.find(name)) for p in _written(chart) if len(name) > 1)
    return [_Naming(p, (start, start + len(name))) for p, start in starts if start >= 0]


def _gives(naming: _Naming, quantity: Quantity, side: str) -> bool:
    """Its number, or a verdict of its side with no number that could be another result's."""
    written = re.findall(r"(?<![a-z\d.])\d+(?:\.\d+)?", naming.passage.folded)
    if written:
        return quantity.value in map(Decimal, written)
    verdicts = [_VERDICTS[side]] if side in _VERDICTS else _VERDICTS.values()
    return any(map(naming.says, verdicts))


def _affirms(passage: Passage, name: str) -> bool:
    """Whoever still denies or only suspects it has not read the report."""
    start = passage.folded.find(name)
    return start >= 0 and not mood_at(passage.typed, (start, start + len(name))) & _NOT_AFFIRMED
