from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from governance.access import actions as access
from governance.accounts.models import User
from governance.audit.models import Act, Event
from governance.audit.refusals import Absent, Forbidden
from knowledge.facts import Proof, Severity, Shown
from portal.worklist import actions, queries
from portal.worklist.actions.policies import set_policy
from portal.worklist.escalating import return_stranded, sweep
from portal.worklist.models import Policy, State
from tests.admin_pages import Visitor
from tests.portal.chart import resources as r
from tests.portal.worklist.conftest import moves, now


@pytest.fixture
def after(monkeypatch):
    """Sweeps, so many minutes from the start of the test."""
    start = timezone.now()

    def after(minutes):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes))
        sweep()

    return after


def test_a_critical_value_said_to_be_done_goes_up_twice_and_no_more(
    raise_, doctor, trainee, nurse, stranger, it, client, after
):
    set_policy(Policy(critical_minutes=10), then=[stranger], by=it)
    item = raise_()
    actions.claim(item.id, by=nurse)
    actions.finish(item.id, by=nurse)
    after(9)
    assert (now(item).told, list(queries.mine(doctor))) == ([], [item])
    after(11)
    assert now(item).told == [doctor.id]
    after(22)
    after(500)
    assert (now(item).told, item.state) == ([doctor.id, stranger.id], State.DONE)
    assert moves(item).count("escalated") == 2

    client.force_login(stranger)
    page = client.get("/worklist/", headers={"Accept-Language": "en"}).text
    assert all(words in page for words in ("Call nurse", "1 critical"))
    assert not any(word in page for word in ("王建国", "6.8", "100001", str(item.patient_id)))


def test_an_overdue_warning_that_turns_critical_goes_up_in_minutes(raise_, after):
    item = raise_(severity=Severity.WARNING)
    after(25 * 60)
    assert raise_() == item
    after(25 * 60 + 16)
    assert moves(item) == ["raised", "escalated", "renewed", "escalated"]


def test_a_warning_cannot_be_given_longer_than_a_routine_item(hospital):
    with pytest.raises(ValidationError):
        Policy(organisation=hospital, warning_hours=96).full_clean()


def test_a_departments_setting_comes_before_the_hospitals(raise_, hospital, care_team, it):
    care_team.department = hospital.departments.create(name="心内科")
    care_team.save()
    other = hospital.departments.create(name="外科")
    for department, minutes in {None: 30, other: 20, care_team.department: 5}.items():
        set_policy(Policy(department=department, critical_minutes=minutes), by=it)
    assert raise_().due_at < timezone.now() + timedelta(minutes=6)


def test_information_staff_set_it_for_their_own_hospital(it, doctor, outsider):
    Visitor(it).fill("/admin/worklist/policy/add/", told_next=[doctor.id])
    assert list(Policy.objects.get().told_next.all()) == [doctor]
    assert Event.objects.get(act=Act.ESCALATION_CHANGED).detail["told_next"] == ["doctor"]
    with pytest.raises(Absent):
        set_policy(Policy.objects.get(), first=[outsider], by=it)
    with pytest.raises(Forbidden):
        set_policy(Policy.objects.get(), by=doctor)


def test_a_proof_that_nobody_announced_is_found_before_anyone_is_told(raise_, sending, after):
    item = raise_(proof=Proof(Shown.CORRECTED))
    sending(r.observation(value=4.8))  # As if the process had died after the commit.
    after(20)
    assert moves(item) == ["raised", "confirmed"]


@pytest.mark.parametrize("loss", ["team", "account", "role", "restriction"])
def test_an_owner_who_loses_the_chart_strands_nothing(chore, raise_, nurse, doctor, loss):
    kept = raise_(owner=doctor)
    actions.claim(chore.id, by=nurse)
    {
        "team": nurse.groups.clear,
        "account": lambda: User.objects.filter(id=nurse.id).update(is_active=False),
        "role": lambda: User.objects.filter(id=nurse.id).update(roles=[]),
        "restriction": lambda: access.restrict(chore.patient_id, by=doctor),
    }[loss]()
    return_stranded()
    assert (now(chore).state, chore.owner, moves(chore)[-1]) == (State.TASK, None, "returned")
    assert now(kept).owner == doctor
