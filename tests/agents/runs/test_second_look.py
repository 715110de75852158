"""What is checked beyond the rules: what a text leaves out, and an entailment model's opinion."""

import pytest
from django.urls import reverse

from agents.runs.candidates import candidate_of
from portal.documents.actions import Edit, adopt
from tests.scripted_model import Reply, ScriptedModel, deploy, text_of
from tests.ward import paragraph, texts_of, writes_course

RETOLD = ("血钾 3.1 mmol/L，给予口服氯化钾。", "3.1")


def omitted(run):
    return [risk.text for risk in candidate_of(run).risks if risk.kind == "omission"]


def test_what_a_document_leaves_out_is_a_risk_beside_its_signature(chart, run, doctor, client):
    chart.put("AllergyIntolerance", "allergy", code={"text": "青霉素"})
    chart.put("DiagnosticReport", "culture", status="registered", code={"text": "血培养"})
    chart.result("panic", "血钾", 6.9, "2026-03-01", flag="HH")
    warfarin = {"medicationCodeableConcept": {"text": "华法林钠片"}, "authoredOn": "2026-03-01"}
    chart.put("MedicationRequest", "warfarin", status="stopped", intent="order", **warfarin)
    chart.load()
    drafted = run()
    assert omitted(drafted) == ["文中未写明抗凝药已停用：华法林钠片。"]

    edit = Edit(base=0, texts={"course": "因出血停用华法林。", "stay": texts_of(drafted)["stay"]})
    version = adopt(drafted.id, edit=edit, assistant=None, patient_id=chart.patient.id, by=doctor)
    client.force_login(doctor)
    page = client.get(reverse("documents:document", args=[chart.patient.id, version.document_id]))

    risks = [risk.text for risk in page.context["risks"] if risk.kind == "omission"]
    assert [text.partition("：")[0][5:] for text in risks] == ["过敏", "危急值", "待回报的检查"]
    assert "6.9" in risks[1]


@pytest.fixture
def judge(deployment, hospital, reviewer):
    with ScriptedModel() as model:
        deploy(model, hospital, reviewer, slug="judge", model="judge", tier="entailment")
        yield model


def test_an_entailment_model_lowers_a_verdict_and_its_approval_raises_none(
    judge, scripted_model, run
):
    scripted_model.reply = writes_course(RETOLD, ("肌酐升至 185 μmol/L。", "158"))
    judge.reply = "Yes"
    approved = paragraph(run())
    assert RETOLD[0] in approved.text
    assert [sentence.verdict for sentence in approved.folded] == ["unsupported"]
    [asked] = map(text_of, judge.requests)
    assert asked.endswith(f"Claim: {RETOLD[0]}")

    judge.reply = "No."
    doubted = paragraph(drafted := run())
    reasons = {s.text: s.reasons[0]["code"] for s in doubted.folded}
    assert (reasons[RETOLD[0]], drafted.state) == ("entailment", "succeeded")
    assert "3.1" in doubted.text


@pytest.mark.parametrize("reply", [Reply(status=400), "It depends.", "是否支持，难以判断。"])
def test_a_missing_second_opinion_is_a_gap(judge, scripted_model, run, reply):
    scripted_model.reply, judge.reply = writes_course(RETOLD), reply
    course = paragraph(drafted := run())
    assert (drafted.state, drafted.failure_code) == ("partial", "no_second_opinion")
    assert RETOLD[0] in course.text
    assert "no_second_opinion" in [gap.code for gap in course.gaps]


def test_an_entailment_model_never_writes(scripted_model, hospital, reviewer, run):
    deploy(scripted_model, hospital, reviewer, tier="entailment")
    assert (run().failure_code, scripted_model.requests) == ("no_model", [])


def test_the_words_at_issue_are_marked_in_the_sentence_and_in_its_source(
    deployment, scripted_model, run, chart, doctor, client
):
    scripted_model.reply = writes_course(("肌酐升至 158 μmol/L，继续螺内酯。", "停用螺内酯"))
    [sentence] = paragraph(run()).folded
    client.force_login(doctor)
    page = client.get(reverse("review:evidence", args=[chart.patient.id, sentence.id])).text
    said, _, source = page.partition('class="against"')
    assert "<mark>" in said
    assert "螺内酯</mark>" in source
