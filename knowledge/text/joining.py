"""Neighbouring tokens that are one thing: a run of unknown letters, "day 2", 每日…两次."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from governance.sources import Span
from knowledge.text.dates import Date
from knowledge.text.frequencies import times_per
from knowledge.text.grammar import SEPARATORS, Role
from knowledge.text.lexicon import meaning_of
from knowledge.text.quantities import Amount, amount_at
from knowledge.text.tokens import LETTERS, Token, amount_token, date_token
from knowledge.text.units import NTH, Unit, unit_at

_COUNTED = {"?day": "day", "?d": "day", "?week": "week", "cycle": "cycle"}
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_WEIGHINGS = {"lost": "weight loss", "losing": "weight loss", "gained": "weight gain"}
_SCORED = ("glasgow_coma_score", "mmse", "moca", "lymph_node", "metastasis")
_EACH = {"每日": "day", "每天": "day", "每周": "week"}


def joined(scanned: Iterable[Token], sentence: str) -> list[Token]:
    tokens: list[Token] = []
    for token in scanned:
        if not tokens:
            tokens.append(token)
        elif token.sense is LETTERS and tokens[-1].is_run and tokens[-1].end == token.start:
            tokens[-1].end = token.end
        elif token.role is Role.DISEASE and _is_silent(tokens[-2:], token):
            start, end = tokens[-2].start, tokens[-1].end
            silent = Token(meaning_of("无症状性"), start, end, sentence[start:end].lower())
            tokens[-2:] = [silent, token]
        elif tokens[-1].key == "breathing" and token.amount and not token.amount.is_duration:
            tokens[-1].become(meaning_of("respiratory rate"))
            tokens.append(token)
        elif token.date and tokens[-1].key in _SCORED and (score := amount_at(token.text, 0)):
            is_a_ratio = score[0].joint == "/" and score[1] == len(token.text)
            tokens.append(amount_token(score[0], token.span, token.text) if is_a_ratio else token)
        elif token.key == "weight" or (token.amount and token.amount.is_body_weight):
            _add_weight(token, tokens)
        elif token.amount and token.amount.is_duration and _is_ordinal(token, tokens[-1]):
            tokens.append(_nth(token.amount, token.span, sentence))
        elif token.amount and (rate := _each_minute(token, tokens, sentence)):
            tokens[-2:] = [rate]
        elif token.amount and not token.amount.unit.dimension:
            _add_number(token, tokens, sentence)
        else:
            tokens.append(token)
    for run in (token for token in tokens if token.sense is LETTERS):
        run.text = sentence[run.start : run.end].lower()
        run.become(LETTERS)
    return tokens


def _is_silent(before: Sequence[Token], disease: Token) -> bool:
    """无症状心力衰竭 denies the symptoms, and not the heart failure."""
    return [token.text for token in before] == ["无", "症状"] and before[1].end == disease.start


def _add_number(token: Token, tokens: list[Token], sentence: str) -> None:
    assert token.amount
    if tokens[-1].key in _COUNTED:  # "Day 2" is read as 第2天 is.
        word = tokens.pop()
        amount = replace(token.amount, unit=unit_at(_COUNTED[word.key], 0)[0])
        span = word.start, token.end
        is_a_day = amount.is_duration
        tokens.append(
            _nth(amount, span, sentence) if is_a_day else amount_token(amount, span, token.text)
        )
    elif token.text.endswith("次") and len(tokens) > 1 and _is_a_day_of(*tokens[-2:]):
        tokens[-2].amount = None  # 一天吃两次.
        tokens[-2].become(times_per(token.amount.numbers[0], "day"))
    elif token.text.endswith("次") and (each := _each(tokens)):  # 每日口服两次, 每晨一次.
        if each.text in _EACH:
            each.become(times_per(token.amount.numbers[0], _EACH[each.text]))
        elif token.amount.numbers[0] != 1:
            tokens.append(token)
    else:
        tokens.append(_as_last_day(token, tokens[-2:], sentence))


def _each_minute(count: Token, before: Sequence[Token], sentence: str) -> Token | None:
    """每分钟80次 is 80次/分."""
    if not (
        count.amount and count.text.endswith("次") and sentence.endswith("每分钟", 0, count.start)
    ):
        return None
    rate = replace(count.amount, unit=unit_at("次/分", 0)[0])
    is_apart = len(before) > 1 and before[-2].text == "每"
    return amount_token(rate, (count.start - 3, count.end), count.text) if is_apart else None


def _is_a_day_of(day: Token, taking: Token) -> bool:
    return day.text in ("一天", "一日") and taking.role in (Role.VERB, Role.ROUTE)


def _add_weight(token: Token, tokens: list[Token]) -> None:
    """What is lost or gained in kilograms is weight."""
    verb = next((earlier for earlier in tokens[-3:] if earlier.text in _WEIGHINGS), None)
    if verb:
        verb.become(meaning_of(_WEIGHINGS[verb.text]))
    if token.amount or not verb:
        tokens.append(token)


def _is_ordinal(token: Token, before: Token) -> bool:
    return before.text == "第" or bool(_ORDINAL.match(token.text))


def _nth(amount: Amount, span: Span, sentence: str) -> Token:
    counted = replace(amount, unit=Unit(NTH, amount.unit.factor))
    return amount_token(counted, span, sentence[slice(*span)].lower())


def _each(before: Sequence[Token]) -> Token | None:
    for token in reversed(before[-5:]):
        if token.role is Role.FREQUENCY:
            return token
        if token.role in SEPARATORS and token.role is not Role.VERB:
            break
    return None


def _as_last_day(token: Token, before: Sequence[Token], sentence: str) -> Token:
    """The 30 of "December 28 to 30"."""
    first = next((earlier for earlier in reversed(before) if earlier.date), None)
    if not (first and first.date and first.date.day and token.text.isdecimal()):
        return token
    if sentence[first.end : token.start].strip() in ("to", "-") and int(token.text) <= 31:
        return date_token(Date(None, first.date.month, int(token.text)), token.span, token.text)
    return token
