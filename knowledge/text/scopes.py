"""How far a cue reaches ahead: through a list, but not into what is said next."""

from dataclasses import dataclass
from itertools import islice

from knowledge.text.clauses import LONGEST_LIST, Phrase
from knowledge.text.grammar import CONTENT, HEADS, Mood, Reach, Role
from knowledge.text.tokens import Token

# To the end of the sentence, not only of a list.
LASTING = Mood.PLANNED | Mood.ORDERED | Mood.INTENDED | Mood.RELATIVE


@dataclass(slots=True)
class Scope:
    """One mood of one cue, reaching ahead."""

    cue: Token
    mood: Mood
    clause: int
    is_heading: bool = False  # "Family history:" holds until the next heading.
    has_object: bool = False


def enters(scope: Scope, phrase: Phrase) -> bool:
    """Whether a cue that reaches ahead still holds in this phrase."""
    after_comma = phrase.opens_with(Role.COMMA)
    if scope.is_heading or not phrase.openers:
        return True
    if phrase.opens_with(Role.SEMICOLON):
        return False
    if scope.mood is Mood.PROPOSED:
        return _is_more_advice(scope, phrase)
    if scope.mood in LASTING and scope.cue.sense.falls_on is CONTENT:
        is_described = any(token.text == "who" for token in phrase.openers)
        return scope.has_object or is_described or not after_comma or _is_plain_plan(scope)
    if scope.mood is Mood.CONDITIONAL and not after_comma:
        return True
    if phrase.opens_with(Role.BREAK):
        return False
    if phrase.opens_with(Role.OR):
        return True
    if phrase.opens_with(Role.VERB):
        return not scope.has_object and not after_comma
    if _is_subject(phrase):
        return False
    if after_comma:
        return _is_item(phrase, scope.cue)
    has_cue = any(token.sense.casts & ~(Mood.PAST | Mood.ALLERGEN) for token in phrase.tokens)
    return not has_cue and not phrase.of({Role.EVENT}) and not _says_something(phrase)


def _says_something(phrase: Phrase) -> bool:
    """It does more than name a thing, with or without adjectives."""
    return any(
        token.role is Role.COPULA
        or (token.role is Role.QUALITY and not _is_adjective(token, phrase))
        for token in phrase.tokens
    )


def _is_adjective(token: Token, phrase: Phrase) -> bool:
    is_in_front = token is not phrase.tokens[-1] and not token.sense.casts
    return token.sense.reach is Reach.AHEAD or (is_in_front and token.text.isascii())


def _is_more_advice(scope: Scope, phrase: Phrase) -> bool:
    """Advice ends where its grounds begin: "because of", "given", 患者服用…"""
    if phrase.opens_with(Role.BREAK) or any(t.sense.casts is Mood.SELF for t in phrase.tokens[:1]):
        return False
    verbs = [token for token in phrase.openers if token.role is Role.VERB]
    is_order = all(verb.sense.casts & (Mood.STARTED | Mood.SWITCHED) for verb in verbs)
    return is_order or not (scope.has_object or phrase.opens_with(Role.COMMA))


def _is_plain_plan(scope: Scope) -> bool:
    """One character before a comma, as the 应 of 呼之能应，is the end of some other word."""
    return scope.mood is Mood.PLANNED and len(scope.cue.text) > 1


def _is_item(phrase: Phrase, cue: Token) -> bool:
    """Whether what follows a comma goes on with a list. Chinese lists have a comma of their own."""
    words = [token for token in phrase.tokens if token.sense.casts is not Mood.PAST]
    if words and words[0].text.isascii() and _is_in_a_list(phrase, cue):
        return True
    if not words or any(t.role not in HEADS and t.role is not Role.SIDE for t in words):
        return False
    if phrase.openers[0].text == "," and words[0].text.isascii():
        return True
    return cue.sense.reach is Reach.LIST and all(word.role is Role.DISEASE for word in words)


def _is_in_a_list(phrase: Phrase, cue: Token) -> bool:
    """As the middle of "no bleeding, acute infarct or midline shift" is, by the "or" to come."""
    for item in (phrase, *islice(phrase.onward(), LONGEST_LIST)):
        if not item.is_joined or _says_something(item) or item.of({Role.CUE, Role.AMOUNT}):
            return False
        if item.opens_with(Role.OR) or cue.sense.reach is Reach.LIST:
            return True
    return False


def _is_subject(phrase: Phrase) -> bool:
    """As CT is in "no fever, CT showed a mass"."""
    verbs = phrase.next.openers[:1] if phrase.next else []
    return any(verb.role is Role.VERB and verb.sense.casts for verb in verbs)
