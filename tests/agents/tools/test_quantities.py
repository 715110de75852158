from decimal import Decimal

import pytest

from agents.tools.quantities import quantity_in
from knowledge.facts import Quantity


@pytest.mark.parametrize(
    ("value", "unit", "expected"),
    [
        ("6.8", "mmol/L", ("6.8", "mmol/L", "")),
        ("６．８↑", "mmol/L", ("6.8", "mmol/L", "")),
        ("6,8 H", "mmol/L", ("6.8", "mmol/L", "")),
        ("2.1 L", "mmol/L", ("2.1", "mmol/L", "")),
        ("6.8（溶血）", "mmol/L", ("6.8", "mmol/L", "")),
        ("6.8 mmol/L HH", "", ("6.8", "mmol/L", "")),
        ("6.8↑mmol/L（危急）", "", ("6.8", "mmol/L", "")),
        ("8×10⁹/L", "", ("8", "×10⁹/L", "")),
        ("30/min", "", ("30", "/min", "")),
        ("40 mg/dL", "mmol/L", ("40", "mg/dL", "")),
        ("1.2E+05", "IU/mL", ("120000", "IU/mL", "")),
        ("大于33.3", "mmol/L", ("33.3", "mmol/L", ">")),
        ("≤ 0.01", "ng/mL", ("0.01", "ng/mL", "<=")),
    ],
)
def test_a_number_is_read_with_its_own_unit(value, unit, expected):
    assert quantity_in(value, unit) == Quantity(Decimal(expected[0]), *expected[1:])


@pytest.mark.parametrize(
    "value", ["2+", "3.5×10^5", "1:80", "3-5", "120/80", "1,250", "8万", "阴性"]
)
def test_what_is_not_one_number_is_no_quantity(value):
    assert quantity_in(value, "IU/mL") is None
