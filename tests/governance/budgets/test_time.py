import pytest

from governance.budgets.actions import Spent, admit
from governance.budgets.queries import FOR_CODE, seconds_for, what_stopped
from governance.budgets.tally import charge_for_time
from governance.statements import insert
from tests.governance.budgets.conftest import call, grant_for


def test_a_run_gets_its_own_limit_or_what_is_left(budget, department, doctor, colleague):
    grant = grant_for(doctor)
    assert seconds_for(grant) == 1800
    budget("run", minutes=10)
    assert seconds_for(grant) == 600
    budget("department", "month", minutes=15)
    insert(charge_for_time(grant_for(colleague), 499.2))
    assert seconds_for(grant) == 400


def test_spent_time_refuses_new_runs_and_leaves_waiting_ones_codes_draft(priced, budget, doctor):
    budget("person", minutes=1)
    waiting = grant_for(doctor)
    insert(charge_for_time(grant_for(doctor), 59))
    admit(doctor)
    insert(charge_for_time(grant_for(doctor), 1))

    with pytest.raises(Spent) as refusal:
        admit(doctor)
    assert refusal.value.code == call(waiting) == "over_person_day_seconds"
    assert seconds_for(waiting) == FOR_CODE


def test_a_run_that_is_stopped_hears_which_shared_budget_did_it(budget, department, doctor):
    grant = grant_for(doctor)
    budget("run", minutes=10)
    budget("department", "month", minutes=15)
    assert what_stopped(grant) == ""
    insert(charge_for_time(grant_for(doctor), 400))
    assert what_stopped(grant).startswith("Your department's monthly budget for running time")
