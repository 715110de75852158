"""Whether a rewrite may stand in place of a sentence that code wrote. `check` judges its truth."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from agents.checking.evidence import Evidence
from agents.checking.rules import side
from agents.checking.series import series_of
from knowledge.text.grammar import MEASURED, NAMED, Mood, Role
from knowledge.text.reading import read
from knowledge.text.tokens import Token
from knowledge.text.units import MINUTES, MONTHS

SHARE = 0.5  # More than this much of all the content must stay.
PAIR = 0.25  # What two unknown Chinese characters count for, beside a word.

_ESSENTIAL_KEYS = frozenset({"allergy", "critical", "hold", "death", "icu"})
_KEPT_MOODS = Mood.NEGATED | Mood.ALLERGEN | Mood.DOUBTED
_TREATMENT_MOODS = Mood.ALLERGEN | Mood.STARTED | Mood.SWITCHED | Mood.ENDED
_IN_A_LIST = ("、", ",", "and", ", and", "和", "及", "联合")


def retains(original: str, rewrite: str) -> bool:
    """True for a fair summary, and false for a fragment.

    Every drug with its dose and frequency, allergy, diagnosis, symptom, procedure and result that
    the original affirms must stay, with its side, and most of the rest. So logistics and routine
    detail may go, as may negatives, the middle of a trend and most dates.
    """
    tokens, kept = read(original), Evidence([rewrite])
    affirmed = list(_content(tokens))
    essential = [*filter(_is_essential, affirmed), *_unlisted_names(affirmed, original)]
    if not all(_is_dated(token, kept) for token in affirmed if token.role is Role.EVENT):
        return False
    if not all(_is_kept(part, kept) for part in kept.in_parts(essential)):
        return False
    if not all(_has_ended(drug, kept) for drug in essential if drug.mood & Mood.ENDED):
        return False
    weights = {part: PAIR if part.is_run else 1 for part in kept.in_parts(affirmed or tokens)}
    retained = sum(weight for part, weight in weights.items() if _is_kept(part, kept))
    return retained > SHARE * sum(weights.values())


def _content(tokens: Sequence[Token]) -> Iterator[Token]:
    middles = {
        value
        for values in series_of(tokens).values()
        if values[0].owners[0].role is Role.TEST
        for value in values[1:-1]
    }
    for token in tokens:
        is_aside = token.role in (Role.DATE, Role.WORD) and token.key not in _ESSENTIAL_KEYS
        is_middle = (token in middles or token.value in middles) and token.key != "critical"
        is_range = token.amount is not None and token.amount.joint == "-"
        is_flag = token.key in ("high", "low") and token.value is not None
        is_negative = token.mood & Mood.NEGATED and token.key != "allergy"
        is_aside |= bool(token.amount and not token.amount.unit.dimension and not token.owners)
        if not (is_aside or is_middle or is_range or is_flag or is_negative):
            yield token


def _is_essential(token: Token) -> bool:
    is_value = token.amount is not None and not token.amount.is_duration
    if is_value and any(owner.role in MEASURED for owner in token.owners):
        return True
    if token.role is Role.FREQUENCY and any(owner.role is Role.DRUG for owner in token.owners):
        return True
    return token.role in NAMED or token.key in _ESSENTIAL_KEYS or Mood.ALLERGEN in token.mood


def _unlisted_names(content: Sequence[Token], text: str) -> list[Token]:
    """An unknown word is taken for a name if it is dosed, measured, or listed beside a name."""
    names = [token for token in content if token.mood & _TREATMENT_MOODS]
    names += [token for token in content if any(o.role is Role.DRUG for o in token.owners)]
    names += [owner for token in content if _is_a_measure(token) for owner in token.owners]
    for pair in pairwise(content):
        is_list = text[pair[0].end : pair[1].start].strip() in _IN_A_LIST
        names += pair if is_list and any(token.role in NAMED for token in pair) else ()
    return [token for token in names if token.role is Role.UNKNOWN and len(token.text) > 1]


def _is_a_measure(token: Token) -> bool:
    if token.amount:
        return token.amount.unit.dimension not in ("", "m", MINUTES, MONTHS)
    return token.role in (Role.ROUTE, Role.FREQUENCY)


def _is_dated(event: Token, kept: Evidence) -> bool:
    """The day of admission, discharge or death is the substance of its sentence."""
    days = [date.date for w in kept.witnesses(event) for date in w.when_nearby if date.date]
    wanted = [date.date for date in event.when if date.date]
    return all(any(day.day and day.covers(date) for day in days) or date in days for date in wanted)


def _is_kept(token: Token, kept: Evidence) -> bool:
    witnesses = list(kept.witnesses(token))
    if token.amount:  # "From 3.1 to 4.0 mmol/L" gives the unit once.
        witnesses += kept.saying(f"#{token.amount.figure}")
    if token.key == "stop":
        return all(_has_ended(owner, kept) for owner in token.owners)
    return any(
        not (token.mood ^ witness.mood) & _KEPT_MOODS and not side.disagrees(token, witness, kept)
        for witness in witnesses
    )


def _has_ended(token: Token, kept: Evidence) -> bool:
    """A drug that has stopped must not be left looking current."""
    return token.role is not Role.DRUG or any(
        witness.mood & Mood.ENDED or any(date.edge == "end" for date in witness.when_nearby)
        for witness in kept.witnesses(token)
    )
