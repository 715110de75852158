import pytest

from tests.knowledge.records.stays import FIRST, day, note, order, standing, stay, surgery


def test_each_operation_has_its_own_notes_and_one_anaesthetic_is_one_operation():
    chart = stay(
        FIRST,
        surgery("02 09:00", until=day("02 11:00")),
        surgery("02 10:00", until=day("02 12:00")),
        surgery("06 09:00", until=day("06 11:00")),
        surgery("07 09:00", status="cancelled"),
        note("术前小结", "01 16:00"),
        note("手术记录", "06 15:00"),
        now="09 10:00",
    )

    assert standing(chart, "preoperative") == ["met", "overdue"]
    assert standing(chart, "operative") == ["overdue", "met"]
    assert standing(chart, "postoperative") == ["overdue", "overdue"]


def test_a_planned_or_running_operation_owes_only_its_summary():
    planned = stay(FIRST, surgery("01 15:00", status="pending"), now="09 10:00")
    running = stay(FIRST, surgery("02 08:00", status="active"))

    assert standing(planned, "preoperative") == ["due"]
    assert standing(running, "preoperative") == ["overdue"]
    assert standing(planned, "operative") == standing(running, "operative") == []


def test_an_operative_note_shows_an_operation_that_nobody_coded():
    chart = stay(FIRST, note("手术记录", "02 15:00"), note("术前小结", "01 16:00"), now="04 10:00")

    assert standing(chart, "postoperative") == ["overdue"]
    assert standing(chart, "preoperative") == ["unknown"]  # Nothing says when it began.
    assert standing(chart, "operative") == []


@pytest.mark.parametrize(
    ("facts", "states"),
    [
        ([order("请心内科会诊", "02 09:00"), note("心血管内科会诊记录", "02 15:00")], ["met"]),
        ([order("心内科会诊", "02 09:00"), note("营养科会诊记录", "02 15:00")], ["overdue"]),
        ([order("神经内科会诊", "02 09:00"), note("神经外科会诊记录", "02 15:00")], ["overdue"]),
        ([order("心内科会诊", "02 09:00"), note("会诊记录", "02 15:00")], ["met"]),
        ([order("心内科急会诊", "02 09:00"), note("会诊记录", "02 15:00")], ["late"]),
        (
            [note("会诊申请", "02 09:00", "□急会诊 ☑普通会诊"), note("会诊记录", "02 15:00")],
            ["met"],
        ),
        ([order("眼科会诊", "02 09:00"), note("眼科会诊申请", "02 09:05")], ["overdue"]),
        ([order("眼科会诊", "02 09:00", status="cancelled")], []),
        (
            [order("Cardiology consult", "02 09:00"), note("Cardiac consultation", "02 15:00")],
            ["met"],
        ),
        ([order("Cardiology consult", "02 09:00"), note("Renal consult", "02 15:00")], ["overdue"]),
    ],
)
def test_a_request_is_answered_by_its_own_specialty(facts, states):
    assert standing(stay(FIRST, *facts, now="05 10:00"), "consultation") == states


@pytest.mark.parametrize(
    ("name", "states"),
    [
        ("大抢救", ["overdue"]),
        ("心肺复苏", ["overdue"]),
        ("液体复苏", []),
        ("放弃抢救", []),
        ("抢救室床位费", []),
    ],
)
def test_a_rescue_calls_for_its_record(name, states):
    chart = stay(
        FIRST, order(name, "02 03:00", status="done", until=day("02 04:00")), now="02 10:01"
    )

    assert standing(chart, "rescue") == states


def test_intensive_care_is_two_transfers_unless_the_stay_begins_or_ends_there():
    def icu(at, until):
        return {"encounter": "ICU", "id": "icu", "in": "here", "at": day(at), "until": day(until)}

    notes = note("转出记录", "03 09:30"), note("转入记录", "03 12:00"), note("转入记录", "07 12:00")
    during = stay(FIRST, icu("03 10:00", "05 10:00"), *notes, now="09 10:00")
    whole = stay(FIRST, icu("01 10:30", "05 10:00"), end="05 10:00", now="09 10:00")

    assert standing(during, "transfer") == ["met", "met", "overdue", "late"]
    assert standing(whole, "transfer") == []
