"""A real date must be the date of the thing that it is given to, and admission is not discharge."""

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from agents.checking.neighbours import words_of
from agents.checking.series import day_of
from knowledge.text.grammar import Mood, Role
from knowledge.text.owners import COURSES
from knowledge.text.reading import read
from knowledge.text.timing import PHASES
from knowledge.text.tokens import Token
from knowledge.text.values import CHANGES

OTHER_DATE = fault(
    "date",
    "来源没有把“{words}”记在这个日期。",
    "The sources do not give this date for “{words}”.",
)
OTHER_PHASE = fault(
    "date",
    "来源没有把“{words}”记在住院的这个时点。",
    "The sources do not place “{words}” at this point of the stay.",
)

_LATER = CHANGES | COURSES | {"recheck", "occasion", "discharge", "peak", "trough", "to"}


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    # A date that the sources lack altogether has been objected to already.
    dates = [date for date in token.when if evidence.saying(date.key)]
    if token.key == "admission" and dates and dates[-1].edge == "end":  # A whole stay.
        dates = (
            dates[:-1] if any(map(day_of(dates[-1]).covers, evidence.days["discharge"])) else dates
        )
    if not all(any(_fits(date, theirs, token) for theirs in witness.when_nearby) for date in dates):
        return OTHER_DATE
    if _is_another_days_result(token, witness, evidence):
        return OTHER_DATE
    if token.phase and token.key not in PHASES and _is_out_of_phase(token, witness, evidence):
        return OTHER_PHASE
    return None


def _is_another_days_result(value: Token, witness: Token, evidence: Evidence) -> bool:
    """In 11月3日有低钠血症，血钠137 the day holds on, and that day has a sodium of its own."""
    if (
        value.when
        or len(value.when_nearby) != 1
        or not (witness.when and witness in evidence.places)
    ):
        return False
    day, test = value.when_nearby[0], witness.owners[0]
    if test.role is not Role.TEST or day.start > value.start or _is_on(witness, day):
        return False
    since = [word for word in words_of(read(value.within)) if word.start > day.start]
    if any(_moves_on(word) for word in since if word.span != value.span):
        return False
    series = (values for (key, _), values in evidence.series.items() if key == test.measure)
    return any(_is_on(theirs, day) for values in series for theirs in values)


def _is_on(value: Token, day: Token) -> bool:
    return any(day.key in date.keys for date in value.when_nearby)


def _moves_on(word: Token) -> bool:
    return word.role in (Role.BREAK, Role.SEMICOLON, Role.DATE) or not _LATER.isdisjoint(word.keys)


def _fits(date: Token, theirs: Token, token: Token) -> bool:
    is_other_end = date.edge and theirs.edge and date.edge != theirs.edge
    is_result = any(owner.role is Role.TEST for owner in (token, *token.owners))
    return date.key in theirs.keys and (is_result or not is_other_end)


def _is_out_of_phase(token: Token, witness: Token, evidence: Evidence) -> bool:
    if token.date and token.edge == "end" and witness.phase_nearby == "discharge":
        return False  # It is the last day of a whole stay.
    if witness.phase_nearby:
        return witness.phase_nearby != token.phase
    if token.role is Role.DRUG:
        return token.phase == "discharge" and not token.mood & Mood.ENDED
    if not witness.amount or not witness.owners or not witness.when_nearby:
        return False
    values = evidence.series.get((witness.owners[0].key, witness.amount.unit.dimension), [witness])
    at_the_end = values[0 if token.phase == "admission" else -1]
    if at_the_end.when_nearby and day_of(at_the_end.when_nearby[0]) != day_of(
        witness.when_nearby[0]
    ):
        return True
    is_on = {phase: day_of(witness.when_nearby[0]) in evidence.days[phase] for phase in PHASES}
    return any(is_on.values()) and not is_on[token.phase]
