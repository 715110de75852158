"""A score in words: its result, the fact behind each item, and what would narrow it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal

from agents.teams.prose import Pen
from agents.teams.reading.passages import Passage
from agents.teams.wording import mid_sentence, rounded, unit_of
from knowledge.calculators.calculator import Calculator
from knowledge.calculators.inputs import Choice, Measure
from knowledge.calculators.knowing import Basis, Doubt, Known, Range
from knowledge.calculators.scoring import Row, Score, State
from knowledge.facts import Cited, Gap, Quantity, Statement, Text

GAP = "score"  # A gap's code is this, a stop and the calculator's slug.
DOUBTS = {
    Doubt.MISSING: Text("未记录", "not recorded"),
    Doubt.OLD: Text("已超出时间窗", "too old"),
    Doubt.UNDATED: Text("无日期", "undated"),
    Doubt.UNLISTED: Text("病历未提及，也未否认", "neither listed nor denied"),
    Doubt.UNIT: Text("单位无法识别", "in an unknown unit"),
    Doubt.IMPLAUSIBLE: Text("数值不合理", "implausible"),
    Doubt.UNREADABLE: Text("最近一次结果无法读取", "unreadable at its latest"),
    None: Text("不是确切值", "not exact"),
}


def told(score: Score, pen: Pen) -> Iterator[Statement | Gap]:
    """The result, then each item that the record bears on, then the gaps."""
    if cited := grounds_of(score):
        yield pen.line(result_of(score, pen), *unquoted(cited))
    for row in score.rows:
        if cited := _cited(row.knowns):
            yield pen.line(_item(row, pen), *cited)
    if gap := gap_of(score, pen):
        yield gap


def grounds_of(score: Score) -> list[Cited]:
    """What the result rests on. Nothing, if the record does not narrow it."""
    if score.refusal:
        return _cited(score.knowns[c.input] for c in score.refusal.condition.comparisons)
    if score.state is State.MISSING:
        return []
    formula = score.calculator.formula
    return _cited([score.knowns[formula]] if formula else (k for r in score.rows for k in r.knowns))


def unquoted(cited: Iterable[Cited]) -> list[Cited]:
    """A sentence that does not give a passage's words cites its whole note."""
    return [each.fact if isinstance(each, Passage) else each for each in cited]


def result_of(score: Score, pen: Pen) -> str:
    calculator = score.calculator
    title = calculator.title[pen.language]
    if score.refusal:
        who, why = score.refusal.title[pen.language], score.refusal.why[pen.language]
        return pen(f"{title}不适用于{who}：{why}", f"{title} is not for use {who}: {why}")
    assert score.range
    words = amount_of(score.range, calculator.formula, pen)
    if score.as_listed and score.as_listed != score.range:
        listed = amount_of(score.as_listed, calculator.formula, pen)
        words = pen(
            f"按已记录的内容为{listed}，可能范围{words}",
            f"{listed} on what is listed, {words} possible",
        )
    inputs = score.knowns[calculator.formula].terms if calculator.formula else ()
    inputs = tuple(ground for term in inputs for ground in term.grounds)
    values = (f"{_title(k, pen)} {value_of(k, pen)}" for k in inputs if k.given and not k.doubt)
    return pen.clauses([pen.labelled(title, words) + pen.aside(*values), _band(score, pen)])


def gap_of(score: Score, pen: Pen) -> Gap | None:
    by_doubt = defaultdict(list)
    for needed in score.needs:
        by_doubt[needed.doubt].append(_title(needed, pen) + _unusable(needed, pen))
    parts = [pen.labelled(DOUBTS[d][pen.language], pen.names(some)) for d, some in by_doubt.items()]
    if unless := pen.names(each.title[pen.language] for each in score.unless):
        parts.append(
            pen(
                f"不适用于{unless}，病历未能排除",
                f"not for use {unless}, which the record does not rule out",
            )
        )
    if not parts:
        return None
    title, said = score.calculator.title[pen.language], pen.clauses(parts)
    if score.state is State.MISSING:
        zh, en = f"{title}无法计算。{said}", f"{title} cannot be worked out; {said}"
    else:
        zh, en = f"{title}尚不确定。{said}", f"{title} is not certain; {said}"
    return pen.gap(f"{GAP}.{score.calculator.slug}", zh, en)


def is_told(calculator: Calculator, words: str, gaps: Iterable[Gap], pen: Pen) -> bool:
    """Whether code's words hold what `result_of` or `gap_of` says of this calculator."""
    title, follows = re.escape(calculator.title[pen.language]), pen("：|不适用于", ": | is not for")
    is_a_gap = any(gap.code == f"{GAP}.{calculator.slug}" for gap in gaps)
    return is_a_gap or bool(re.search(f"(?<![A-Za-z-]){title}(?:{follows})", words, re.IGNORECASE))


def span(found: Range, pen: Pen) -> str:
    low, high = _number(found.low), _number(found.high)
    return low if found.is_exact else pen(f"{low}~{high}", f"{low} to {high}")


def amount_of(found: Range, measure: Measure | None, pen: Pen) -> str:
    """An upper end that no patient has, as from a weight taken at its greatest, is left open.

    The range keeps that end, for it must hold whatever the missing values turn out to be.
    """
    if measure is None:
        return span(found, pen)
    is_open = not found.is_exact and found.high > measure.rounded(measure.plausible[1])
    number = f"≥{_number(found.low)}" if is_open else span(found, pen)
    return f"{number} {measure.unit}".strip()


def value_of(known: Known, pen: Pen) -> str:
    """As the record gives it, in its own unit."""
    value = known.given.value if known.given else None
    if isinstance(value, Quantity):
        unit = pen("岁", "years") if known.input.id == "age" else unit_of(value.unit)
        return f"{value.comparator}{rounded(value):f} {unit}".strip()
    if isinstance(known.input, Choice) and value and value in known.input.options:
        return known.input.options[value][pen.language]
    if isinstance(known.input, Measure) and known.terms:
        return amount_of(Range.over(map(Decimal, known.possible)), known.input, pen)
    return value or ""


def _band(score: Score, pen: Pen) -> str:
    if score.band:
        return score.band.title[pen.language]
    if score.calculator.formula or not score.least or score.least is score.calculator.bands[0]:
        return ""
    least = score.least.title[pen.language]
    return pen(f"至少为{least}", f"at least {least}")


def _item(row: Row, pen: Pen) -> str:
    title, points = row.item.title[pen.language], span(row.points, pen)
    shown = [g for known in row.knowns for g in known.grounds if g.given and not g.doubt]
    values = (
        _with_its_time(each, pen, is_named=len(row.knowns) > 1 or bool(row.knowns[0].terms))
        for each in shown
    )
    earned = pen(f"{points}分", f"{points} point{'' if points == '1' else 's'}")
    return pen.labelled(title, earned) + pen.aside(pen.clauses(values))


def _with_its_time(known: Known, pen: Pen, *, is_named: bool) -> str:
    assert known.given
    words = value_of(known, pen)
    if is_named:
        words = pen.labelled(_title(known, pen), words)
    supplied = pen("医生补充", "supplied by a clinician") * (known.given.basis is Basis.SUPPLIED)
    quoted = (f"“{each.words}”" for each in known.given.cited if isinstance(each, Passage))
    return pen.commas(words, *quoted, str(known.given.taken or known.given.at or ""), supplied)


def _unusable(known: Known, pen: Pen) -> str:
    if not known.given or known.doubt is Doubt.UNLISTED:
        return ""
    return pen.aside(value_of(known, pen), str(known.given.at or ""))


def _title(known: Known, pen: Pen) -> str:
    return mid_sentence(known.input.title[pen.language])


def _cited(knowns: Iterable[Known]) -> list[Cited]:
    grounds = (ground for known in knowns for ground in known.grounds if not ground.doubt)
    return [cited for ground in grounds if ground.given for cited in ground.given.cited]


def _number(value: Decimal) -> str:
    return f"{value.normalize():f}"
