from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.teams.reading.records import duties_here, stay_of
from knowledge.records.deadlines import duties_of
from knowledge.records.duties import State
from knowledge.records.rulebook import Rulebook
from knowledge.records.rules import Limit
from tests.agents.teams.charts import ZONE
from tests.knowledge.records.stays import (
    CATEGORIES,
    FIRST,
    day,
    last_due,
    note,
    order,
    standing,
    stay,
    surgery,
)


@pytest.mark.parametrize(
    ("start", "written", "now", "state"),
    [
        ("01 10:00", "02 10:00", "03 09:00", "met"),
        ("01 10:00", "02 10:01", "03 09:00", "late"),
        ("01 10:00", None, "02 10:00", "due"),
        ("01 10:00", None, "02 10:01", "overdue"),
        ("01 10:00", "01", "03 09:00", "met"),  # Whenever on that day.
        ("01 10:00", "02", "03 09:00", "unknown"),
        ("01 10:00", "02", "02 09:00", "met"),  # It is here already.
        ("01 10:00", "03", "04 09:00", "late"),
        ("01 10:00", "", "03 09:00", "unknown"),
        ("01", "02 08:00", "03 09:00", "unknown"),
        ("01", None, "02 12:00", "unknown"),
        ("01", None, "03 00:00", "overdue"),
    ],
)
def test_a_doubt_about_a_time_is_settled_neither_way(start, written, now, state):
    notes = [] if written is None else [note("入院记录", written)]

    assert standing(stay(FIRST, *notes, start=start, now=now), "admission") == [state]


def test_an_unsigned_note_meets_nothing():
    chart = stay(FIRST, note("入院记录", "01 15:00", status="preliminary"), now="03 09:00")

    [duty] = [duty for duty in duties_here(chart) if duty.category == "admission"]
    assert (duty.state, duty.unsigned.name) == (State.OVERDUE, "入院记录")


@pytest.mark.parametrize("notes", [[], [note("护理记录", "02 08:00")]])
def test_a_stay_with_no_doctors_note_has_nothing_overdue(notes):
    duties = duties_here(stay(surgery("02 09:00"), *notes, end="20 10:00", now="28 10:00"))

    assert {duty.state for duty in duties} == {State.UNKNOWN}


@pytest.mark.parametrize(("title", "state"), [("出院记录", "unknown"), ("首次病程记录", "overdue")])
def test_our_document_shows_what_is_absent_only_if_the_stay_began_here(title, state):
    found = stay_of(stay(note(title, "01 12:00"), now="09 10:00"))
    ours = [replace(n, source=replace(n.source, kind="document")) for n in found.notes]

    duties = duties_of(replace(found, notes=ours), Rulebook())

    assert [duty.state for duty in duties if duty.category == "admission"] == [state]


def test_one_record_stands_for_both_ends_of_a_short_stay():
    both = stay(note("24小时内入出院记录", "02 15:00"), end="01 17:00", now="05 09:00")
    only_one = stay(note("出院记录", "02 15:00"), end="01 17:00", now="05 09:00")
    too_long = stay(note("24小时内入出院记录", "03 15:00"), end="03 09:00", now="05 09:00")

    assert [(d.category, d.state) for d in duties_here(both)] == [
        ("admission", "met"),
        ("discharge", "met"),
    ]
    assert standing(only_one, "admission") == standing(too_long, "admission") == ["overdue"]


def test_a_death_calls_for_a_death_record_from_its_own_time():
    died = {"patient": "王", "until": day("04 03:00"), "status": "done"}
    chart = stay(died, FIRST, note("出院记录", "04 09:00"), now="05 04:00")

    assert standing(chart, "discharge") == []
    assert (standing(chart, "death"), last_due(chart, "death")) == (["overdue"], "05 03:00")
    assert standing(chart, "progress") == ["met"]  # None is owed after it.


@pytest.mark.parametrize(
    ("facts", "due"),
    [
        ([], "05 23:59"),
        ([order("告病重", "01 11:00")], "04 23:59"),
        ([order("病危", "01 11:00")], "03 23:59"),
        ([order("病危", "01 11:00", status="cancelled")], "05 23:59"),
        ([order("病危", "01 11:00", until=day("02 12:00"))], "05 23:59"),
        ([order("病危", "01 11:00"), order("停病危", "03 08:00")], "05 23:59"),
        ([order("病危", "01 11:00"), order("停病危", "04 08:00")], "03 23:59"),  # Too late to help.
        ([order("病危", "03 08:00")], "04 23:59"),
        ([order("危重病人护理", "01 11:00"), order("肝病重症监护", "01 11:00")], "05 23:59"),
        ([note("病危通知书", "01 11:00")], "03 23:59"),
        ([note("查房记录", "01 16:00", "告病危，心电监护。")], "03 23:59"),
        ([note("查房记录", "01 16:00", "停病危，改病重。")], "04 23:59"),
        ([note("查房记录", "01 16:00", "未下病危。")], "05 23:59"),
        ([note("病危通知书", "01 11:00"), note("查房记录", "02 08:00", "病情平稳。")], "05 23:59"),
        (
            [note("病危通知书", "01 11:00"), note("查房记录", "02 08:00", "待病情稳定后手术。")],
            "03 23:59",
        ),
        ([order("病危", "01 11:00"), note("查房记录", "02 08:00", "病情平稳。")], "03 23:59"),
    ],
)
def test_the_next_progress_note_follows_the_patients_level(facts, due):
    chart = stay(FIRST, note("日常病程记录", "02 09:00"), *facts, now="04 10:00")

    assert last_due(chart, "progress") == due


def test_a_long_silence_is_one_note_and_any_of_the_course_ends_it():
    silent = stay(FIRST, now="20 10:00")
    ended = stay(FIRST, note("查房记录", "19 09:00"), now="20 10:00")

    assert standing(silent, "progress") == ["met", "overdue"]
    assert standing(ended, "progress") == ["met", "late", "due"]
    assert [
        d.subject
        for d in duties_here(silent)
        if d.state is State.OVERDUE and d.category == "progress"
    ] == [
        d.subject for d in duties_here(ended) if d.state is State.LATE and d.category == "progress"
    ]


def test_a_transfer_note_stands_in_for_the_monthly_summary():
    assert standing(stay(FIRST, now="2026-04-02 10:00"), "stage_summary") == ["overdue"]
    moved = stay(FIRST, note("转科记录", "20 10:00"), now="2026-04-02 10:00")
    assert standing(moved, "stage_summary") == ["met", "due"]


def test_an_english_chart_owes_no_note_that_only_chinese_records_have():
    history = {"note": "H&P", "category": "admission", "at": day("01 12:00"), "text": "Pneumonia."}
    duties = duties_here(stay(history, surgery("02 09:00"), now="09 10:00"))

    assert {duty.category for duty in duties} == {"admission", "progress", "operative"}


def test_hours_are_real_hours_when_the_clocks_change():
    evening = datetime(2026, 3, 7, 22, tzinfo=ZoneInfo("America/New_York"))

    assert f"{Limit(8, 'hours').after(evening):%d %H}" == "08 07"


TIMES = st.builds(
    lambda hours, exact: (
        f"{datetime(2026, 3, 1, 10, tzinfo=ZONE) + timedelta(hours=hours):%d %H:%M}"[
            : 8 if exact else 2
        ]
    ),
    st.integers(0, 400),
    st.booleans(),
)
NOTES = st.builds(note, st.sampled_from([*CATEGORIES, "会诊记录", "会诊申请"]), TIMES)
EVENTS = st.builds(surgery, TIMES) | st.builds(
    order, st.sampled_from(["病危", "会诊", "抢救"]), TIMES
)


@given(facts=st.lists(NOTES | EVENTS, max_size=20), end=st.none() | TIMES)
def test_every_state_agrees_with_its_own_times(facts, end):
    chart = stay(*facts, end=end, now="20 10:00")
    found, duties = stay_of(chart), duties_here(chart)

    assert len({duty.subject for duty in duties}) == len(duties)
    for duty in (duty for duty in duties if duty.due):
        written = duty.note and found.window(duty.note.at)
        assert {
            State.MET: written and written.last <= duty.due.first,
            State.LATE: written and written.first > duty.due.last,
            State.DUE: not written and found.now <= duty.due.first,
            State.OVERDUE: not written and found.now > duty.due.last and found.has_notes,
            State.UNKNOWN: True,
        }[duty.state]
