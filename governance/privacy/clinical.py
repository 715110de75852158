"""What looks like an identifier but states a fact, which a placeholder would take from the text."""

import re

from governance.privacy.spelling import any_of, listed

NEARBY = 40
_MEASURED = rf"(?<![a-z]){any_of('clinical', 'measured')}(?![a-z])"
_LINK = (  # No bare "to", since a result can be sent to a phone.
    r"(?:[ :=<>≤≥~)]|levels?|counts?|of|was|is|peaked at|(?:rose|fell|up|down) to"
    r"|[值为是达约在高]|[升降增减]至|波动于)"
)
_AFTER_MEASURE = re.compile(rf"{_MEASURED}{_LINK}{{0,6}}$", re.I)
_SYMBOL = re.compile(
    rf"{any_of('clinical', 'symbols')}(?:2?\+|[ :=]{{1,2}}(?:\d|(?-i:[IV]+\b)))", re.I
)
_QUALIFIED = re.compile(rf"[ -](?:{any_of('clinical', 'qualified')}\b|{_MEASURED})", re.I)
_PHRASE = re.compile(rf"\b{any_of('clinical', 'phrases')}(?: (?:ig[gm]|pcr))?\b", re.I)


def follows_measure(text: str, start: int) -> bool:
    """As in "hCG 152340" and 尿量 850-1275."""
    return bool(_AFTER_MEASURE.search(text, max(start - NEARBY, 0), start))


def is_statement(text: str, start: int, end: int) -> bool:
    """As in "No fever" for Mr No, "Na 135" for Li Na, "Black stools" and "West Nile"."""
    word = text[start:end].lower()
    if word in listed("clinical")["negations"]:
        return True
    if word in listed("clinical")["symbols"]:
        return bool(_SYMBOL.match(text, start))
    if word in listed("clinical")["qualifiers"]:
        return bool(_QUALIFIED.match(text, end)) or follows_measure(text, start)
    phrases = _PHRASE.finditer(text, max(start - NEARBY, 0), end + NEARBY)
    return any(phrase.start() <= start and end <= phrase.end() for phrase in phrases)


def is_finding(word: str) -> bool:
    return word in listed("clinical")["findings"]
