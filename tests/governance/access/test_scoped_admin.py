"""Every page of the admin, as every kind of visitor."""

import re
from datetime import time, timedelta

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from agents.catalog.actions import sync
from agents.catalog.models import Skill, Team
from agents.runs.models import Run, Sentence, Step
from agents.tools.models import ToolCall
from governance.access import grants
from governance.access.scoped_admin import ScopedAdmin
from governance.accounts.models import Department, Role, User
from governance.approval.actions import propose
from governance.budgets.models import Budget, DailyUse
from governance.gateway.chat import Message, Prompt, answer
from governance.gateway.halting import Halt
from governance.gateway.models import DataPolicy
from knowledge.relations.actions import propose_link, propose_links
from knowledge.relations.models import Bearing
from knowledge.relations.suggesting import Draft
from portal.chart.codes.models import Mapping
from portal.coding.models import CodeTable
from portal.feedback.models import Day
from portal.patterns.models import PatternSet
from portal.plans import shipped as plans
from portal.records import rules as record_rules
from portal.releases import cases
from portal.rounds.models import Schedule
from portal.watch.models import SLUG, CriticalList
from portal.worklist.models import Policy
from tests import library, vendors
from tests.admin_pages import Visitor, page_of, text_of
from tests.knowledge.aliases.samples import stock_names
from tests.knowledge.formulary.samples import stock
from tests.people import hire
from tests.portal.chart.tables.samples import mapping_for
from tests.portal.interop.fhir.sources import a_source
from tests.portal.interop.hl7.samples import a_sender
from tests.portal.interop.launch.doors import drafts_of_each
from tests.portal.interop.outbox.samples import an_outbox
from tests.portal.interop.parked import a_parked_message
from tests.portal.interop.views.vendors import a_view
from tests.portal.printing.octoprint import a_printer
from tests.scripted_model import deploy

SECRET = "王建国"


@pytest.fixture
def run(hospital, doctor, bare_stay, deployment, scripted_model):
    """A run with the patient's name in everything that can hold text."""
    sync(hospital)
    now = timezone.now()
    grant = grants.issue(
        purpose="discharge-record",
        tools=[],
        patient=bare_stay.patient,
        encounter=bare_stay,
        by=doctor,
    )
    run = Run.objects.create(
        organisation=hospital,
        grant=grant,
        team=Team.objects.first(),
        request=SECRET,
        failure=SECRET,
        as_of=now,
        due_at=now,
    )
    step = Step.objects.create(
        run=run, skill=Skill.objects.first(), stage=0, position=0, kind="compose", output=[SECRET]
    )
    Sentence.objects.create(step=step, number=1, text=SECRET)
    ToolCall.objects.create(
        grant=grant,
        step_id=step.id,
        tool="notes",
        version=3,
        arguments=[SECRET],
        sources=[["patient", str(grant.patient_id), 1]],
        started_at=now,
        duration=timedelta(milliseconds=77),
    )
    scripted_model.reply = SECRET
    prompt = Prompt([Message("user", SECRET)], {}, 50)
    list(answer(lambda _: prompt, grant=grant, step_id=step.id, round=0, tier="main", halt=Halt()))
    return run


@pytest.fixture
def pages(run, hospital, scripted_model, doctor, care_team):
    """The address of each list, and those of one row of each."""
    outside = deploy(scripted_model, hospital, slug="cloud", is_outside=True)
    propose(
        DataPolicy(slug="p", deployment=outside, purposes=["a"], classes=["note"], basis="b"),
        by=hospital,
    )
    one, other = (library.propose(hospital, f"Give digoxin {n} mg.") for n in (1, 2))
    propose_links(one, [Draft(0, "digoxin", "dose")], by=hospital)
    propose_link(one.passages.get(), Bearing.CONFLICTS, other.passages.get(), by=hospital)
    Department.objects.create(organisation=hospital, name="心内科")
    Policy.objects.create(organisation=hospital)
    Budget.objects.create(organisation=hospital, scope="run", calls=100)
    when = {"at": time(6), "weekdays": [0]}
    Schedule.objects.create(
        organisation=hospital, doctor=doctor, care_team=care_team, purpose="a", **when
    )
    vendors.connect(scripted_model.base_url, hospital)
    vendors.plug_in(hospital)
    cases.sync(hospital)
    mapping_for(doctor)
    propose(Mapping(slug="k", kind="test", name="K1", concepts=["potassium"]), by=hospital)
    record_rules.sync(hospital)
    stock(hospital)
    stock_names(hospital)
    propose(CodeTable(slug="icd-10", title="ICD-10", names={"I10": "高血压"}), by=hospital)
    PatternSet.objects.create(organisation=hospital, slug="own", number=1, criteria="")
    CriticalList.objects.create(organisation=hospital, slug=SLUG, number=1, rules="K | > 6")
    plans.sync(hospital)
    a_printer(hospital)
    a_source(hospital)
    an_outbox(hospital)
    a_sender(hospital)
    a_view(hospital)
    drafts_of_each(hospital)
    a_parked_message(hospital, SECRET)
    Day.objects.create(
        organisation=hospital, day=timezone.now(), skill=run.steps.get().skill, runs=1
    )
    rows = [model.objects.first() for model in admin.site._registry]
    with_pages = [row for row in rows if not isinstance(row, DailyUse | Day)]
    return (
        [f"/admin/{row._meta.app_label}/{row._meta.model_name}/" for row in rows],
        [page_of(row, view) for row in with_pages for view in ("change", "history")],
    )


def test_every_registered_model_is_scoped():
    assert all(isinstance(page, ScopedAdmin) for page in admin.site._registry.values())


def test_no_page_shows_a_patient_or_breaks_the_content_policy(pages, it, run):
    visitor = Visitor(it)
    for path in ["/admin/", *pages[0], *pages[1]]:
        response = visitor.client.get(path)
        assert response.status_code == 200, path
        page = text_of(response)
        for private in (SECRET, run.grant.patient_id, run.grant.encounter_id):
            assert str(private) not in page, path
        assert not re.search(r"\sstyle=|<style|<script(?![^>]*src=)", page), path
    shortcut = f"/admin/r/{ContentType.objects.get_for_model(run).id}/{run.id}/"
    assert visitor.client.get(shortcut).status_code == 404


def test_the_ledger_shows_how_a_run_went_and_cannot_be_changed(run, reviewer, it):
    page = Visitor(reviewer).read(page_of(run))
    assert re.search(r"notes v3.*>77<.*scripted v1.*>3 / 3<", page, re.DOTALL)
    assert page_of(run) in Visitor(it).read(f"/admin/runs/run/?q={str(run.id)[:8]}")
    assert Visitor(it).post(page_of(run), state="failed").status_code == 403
    assert Visitor(it).post(page_of(run, "delete"), post="yes").status_code == 403


@pytest.mark.parametrize(
    "query",
    [
        "runs/run/?request__contains=王",
        "runs/run/?grant__patient__name=王建国",
        "accounts/user/?password__startswith=p",
    ],
)
def test_hidden_columns_cannot_be_filtered_on(it, query):
    assert Visitor(it).get(f"/admin/{query}").status_code == 400
    assert Visitor(it).get("/admin/runs/run/?state__exact=failed").status_code == 200


def test_another_hospitals_staff_find_nothing(pages, outsider, deployment):
    visitor = Visitor(hire(outsider.organisation, "theirs", Role.IT, Role.REVIEWER))
    listed = "".join(map(visitor.read, ["/admin/", *pages[0]]))
    for path in pages[1]:
        assert path not in listed
        assert visitor.client.get(path).status_code == 302, path
    for view in ("decide", "test"):
        assert visitor.post(page_of(deployment, view), decision="retire").status_code == 404
    assert visitor.get(f"/admin/gateway/deployment/add/?from={deployment.id}").status_code == 404


def test_the_superuser_and_staff_flags_open_nothing(pages, doctor, deployment):
    visitor = Visitor(doctor)
    User.objects.filter(id=doctor.id).update(is_superuser=True, is_staff=True)
    for path in [*pages[0], *pages[1]]:
        assert visitor.client.get(path).status_code == 403, path
    for view in ("decide", "test"):
        assert visitor.post(page_of(deployment, view), decision="retire").status_code == 403
    assert "discharge-record" not in visitor.read("/admin/")


def test_the_kept_sidebar_follows_the_persons_roles_page_and_language(it):
    def sidebar(path, language="en"):
        page = visitor.client.get(path, headers={"Accept-Language": language}).text
        return re.search(r'id="nav-sidebar".*?</nav>', page, re.DOTALL)[0]

    visitor, rules = Visitor(it), "/admin/formulary/drugrule/"
    assert f'{rules}" aria-current' in sidebar(rules)
    assert f'{rules}" aria-current' not in sidebar("/admin/accounts/user/")
    assert sidebar(rules) != sidebar(rules, "zh-hans")
    assert "/admin/accounts/user/" in sidebar(rules)
    User.objects.filter(id=it.id).update(roles=[Role.PHARMACIST], is_staff=False)
    assert "/admin/accounts/user/" not in sidebar(rules)
