import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agents.runs.models import Run
from governance.audit.models import Act, Event
from portal.board import upkeep
from portal.board.models import Slate
from portal.board.queries import board_of
from portal.board.ranking import Level
from portal.chart.actions import import_charts
from tests.admin_pages import Visitor
from tests.portal.board.beds import WELL
from tests.portal.chart import resources as r
from tests.ward import api_for, publish


def ago(hours):
    return (timezone.now() - timedelta(hours=hours)).isoformat(timespec="seconds")


def sign(number, name, value, hours=0.5, id_=None):
    own = {"subject": r.ref(f"Patient/p{number}"), "encounter": r.ref(f"Encounter/e{number}")}
    id_, (amount, _, unit) = id_ or f"{number}-{list(WELL).index(name)}", value.partition(" ")
    if not unit:
        return r.observation(id_, name, None, valueString=value, at=ago(hours), **own)
    return r.observation(id_, name, float(amount), unit, at=ago(hours), **own)


def admitted(number, *, end=None, **changed):
    yield r.patient(f"p{number}", f"<患者{number}>", number=f"B{number}")
    yield r.encounter(f"e{number}", start=ago(50), end=end, subject=r.ref(f"Patient/p{number}"))
    yield from (sign(number, name, value) for name, value in (WELL | changed).items() if value)


@pytest.fixture
def send(tmp_path, hospital, care_team):
    def send(*resources, team=care_team):
        path = r.write(tmp_path / "sent.json", *resources)
        return import_charts([path], by=hospital, care_team=team).patients

    return send


def scores(by):
    return [(bed.encounter.patient.record_number, bed.standing.low) for bed in board_of(by).beds]


def test_the_board_ranks_only_ones_own_inpatients_and_is_on_record(send, doctor, stranger, it):
    ill = {"呼吸频率": "26 /min", "心率": "115 /min"}
    send(*admitted(1), *admitted(2, 心率=None), *admitted(3, **ill), *admitted(4, end=ago(1)))
    send(*admitted(5, **ill), team=None)

    page = Visitor(doctor).read("/board/")
    beds = api_for(doctor).get("/api/v1/board/").json()["beds"]

    assert re.findall(r"<患者(\d)>", page) == ["3", "2", "1"]
    assert "<患者" not in Visitor(doctor).get("/board/").text
    assert [(bed["priority"], bed["low"], bed["high"]) for bed in beds] == [
        ("urgent", 5, 5),
        ("not_enough_data", 0, 3),
        ("low", 0, 0),
    ]
    listed = [event.detail["patients"] for event in Event.objects.filter(act=Act.PATIENTS_LISTED)]
    assert listed == [[bed["patient"] for bed in beds]] * 3
    assert (scores(stranger), Visitor(it).get("/board/").status_code) == ([], 403)


def test_no_standing_outlives_what_it_rests_on(
    send, doctor, monkeypatch, django_capture_on_commit_callbacks
):
    send(*admitted(1), *admitted(2))
    assert dict(scores(doctor)) == {"B1": 0, "B2": 0}

    send(misfiled := sign(1, "心率", "140 /min", 0.1, "misfiled"))
    assert scores(doctor) == [("B1", 3), ("B2", 0)]

    with django_capture_on_commit_callbacks(execute=True):
        send(misfiled | {"subject": r.ref("Patient/p2"), "encounter": r.ref("Encounter/e2")})
    assert scores(doctor) == [("B2", 3), ("B1", 0)]

    later = timezone.now() + timedelta(hours=12)
    monkeypatch.setattr(timezone, "now", lambda: later)
    beds = [(bed.level, bed.standing.is_old) for bed in board_of(doctor).beds]
    assert beds == [(Level.SINGLE_3, True), (Level.STALE, True)]


def test_the_statements_do_not_grow_with_the_beds(send, doctor):
    def statements():
        Slate.objects.all().delete()
        with CaptureQueriesContext(connection) as first:
            board_of(doctor)
        with CaptureQueriesContext(connection) as again:
            board_of(doctor)
        return len(first), len(again)

    send(*admitted(1))
    few = statements()
    send(*(each for number in range(2, 6) for each in admitted(number)))
    assert statements() == few
    assert few[1] < few[0]


@pytest.mark.parametrize("has_swept", [False, True])
def test_the_sweep_keeps_up_and_forgets_who_has_left(send, doctor, has_swept):
    send(*admitted(1), *admitted(2))
    board_of(doctor)
    cache.delete_many([upkeep.SWEPT, upkeep.SEEN])
    if has_swept:
        upkeep.sweep()
    send(sign(1, "心率", "140 /min", 0.1, "new"), *admitted(2, end=ago(0)))
    cache.delete(upkeep.SWEPT)
    upkeep.sweep()
    assert [slate.standing["low"] for slate in Slate.objects.all()] == [3]


def test_a_chart_that_cannot_be_read_is_shown_as_such(send, doctor, monkeypatch):
    send(*admitted(1))
    monkeypatch.setattr(upkeep, "standing_of", lambda chart: 1 / 0)
    assert "Not worked out" in Visitor(doctor).read("/board/")


def test_a_stays_picture_has_its_own_values_and_a_period_has_any(send, doctor):
    before = sign(1, "收缩压", "188 mmHg", 100, "before") | {"encounter": None}
    [patient_id] = send(*admitted(1), {key: value for key, value in before.items() if value})
    address = f"/patients/{patient_id}/pictures/pressure/?days="
    pages = [Visitor(doctor).read(f"{address}{days}") for days in ("", 3, 7)]
    assert [re.findall(r">(\d+)\.0 mmHg<", page) for page in pages] == [
        ["124"],
        ["124"],
        ["124", "188"],
    ]


def test_one_click_leads_to_the_assistant_and_a_point_to_its_source(
    send, doctor, hospital, reviewer
):
    publish(hospital, reviewer, "deterioration-watch")
    [patient_id], visitor = send(*admitted(1, 心率="140 /min")), Visitor(doctor)

    form = re.search(r'<td><form.*?action="(.*?)"(.*?)</form>', visitor.read("/board/"))
    visitor.post(form[1], **dict(re.findall(r'name="(\w+)" value="(.*?)"', form[2])))
    run = Run.objects.get()
    review = visitor.read(f"/patients/{patient_id}/runs/{run.id}/")
    [address] = re.findall(r'hx-get="([^"]*/pictures/[^"]*)"', review)
    [point] = re.findall(r'<a href="([^"]*)" tabindex', visitor.read(address))
    behind = re.search(r'Pulse: 3 points.*?href="(.*?)"', visitor.read(point))

    assert "/pictures/news2/" in address
    assert "140" in visitor.read(behind[1])
    for bad in ("nothing/", "pressure/behind/", "news2/?days=0", "news2/behind/?at=1e30"):
        assert visitor.get(f"/patients/{patient_id}/pictures/{bad}").status_code == 404
