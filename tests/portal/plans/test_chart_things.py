from dataclasses import replace

import pytest

from portal.plans.methods.chart_things import _with_its_dose
from tests.agents.teams.charts import facts_of


@pytest.mark.parametrize(
    ("directions", "listed"),
    [
        ({"quantity": "650 mg", "frequency": "q6h"}, "650 mg q6h prn"),
        ({"text": "Two tablets at night"}, "prn Two tablets at night"),
    ],
)
def test_a_list_to_confirm_says_how_each_medicine_is_taken(directions, listed):
    [order] = facts_of([{"medicine": "Paracetamol", "category": "discharge", **directions}])
    assert _with_its_dose(replace(order, as_needed=True)) == f"Paracetamol {listed}"
