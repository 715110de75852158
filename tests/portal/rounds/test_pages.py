from datetime import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.runs.actions import cancel, try_again
from governance.access.actions import take_from
from governance.audit.models import Event
from portal.rounds.actions import run_now
from portal.rounds.models import Round, Schedule
from tests.admin_pages import Visitor, page_of, text_of
from tests.ward import finished

NEW = "/rounds/schedules/new/"


@pytest.fixture
def entered(skills, care_team):
    return {"care_team": care_team.id, "work": "pre-visit-brief", "at": "6:45", "weekdays": [4, 0]}


def test_a_doctor_sets_a_round_up_runs_it_and_removes_it(entered, doctor, admit):
    admit("王建国", "心内科 3床").load()
    visitor = Visitor(doctor)
    assert '<option value="心内科">' in visitor.read(NEW)

    assert "Mon Fri" in text_of(visitor.post(NEW, **entered, ward="心内科"))
    assert "already have this round" in text_of(visitor.post(NEW, **entered, ward="心内科"))
    schedule = Schedule.objects.get()
    assert (schedule.at, schedule.weekdays, schedule.doctor) == (time(6, 45), [0, 4], doctor)

    page = text_of(visitor.post(f"/rounds/schedules/{schedule.id}/run/"))
    assert all(words in page for words in ("王建国", "Not checked", "0 of 1 done"))
    visitor.post(f"/rounds/schedules/{schedule.id}/remove/")
    assert not Schedule.objects.exists()
    assert str(Round.objects.get().id) in visitor.read("/rounds/")


@pytest.mark.parametrize("wrong", [{"weekdays": []}, {"at": "25:00"}, {"work": "outpatient-note"}])
def test_a_wrong_entry_is_sent_back(entered, doctor, wrong):
    assert (
        Visitor(doctor).post(NEW, **entered | wrong).context["form"].errors.keys() == wrong.keys()
    )


def test_the_worst_come_first_and_unknown_is_not_clear(transactional_db, plan, admit, doctor):
    charts = [
        admit(name, f"心内科 {n}床") for n, name in enumerate(["平稳", "取消", "危急", "重试"])
    ]
    for chart in charts:
        chart.resources = {name: chart.resources[name] for name in ("p", "stay")}
    charts[2].result("potassium", "血钾", 7.2, "2026-03-02", flag="HH")
    for chart in charts:
        chart.load()
    round_ = run_now(plan().id, by=doctor)
    calm, cancelled, grave, retried = (bed.run for bed in round_.beds.all())
    finished(calm), finished(grave), cancel(cancelled.id, by=doctor), cancel(retried.id, by=doctor)
    again = finished(try_again(retried.id, by=doctor))

    page = Visitor(doctor).get(f"/rounds/{round_.id}/")

    lines = page.context["lines"]
    assert [line.run for line in lines] == [grave, cancelled, calm, again]
    assert [line.is_checked for line in lines] == [True, False, True, True]
    assert "7.2" in lines[0].risks[0].text
    assert f"/patients/{grave.grant.patient_id}/runs/{grave.id}/" in text_of(page)
    assert Visitor(doctor).get(f"/rounds/{round_.id}/progress/")["HX-Refresh"] == "true"


def test_the_page_audits_each_patient_in_the_same_few_queries(plan, fill, doctor, nurse):
    visitor, counts = Visitor(nurse), []
    visitor.get("/assistants/")  # A process reads the published assistants once.
    for minute, more in enumerate((1, 6)):
        fill(more)
        round_ = run_now(plan(at=time(6, minute)).id, by=doctor)
        with CaptureQueriesContext(connection) as queries:
            visitor.get(f"/rounds/{round_.id}/")
        counts.append(len(queries))

    assert counts[0] == counts[1]
    read = Event.objects.filter(actor=nurse, patient__isnull=False)
    assert (read.count(), read.values("patient").distinct().count()) == (8, 7)


def test_who_may_see_and_who_may_act(
    plan, fill, entered, care_team, doctor, colleague, nurse, stranger, outsider, it
):
    kept, taken = fill(2)
    schedule = plan()
    round_ = run_now(schedule.id, by=doctor)
    take_from(care_team, [taken.id], by=it)

    page = Visitor(colleague).read(f"/rounds/{round_.id}/")
    assert (kept.name in page, taken.name in page) == (True, False)
    for person in (stranger, outsider, it):
        for path in (f"/rounds/{round_.id}/", f"/rounds/{round_.id}/progress/"):
            assert Visitor(person).get(path).status_code == 404
        assert care_team.name not in Visitor(person).read("/rounds/")
    for act in ("", "run/", "pause/", "resume/", "remove/"):
        assert Visitor(colleague).post(f"/rounds/schedules/{schedule.id}/{act}").status_code == 404
    assert Visitor(nurse).post(NEW, **entered).status_code == 403
    assert Visitor(stranger).post(NEW, **entered).context["form"].errors


def test_information_staff_pause_a_schedule_and_see_no_patient(plan, admit, doctor, it):
    admit("王建国", "心内科 3床").load()
    schedule, staff = plan(ward="心内科"), Visitor(it)
    run_now(schedule.id, by=doctor)

    pages = text_of(staff.fill(page_of(schedule), is_held=True)) + staff.read(page_of(schedule))

    assert "Paused by information staff" in Visitor(doctor).read("/rounds/")
    assert ("心内科" in pages, "王建国" in pages, "3床" in pages) == (True, False, False)
    assert Event.objects.get(act="round_changed", actor=it).detail == {"paused": True}
