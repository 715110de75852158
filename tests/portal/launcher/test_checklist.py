from governance.accounts import roles
from governance.accounts.actions import add_person
from governance.accounts.models import Role, User
from portal.launcher.checklist import steps_for
from tests.admin_pages import Visitor, page_of
from tests.portal.chart import resources as r
from tests.portal.chart.conftest import send  # noqa: F401
from tests.ward import publish


def todo(by):
    return {step.title: step.todo for step in steps_for(by) if step.todo}


def test_each_step_says_who_does_what_next_and_links_it_for_them(it, reviewer, hospital):
    assert len(todo(it)) == 6
    for by, count in ((it, 4), (reviewer, 1)):
        links = [step.url for step in steps_for(by) if step.url]
        assert [Visitor(by).client.get(url).status_code for url in links] == [200] * count
    assert "Getting started" in Visitor(it).read("/admin/")

    Visitor(it).fill(page_of(hospital))
    assert "Organisation" not in todo(it)

    new = add_person("li", name="李", roles=[Role.DOCTOR], password="given to her 1", by=it)
    assert "password of their own" in todo(it)["People"]
    User.objects.filter(id=new.id).update(has_given_password=False)
    [confirming] = [step for step in steps_for(reviewer) if step.title == "People"]
    assert "李" in Visitor(reviewer).read(confirming.url)
    roles.decide(new.role_request.id, is_confirmed=True, by=reviewer)
    publish(hospital, reviewer)
    assert list(todo(it)) == ["A model", "Charts", "A first run"]


def test_a_chart_counts_once_a_doctor_can_open_it(it, send, care_team, stranger):  # noqa: F811
    send(r.patient())
    assert "care team" in todo(it)["Charts"]
    stranger.groups.add(care_team.group)
    assert "Charts" not in todo(it)


def test_it_goes_with_the_first_run(ask, it):
    assert steps_for(it)
    ask()
    assert "Getting started" not in Visitor(it).read("/admin/")
