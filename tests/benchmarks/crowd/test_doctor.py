from itertools import takewhile

from hypothesis import given
from hypothesis import strategies as st

from tests.benchmarks.crowd.doctor import NEED_A_DRAFT, ROUND, steps_from


@given(st.integers(0, 99))
def test_wherever_a_doctor_begins_a_round_has_each_step_once_and_no_note_lacks_its_draft(place):
    taken, to_come = steps_from(place / 100)
    steps = [name for name, _ in takewhile(lambda step: step[1] < sum(ROUND.values()), to_come)]
    assert sorted(steps) == sorted(ROUND)
    writing = [name for name in (*taken, *steps) if name in ("draft", *NEED_A_DRAFT)]
    assert writing[:4] == ["draft", *NEED_A_DRAFT]
