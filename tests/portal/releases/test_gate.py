"""What stands between a version and its approval. The runs themselves are in `test_actions`."""

import pytest
from django.db import DatabaseError, transaction

from agents.catalog.models import Skill, Team
from governance.accounts.models import Role
from governance.approval.actions import approve, propose, retire
from governance.approval.gate import objection_to
from governance.audit.models import Act, Event
from governance.audit.refusals import Absent, Forbidden, Refusal
from portal.releases import actions
from portal.releases.cases import shipped
from portal.releases.models import Case, Evaluation
from portal.releases.plans import plan_for
from tests.admin_pages import Visitor, page_of, text_of
from tests.people import hire
from tests.portal.releases.suites import SLUG, approve_cases, new_version
from tests.scripted_model import deploy
from tests.ward import publish


@pytest.fixture
def second(skills, it, reviewer):
    approve_cases(reviewer, "trap-en")
    return new_version(it)


def concluded(item, outcome, by):
    evaluation = actions.evaluate(item, by=by)
    Evaluation.objects.filter(id=evaluation.id).update(outcome=outcome)
    return evaluation


def test_with_no_cases_or_no_live_version_there_is_nothing_to_wait_for(
    skills, it, reviewer, scripted_model, hospital
):
    second = new_version(it)
    assert "no approved case" in Visitor(reviewer).read(page_of(second))
    with pytest.raises(Refusal, match="No approved case"):
        actions.evaluate(second, by=it)
    approve(second, by=reviewer, override="Not needed")
    approve_cases(reviewer, "trap-en")
    first_model = deploy(scripted_model, hospital)
    assert "no live version" in Visitor(reviewer).read(page_of(first_model))
    approve(first_model, by=reviewer)
    assert not Event.objects.filter(act=Act.GATE_OVERRIDDEN)


def test_no_path_approves_an_unevaluated_version_without_a_second_persons_reason(
    second, it, reviewer, compliance
):
    visitor = Visitor(reviewer)
    assert "Approve</button>" not in visitor.read(page_of(second))
    together = {"action": "approve_selected", "_selected_action": [second.id], "index": 0}
    for answer in (
        visitor.post(page_of(second, "decide"), decision="approve", override=" 。 "),
        visitor.post("/admin/catalog/skill/", **together, override="In bulk"),
    ):
        assert "It was not approved. It has not been evaluated" in text_of(answer)
    it.roles.append(Role.REVIEWER)
    with pytest.raises(Refusal, match="other than its author"):
        approve(second, by=it, override="It is mine")
    retire(Skill.objects.get(slug=SLUG, state="approved"), by=it)
    with pytest.raises(Refusal, match="not been evaluated"):
        approve(second, by=reviewer)

    page = text_of(visitor.post(page_of(second, "decide"), decision="approve", override="急用"))
    assert "Approved anyway, because: 急用" in page
    event = Event.objects.get(act=Act.GATE_OVERRIDDEN, actor=reviewer, target_id=str(second.id))
    assert (event.detail["code"], event.detail["reason"]) == ("gate_unevaluated", "急用")
    assert str(second) in Visitor(compliance).read("/compliance/queues/overrides/")


def test_a_result_counts_only_for_what_it_ran_on(second, it, reviewer, scripted_model, hospital):
    third = new_version(it, "Other words.")
    actions.evaluate(third, by=it)
    assert objection_to(third).code == "gate_running"
    for change, named in [
        (lambda: approve_cases(reviewer, "trap-en"), "the cases"),
        (lambda: deploy(scripted_model, hospital, reviewer), "the models"),
        (lambda: approve(second, by=reviewer, override="Urgent"), "the live version"),
    ]:
        concluded(third, "passed", it)
        assert objection_to(third) is None
        assert objection_to(second).code == "gate_unevaluated"
        change()
        with pytest.raises(Refusal, match=f"these have changed: {named}\\."):
            approve(third, by=reviewer)


def test_a_regression_is_final_and_an_inconclusive_result_is_not(second, it, reviewer):
    first = concluded(second, "inconclusive", it)
    assert objection_to(second).code == "gate_inconclusive"
    again = concluded(second, "regressed", it)
    assert first != again == actions.evaluate(second, by=reviewer)
    assert objection_to(second).evidence == str(again.id)
    with pytest.raises(DatabaseError), transaction.atomic():
        Evaluation.objects.filter(id=again.id).update(outcome="passed")
    retire(Case.objects.get(), by=it)
    assert objection_to(second).code == "gate_regressed"


def test_only_this_hospitals_staff_evaluate_and_read(second, doctor, outsider, it):
    theirs = hire(outsider.organisation, "theirs", Role.REVIEWER)
    with pytest.raises(Forbidden):
        actions.evaluate(second, by=doctor)
    with pytest.raises(Absent):
        actions.evaluate(second, by=theirs)
    address = f"/admin/releases/{actions.evaluate(second, by=it).id}/"
    assert "0 of 2 runs" in Visitor(it).read(address)
    assert Visitor(theirs).get(address).status_code == 404
    assert Visitor(theirs).post(f"{address}stop/").status_code == 404


def test_a_stopped_evaluation_is_inconclusive(second, it):
    evaluation = actions.evaluate(second, by=it)
    Visitor(it).post(f"/admin/releases/{evaluation.id}/stop/")
    actions.advance(evaluation.id)
    assert "Runs left out: 2. The work was stopped." in Visitor(it).read(page_of(second))
    assert objection_to(second).code == "gate_inconclusive"


def test_a_skill_is_also_run_in_each_team_that_has_cases(second, hospital, reviewer):
    case = Case.objects.get()
    case.pk, case._state.adding, case.state = "0" * 32, True, "draft"
    case.slug, case.assistant = "whole", "drafting"
    approve(propose(case, by=hospital), by=reviewer)
    alone, whole = plan_for(second).pairings
    assert alone.new.lineup.skills == [second]
    assert list(map(str, whole.new.lineup.skills)) == [f"{SLUG} v2", "discharge-record v1"]
    assert list(map(str, whole.live.lineup.skills)) == [f"{SLUG} v1", "discharge-record v1"]
    same = Team(slug="drafting", title_zh="起草", title_en="Drafting", stages=[[SLUG]])
    assert len(plan_for(propose(same, by=hospital)).cases) == 2


def test_a_deployment_meets_the_gate_if_it_could_change_an_answer(
    second, deployment, scripted_model, hospital, it
):
    def live_side(**fields):
        return plan_for(deploy(scripted_model, hospital, **fields)).basis["live"]

    assert live_side(model="other") == ["scripted v1"]
    assert live_side(slug="another", priority=99) == ["scripted v1"]
    assert live_side(slug="a-small-one", tier="small") == []
    assert live_side(title="Renamed", output_price=2) == []
    assert live_side(job="embedding") == []
    outside = deploy(scripted_model, hospital, slug="cloud", is_outside=True)
    assert objection_to(outside).code == "gate_unevaluated"
    with pytest.raises(Refusal, match="data policy"):
        actions.evaluate(outside, by=it)


def test_a_new_models_plan_asks_nothing_more_for_each_assistant(
    hospital, reviewer, scripted_model, django_assert_num_queries
):
    slugs = [SLUG, "discharge-record", "consistency-check"]
    publish(hospital, reviewer, *slugs)
    for slug in slugs:
        columns = next(each for _name, each in shipped() if each["assistant"] == slug)
        approve(propose(Case(slug=slug, **columns), by=hospital), by=reviewer)
    new = deploy(scripted_model, hospital, is_outside=True)
    with django_assert_num_queries(6):  # Cases, tools, models, skills, teams and its policies.
        plan = plan_for(new)
    assert (len(plan.pairings), plan.lacks_policy) == (3, True)
