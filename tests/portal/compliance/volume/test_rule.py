from random import Random

import pytest

from portal.compliance.volume.rule import Usual, busy_day, is_unusual


@pytest.mark.parametrize(
    ("count", "usual", "expected"),
    [
        (29, Usual(own=1, peers=1), False),
        (70, Usual(own=20, peers=40), True),
        (55, Usual(own=5, peers=50), False),  # Back from leave, to what the others do.
        (200, Usual(own=190, peers=40), True),  # A habit is no excuse,
        (200, Usual(own=190, peers=40, justified=180), False),  # but an officer's finding is.
        (130, Usual(own=None, peers=40), True),
        (100, Usual(own=None, peers=None), False),
        (120, Usual(own=None, peers=None), True),
    ],
)
def test_a_count_is_judged_against_both_usuals(count, usual, expected):
    assert is_unusual(count, usual, floor=30) == expected


def test_ordinary_work_with_a_weekly_clinic_seldom_alerts_and_a_trawl_always():
    random = Random(1)

    def month(pace):
        days = [60 if day % 5 == 0 else 15 for day in range(21)]
        return [round(each * pace * random.lognormvariate(0, 0.25)) for each in days]

    alerts = caught = 0
    for _department in range(100):
        people = [month(random.uniform(0.6, 1.4)) for _ in range(10)]
        for own in people:
            peers = busy_day([n for other in people if other is not own for n in other[:-1]])
            usual = Usual(busy_day(own[:-1]), peers)
            alerts += is_unusual(own[-1], usual, floor=30)  # On a clinic day.
            caught += is_unusual(300, usual, floor=30)
    assert (alerts, caught) == (2, 1000)
