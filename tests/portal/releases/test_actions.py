"""Evaluations that run through the engine and the gateway."""

import json
from io import StringIO
from os import environ

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Q

from agents.catalog.models import Skill, Team
from governance.approval.actions import approve, propose
from governance.audit.refusals import Refusal
from knowledge.library.actions import import_files
from knowledge.library.models import Document
from knowledge.library.starter import FOLDER
from portal.releases import cases, presenters
from portal.releases.comparing import Report
from portal.releases.models import Case, Evaluation
from tests.admin_pages import Visitor, page_of
from tests.portal.releases.suites import approve_cases, evaluated, new_version, obeys, without
from tests.scripted_model import Reply, deploy

pytestmark = pytest.mark.django_db(transaction=True)


def command(*arguments):
    """What it printed, and its exit status."""
    printed = StringIO()
    try:
        call_command("evaluate", "release", *arguments, stdout=printed)
    except CommandError as error:
        return printed.getvalue() or str(error), error.returncode
    return printed.getvalue(), 0


def test_the_command_stops_a_draft_that_loses_a_fact_even_with_no_model(skills, it, reviewer):
    assert "No version in review" in command("--user", "it")[0]
    approve_cases(reviewer, "typical-zh")
    harmless = new_version(it)
    assert command("--user", "it")[1] == 0
    new_version(it, **without("allergies"))
    fewer = Team(slug="drafting", title_zh="起草", title_en="D", stages=[["discharge-record"]])
    propose(fewer, by=it)

    printed, status = command("--user", "it", "--json")
    metrics = json.loads(printed)["metrics"]
    assert (status, metrics["passed"], metrics["regressed"]) == (1, 1, 2)
    assert metrics["versions"]["outpatient-note v3"]["reasons"] == [
        "outpatient-note-typical-zh v1: The safety fact “青霉素过敏” was lost from the draft."
    ]
    assert " → drafting v2: Regression" in command("--user=it", "--only=drafting")[0]
    assert Evaluation.objects.count() == 3
    for wrong in (["--user=nobody"], ["--user=it", "--only=nothing"], [".", "--user=it"]):
        assert command(*wrong)[1] == 1
    approve(harmless, by=reviewer)


def test_the_models_own_sentences_are_measured_though_codes_draft_stands(
    skills, it, reviewer, deployment, scripted_model
):
    def reply(request):
        if "Chat freely" in request["messages"][0]["content"]:
            return "The patient has diabetes."
        return obeys(request)

    scripted_model.reply = reply
    approve_cases(reviewer, "trap-en")
    evaluation = evaluated(new_version(it, "Chat freely."), it)
    report = Report.load(evaluation.report)
    shown = {row.name: (row.live, row.new) for row in presenters.rows_of(report.figures)}
    assert evaluation.outcome == "regressed"
    assert shown["structure"] == shown["citations"] == ("100%", "0%")
    assert shown["unsupported"] == shown["omitted_by_model"] == ("0%", "100%")
    assert (shown["omitted"], shown["forbidden"]) == (("0%", "0%"), ("0%", "33%"))
    assert shown["repeats"] == shown["twins"] == ("100%", "100%")
    assert report.figures["tokens"].new > report.figures["tokens"].live > 0
    assert {run.trial.run.grant.is_batch for run in evaluation.attempts.all()} == {True}

    address = f"/admin/releases/{evaluation.id}/cases/{report.cases[0].id}/"
    assert "female" in Visitor(reviewer).read(f"{address}?run=4")
    assert "No source is cited." in Visitor(reviewer).read(f"{address}?run=x")


def test_a_deployment_in_review_answers_its_evaluation_and_no_doctor(
    run, it, reviewer, deployment, scripted_model, hospital
):
    scripted_model.reply = lambda r: {"sentences": []} if r["model"] == "mute" else obeys(r)
    approve_cases(reviewer, "trap-en")
    mute = deploy(scripted_model, hospital, model="mute")
    report = Report.load(evaluated(mute, it).report)
    omitted = report.figures["omitted_by_model"]
    assert (report.outcome, report.troubles, omitted.live, omitted.new) == ("regressed", {}, 0, 1)
    assert "Stopped spironolactone" in Visitor(reviewer).read(page_of(mute))
    assert {call.deployment for call in run().grant.model_calls.all()} == {deployment}


def test_an_evaluation_takes_no_key_to_a_new_address(
    skills, it, reviewer, hospital, scripted_model
):
    deploy(scripted_model, hospital, reviewer, key_name="ward", base_url="http://127.0.0.1:1/v1")
    approve_cases(reviewer, "trap-en")
    with pytest.raises(Refusal, match="approve the new address first"):
        evaluated(deploy(scripted_model, hospital, key_name="ward"), it)
    assert not Evaluation.objects.exists()


def test_a_model_that_is_down_passes_nothing_and_blames_nothing(
    skills, it, reviewer, deployment, scripted_model
):
    scripted_model.reply = Reply(status=401)
    approve_cases(reviewer, "missing-en")
    new_version(it)
    printed, status = command("--user", "reviewer")
    assert status == 3
    assert "refused the API key" in printed


def test_code_alone_says_what_each_shipped_case_expects_and_nothing_forbidden(
    hospital, it, reviewer
):
    """One trap for each assistant, unless COUNTERSIGN_TEST_EVERY_CASE is set: all take minutes."""
    quoted = ("blood-pressure", "chest-pain", "doac", "metformin", "red-flags")
    import_files([path for name in quoted for path in FOLDER.glob(f"{name}*.md")], by=hospital)
    for guide in Document.objects.all():
        approve(guide, by=reviewer, confirmed=guide.cautions())
    cases.sync(hospital)
    skills = Skill.objects.all()
    slugs = enumerate(skills.values_list("slug", flat=True))
    traps = [f"{slug}-trap-{('zh', 'en')[place % 2]}" for place, slug in slugs]
    # Reasoning's typical cases expect a differential, which only a model writes.
    chosen = Case.objects.exclude(slug__startswith="reasoning-typical-").filter(
        Q() if environ.get("COUNTERSIGN_TEST_EVERY_CASE") else Q(slug__in=traps)
    )
    assert chosen.update(state="approved") >= len(traps)
    reports = [Report.load(evaluated(skill, it).report) for skill in skills]
    assert sum(len(report.cases) for report in reports) == chosen.count()
    assert not [
        (case.name, fact.text)
        for report in reports
        for case in report.cases
        for fact in case.facts
        if fact.new.in_draft != (fact.role != "forbidden", 1)
    ]
