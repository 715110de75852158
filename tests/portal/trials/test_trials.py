from dataclasses import replace
from datetime import datetime

import orjson
import pytest

from agents.catalog.models import Skill, Team
from agents.catalog.queries import lineup_of_assistant
from agents.runs.actions import request_run
from agents.runs.models import Run
from agents.teams.definition import Field, Read
from agents.tools import registry
from governance.accounts.models import Organisation, Role
from governance.approval.actions import save_draft
from governance.audit.models import Event
from governance.audit.refusals import Absent, Forbidden
from governance.subjects.models import Patient
from knowledge.facts import Text
from portal.chart.actions import import_charts
from portal.demo.bundles import Export
from portal.demo.case import cases
from portal.demo.days import Days
from portal.trials.actions import Ask, start_trial
from portal.trials.charts import TODAY
from portal.trials.previews import preview
from tests.admin_pages import Visitor, page_of, text_of
from tests.agents.catalog.pages import ALLERGIES, HANDOVER, drafted
from tests.library import publish
from tests.people import hire
from tests.scripted_model import deploy
from tests.ward import finished

pytestmark = pytest.mark.django_db(transaction=True)

ASK = Ask("hip-fracture", "en", "Keep it short.")
COURSE = Field(
    name="course",
    title=Text("经过", "Course"),
    compute=("stay_course",),
    task=Text("写。", "Tell."),
)
READS = map(Read, ["encounters", "notes", "procedures", "medicines"])
STORY = replace(HANDOVER, scope=(*HANDOVER.scope, *READS), fields=(ALLERGIES, COURSE))


def tried(visitor, item, **asked):
    """The page of the trial, once a worker has finished it."""
    waiting = visitor.post(f"/admin/trials/of/{item.id}/", chart="hip-fracture", **asked)
    finished(waiting.context["run"])
    return visitor.get(waiting.request["PATH_INFO"])


def as_bytes(bodies):
    return sorted(orjson.dumps(body, option=orjson.OPT_SORT_KEYS) for body in bodies)


def test_a_preview_is_what_a_trial_and_a_doctors_run_send(
    skills, it, doctor, hospital, care_team, deployment, scripted_model, tmp_path
):
    scripted_model.reply, sent = {"sentences": []}, scripted_model.requests
    skill, ask = Skill.objects.get(slug="discharge-record"), replace(ASK, chart="gi-bleed")
    previewed = as_bytes(each.body for each in preview(skill, ask, by=it).requests)
    assert previewed
    assert not sent

    assert finished(start_trial(skill, ask, by=it).run).state == "succeeded"
    assert as_bytes(sent) == previewed

    sent.clear()
    bundle = Export(cases()[ask.chart], Days(datetime(*TODAY, tzinfo=hospital.zone))).bundle()
    (file := tmp_path / "chart.json").write_bytes(orjson.dumps(bundle))
    [patient_id] = import_charts([file], by=hospital, care_team=care_team).patients
    asked = {"patient_id": patient_id, "language": "en", "request": ask.request}
    finished(request_run(lineup_of_assistant(skill.slug, by=doctor), **asked, by=doctor))
    assert as_bytes(sent) == previewed


def test_a_draft_is_tried_on_record_and_leaves_no_patient(
    it, reviewer, doctor, outsider, deployment, scripted_model
):
    scripted_model.reply = {"sentences": [{"cites": ["F1"], "text": "Warfarin 5 mg was given."}]}
    draft, organisations = drafted(STORY, it), Organisation.objects.count()
    page = tried(Visitor(reviewer), draft, language="en")
    run, path = page.context["run"], page.request["PATH_INFO"]

    assert run.state == "succeeded"
    assert "verdict-from_record" in page.text
    assert "verdict-unsupported" in page.text
    assert page.context["tokens_read"] > 0
    assert (Patient.objects.count(), Organisation.objects.count()) == (0, organisations)
    assert Event.objects.get(act="tried").actor == reviewer
    with pytest.raises(Forbidden):
        start_trial(draft, ASK, by=doctor)
    with pytest.raises(Absent):
        start_trial(draft, ASK, by=hire(outsider.organisation, "their-it", Role.IT))
    assert Visitor(hire(outsider.organisation, "their", Role.IT)).get(path).status_code == 404

    draft.instructions_en = "Other words."
    save_draft(draft, by=it)
    assert "has changed since this trial" in Visitor(it).read(path)


def test_nothing_leaves_the_hospital_without_a_policy(it, hospital, reviewer, scripted_model):
    deploy(scripted_model, hospital, reviewer, is_outside=True)
    run = finished(start_trial(drafted(STORY, it), ASK, by=it).run)
    assert (run.state, run.failure_code, scripted_model.requests) == ("partial", "no_policy", [])


def test_no_plug_in_is_called_and_the_library_keeps_its_audiences(it, reviewer, monkeypatch):
    calls = []
    lis = replace(registry.BUILT_IN["patient"], name="lis", call=lambda *a: calls.append(a))
    monkeypatch.setattr(registry, "_suppliers", [lambda _id: [replace(lis, needs_patient=False)]])
    publish(reviewer, "In the trial, give zorblax twice daily.", roles=["reviewer"])
    assistant = replace(
        HANDOVER,
        scope=(Read("lis"), Read("library_search")),
        fields=(replace(ALLERGIES, compute=("library_passages", "plug_in_facts")),),
    )
    draft = drafted(assistant, it)
    theirs = tried(Visitor(reviewer), draft, request="zorblax", language="en")

    assert "twice daily" in theirs.text
    assert "From the library" in theirs.text
    assert "From the record" not in theirs.text
    assert "is not called in a trial" in theirs.text
    assert not calls
    assert Visitor(it).get(theirs.request["PATH_INFO"]).status_code == 404
    assert "twice daily" not in tried(Visitor(it), draft, request="zorblax").text


def test_a_team_is_tried_before_its_members_are_approved(it):
    visitor, half_written = Visitor(it), drafted(replace(HANDOVER, fields=()), it)
    team = save_draft(
        Team(slug="ward", title_zh="病区", title_en="Ward", stages=[["handover"]]), by=it
    )
    refused = visitor.post(f"/admin/trials/of/{team.id}/", chart="copd")
    assert "cannot be tried as it stands. Add at least one output field." in text_of(refused)
    assert not Run.objects.exists()

    drafted(HANDOVER, it)
    assert start_trial(team, ASK, by=it) == start_trial(team, ASK, by=it)
    page = tried(visitor, team)
    assert page.context["candidate"].paragraphs[0].standing
    assert page.request["PATH_INFO"] in visitor.read(page_of(team))
    assert page.request["PATH_INFO"] not in visitor.read(page_of(half_written))
