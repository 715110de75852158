import pytest

from agents.catalog.actions import sync
from agents.catalog.models import Skill, Team
from governance.approval.actions import approve, propose, retire
from governance.approval.rollback import roll_back
from governance.audit.models import Act, Event
from governance.audit.refusals import Forbidden, Refusal
from tests.admin_pages import Visitor, page_of, text_of
from tests.portal.releases.suites import SLUG, approve_cases, new_version
from tests.scripted_model import deploy


def test_one_press_restores_the_content_and_again_goes_further_back(skills, it, reviewer, hospital):
    first = Skill.objects.get(slug=SLUG)
    approve(second := new_version(it), by=reviewer)
    approve(third := new_version(it, "Worse."), by=reviewer)
    approve_cases(reviewer, "trap-en")
    assert f"Roll back to {SLUG} v2" in Visitor(it).read(page_of(third))
    for _double_click in range(2):
        Visitor(it).post(page_of(third, "decide"), decision="roll_back")

    live = Skill.objects.get(slug=SLUG, state="approved")
    assert (live.number, live.author, live.approver) == (4, it, reviewer)
    assert live.assistant == second.assistant
    event = Event.objects.get(act=Act.ROLLED_BACK, actor=it)
    assert (event.detail["replaces"], event.detail["restores"]) == (str(third), str(second))

    last = roll_back(live, by=reviewer)
    assert last.assistant == first.assistant
    answer = Visitor(it).post(page_of(last, "decide"), decision="roll_back")
    assert "no earlier version" in text_of(answer)
    sync(hospital)
    assert Skill.objects.filter(slug=SLUG).first() == Skill.objects.get(number=5, state="approved")


def test_a_deployment_rolls_back_for_staff_alone(
    deployment, scripted_model, hospital, reviewer, it, doctor
):
    newer = deploy(scripted_model, hospital, reviewer, model="newer")
    with pytest.raises(Forbidden):
        roll_back(newer, by=doctor)
    assert roll_back(newer, by=it).model == deployment.model


def test_a_team_rolls_back_only_to_what_can_still_run(skills, it, reviewer):
    fewer = Team(slug="drafting", title_zh="起草", title_en="D", stages=[["discharge-record"]])
    approve(propose(fewer, by=it), by=reviewer)
    retire(Skill.objects.get(slug=SLUG), by=it)
    with pytest.raises(Refusal, match="nothing was changed"):
        roll_back(fewer, by=it)
    approve(
        propose(Skill(slug=SLUG, **Skill.columns(Skill.objects.get(slug=SLUG).assistant)), by=it),
        by=reviewer,
    )
    assert roll_back(fewer, by=it).members == [SLUG, "discharge-record"]
