"""What each value, route, frequency, quality and modifier is said of."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from knowledge.text.clauses import LONGEST_PHRASE, Phrase, clauses_of
from knowledge.text.grammar import AILMENTS, ATTRIBUTES, HEADS, MEASURED, NAMED, Mood, Reach, Role
from knowledge.text.tokens import Token
from knowledge.text.units import AGE, NTH
from knowledge.text.values import DILUENTS, tie_to_values

_GIVEN = frozenset({Role.DRUG, Role.PROCEDURE, Role.UNKNOWN, Role.NOUN})
_TESTED = frozenset({Role.TEST, Role.UNKNOWN, Role.NOUN})
_RESULT_UNITS = ("/l", "mmhg", "cel", "degf")
_MODIFIERS = frozenset({Role.SITE, Role.UNKNOWN, Role.NOUN})
_SAID = HEADS | ATTRIBUTES | {Role.DATE, Role.COLON}
_ADVERBS = ("next_day", "by_choice")  # Words that are true of one thing, not of a whole source.
_ORDERS = ("stop", "hold", "resume")
COURSES = frozenset({"improved", "worsened", "stable", "resolved", "recur"})


def find_owners(phrases: Sequence[Phrase]) -> None:
    earlier: deque[tuple[Token, Phrase]] = deque(maxlen=LONGEST_PHRASE)
    for phrase in phrases:
        for at, token in enumerate(phrase.tokens):
            if token.role in ATTRIBUTES:
                token.owners = _owners(phrase, at, earlier)
            elif token.role in _MODIFIERS:
                token.owners = tuple(_modified(phrase.tokens, at)[:1])
            elif token.key in _ADVERBS:
                named = _foremost(phrase.tokens[at:], NAMED)
                token.owners = (named,) if named else _next_named(phrase, NAMED)
        earlier.extend((head, phrase) for head in phrase.of(HEADS))
    tokens = [token for phrase in phrases for token in phrase.tokens]
    for clause in clauses_of(phrases) if any(t.key == "respectively" for t in tokens) else ():
        _pair_in_order([token for phrase in clause for token in phrase.tokens], tokens)
    tie_to_values(tokens)


def _owners(phrase: Phrase, at: int, earlier: Sequence[tuple[Token, Phrase]]) -> tuple[Token, ...]:
    """What stands before it in its phrase, else after it, else earlier in the sentence."""
    token = phrase.tokens[at]
    roles, before = _may_own(token), phrase.tokens[:at]
    named = [t for t in before[-2:] if t.role not in (Role.COLON, Role.COPULA)][-1:]
    if _is_result(token) and named and named[0].role is Role.DRUG:  # A level: digoxin 2.1 ng/mL.
        return (named[0],)
    is_placed = token.role is Role.QUALITY and any(t.role is Role.SITE for t in before[-2:])
    marks = (n for n, t in enumerate(before) if t.amount or (is_placed and t.role is Role.COLON))
    since_value = before[max(marks, default=0) :]
    behind = _foremost(since_value[::-1], roles) or _foremost(before[::-1], roles)
    ahead = _foremost(phrase.tokens[at + 1 : at + 4], roles)
    # A route or a duration holds for a whole list. A dose, or "mild", for one item.
    is_shared = not token.amount or token.amount.is_duration
    is_shared &= token.sense.reach is not Reach.BEHIND
    comes_first = ahead and (not behind or _leads(token, before[-1], behind, ahead))
    if ahead and comes_first and (is_shared or not _goes_on(ahead, phrase, earlier)):
        is_shared &= token.sense.reach is not Reach.AHEAD
        is_shared &= not any(later.amount for later in phrase.tokens[at + 1 :])
        return (ahead, *_heads(phrase.listed_after(), roles)) if is_shared else (ahead,)
    if token.key in _ORDERS and _ends_a_drug(token, behind, phrase):
        drug = next(((head, at) for head, at in reversed(earlier) if head.role is Role.DRUG), None)
        behind, phrase = drug or (behind, phrase)
    if not behind and _opens(token, phrase):
        return _next_named(phrase, roles)
    if not behind:
        behind = _carried(token, earlier, roles)
        phrase = next((where for head, where in earlier if head is behind), phrase)
    if not behind:
        return _next_named(phrase, _TESTED) if token.key == "critical" else ()
    if behind.key in DILUENTS and token.role in (Role.ROUTE, Role.FREQUENCY):
        return (behind, *[head for head, _ in earlier if head.role is Role.DRUG][-1:])
    return (behind, *_heads(phrase.listed_before(), roles)) if is_shared else (behind,)


def _ends_a_drug(order: Token, behind: Token | None, phrase: Phrase) -> bool:
    """In 华法林因出血暂停 and 服依那普利后干咳，已停药 it is not the symptom that has stopped."""
    if not behind:
        return order.text != "quit"
    if behind.role is Role.UNKNOWN:  # A reason that is in no table, or half of the verb.
        is_a_prefix = behind.is_run and len(behind.text) == 1 and behind.end == order.start
        is_last = not any(t.role in HEADS and t.start >= order.end for t in phrase.tokens)
        return is_last and (is_a_prefix or any(t.text in ("因", "因为") for t in phrase.openers))
    is_a_reason = phrase.opens_with(Role.BREAK) or order.text not in ("stopped", "停止", "off")
    return behind.role in AILMENTS and behind.key not in ("smoking", "alcohol") and is_a_reason


def _opens(token: Token, phrase: Phrase) -> bool:
    """Whether it is said of what the next verb brings in: 1天前出现胸痛, 睡前服艾司唑仑."""
    if token.amount:
        return phrase.tokens[-1].key == "ago"
    is_chinese_frequency = token.role is Role.FREQUENCY and not token.text.isascii()
    return is_chinese_frequency and phrase.leads_to_a_verb and bool(_next_named(phrase, MEASURED))


def _next_named(phrase: Phrase, roles: Collection[Role]) -> tuple[Token, ...]:
    return tuple(_heads([phrase.next] if phrase.next else [], roles))


def _leads(token: Token, previous: Token, behind: Token, ahead: Token) -> bool:
    """Whether it opens for what follows, as in "CT: 8 mm nodule" and 上腹轻压痛."""
    if token.sense.reach is Reach.AHEAD and token.end >= ahead.start - 1:
        return True
    if behind.role in MEASURED or (token.sense.reach is Reach.BEHIND and not token.text.isascii()):
        return False
    if token.sense.reach is Reach.AHEAD or previous.role is Role.COLON:
        return True
    if token.key in (*_ORDERS, "susceptible", "resistant") and ahead.role is Role.DRUG:
        return True
    is_in_front = ahead.text.isascii() and ahead.start == token.end + 1  # "An 8 mm nodule".
    return behind.role is Role.SITE or (
        _is_size(token) and (behind.role not in NAMED or is_in_front)
    )


def _goes_on(ahead: Token, phrase: Phrase, earlier: Sequence[tuple[Token, Phrase]]) -> bool:
    """Whether a value continues an earlier test, rather than opening for the word after it."""
    is_open = ahead.role not in NAMED and not phrase.opens_with(Role.SEMICOLON)
    return is_open and any(head.role in MEASURED for head, _ in earlier)


def _carried(
    token: Token, earlier: Sequence[tuple[Token, Phrase]], roles: Collection[Role]
) -> Token | None:
    """A route looks as far back as its drug, and a result as its test. Others look one phrase."""
    fitting = [(head, phrase) for head, phrase in reversed(earlier) if _fits(head, roles)]
    if _is_result(token):  # A test may be far back. An ailment that implies one may not.
        fitting = [
            pair for pair in fitting if pair[0].role in _TESTED or _is_near(pair[1], earlier)
        ]
    looks_far = token.role in (Role.ROUTE, Role.FREQUENCY) or _is_result(token)
    if token.key in COURSES and fitting and fitting[0][0].role in (Role.UNKNOWN, Role.PROCEDURE):
        fitting = [pair for pair in fitting if pair[0].role in AILMENTS] or fitting
    heads = [head for head, phrase in fitting if looks_far or phrase is fitting[0][1]]
    return _foremost(heads, roles)


def _is_near(phrase: Phrase, earlier: Sequence[tuple[Token, Phrase]]) -> bool:
    """Whether no semicolon parts it from the last thing that was named."""
    between = takewhile(lambda each: each.previous is not earlier[-1][1], phrase.onward())
    return not any(each.opens_with(Role.SEMICOLON) for each in between)


def _may_own(token: Token) -> Collection[Role]:
    if token.amount and (token.amount.ahead or token.amount.unit.dimension in (AGE, NTH, "cycle")):
        return ()
    if token.role in (Role.ROUTE, Role.FREQUENCY):
        return _GIVEN | {Role.TEST} if token.role is Role.FREQUENCY else _GIVEN
    if token.key in _ORDERS:
        return HEADS - {Role.TEST}
    if token.key == "recovered_well":  # Of the patient.
        return ()
    if token.key in COURSES:
        return HEADS - {Role.DRUG}
    return _TESTED if _is_result(token) else HEADS


def _fits(head: Token, roles: Collection[Role]) -> bool:
    return head.role in roles or (
        Role.TEST in roles and head.role in AILMENTS and head.measure != head.key
    )


def _is_size(token: Token) -> bool:
    return token.amount is not None and token.amount.unit.dimension == "m"


def _is_result(token: Token) -> bool:
    return token.amount is not None and token.amount.unit.dimension.endswith(_RESULT_UNITS)


def _foremost(nearest_first: Sequence[Token], roles: Collection[Role]) -> Token | None:
    """The nearest drug or test, else the nearest other concept, else the nearest word."""
    fitting = [token for token in nearest_first if _fits(token, roles)]
    ranked = sorted(
        fitting, key=lambda token: (token.role not in MEASURED, token.role not in NAMED)
    )
    return ranked[0] if ranked else None


def _heads(phrases: Iterable[Phrase], roles: Collection[Role]) -> list[Token]:
    return list(filter(None, (_foremost(phrase.tokens[::-1], roles) for phrase in phrases)))


def _modified(tokens: Sequence[Token], at: int) -> list[Token]:
    """Each word of "distal radius fracture" is said of the fracture."""
    if tokens[at].role is not Role.UNKNOWN:
        for token in takewhile(lambda t: t.role in HEADS or t.role is Role.SIDE, tokens[at + 1 :]):
            if token.role in NAMED:
                return [token]
    return _neighbours(tokens, at)


def _neighbours(tokens: Sequence[Token], at: int) -> list[Token]:
    """The soft of 腹软无压痛 is not said of the tenderness, nor an effect of its cause."""
    stops = {t for t in tokens if t.role in _SAID or t.key == "cause"}
    before = [token for token in tokens[:at] if token in stops][-1:]
    after = [t for t in tokens[at + 1 :] if t in stops or Mood.NEGATED in t.sense.casts][:1]
    return [token for token in after + before if token.role in HEADS]


def _pair_in_order(clause: Sequence[Token], sentence: Sequence[Token]) -> None:
    """ALT and AST were 40 and 52 respectively."""
    if any(token.key == "respectively" for token in clause):
        values = [token for token in clause if token.amount]
        names = [t for t in sentence if t.role in MEASURED and t.start < clause[-1].end]
        if len(names) >= len(values) > 1:
            for name, value in zip(names[-len(values) :], values, strict=True):
                value.owners = (name,)
