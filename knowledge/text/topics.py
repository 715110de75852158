"""What a sentence leaves unnamed because the one before has named it."""

from collections.abc import Sequence

from knowledge.text.dates import Date
from knowledge.text.grammar import ATTRIBUTES, MEASURED, NAMED, Mood, Role
from knowledge.text.lexicon import Sense
from knowledge.text.tokens import Token, date_token
from knowledge.text.units import AGE, NTH

_OTHERS = {
    "she": (("mother", "sister", "daughter", "grandmother", "aunt", "wife"), "his "),
    "he": (("father", "brother", "son", "grandfather", "uncle", "husband"), "her "),
}


def carry_topic(tokens: Sequence[Token], earlier: Sequence[Token]) -> None:
    """In "Vancomycin was started. The dose was reduced to 1 g", the gram is of vancomycin.

    Only a text that has so far named one drug or test is carried on, so nothing is guessed.
    """
    names = {token.key: token for token in earlier if token.role in MEASURED}
    if len(names) == 1 and not any(token.role in NAMED for token in tokens):
        for token in tokens:
            if token.role in ATTRIBUTES and not token.owners and not _is_a_time(token):
                token.owners = tuple(names.values())


def carry_relative(tokens: Sequence[Token], earlier: Sequence[Token]) -> None:
    """In "His father had cancer. He died at 75", it is not the patient who died."""
    relative = earlier[-1].person if earlier else None
    is_a_death = any(token.key == "death" and not token.person for token in tokens)
    if not relative or not tokens or tokens[0].text in ("patient", "患者", "病人"):
        return
    if is_a_death or _is_not_the_patient(tokens[0].text, earlier[-1]):
        for token in tokens:
            token.person, token.mood = relative, token.mood | Mood.RELATIVE


def _is_not_the_patient(pronoun: str, last: Token) -> bool:
    """The "she" that follows "his mother" cannot be him."""
    kin, patient = _OTHERS.get(pronoun, ((), ""))
    is_of_that_sex = last.person is not None and not last.person.keys.isdisjoint(kin)
    return is_of_that_sex and last.within[last.sentence :].lower().startswith(patient)


def carry_year(tokens: Sequence[Token], year: Date | None) -> Date | None:
    """A day with no year is in that of the last full date, if that is within a few months."""
    for token in tokens:
        if not (date := token.date) or not date.month:
            continue
        if date.year:
            year = date
        elif year and year.month and abs(date.month - year.month) <= 4:
            full = date_token(date._replace(year=year.year), token.span, token.text)
            token.date = full.date
            token.become(Sense(Role.DATE, token.key, full.keys))
    return year


def _is_a_time(token: Token) -> bool:
    return token.amount is not None and token.amount.unit.dimension in (AGE, NTH)
