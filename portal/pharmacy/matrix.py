"""Every pair of a review's orders, with what was and was not checked. Each cell has a sign."""

from dataclasses import dataclass

from knowledge.drugs.review.values import GapType, Result, Review, State, Tone
from knowledge.drugs.review.wording import SEVERITIES, STATES, joined
from knowledge.drugs.rules import Severity
from knowledge.facts import Text

_GRADES = {
    Severity.CONTRAINDICATED: Text("禁", "X"),
    Severity.MAJOR: Text("重", "!!"),
    Severity.MODERATE: Text("中", "!"),
    Severity.UNKNOWN: Text("有", "!?"),
    Severity.MINOR: Text("提", "i"),
}
_STATES = {
    State.NORMALIZATION_FAILED: Text("名?", "N?"),
    State.PATIENT_CONTEXT_MISSING: Text("患?", "P?"),
    State.VERSION_STALE: Text("版?", "V?"),
    State.DB_NOT_COVERED: Text("库?", "D?"),
    State.LOCAL_RULE_MISSING: Text("院?", "H?"),
    State.NO_KNOWN_EVIDENCE: Text("○", "○"),
}
_BRIEFLY = {
    GapType.NORMALIZATION_FAILED: Text("名称待确认", "Name not read"),
    GapType.PATIENT_CONTEXT_MISSING: Text("信息不足", "Details missing"),
    GapType.VERSION_STALE: Text("版本过期", "Out of date"),
    GapType.DB_NOT_COVERED: Text("库未覆盖", "Not covered"),
    GapType.LOCAL_RULE_MISSING: Text("缺本院规则", "No local rule"),
}


@dataclass(frozen=True, slots=True)
class Cell:
    sign: Text
    meaning: Text
    tone: str
    words: Text  # The meaning, with any gaps besides.
    finding: int | None = None


_UNCHECKED = Text(
    "未审核：均非本次处方，或为续方、非药品",
    "Not checked: neither is prescribed here, or one is renewed or is no drug",
)
NOT_CHECKED = Cell(Text("／", "/"), _UNCHECKED, "unchecked", _UNCHECKED)


def matrix_of(review: Review) -> list[list[Cell]]:
    """Row n has a cell for each earlier order."""
    cells = {result.orders: _cell(result) for result in review.pairs}
    places = range(len(review.orders))
    return [[cells.get((column, row), NOT_CHECKED) for column in range(row)] for row in places]


def legend_of(matrix: list[list[Cell]]) -> list[Cell]:
    used = {cell.sign: cell for row in matrix for cell in row}
    signs = (*_GRADES.values(), *_STATES.values(), NOT_CHECKED.sign)
    return [used[sign] for sign in signs if sign in used]


def words_of(result: Result) -> Text:
    gaps = [STATES[State(gap)] for gap in result.gaps if gap is not GapType.NONE]
    besides = gaps if result.severity else gaps[1:]
    return joined([_meaning(result), *besides], "；另：", ". Also: ")


def gaps_in_brief(result: Result) -> Text:
    return joined((_BRIEFLY[gap] for gap in result.gaps), " · ", " · ")


def _meaning(result: Result) -> Text:
    if result.severity is None:
        return STATES[result.state]
    return joined([STATES[State.FINDING], SEVERITIES[result.severity]], "：", ": ")


def _cell(result: Result) -> Cell:
    sign = _GRADES[result.severity] if result.severity else _STATES[result.state]
    tone = "gap" if result.tone is Tone.WARNING and not result.severity else result.tone.value
    return Cell(sign, _meaning(result), tone, words_of(result), next(iter(result.findings), None))
