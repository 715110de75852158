import re

import pytest

from governance.audit.models import Event
from governance.budgets.models import Budget
from tests.admin_pages import Visitor, errors_of, page_of, text_of
from tests.governance.budgets.conftest import call, grant_for
from tests.people import hire

BUDGETS, ADD, USE = (f"/admin/budgets/{page}/" for page in ("budget", "budget/add", "dailyuse"))


def test_each_change_has_its_history_and_its_event(it, doctor, compliance):
    staff = Visitor(it)
    staff.fill(ADD, scope="person", person=doctor.id, period="month", calls=10)
    budget = Budget.objects.get()
    staff.fill(page_of(budget), calls=20)
    staff.post(page_of(budget, "delete"), post="yes")

    assert not Budget.objects.exists()
    assert [(h.history_type, h.calls, h.history_user) for h in Budget.history.all()] == [
        ("-", 20, it),
        ("~", 20, it),
        ("+", 10, it),
    ]
    events = Event.objects.filter(act="budget_changed", actor=it).order_by("id")
    assert [e.detail for e in events] == [{"calls": "10"}, {"calls": "20"}, {"removed": True}]
    assert "doctor · A month" in Visitor(compliance).read("/compliance/changes/")


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        ({"scope": "person"}, "Choose a day or a month"),
        ({"scope": "run", "period": "day"}, "A run has no period"),
        ({"scope": "run", "minutes": "0"}, "at least a minute"),
        ({"scope": "run", "money": "-1"}, "greater than or equal to 0"),
        ({"scope": "run", "calls": 10**12}, "less than or equal to"),
        ({"scope": "department", "period": "day", "person": "it"}, "only for a budget that"),
        ({"scope": "person", "period": "day", "person": "outsider"}, "Select a valid choice"),
    ],
)
def test_a_budget_that_makes_no_sense_is_explained(it, request, entered, message):
    if "person" in entered:
        entered = entered | {"person": request.getfixturevalue(entered["person"]).id}
    assert message in errors_of(Visitor(it).fill(ADD, **entered))
    assert not Budget.objects.exists()


def test_a_budget_is_set_once(it, budget):
    budget("person", calls=1)
    assert "set already" in text_of(Visitor(it).fill(ADD, scope="person", period="day", calls=2))
    assert Budget.objects.get().calls == 1


def test_use_is_shown_against_each_limit(it, priced, budget, department, doctor, colleague):
    budget("department", "month", money=1)
    budget("person", person=colleague, calls=2)
    for person in (doctor, colleague, colleague):
        call(grant_for(person))

    page = Visitor(it).get(USE)

    assert "0.3300 / 1.00" in text_of(page)
    rows = [(row.holder, row.period, str(row.gauges[2])) for row in page.context["page"]]
    assert rows[:3] == [
        (colleague, "day", "2 / 2"),
        (colleague, "month", "2"),
        (doctor, "day", "1"),
    ]


def test_what_a_budget_cannot_count_is_said(it, deployment, budget, doctor, hospital):
    hire(hospital, "nurse", "nurse")
    assert "no price" not in Visitor(it).read(BUDGETS)
    budget("department", money=100)
    call(grant_for(doctor))

    for page in map(Visitor(it).read, (BUDGETS, USE)):
        assert "has no price, so money budgets do not limit its calls" in page
        assert "under no department's budget: 2." in page
    assert "Calls with no price: 1" in page


def test_only_the_hospitals_information_staff_see_budgets(reviewer, outsider, budget, doctor):
    ours = budget("person", person=doctor, calls=12345)
    assert {Visitor(reviewer).get(path).status_code for path in (BUDGETS, ADD, USE)} == {403}
    outsider.roles = ["it"]
    outsider.save()
    for path in (BUDGETS, USE, page_of(ours)):
        assert not re.search("12,?345", Visitor(outsider).read(path))
