"""What a sentence leaves unnamed because the one before has named it."""

from collections.abc import Sequence

from knowledge.text.grammar import ATTRIBUTES, MEASURED, NAMED
from knowledge.text.tokens import Token
from knowledge.text.units import AGE, NTH


def carry_topic(tokens: Sequence[Token], earlier: Sequence[Token]) -> None:
    """In "Vancomycin was started. The dose was reduced to 1 g", the gram is of vancomycin.

    Only a text that has so far named one drug or test is carried on, so nothing is guessed.
    """
    names = {token.key: token for token in earlier if token.role in MEASURED}
    if len(names) == 1 and not any(token.role in NAMED for token in tokens):
        for token in tokens:
            if token.role in ATTRIBUTES and not token.owners and not _is_a_time(token):
                token.owners = tuple(names.values())


def _is_a_time(token: Token) -> bool:
    return token.amount is not None and token.amount.unit.dimension in (AGE, NTH)
