from decimal import Decimal

import pytest

from knowledge.calculators.units import converted
from knowledge.facts import Quantity


@pytest.mark.parametrize("unit", ["109/L", "×109/L", "10~9/L", "x10(9)/L", "G/L", "thou/uL"])
def test_a_count_of_cells_however_its_power_is_spelt(unit):
    assert converted("platelet_count", Quantity(Decimal(18), unit), "×10^9/L") == 18


def test_only_cells_come_in_billions():
    assert converted("haemoglobin", Quantity(Decimal(90), "G/L"), "g/dL") == 9
