"""Conditions with no "if": 体温超过38.5℃时予布洛芬, "hold for a pulse below 55", side effects."""

import re
from collections.abc import Sequence

from knowledge.text.grammar import AILMENTS, CONTENT, Mood, Role
from knowledge.text.tokens import Token

_CLAUSE = r"(?:[^,;.，；。]|\.\d)"  # One character of a clause.
_BEYOND = r"(?:[<>≤≥]|\b(?:below|above|under|over|less than|greater than|more than) )"
_ORDER = r"(?:hold|withhold|stop|give|transfuse|call|notify|treat|start)\b"
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:^|(?<=[,;，；:]))(?P<condition>{_CLAUSE}{{1,12}}?(?:[<>≤≥]|超过|[高低大小]于)"
        rf" ?\d{_CLAUSE}{{0,16}}?)(?<![小入院])[时则即][,，]?(?P<then>{_CLAUSE}{{1,60}})",
        rf"(?:^|(?<=[;:] ))(?P<then>{_ORDER}{_CLAUSE}{{0,60}}?) (?:for|when|whenever) "
        rf"(?P<condition>{_CLAUSE}{{1,30}}?{_BEYOND}{_CLAUSE}{{1,30}})",
        rf"\b(?:discharged?|home)\b{_CLAUSE}{{0,40}}? once (?!daily|a |weekly|per )"
        rf"(?P<condition>(?!{_CLAUSE}{{0,40}}\b(?:was|were|had)\b){_CLAUSE}{{1,60}})",
        r"\b(?:side|adverse) effects\b[^.;]{0,40}? (?:include|such as|are) (?P<ailments>[^.;]+)",
        r"\b(?:counsell?ed|educated|taught|warned|advised|instructed|questioned|asked)\b[^.;]{0,30}?"
        r" (?:signs|symptoms) of (?P<ailments>[^.;]+)",
        rf"risk (?:of|for) (?P<ailments>{_CLAUSE}+)",
        rf"(?:副作用|不良反应)(?:包括|如|可有)(?P<ailments>{_CLAUSE}+)",
    )
]
_HINT = re.compile(
    r"[时则即]|副作用|不良反应|once|effects|risk|s of |" + _ORDER,
    re.IGNORECASE,
)
_CASTS = {
    "condition": (Mood.CONDITIONAL | Mood.PLANNED | Mood.PROPOSED, CONTENT),
    "then": (Mood.PLANNED | Mood.PROPOSED, CONTENT),
    "ailments": (Mood.CONDITIONAL, AILMENTS),
}
_NOT_EXCLUDED = re.compile(
    r"(?:不能|未能|无法|难以|不可|尚未)(?!排除|除外)\w{1,4}(?:排除|除外)"
    r"|(?:not|n't|never)(?: (?:been|be|yet|\w+ly)){1,3} (?:ruled? out|excluded?)\b",
    re.IGNORECASE,
)
_CLAUSES = re.compile(rf"{_CLAUSE}+")


def find_doubts(tokens: Sequence[Token], sentence: str, offset: int) -> None:
    """What "cannot entirely be excluded" is suspected, whichever words part the two denials."""
    for clause in _CLAUSES.finditer(sentence) if _NOT_EXCLUDED.search(sentence) else ():
        for token in tokens if _NOT_EXCLUDED.search(clause[0]) else ():
            is_inside = clause.start() <= token.start - offset < clause.end()
            if is_inside and token.role is Role.DISEASE:
                token.mood = token.mood & ~Mood.NEGATED | Mood.DOUBTED


def find_conditions(tokens: Sequence[Token], sentence: str, offset: int) -> None:
    """`sentence` is narrowed, and starts at `offset` in its text."""
    patterns = _PATTERNS if _HINT.search(sentence) else ()
    for found in filter(None, (pattern.search(sentence) for pattern in patterns)):
        for name in found.groupdict():
            (start, end), (mood, roles) = found.span(name), _CASTS[name]
            for token in tokens:
                if token.role in roles and start <= token.start - offset < end:
                    token.mood |= mood
