"""Tokens that no source has, made in the likeness of the one that implies them."""

from collections.abc import Iterable, Iterator

from knowledge.terms.table import concepts
from knowledge.text.grammar import Role
from knowledge.text.lexicon import Sense, sense_of
from knowledge.text.quantities import Amount
from knowledge.text.tokens import Token, amount_token


def named(concept_id: str, like: Token) -> Token:
    sense = sense_of(concepts()[concept_id])
    company = like.company | sense.broader | {concept_id}
    return like.but(sense=sense, amount=None, owners=(), value=None, company=company)


def quality(key: str, like: Token, owners: tuple[Token, ...], *broader: str) -> Token:
    sense = Sense(Role.QUALITY, key, frozenset(broader))
    return like.but(sense=sense, amount=None, owners=owners, value=like if like.amount else None)


def with_amount(like: Token, amount: Amount, owners: tuple[Token, ...]) -> Token:
    sense = amount_token(amount, like.span, like.text).sense
    return like.but(sense=sense, amount=amount, owners=owners)


def restated(token: Token, amounts: Iterable[Amount]) -> Iterator[Token]:
    """The same value in other words, which its series must not count twice."""
    return (with_amount(token, each, token.owners).but(amount=None) for each in amounts)
