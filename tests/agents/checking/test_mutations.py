"""One small edit that changes what a faithful sentence says must cost it its verdict."""

import random
import re

import pytest

from agents.checking.checker import Verdict, check
from tests.agents.checking.labelled import FILES, pairs_in

FAITHFUL = [pair for path in FILES for pair in pairs_in(path) if pair.mark == "+"]
EDITS = {
    "side": [
        (r"左(?=侧)", "右"),
        (r"右(?=侧)", "左"),
        (r"\bleft\b", "right"),
        (r"\bright\b", "left"),
    ],
    "direction": [
        ("升至", "降至"),
        ("降至", "升至"),
        (r"\brose\b", "fell"),
        (r"\bfell to\b", "rose to"),
    ],
    "step": [(r"(?<=rose )to\b", "by"), (r"(?<=fell )to\b", "by")],
    "denial": [("否认", "有"), (r"\bdenies\b", "reports"), (r"(?<=had )no\b", "")],
    # 提示 is a hedge of its own.
    "doubt": [
        (r"^((?:(?!提示).)*?)(?:可能|考虑|疑似)", r"\1"),
        (r"\b(?:suspected|possible) (?=\w)", ""),
    ],
    "plan": [(r"\bis planned\b", "was performed"), (r"\bwill be\b", "was")],
    "stop": [("停用", "加用"), (r"\bwas (?:stopped|held|discontinued)\b", "is continued")],
    "relative": [("父亲|母亲", "患者"), (r"\b(?:His|Her) (?:father|mother)\b", "The patient")],
    "unit": [(r"(?<=\d) ?mg\b", " g"), ("mmol/L", "μmol/L")],
    "invention": [("。$", "，心电图正常。"), (r"\.$", ", and the spleen was normal.")],
}


def mutants(edits):
    for pair in FAITHFUL:
        for pattern, replacement in edits:
            claim, count = re.subn(pattern, replacement, pair.claim)
            if count:
                yield claim, pair.sources


@pytest.mark.parametrize("kind", EDITS)
def test_an_edited_sentence_is_not_supported(kind):
    found = list(mutants(EDITS[kind]))
    assert found
    sample = random.Random(6).sample(found, min(len(found), 40))
    assert [
        claim for claim, sources in sample if check(claim, sources).verdict is Verdict.SUPPORTED
    ] == []
