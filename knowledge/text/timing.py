"""When each thing in a sentence happened: by a date, or at admission or discharge.

`when` and `phase` are what the sentence asserts. `when_nearby` and `phase_nearby` add what a
reader would take for granted, such as that a date holds until the next one.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from knowledge.text.cells import kind_of
from knowledge.text.clauses import Phrase
from knowledge.text.grammar import AILMENTS, CONTENT, HEADS, Mood, Reach, Role
from knowledge.text.tokens import Token
from knowledge.text.values import CHANGES

Period = tuple[Token, ...]  # One date, or two.
PHASES = {"admission": "start", "discharge": "end"}
_SPANS = (Role.LINK, Role.DATE)  # What may stand before the second date of a period.
_DATABLE = frozenset({Role.AMOUNT, Role.DRUG, Role.PROCEDURE, Role.EVENT, Role.ATTESTATION})


def find_times(clauses: Sequence[Sequence[Phrase]], heading: Period = ()) -> None:
    phrases = [phrase for clause in clauses for phrase in clause]
    roles = {token.role for phrase in phrases for token in phrase.tokens}
    if heading or Role.DATE in roles:
        _find_dates(clauses, heading)
        _undate_other_days(clauses)
        _date_ends([token for phrase in phrases for token in phrase.tokens])
    if Role.EVENT in roles:
        _find_phases(phrases)


def _find_dates(clauses: Sequence[Sequence[Phrase]], heading: Period) -> None:
    nearby, undated = heading, list[Token]()
    waiting: Period = ()  # A date that stood alone, before what it is the date of.
    opening: Period = ()  # The last such date: each semicolon goes back to it.
    tested: set[str] = set()  # The tests that have had their value on the running date.
    for group in _groups(clauses):
        row = [token for phrase in group for token in phrase.openers + phrase.tokens]
        said = [token for token in row if token.role in CONTENT and not token.date]
        periods = _periods(row)
        if group[0].opens_with(Role.SEMICOLON):
            undated, opening = [], () if periods else opening
        if group[0].opens_with(Role.SEMICOLON) or any(token.key == "today" for token in said):
            nearby = heading or opening or nearby
        if periods and not said:
            _date(undated, periods[:1])
            waiting = opening = () if undated else periods[-1]
        elif periods or waiting:
            _mark_edges(row, periods or [waiting])
            _date(_without_subject(said, row) if periods else said, periods or [waiting])
            _undate_origins(row)
            is_label = any(token.role is Role.COLON for token in row[:3])
            for token in undated if periods and (is_label or not _leads(periods, said)) else ():
                is_another = token.role in AILMENTS and any(
                    t.role in AILMENTS and t.when for t in said
                )
                token.when_nearby = token.when_nearby or (() if is_another else periods[0])
            waiting, tested = (), {token.key for token in said if token.role is Role.TEST}
        else:
            tested = _carry(row, nearby, tested)
        if periods:
            nearby, undated = periods[-1], []
        elif not any(token.when for token in said):
            undated += said


def _groups(clauses: Sequence[Sequence[Phrase]]) -> Iterator[list[Phrase]]:
    """Clauses, parted again at each conjunction that comes after a date of its own."""
    for clause in clauses:
        group: list[Phrase] = []
        trails = False
        for phrase in clause:
            if trails and phrase.opens_with(Role.AND, Role.OR, Role.BREAK):
                yield group
                group, trails = [], False
            has_words = any(earlier.of(CONTENT - {Role.DATE}) for earlier in group[:3])
            group.append(phrase)
            for token in phrase.of(CONTENT):
                trails |= has_words and token.role is Role.DATE
                has_words |= token.role is not Role.DATE
        yield group


def _periods(row: Sequence[Token]) -> list[Period]:
    periods: list[Period] = []
    for at, token in enumerate(row):
        if not token.date or not any(token.date[:3]):  # A time of day leaves the date as it was.
            continue
        link = row[at - 1].key if at and row[at - 1].role is Role.LINK else ""
        if periods and periods[-1][-1] in row[max(at - 2, 0) : at] and row[at - 1].role in _SPANS:
            periods[-1] = (periods[-1][0], token)
            periods[-1][0].edge, token.edge = "start", "end"
        else:
            since = any(after.key == "since" for after in row[at + 1 : at + 2])
            token.edge = "start" if since or link in ("from", "since") else "end" if link else ""
            periods.append((token,))
    return periods


def _mark_edges(row: Sequence[Token], periods: Sequence[Period]) -> None:
    edges = {"start" for token in row if Mood.STARTED in token.sense.casts}
    edges |= {"end" for token in row if Mood.ENDED in token.sense.casts}
    edges |= {PHASES[token.key] for token in row if token.key in PHASES}
    if len(edges) == len(periods) == len(periods[0]) == 1:  # 3日起停用 gives an end.
        periods[0][0].edge = edges.pop()


def _leads(periods: Sequence[Period], said: Sequence[Token]) -> bool:
    first = next((token for token in said if token.amount), said[0])
    return periods[0][0].start < first.start


def _date(said: Sequence[Token], periods: Sequence[Period]) -> None:
    if not said:
        return
    leads, at = _leads(periods, said), 0
    dated = [token for token in said if not _is_timeless(token)]
    anchors = {t for t in dated if t.role in _DATABLE or t.sense.casts is Mood.ENDED}
    anchors = {t for t in anchors if Mood.PAST not in t.mood} or anchors  # "With a prior stent".
    anchors = anchors or {token for token in dated if token.role in HEADS} or set(dated)
    last = [token for token in dated if token.end <= periods[0][0].start][-1:]
    anchors |= {token for token in last if token.role is Role.UNKNOWN}  # "Clamped on 3 March".
    for token in said:
        while at + 1 < len(periods) and periods[at + leads][0].start < token.start:
            at += 1
        token.when_nearby = periods[at]
        if token in anchors:
            token.when = periods[at]


def _undate_origins(row: Sequence[Token]) -> None:
    """In "fell from 4.2 to 1.1 by 21 June", the date is that of the 1.1 alone."""
    for origin, value, link, end in zip(row, row[1:], row[2:], row[3:], strict=False):
        if origin.key == "from" and value.amount and link.key in ("to", *CHANGES):
            is_period = len(end.when) == 2
            value.when, end.when = (end.when[:1], end.when[1:]) if is_period else ((), end.when)


def _without_subject(said: Sequence[Token], row: Sequence[Token]) -> Sequence[Token]:
    """In "a man on warfarin presented on 3 March", the date is not the warfarin's."""
    for before, token in pairwise(takewhile(lambda token: not token.date, row)):
        if token.key == "presented" or _is_admitted(before, token):
            return [later for later in said if later.start >= token.start] or said
    return said


def _is_admitted(verb: Token, event: Token) -> bool:
    return verb.role is Role.COPULA and event.key in PHASES and event.sense.reach is Reach.NONE


def _is_timeless(token: Token) -> bool:
    amount = token.amount
    return bool(amount and (amount.is_duration or not token.owners))


def _carry(row: Sequence[Token], nearby: Period, tested: set[str]) -> set[str]:
    """In 12月28日血钾3.1，血钠135 the date is the sodium's too. Not so after 复查 or "then"."""
    if any(t.role in (Role.BREAK, Role.SEMICOLON) or t.key in (*CHANGES, "recheck") for t in row):
        tested = set()
    for token in row:
        token.when_nearby = nearby
        tests = {owner.key for owner in token.owners if owner.role is Role.TEST}
        if token.amount and tested and tests and not tests & tested:
            token.when = nearby
    return tested


def _undate_other_days(clauses: Sequence[Sequence[Phrase]]) -> None:
    """The date of a note is not the date of what it says happened three days ago."""
    for clause in clauses:
        tokens = [token for phrase in clause for token in phrase.tokens]
        is_ago = any(a.amount and b.key == "ago" for a, b in pairwise(tokens))
        if is_ago or any(token.key in ("yesterday", "tomorrow") for token in tokens):
            for token in tokens:
                token.when = token.when_nearby = ()


def _date_ends(tokens: Sequence[Token]) -> None:
    """The day on which a drug was stopped is one of its days, however far away it is written."""
    for end in (token for token in tokens if token.when and Mood.ENDED in token.sense.casts):
        for owner in end.owners:
            owner.when_nearby += tuple(date for date in end.when if date not in owner.when_nearby)


def _find_phases(phrases: Sequence[Phrase]) -> None:
    nearby = ""
    for phrase in phrases:
        events = [token for token in phrase.tokens if token.key in PHASES]
        earlier = phrase.previous
        phase = ""
        if events:
            phase = events[0].key if len(events) == 1 else ""
            is_label = events[0].sense.reach is Reach.AHEAD or phrase.of({Role.COLON})
            nearby = phase if is_label else ""
        elif earlier and earlier.tokens and not phrase.opens_with(Role.BREAK, Role.SEMICOLON):
            stood_alone = earlier.tokens[-1].key in PHASES and not phrase.opens_with(Role.AND)
            is_item = phrase.is_joined and phrase.is_bare and earlier.clause == phrase.clause
            is_next = earlier.clause == phrase.clause or (nearby and len(earlier.tokens) == 1)
            phase = earlier.tokens[-1].phase if is_item or (stood_alone and is_next) else ""
        for token in _after_subject(phrase.tokens):
            token.phase, token.phase_nearby = phase, phase or nearby
        if events and len(values := phrase.of({Role.AMOUNT})) > 1:  # 1850（入院时8600）.
            _keep_phase_to_one(phrase, events[0], values)


def _keep_phase_to_one(phrase: Phrase, event: Token, values: Sequence[Token]) -> None:
    """Of two values of one test, only that beside the event is from then."""
    if values[0].owners != values[1].owners or kind_of(values[0]) != kind_of(values[1]):
        return
    nearest = min(values, key=lambda value: max(value.start - event.end, event.start - value.end))
    for token in phrase.tokens:
        if token is not nearest and (token.amount or token.role is Role.QUALITY):
            token.phase = token.phase_nearby = ""


def _after_subject(tokens: Sequence[Token]) -> Sequence[Token]:
    """In "a man with diabetes was admitted", the diabetes is not what he was admitted for."""
    for at, (verb, event) in enumerate(pairwise(tokens)):
        if _is_admitted(verb, event):
            return tokens[at:]
    return tokens
