"""The definitions that the chart feeds, through their pages."""

from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from governance.approval.actions import approve
from governance.audit.refusals import Refusal
from governance.subjects.models import Encounter
from knowledge.preconditions.truth import Truth
from portal.demo.case import cases
from portal.documents import actions as documents
from portal.plans import actions, shipped, tasks
from portal.plans.models import Plan, PlanDefinition
from portal.plans.reminders import make_task
from portal.plans.standing import standing_of
from portal.worklist.models import Item
from tests.admin_pages import Visitor, errors_of, text_of
from tests.journeys.planted import Record
from tests.portal.plans.conftest import digests, start_shipped, state
from tests.ward import api_for, texts_of


def missing(plan):
    return {line.part.id for line, _ in standing_of(Plan.objects.get(id=plan.id)).missing}


def send(visitor, plan, deed, part, words=""):
    seen = {f"seen.{thing}": digest for thing, digest in digests(plan).items()}
    return visitor.post(plan.get_absolute_url(), deed=deed, part=part, words=words, **seen)


def test_from_a_goal_in_words_to_a_task_that_the_chart_closes(
    hospital, reviewer, doctor, care_team, tmp_path, monkeypatch, django_capture_on_commit_callbacks
):
    shipped.sync(hospital)
    for definition in PlanDefinition.objects.all():
        approve(definition, by=reviewer)
    record, visitor = Record(cases()["ankle-fracture"], tmp_path, care_team), Visitor(doctor)
    new = reverse("plans:new", args=[record.patient.id])
    for goal, slug in {
        "明天要做手术": "surgery",
        "Ready to GO HOME?": "discharge",
        "打印骨盆": "pelvis-print",
    }.items():
        assert [*visitor.post(new, goal=goal).context["proposed"]] == [slug]
    assert not Plan.objects.exists()
    visitor.post(new, slug="surgery")
    plan = actions.recheck(Plan.objects.get().id)
    assert {"consent", "ecg", "antithrombotic-plan"} <= missing(plan)
    assert missing(plan).isdisjoint({"named", "allergies", "haemoglobin"})

    send(visitor, plan, "task", "ecg"), send(visitor, plan, "met", "marked")
    assert "not ready" in text_of(send(visitor, plan, "take", "clear"))
    monkeypatch.setattr(tasks.feed, "delay", tasks.feed)
    with django_capture_on_commit_callbacks(execute=True):
        now = timezone.now().isoformat()
        record.add(
            "DiagnosticReport",
            status="final",
            code={"text": "ECG"},
            effectiveDateTime=now,
            conclusion="AF",
        )
        record.send()
    assert missing(plan).isdisjoint({"ecg", "marked"})
    assert Item.objects.get(kind="precondition").state == "confirmed"

    (operation,) = state(plan).things["operation"].cited
    record.resource(operation.id)["bodySite"] = [{"text": "Left ankle"}]
    with django_capture_on_commit_callbacks(execute=True):
        record.send()
    assert missing(plan) & {"ecg", "marked"} == {"marked"}


def test_cancelling_a_plan_dismisses_its_tasks_and_no_others(chart, doctor, reviewer):
    surgery, discharge = (
        start_shipped(slug, chart.patient, reviewer, by=doctor) for slug in ("surgery", "discharge")
    )
    dropped = make_task(surgery.id, "ecg", by=doctor)
    kept = make_task(discharge.id, min(missing(discharge)), by=doctor)
    actions.cancel(surgery.id, "手术取消。", by=doctor)
    assert dict(Item.objects.filter(kind="precondition").values_list("id", "state")) == {
        dropped.id: "dismissed",
        kept.id: "task",
    }
    assert dropped.steps.get(move="dismissed", by=doctor).note == "手术取消。"


def test_a_result_that_could_not_be_judged_may_be_a_critical_value(chart, doctor, reviewer):
    plan = start_shipped("discharge", chart.patient, reviewer, by=doctor)
    assert state(plan).logic.truth("critical") is Truth.MET
    with pytest.raises(Refusal) as refusal:
        make_task(plan.id, "critical", by=doctor)
    assert refusal.value.code == "met"

    reading = {"code": {"text": "血糖"}, "effectiveDateTime": "2026-03-07T07:00:00+08:00"}
    chart.put("Observation", "meter", status="final", valueString="HI", **reading)
    chart.load()
    assert state(actions.recheck(plan.id)).logic.truth("critical") is Truth.UNKNOWN


def test_a_stay_that_was_another_patients_gets_a_plan_anew(chart, other_chart, doctor, reviewer):
    wrong = start_shipped("surgery", chart.patient, reviewer, by=doctor)
    Encounter.objects.filter(id=wrong.encounter_id).update(patient=other_chart.patient)
    about = {"patient_id": other_chart.patient.id, "encounter_id": wrong.encounter_id}
    assert actions.start("surgery", **about, by=doctor).patient == other_chart.patient
    assert Plan.objects.get(id=wrong.id).state == Plan.State.CANCELLED


def test_a_consent_from_before_a_change_of_operation_does_not_count(chart, doctor, reviewer):
    chart.put("Procedure", "op", status="preparation", code={"text": "左侧疝修补术"})
    chart.note("consent", "手术同意书", "同意手术。", "2026-03-02T12:00:00+08:00")
    plan = start_shipped("surgery", chart.load().patient, reviewer, by=doctor)
    assert state(plan).logic.truth("consent") is Truth.MET
    chart.correct("op", code={"text": "右侧疝修补术"})
    assert state(actions.recheck(plan.id)).logic.truth("consent") is Truth.UNKNOWN


def test_a_stage_and_a_signature_wait_for_a_step(run, chart, doctor, reviewer):
    draft = run()
    edit = documents.Edit(base=0, texts=texts_of(draft))
    version = documents.adopt(draft.id, edit, patient_id=None, assistant=None, by=doctor)
    body = deepcopy(shipped.bodies()["discharge"])
    body["steps"][0]["required_for"] = ["signature:discharge", "stage:drafting:1"]
    plan = start_shipped("discharge", chart.patient, reviewer, by=doctor, body=body)

    def sign():
        documents.sign(
            version.document_id, version=1, despite_faults=True, patient_id=None, by=doctor
        )

    assert (run().state, run().failure_code) == ("failed", "precondition")
    with pytest.raises(Refusal, match="Clear for discharge"):
        sign()
    deed = {"deed": "override", "part": "clear", "words": "Leaving against advice."}
    reply = api_for(doctor).post(f"/api/v1/plans/{plan.id}/deeds/", deed, format="json").json()
    assert [step["truth"] for step in reply["steps"]] == ["met", "unknown"]
    assert run().failure_code != "precondition"
    sign()


def test_an_export_imports_whole_and_faults_are_named(hospital, it):
    shipped.sync(hospital)
    first, visitor = PlanDefinition.objects.get(slug="surgery"), Visitor(it)
    text, add = (
        visitor.get(reverse("admin:plans_export", args=[first.id])).text,
        reverse("admin:plans_plandefinition_add"),
    )
    for number, encoding in enumerate(("utf-8-sig", "gbk", "utf-16")):
        visitor.fill(
            add, slug=f"s{number}", file=SimpleUploadedFile("a.yaml", text.encode(encoding))
        )
        assert PlanDefinition.objects.get(slug=f"s{number}").body == first.body
    bomb = "a0: &a0 [1, 1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    faults = {
        text.replace("needs: named", "needs: send"): "in a cycle",
        text.replace("test: inr", "test: nothing"): "inr.settings.test",
        text.replace("method: allergy_status", "method: gcode"): "is not for a part such as",
        "a: [": "not valid YAML",
        "": "valid dictionary",
        bomb: "too large",
    }
    for written, words in faults.items():
        assert words in str(errors_of(visitor.fill(add, slug="bad", text=written)))


def test_a_chart_with_no_medicines_does_not_rule_out_an_antithrombotic(bare_stay, doctor, reviewer):
    plan = start_shipped("surgery", bare_stay.patient, reviewer, by=doctor)
    assert state(plan).logic.truth("on-antithrombotics") is Truth.UNKNOWN
    assert "on-antithrombotics" in missing(plan)
