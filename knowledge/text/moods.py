"""The scope of cues: what in a sentence is denied, doubted, planned, or about someone else."""

from collections.abc import Sequence
from itertools import pairwise

from knowledge.text.clauses import Phrase
from knowledge.text.grammar import AILMENTS, CONTENT, HEADS, NAMED, Mood, Reach, Role
from knowledge.text.scopes import LASTING, Scope, enters
from knowledge.text.tokens import Token

_UNDER_HEADING = LASTING | Mood.ALLERGEN | Mood.PAST
# "Planned for 3 March", "is likely improving".
_BOTH_WAYS = Mood.PLANNED | Mood.ORDERED | Mood.PROPOSED | Mood.REPORTED | Mood.DOUBTED
_PASSIVE = ("is ", "are ", "was ", "were ", "has been ", "cannot be ", "could not be ", "not ")
_CHANGES = ("improved", "worsened", "rose", "raised", "fell", "lowered", "resolved")
_PROSE = (Role.VERB, Role.WORD, Role.CUE, Role.QUALITY)  # These begin no further allergen.
_ENDS = {
    Mood.DONE: Mood.PLANNED | Mood.ORDERED | Mood.INTENDED | Mood.PROPOSED | Mood.DOUBTED,
    Mood.CONDITIONAL: Mood.DONE,
    Mood.SELF: Mood.RELATIVE,
}


def cast_moods(phrases: Sequence[Phrase], headings: Sequence[Scope] = ()) -> list[Scope]:
    """Give each token its mood, and return the headings that hold for the next sentence."""
    has_label = any(phrase.of({Role.COLON}) for phrase in phrases[:2])
    names_a_disease = any(
        t.role is Role.DISEASE for phrase in phrases[:1] for t in phrase.tokens[:2]
    )
    scopes = [s for s in headings if not has_label or (s.mood is Mood.DOUBTED and names_a_disease)]
    if any(t.role in _PROSE for phrase in phrases for t in phrase.openers + phrase.tokens[:1]):
        lists = Mood.ALLERGEN if names_a_disease else Mood.ALLERGEN | Mood.DOUBTED
        scopes = [scope for scope in scopes if scope.mood not in lists or not scope.has_object]
    for phrase in phrases:
        scopes = [scope for scope in scopes if enters(scope, phrase)]
        row = phrase.openers + phrase.tokens
        for at, token in enumerate(row):
            for scope in scopes if token.role in CONTENT else ():
                _cast(scope.cue, scope.mood, [token])
                scope.has_object |= token.role in HEADS or token.role is Role.QUALITY
            if token.role is Role.QUALITY:
                scopes = _meet_quality(token, phrase, scopes)
            elif (
                token.sense.reach and token.sense.casts and not _is_foreseen(token, phrase, scopes)
            ):
                scopes = _meet_cue(token, row[at + 1 :], phrase, scopes)
    _mark_unclear(phrases)
    return [scope for scope in scopes if scope.is_heading]


def _cast(cue: Token, mood: Mood, tokens: Sequence[Token]) -> None:
    for token in tokens:
        if token.role in cue.sense.falls_on and token is not cue:
            token.mood |= mood
            if mood is Mood.RELATIVE:
                token.person = cue.sense


def _is_foreseen(cue: Token, phrase: Phrase, scopes: Sequence[Scope]) -> bool:
    """拟明日行… and "to be placed" are still plans. A later clause with a date is a new event."""
    is_dated = phrase.previous is not None and bool(phrase.previous.of({Role.DATE}))
    return cue.key == "tenseless" and any(
        scope.mood is Mood.PLANNED and (scope.clause == phrase.clause or not is_dated)
        for scope in scopes
    )


def _meet_quality(quality: Token, phrase: Phrase, scopes: list[Scope]) -> list[Scope]:
    is_adjective = any(t.start == quality.end + 1 and t.role in HEADS for t in phrase.tokens)
    if quality.key in _CHANGES and quality.text.isascii() and not is_adjective:
        # "No relief of pain" denies no pain.
        return [scope for scope in scopes if scope.mood is not Mood.NEGATED]
    if quality.key in ("stop", "hold") and _is_label(quality, phrase):  # "Discontinued drugs:".
        moods = (Mood.ENDED, Mood.REPLACED) if quality.key == "stop" else (Mood.ENDED,)
        return [Scope(quality, mood, phrase.clause, is_heading=True) for mood in moods]
    return scopes


def _meet_cue(cue: Token, after: list[Token], phrase: Phrase, scopes: list[Scope]) -> list[Scope]:
    casts, reach = cue.sense.casts, cue.sense.reach
    ended = _ENDS.get(casts, Mood.PLAIN)
    kept = [s for s in scopes if not s.mood & ended or (s.is_heading and casts is Mood.SELF)]
    following = [token for token in after if token.role in CONTENT]
    denies_a_verb = Mood.NEGATED in casts and not after and phrase.leads_to_a_verb  # 不行CRRT
    if reach is Reach.NEXT and not denies_a_verb:
        _cast(cue, casts & ~Mood.SELF, following[:1])
        return kept
    is_label = _is_label(cue, phrase)
    if not is_label and _looks_behind(cue, following, phrase):
        behind = _behind(cue, phrase)
        _cast(cue, casts, behind)
        if cue.key == "pending":  # What was done in an earlier phrase lacks only its result.
            done = [t for t in behind if Mood.DONE in t.mood and t not in phrase.tokens]
            _cast(cue, Mood.INTENDED, done)
        if reach is not Reach.PHRASE and not _waits_for_something(cue, phrase):
            _cast(cue, casts & _BOTH_WAYS, following)
            return kept
    headed = {scope.mood for scope in kept if scope.is_heading and scope.mood is not Mood.RELATIVE}
    opened = [
        Scope(cue, mood, phrase.clause, is_heading=is_label and _is_a_heading(cue, mood))
        for mood in casts
        if mood not in headed
    ]
    renewed = {scope.mood for scope in opened}
    older = [s for s in kept if s.mood not in renewed or (s.is_heading and not is_label)]
    return older + opened


def _is_a_heading(cue: Token, mood: Mood) -> bool:
    return mood in _UNDER_HEADING or cue.text.startswith(("differential", "ddx", "鉴别"))


def _waits_for_something(cue: Token, phrase: Phrase) -> bool:
    """The healing of "radiotherapy is planned once the wound heals" is to come as well."""
    onward = phrase.next.openers[:1] if phrase.next and Mood.PLANNED in cue.sense.casts else []
    return any(token.text in ("after", "once", "when", "following") for token in onward)


def _is_label(cue: Token, phrase: Phrase) -> bool:
    """The cue in "Allergies:" heads what follows. That in "Penicillin allergy:" does not."""
    if cue in phrase.openers or any(map(_is_specific, phrase.before(cue))):
        return False
    onward, later = phrase.tokens[phrase.tokens.index(cue) + 1 :], phrase.next
    for _ in range(3):
        onward, later = (onward + later.tokens, later.next) if later else (onward, None)
    for token in onward[:8]:
        if token.role is Role.COLON or _is_specific(token):
            return token.role is Role.COLON
    return False


def _is_specific(token: Token) -> bool:
    return token.role in HEADS and token.key != "medicine"


def _looks_behind(cue: Token, following: Sequence[Token], phrase: Phrase) -> bool:
    reach = cue.sense.reach
    if reach in (Reach.BEHIND, Reach.PHRASE):
        return True
    onward = phrase.next.openers[0].role if phrase.next and phrase.next.openers else None
    if onward and Mood.DOUBTED in cue.sense.casts and not following and _leads_to_a_cause(phrase):
        return False
    by_verb = phrase.leads_to_a_verb and phrase.next and phrase.next.of(CONTENT)
    earlier = phrase.before(cue)
    if Mood.NEGATED in cue.sense.casts and _is_passive(earlier, phrase):
        return True
    heads_ahead = any(token.role in HEADS for token in following)
    if cue.sense.casts is Mood.PAST and following and not earlier:  # "Previously 7.4%".
        return False
    is_trailing = (
        reach is Reach.EITHER and cue.text.isascii() and any(t.role in NAMED for t in earlier)
    )
    if (by_verb and not heads_ahead and not is_trailing) or (
        not following and cue in phrase.openers
    ):  # 已行…, 未予…
        return False
    if reach is not Reach.EITHER:  # "Warfarin was not given" and "Allergies: none".
        is_unsure = cue.sense.casts & (Mood.PLANNED | Mood.DOUBTED)
        if is_unsure and Mood.CONDITIONAL not in cue.sense.casts:
            return not heads_ahead and any(token.role in NAMED for token in earlier[-1:])
        return Mood.NEGATED in cue.sense.casts and not following and onward is not Role.BREAK
    if heads_ahead and Mood.ALLERGEN not in cue.sense.casts:
        is_an_act = any(t.role in (Role.DRUG, Role.TEST, Role.PROCEDURE) for t in earlier[-2:])
        if cue.text.startswith(_PASSIVE) or (is_an_act and Mood.PLANNED in cue.sense.casts):
            return True  # "Biopsy scheduled for the mass".
        return bool(earlier) and earlier[-1].role is Role.COPULA and cue.text.endswith("ed")
    return not heads_ahead or any(t.role in cue.sense.falls_on & HEADS for t in earlier)


def _leads_to_a_cause(phrase: Phrase) -> bool:
    """低钾考虑与利尿剂有关 doubts the cause, and not the low potassium."""
    return phrase.next is not None and phrase.next.openers[0].text == "与"


def _is_passive(earlier: Sequence[Token], phrase: Phrase) -> bool:
    """As in "an effusion was not seen on CT", where the scan is not what is denied."""
    onward = phrase.tokens[len(earlier) + 1 :] or (phrase.next.openers if phrase.next else [])
    is_verb = bool(onward) and (onward[0].role is Role.VERB or onward[0].key == "tenseless")
    has_subject = any(token.role in HEADS for token in earlier)
    return is_verb and has_subject and earlier[-1].role is Role.COPULA


def _behind(cue: Token, phrase: Phrase) -> list[Token]:
    """What a cue follows: its own phrase or, where that names nothing, the nearest that does."""
    tokens, of_an_act = phrase.before(cue), phrase.leads_to_a_verb
    if cue.sense.reach is Reach.PHRASE and not any(token.role in CONTENT for token in tokens):
        return []  # "His brother has gout and his mother has asthma".
    for _ in range(0 if cue.sense.reach is Reach.PHRASE else 4):
        if any(t.role in HEADS or t.role is Role.EVENT or t.key == "allergy" for t in tokens):
            break
        if not phrase.previous or phrase.opens_with(Role.SEMICOLON):
            break
        if of_an_act and any(token.key == "allergy" for token in phrase.previous.tokens):
            break  # 青霉素过敏，未再使用 denies no allergy.
        phrase = phrase.previous
        tokens = phrase.tokens + tokens
    denials = [at for at, token in enumerate(tokens) if Mood.NEGATED in token.sense.casts]
    if denials and Mood.NEGATED in cue.sense.casts:  # 超声未见血栓，已排除 leaves the scan done.
        return tokens[denials[-1] :]
    return tokens + [token for listed in phrase.listed_before() for token in listed.tokens]


def _mark_unclear(phrases: Sequence[Phrase]) -> None:
    for earlier, phrase in pairwise(phrases):
        if not earlier.tokens:
            continue
        last = earlier.tokens[-1]
        is_bare = phrase.is_joined and phrase.tokens == phrase.of({last.role} & AILMENTS)
        is_open = last.mood & Mood.UNCLEAR or (
            last.mood & Mood.NEGATED and phrase.opens_with(Role.COMMA)
        )
        for token in phrase.tokens if is_bare and is_open else ():
            token.mood |= Mood.PLAIN if token.mood & ~Mood.NARRATED else Mood.UNCLEAR
