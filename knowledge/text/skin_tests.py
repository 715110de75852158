"""The results of skin tests, as orders and notes write them. Patterns match folded text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TEST = (
    r"(?:皮试|皮内试验|皮肤(?:过敏)?试验|skin[ -]test(?:ing)?|\bast(?= ?[(\[]|[ :]*[阴阳]))液?"
    r"(?:结果| result| was| is)?[为呈示: (\[]{0,4}(?:- ?(?=[a-z阴阳弱强]))?"
)
_POSITIVE = r"(?:[弱强]|可疑|(?:weakly|strongly) )?(?:阳性|positive)|\++|±"
POSITIVE = rf"{_TEST}(?:{_POSITIVE})(?!\)?者)\)?"
_RESULT = re.compile(rf"{_TEST}(?:(?P<positive>{_POSITIVE})|阴性|negative|-(?=[)\]]| *$))[)\]]?")
_CLAUSE = re.compile(r"[,，;。\n]|\. ")
# What makes a condition of a result, before it and after it. A doubt leaves a positive standing.
_IF = r"[如若]|\b(?:if|unless|when)\b", r"者|则"
_BEFORE_USE = (
    rf"{_IF[0]}|[待须]|(?<!按)需|\b(?:after|once|until|pending|needs?|requires?|must)\b",
    rf"{_IF[1]}|[即时方才再]|[以之]?后|可[以用使予服]| (?:is )?(?:required|needed|first)",
)


class Result(NamedTuple):
    is_positive: bool
    lead: str  # The words since the last result, which name the drug.
    clause: str


def results_in(folded: str) -> Iterator[Result]:
    """ "Give once the skin test is negative" and 皮试阴性后使用 give no result."""
    for clause in _CLAUSE.split(folded):
        start = 0
        for found in _RESULT.finditer(clause):
            before, after = _IF if found["positive"] else _BEFORE_USE
            lead = clause[: found.start()]
            if not (re.search(before, lead[-80:]) or re.match(after, clause[found.end() :])):
                yield Result(bool(found["positive"]), lead[start:], clause)
            start = found.end()
