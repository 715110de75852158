"""The tokens of a sentence that matter, where that depends on their neighbours."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from knowledge.text.grammar import AILMENTS, HEADS, NAMED, SEPARATORS, Mood, Role
from knowledge.text.homonyms import other_sense
from knowledge.text.joining import joined
from knowledge.text.lexicon import Sense, meaning_of
from knowledge.text.people import is_bystander
from knowledge.text.scanning import scan
from knowledge.text.tokens import Token
from knowledge.text.visits import has_shown_something, is_a_title

_LIST_NUMBER = re.compile(
    r"(?:^|(?<=;)|(?<=\D:)(?=\s?\(?[1①]))\s?(?:\(?\d{1,2}[).、]|[①-⑨])(?=\s?[^\W\d])"
)
_SALTS = frozenset({"sodium", "potassium", "calcium", "magnesium"})
_PREFIXES = frozenset({*"上下内外中全", "total"})
_PREFIXED = frozenset({Role.SITE, Role.DISEASE, Role.PROCEDURE, Role.NOUN, Role.UNKNOWN})
_COURSES = frozenset({"chemotherapy", "radiotherapy", "chemoradiotherapy", "rehabilitation"})
_COURSES |= {"vaccination", "course", "疗程", "?seri"}
_ACTS = ("consult", "assess")
_SIGNING = ("signature", "approval")
_RECORDS = ("note", "record", "report", "chart", "summary", "记录", "病历", "报告", "小结")
_TESTS = ("test", "tests", "testing", "assay", "检测", "试验")
_ARTICLES = ("一个", "一枚", "一颗")
_FALLS = ("fell", "fall", "falls", "falling", "fallen")
_TO_COME = ("tomorrow", "next_week", "next_month")
_EDGE = Token(Sense(Role.SEMICOLON), 0, 0, "")  # Stands before and after every sentence.


def tokens_of(sentence: str, offset: int = 0) -> list[Token]:
    """The tokens of a narrowed sentence that starts at `offset` in its text."""
    scanned = scan(_unnumbered(sentence))
    words = joined(scanned, sentence)
    for at, (before, token, after) in enumerate(_in_threes(words)):
        if sense := _in_place(before, token, after) or _in_sentence(words, at):
            token.become(sense)
    words = [token for token in words if token.role is not Role.FILLER]
    tokens = [three[1] for three in _in_threes(words) if not _is_idle(*three, sentence)]
    for token in tokens if offset else ():
        token.start, token.end = token.start + offset, token.end + offset
    return tokens


def _unnumbered(sentence: str) -> str:
    """Without the numbers of a list. After item 3, ";4.1个月后" is item 4 and one month."""
    plain, items = _LIST_NUMBER.subn(lambda number: " " * len(number[0]), sentence)
    for number in range(2, 10) if items else ():
        if re.search(rf"(?<![\d.]){number - 1}\.[^\W\d]", sentence):
            plain = re.sub(
                rf"[; ]{number}\.(?!\d+ ?[a-zμ%])",
                lambda item: ";".ljust(len(item[0])),
                plain,
                count=1,
            )
    return plain


def _in_threes(tokens: Sequence[Token]) -> Iterable[tuple[Token, Token, Token]]:
    return zip([_EDGE, *tokens], tokens, [*tokens[1:], _EDGE], strict=False)


def _in_place(before: Token, token: Token, after: Token) -> Sense | None:
    """The sense that its neighbours give it. 治疗 says nothing, but is all that 未治疗 denies."""
    if token.role is Role.FILLER:
        is_denied = before.role is Role.CUE and Mood.NEGATED in before.sense.casts
        if before.role in AILMENTS and token.text in _TESTS:
            return Sense(Role.NOUN, "assay")
        is_last = after.role in SEPARATORS and after.role is not Role.VERB
        return Sense(Role.NOUN, f"?{token.text}") if is_denied and is_last else None
    if token.text in _PREFIXES:  # 上消化道, but not 皮肤上 or 全麻下行.
        follows = before.role in HEADS and before.end == token.start
        is_suffix = follows and (token.text in "内中" or before.role is not Role.SITE)
        return meaning_of("the") if is_suffix or after.role not in _PREFIXED else None
    if before.date and Mood.STARTED in token.sense.casts and after.role in SEPARATORS:
        return meaning_of("since")  # 5月11日开始，…
    if (
        token.text == "?"
        and after.start == token.end
        and (before is _EDGE or before.end < token.start)
    ):
        return meaning_of("query")  # "?ACS".
    if token.key == "marked" and Role.QUALITY in (before.role, after.role):
        return Sense(Role.CUE, "marked")  # 明显好转 needs no source, unless that says "slightly".
    return other_sense(before, token, after)


def _in_sentence(words: Sequence[Token], at: int) -> Sense | None:
    token = words[at]
    if token.text.startswith("家族") and _is_familial(token, words[at + 1 : at + 8]):
        return Sense(Role.NOUN, "familial")
    if token.sense.casts is Mood.RELATIVE and is_bystander(words, at):
        is_described = any(t.text in ("who", "whose") for t in words[at + 1 : at + 3])
        return None if is_described else Sense(Role.WORD, token.key, token.sense.broader)
    is_a_record = token.role is Role.FILLER and token.text.endswith(_RECORDS)
    if is_a_record and any(t.key in _SIGNING for t in words[max(at - 9, 0) : at + 9]):
        return Sense(Role.WORD, "record")
    if token.text == "and" and at > 1 and words[at - 2].text == "between":
        return meaning_of("to")
    if token.key == "to" and token.role is Role.LINK:  # "Switched from A to B".
        earlier = [t for t in words[max(at - 9, 0) : at] if t.key in ("switching", "to")]
        return meaning_of("switched to") if earlier and earlier[-1].key == "switching" else None
    if token.key in _TO_COME and _is_told_as_done(words[max(at - 4, 0) : at]):
        return Sense(Role.WORD, token.key, token.sense.broader)  # It cannot make that a plan.
    if token.text == "both" and _only_counts(words[at + 1 : at + 6]):
        return meaning_of("the")
    if token.key == "follow_up" and has_shown_something(words[at + 1 : at + 7]):
        return meaning_of("repeat")
    if token.key == "follow_up" and is_a_title(words, at):
        return Sense(Role.WORD, token.key)
    if token.text == "dropped" and at and _is_of_a_drug(words[max(at - 2, 0) : at + 3]):
        return meaning_of("stopped")
    if token.key == "completed":  # Of a scan, it means only "done".
        near = words[max(at - 5, 0) : at + 6]
        is_a_course = any(
            t.role is Role.DRUG or t.key in _COURSES or t.text in _COURSES for t in near
        )
        is_an_act = any(t.role in (Role.PROCEDURE, Role.TEST) or t.key in _ACTS for t in near)
        return meaning_of("performed") if is_an_act and not is_a_course else None
    if token.text in _FALLS:  # A value, or else the patient.
        is_measured = any(t.role is Role.TEST for t in words[max(at - 6, 0) : at + 4])
        is_measured |= any(
            t.key in ("from", "to") and u.amount for t, u in pairwise(words[at : at + 3])
        )
        is_of_something = at and words[at - 1].role in HEADS and words[at - 1].role is not Role.SITE
        return meaning_of("fell" if is_measured or is_of_something else "a fall")
    return None


def _is_familial(family: Token, after: Sequence[Token]) -> bool:
    """家族性高胆固醇血症 is the patient's own, and 家族性高血压病史 the family's."""
    words = family.text + "".join(token.text for token in after)
    return words.startswith("家族性") and not re.search("史|遗传病|疾病|倾向", words)


def _is_told_as_done(words: Sequence[Token]) -> bool:
    return any(a.text in ("was", "were") and b.key == "tenseless" for a, b in pairwise(words))


def _only_counts(words: Sequence[Token]) -> bool:
    """The "both" of "both A and B" is no side."""
    names = [token for token in words[:1] if token.role in NAMED]
    return bool(names) and any(token.text == "and" for token in words[1:3])


def _is_of_a_drug(words: Sequence[Token]) -> bool:
    """A drug that "was dropped" has stopped, unless it was dropped to a dose."""
    is_dosed = any(token.amount or token.role is Role.LINK for token in words)
    return words[0].role is Role.DRUG and words[1].role is Role.COPULA and not is_dosed


def _is_idle(before: Token, token: Token, after: Token, sentence: str) -> bool:
    role, key = token.role, token.key
    if role is Role.COMMA:  # That of "3.1 (2026-12-28, low)" parts no clauses.
        earlier = sentence[max(token.start - 40, 0) : token.start]
        is_aside = earlier.rfind("(") > earlier.rfind(")")
        return is_aside and bool({before.role, after.role} & {Role.DATE, Role.QUALITY})
    if role is Role.CUE and key != "marked":
        return token.sense is before.sense  # 无无无 is no stronger than 无.
    if key in _SALTS and before.role is Role.DRUG:  # 肝素钠, "warfarin sodium 5 mg".
        is_dosed = after.amount is not None and after.amount.unit.dimension in ("g", "u", "g/ml")
        return is_dosed or (len(token.text) == 1 and before.end == token.start)
    if key == "marked":  # 无明显压痛, but not 明显狭窄.
        return Mood.NEGATED in before.sense.casts
    if token.text == "all":  # "A, B and C are all low".
        return before.role is Role.COPULA and after.key in ("high", "low", "rose", "fell")
    if token.text in _ARTICLES:  # 一个8 mm结节 is "an 8 mm nodule".
        return after.amount is not None and after.amount.unit.dimension == "m"
    if key == "palpable":
        return after.role in HEADS or after.role in (Role.AMOUNT, Role.QUALITY)
    if token.text == "on":  # "An ulcer on the left heel" is one phrase.
        return after.role in (Role.SITE, Role.SIDE) and before.role in HEADS
    if key == "persistent":
        return after.amount is not None and after.amount.is_duration
    if key == "attack":
        return before.role is not Role.DISEASE
    if key == "disease":
        return before.role in AILMENTS
    return key == "blood" and after.role is Role.TEST
