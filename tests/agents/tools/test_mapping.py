from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.tools.failures import ToolFailure
from agents.tools.mapping import FIELDS, Rules, mapped, sign_of_more
from knowledge.facts import Status

ZONE = ZoneInfo("Asia/Shanghai")
PATHS = {"list": "items", "more": "next"} | {name: name for name in FIELDS}
K = {"id": "1", "name": "K", "value": 4.1}


def read(*entries, paths=None, **reply):
    rules = Rules(paths=PATHS | (paths or {}), statuses={"已审核": Status.DONE})
    reply["items"] = list(entries)
    has_more = bool(sign_of_more(reply, rules))
    return mapped(reply, rules=rules, zone=ZONE, patient="A001", has_more=has_more)


@pytest.mark.parametrize(
    ("given", "field", "expected"),
    [
        ({"value": 0}, "value", "0"),
        ({"value": False}, "value", "false"),
        ({"value": " <0.01 "}, "value", "<0.01"),
        ({"name": "血\0钾\ud800"}, "name", "血钾?"),
        ({"time": "2026-03-01T23:30:00Z"}, "time", "2026-03-02 07:30"),
        ({"time": "２０２６年３月２日"}, "time", "2026-03-02"),
        ({"time": 20260302}, "time", "2026-03-02"),
        ({"time": 1772407800000}, "time", "2026-03-02 07:30"),
        ({"time": "0001-01-01T00:00:00"}, "time", ""),
        ({"status": "已审核"}, "status", "done"),
        ({"status": "ＦＩＮＡＬ"}, "status", "done"),
        ({"status": None}, "status", "unknown"),
        ({"status": "pending", "value": None}, "status", "pending"),
    ],
)
def test_values_as_systems_write_them(given, field, expected):
    (item,) = read(K | given).items.values()
    assert getattr(item, field) == expected


@pytest.mark.parametrize(
    "fault",
    [
        {"name": ""},
        {"value": None},
        {"value": [1, 2]},
        {"value": float("nan")},
        {"time": "01/02/2026"},
        {"status": "entered-in-error"},
        {"text": "x" * 20_001},
    ],
)
def test_an_entry_that_cannot_be_read_is_a_gap_that_gives_its_place(fault):
    found = read(K, K | {"id": "2"} | fault)
    (gap,) = found.gaps("LIS")
    assert [item.id for item in found.items.values()] == ["1"]
    assert "no. 2" in gap.text


def test_entries_that_differ_are_never_merged():
    assert len(read(K, K).items) == 1
    assert list(read(K, K | {"value": 6}).unread.values()) == [[1, 2]]
    assert not read(K, K | {"status": "void"}).items
    assert len(read(K | {"id": None}, K | {"id": None, "value": 6}).items) == 2


def test_a_further_page_is_a_gap_and_too_many_entries_a_failure():
    assert [gap.code for gap in read(K, next="?page=2").gaps("LIS")] == ["incomplete"]
    with pytest.raises(ToolFailure, match="too large"):
        read(*[K] * 501)


@pytest.mark.parametrize(
    ("whole", "each", "is_ours"),
    [
        (None, ["A001", "Ａ００１"], True),
        ("A001", [None, "A001"], True),
        (None, [], True),
        ("B002", [], False),
        ("B002", ["A001"], False),
        ("A001", ["B002"], False),
        (None, ["A001", None], False),
    ],
)
def test_every_entry_must_be_shown_to_be_the_patients(whole, each, is_ours):
    entries = [K | {"mrn": mrn} for mrn in each]
    if is_ours:
        assert len(read(*entries, paths={"patient": "mrn"}, mrn=whole).items) == bool(each)
    else:
        with pytest.raises(ToolFailure, match="not about this patient"):
            read(*entries, paths={"patient": "mrn"}, mrn=whole)


SCALARS = st.none() | st.floats() | st.integers() | st.text(max_size=4) | st.just("final")
ENTRIES = SCALARS | st.dictionaries(
    st.sampled_from(FIELDS), SCALARS | st.lists(SCALARS, max_size=1)
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(ENTRIES, max_size=5))
def test_each_entry_is_a_fact_or_is_named_in_a_gap(entries):
    found = read(*entries)
    named = {place for places in found.unread.values() for place in places}
    kept = [
        read(entry).items.values() for place, entry in enumerate(entries, 1) if place not in named
    ]
    assert all(kept)
    assert {item for items in kept for item in items} == set(found.items.values())
