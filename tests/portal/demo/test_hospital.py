import shutil
from datetime import timedelta

import pytest
from django.contrib.auth import authenticate
from django.utils import timezone

from agents.catalog.models import Skill, Team
from governance.access.models import Pass
from governance.access.rights import patients_open_to
from governance.accounts.models import Organisation, User
from governance.approval import actions as approval
from governance.approval.models import State
from governance.audit.models import Event
from governance.gateway import local
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Kind
from knowledge.library import starter
from knowledge.library.actions import import_files
from knowledge.library.models import Document
from portal.chart.actions import import_charts
from portal.chart.queries import chart_of
from portal.demo import bundles
from portal.demo.bundles import write_bundles
from portal.demo.case import cases
from portal.demo.hospital import CARE_TEAM, COMMENT, approve_starter_content, load
from portal.releases.models import Case
from portal.rounds.actions import run_now
from portal.rounds.census import inpatients
from portal.rounds.models import Schedule
from tests.ward import teams_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture(autouse=True)
def a_small_hospital(request, tmp_path_factory, monkeypatch):
    """One document, one assistant and the two charts that the setting up names."""
    if "whole" not in request.fixturenames:
        few = {name: cases()[name] for name in ("gi-bleed", "septic-shock")}
        monkeypatch.setattr(bundles, "cases", lambda f: few if f == "patients" else cases(f))
        monkeypatch.setattr("agents.catalog.actions.TEAMS", teams_of("discharge-record"))
        monkeypatch.setattr("portal.releases.cases.shipped", list)
    folder = tmp_path_factory.mktemp("starter")
    shutil.copy(min(starter.FOLDER.glob("*.md")), folder)
    monkeypatch.setattr(starter, "FOLDER", folder)


@pytest.fixture
def whole():
    """Every chart, assistant and case."""


def person(username):
    return User.objects.get(username=username)


def in_force(slug="discharge-record"):
    return Skill.objects.filter(slug=slug, state=State.APPROVED).first()


def propose_version(*, by):
    shipped = Skill.objects.filter(slug="discharge-record").first()
    return approval.propose(Skill(slug=shipped.slug, **Skill.columns(shipped.assistant)), by=by)


def test_the_charts_import_with_nothing_rejected(whole, hospital, tmp_path):
    report = import_charts(write_bundles(tmp_path, timezone.now()), by=hospital)

    assert list(report.rejected) == []
    assert len(report.patients) == len(cases())


def test_each_account_signs_in_and_only_the_care_team_sees_patients(whole):
    passwords = load()

    people = {name: authenticate(username=name, password=word) for name, word in passwords.items()}
    assert {name: patients_open_to(user).count() for name, user in people.items()} == {
        **dict.fromkeys(CARE_TEAM, len(cases())),
        **dict.fromkeys(["it", "reviewer", "compliance", "outsider", "newcomer"], 0),
        "engineer": 0,
        "surgeon": 4,
    }
    assert len(set(passwords.values())) == 13
    assert Organisation.objects.first() == people["doctor"].organisation
    assert people["outsider"].organisation != people["doctor"].organisation
    assert people["doctor"].department.people.count() == len(CARE_TEAM)
    assert [each.basis for each in Pass.objects.all()] == ["emergency", "consultation", "named"]
    assert people["newcomer"].role_request.roles == ["nurse"]
    schedule = Schedule.objects.get(is_paused=True)
    in_bed = inpatients(patients_open_to(people["doctor"]))
    assert run_now(schedule.id, by=people["doctor"]).beds.exclude(run=None).count() == len(in_bed)
    shipped = (Skill, Team, Case)
    assert not any(m.objects.filter(organisation__slug="demo", state="in_review") for m in shipped)
    assert_the_charts_keep_their_untidiness()


def assert_the_charts_keep_their_untidiness():
    doctor = person("doctor")
    patients = {patient.record_number: patient for patient in Patient.objects.all()}

    def allergy_states(number):
        return {f.category for f in chart_of(patients[number], by=doctor).of(Kind.ALLERGY)}

    assert allergy_states("DEMO-01") == {"none_known"}
    assert allergy_states("DEMO-06") == {"unable_to_ask"}
    assert allergy_states("DEMO-07") == {"allergen"}
    assert allergy_states("DEMO-12") == set()
    assert patients["DEMO-06"].encounters.exclude(part_of=None).count() == 1
    potassium = {
        str(f.quantity) for f in chart_of(patients["DEMO-01"], by=doctor) if f.name == "钾"
    }
    assert "2.7 mmol/L" in potassium
    assert "6.4 mmol/L" not in potassium


def test_a_start_on_a_later_day_changes_nothing(monkeypatch):
    passwords, events = load(), Event.objects.count()
    starts = list(Encounter.objects.values_list("start", "version"))
    next_week = timezone.now() + timedelta(days=7)
    monkeypatch.setattr(timezone, "now", lambda: next_week)

    assert load() == passwords
    assert Event.objects.count() == events
    assert list(Encounter.objects.values_list("start", "version")) == starts


def test_an_interrupted_load_is_completed_with_the_dates_of_the_first_start(monkeypatch):
    def interrupt(done, total):
        if Patient.objects.exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(interrupt)
    first_start = Organisation.objects.first().created_at
    monkeypatch.setattr(timezone, "now", lambda: first_start + timedelta(days=7))
    load()

    assert patients_open_to(person("doctor")).count() == 2
    assert timedelta() <= first_start - Encounter.objects.first().start < timedelta(days=3)


def test_the_printed_passwords_work_after_a_change_or_in_another_data_folder(monkeypatch, tmp_path):
    first = load()
    doctor = person("doctor")
    doctor.set_password("changed-and-forgotten")
    doctor.save()

    assert authenticate(username="doctor", password=load()["doctor"]) == doctor

    monkeypatch.setenv("COUNTERSIGN_HOME", str(tmp_path))
    second = load()

    assert second["doctor"] != first["doctor"]
    assert authenticate(username="doctor", password=second["doctor"]) == doctor


def test_what_is_shipped_is_approved_as_a_demo_and_in_the_demo_hospital_alone(hospital):
    load()
    versions = local.ready(
        base_url="http://127.0.0.1:1/v1", model="small", context_tokens=4096, stand_in=True
    )
    approve_starter_content()

    for item in (*Skill.objects.all(), *Team.objects.all(), *versions):
        item.refresh_from_db()
        is_demo = item.organisation.slug == "demo"
        assert (item.state, item.comment) == (
            (State.APPROVED, COMMENT) if is_demo else (State.IN_REVIEW, "")
        )
    assert {version.state for version in versions} == {State.APPROVED, State.IN_REVIEW}


def test_a_starter_document_is_approved_and_an_imported_one_is_not(tmp_path):
    load()
    (tmp_path / "rule.txt").write_text("Wash your hands.")
    import_files([tmp_path], by=person("it").organisation)

    load()

    states = dict(Document.objects.values_list("is_starter", "state"))
    assert states == {True: State.APPROVED, False: State.IN_REVIEW}


def test_the_newest_shipped_version_replaces_the_old_and_a_persons_waits_for_review():
    load()
    propose_version(by=person("it").organisation)
    newest = propose_version(by=person("it").organisation)
    propose_version(by=person("it"))

    approve_starter_content()
    approve_starter_content()

    assert in_force() == newest


def test_a_persons_approved_version_stays_in_force():
    load()
    own = propose_version(by=person("it"))
    approval.approve(own, by=person("reviewer"), override="Only its wording differs.")
    propose_version(by=own.organisation)

    load()

    assert in_force() == own


def test_what_a_person_retired_stays_out_of_service():
    load()
    approval.retire(in_force(), by=person("it"))
    propose_version(by=person("it").organisation)

    load()

    assert in_force() is None


def test_the_demo_starts_when_its_reviewer_has_been_deactivated():
    load()
    User.objects.filter(username="reviewer").update(is_active=False)
    newer = propose_version(by=person("it").organisation)

    load()

    assert in_force().number == newer.number - 1
