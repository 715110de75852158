import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.privacy.placeholders import restore, restored

ORIGINALS = {"[NAME_1]": "王建国", "[NAME_12]": "Ann", "[ID_1]": "A001"}
SENTENCES = r'{"text":"[NAME_1]和NAME_12，【ID 1】。"},{"text":"[NAME_2] \u005bID_1\u005d"}'
REPLY = f'{{"sentences":[{SENTENCES}]}}'
SPELLINGS = [
    *("[name_1]", "【NAME_1】", "［ＮＡＭＥ＿１］", "NAME_1", "NAME1", "[NAME 1]", "[ NAME-01 ]"),
    *("<NAME_1>", "[姓名_1]", r"\[NAME\_1\]", r"\\[NAME\\_1\\]"),
]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_respelled_placeholder_is_restored(spelling):
    assert restore(f"已告知{spelling}。", ORIGINALS) == "已告知王建国。"


@pytest.mark.parametrize(
    "text", ["[NAME_2]", "[NAME_123]", "[PHONE_1]", "COVID_1", "ID 1", "姓名1"]
)
def test_what_was_never_issued_names_nobody(text):
    assert restore(text, ORIGINALS) == text


@settings(max_examples=60, derandomize=True)
@given(st.sets(st.integers(0, len(REPLY))))
def test_a_stream_may_part_anywhere(cuts):
    ends = [0, *sorted(cuts), len(REPLY)]
    pieces = (REPLY[start:end] for start, end in pairwise(ends))
    sentences = json.loads("".join(restored(pieces, ORIGINALS)))["sentences"]
    assert [each["text"] for each in sentences] == ["王建国和Ann，A001。", "[NAME_2] A001"]


def test_a_sentence_is_passed_on_as_soon_as_it_is_whole():
    assert next(iter(restored(['{"text":"[NAME_1]"},{"text":"[NA'], ORIGINALS))).count("{") == 2
