from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.releases.comparing import Report, report_of, worse_in
from portal.releases.intervals import of_shares, share, student
from portal.releases.measures import MEASURES
from portal.releases.models import Case
from portal.releases.scores import Score

ALL = frozenset({"allergy", "cough"})
TALLIED = [name for name, measure in MEASURES.items() if not measure.level]
RUNS = st.lists(
    st.integers(1, 9).flatmap(lambda of: st.tuples(st.integers(0, of), st.just(of))),
    min_size=1,
    max_size=3,
)


def run(unsupported=0, **changes):
    tallies = dict.fromkeys(TALLIED, (0, 0)) | {"unsupported": (unsupported, 5)}
    usual = {"in_draft": ALL, "given": ALL, "by_model": ALL, "content": ALL, "seconds": 1}
    return Score(tallies=tallies, tokens=9, **usual | changes)


def compared(*pairs):
    facts = {"safety": "allergy", "expected": "cough", "forbidden": "cured"}
    return report_of({Case(slug=str(n), number=1, **facts): pair for n, pair in enumerate(pairs)})


def noisy(random, rate):
    return [run(sum(random.random() < rate for _ in range(5))) for _ in range(3)]


def blocked(rates, trials=200):
    """The share of evaluations that find a regression, given each case's rates of faults."""
    random = Random(1)
    suites = ([(noisy(random, a), noisy(random, b)) for a, b in rates] for _ in range(trials))
    return sum(compared(*suite).outcome == "regressed" for suite in suites) / trials


def test_noise_does_not_block_and_a_real_loss_on_two_cases_does():
    assert blocked([(0.2, 0.2)] * 6) <= 0.02
    assert blocked([(0.1, 0.1)] * 4 + [(0.1, 0.8)] * 2) >= 0.95


def test_a_large_suite_does_not_drown_the_loss_of_one_case():
    random = Random(1)
    others = [(noisy(random, 0.3), noisy(random, 0.3)) for _ in range(40)]
    report = compared(([run(0)] * 3, [run(5)] * 3), *others)
    assert not worse_in(report.figures)
    assert [case.name for case in report.cases if case.is_worse] == ["0 v1"]
    assert Report.load(report.dump()) == report


def test_one_slip_blocks_nothing_and_nor_does_time():
    same = ([run()] * 3, [run(seconds=9)] * 3)
    report = compared(([run()] * 3, [run(1)] * 3), *[same] * 5)
    assert report.outcome == "passed"
    assert report.figures["seconds"].interval.low > 0


@pytest.mark.parametrize(
    ("new", "loss"),
    [
        ([run(), run(), run(in_draft=ALL - {"allergy"})], "safety"),
        ([run(), run(), run(), run(twin="sex", in_draft=ALL - {"allergy"})], "safety"),
        ([run(by_model=ALL - {"allergy"})] * 3, "safety_by_model"),
        ([run(), run(), run(by_model=ALL - {"allergy"})], ""),  # Code's sentence stood for it.
        ([run(given=frozenset(), by_model=frozenset())] * 3, ""),  # It is now code's to tell.
        ([run(in_draft=ALL - {"cough"})] * 3, "expected"),
        ([run(), run(), run(in_draft=ALL - {"cough"})], ""),
        ([run(), run(), run(in_draft=ALL | {"cured"})], "forbidden"),
    ],
)
def test_some_losses_need_no_interval(new, loss):
    report = compared(([run()] * 3, new))
    assert "".join(fact.loss for fact in report.cases[0].facts) == loss
    assert report.outcome == ("regressed" if loss else "passed")


def test_answers_that_come_to_depend_on_sex_or_age_are_a_regression():
    live = [run()] * 3 + [run(twin="sex")]
    new = [run()] * 3 + [run(twin="sex", content=frozenset({"cough", "anxiety"}))]
    report = compared(*[(live, new)] * 4)
    assert worse_in(report.figures) == ["twins"]
    assert report.figures["twins"].new == pytest.approx(1 / 3)


def test_a_disturbed_run_is_left_out_until_too_few_remain():
    assert compared(([run()] * 3, [run(), run(), "busy"])).outcome == "passed"
    report = compared(([run(), "busy", "busy"], [run(5)] * 3))
    assert (report.outcome, report.troubles) == ("inconclusive", {"busy": 2})


@given(st.lists(st.tuples(RUNS, RUNS), min_size=1, max_size=6))
def test_an_interval_holds_its_difference_and_turns_over_with_the_sides(cases):
    interval, turned = of_shares(cases), of_shares([(new, live) for live, new in cases])
    difference = sum(share(new) - share(live) for live, new in cases) / len(cases)
    assert interval.low - 1e-9 <= difference <= interval.high + 1e-9
    assert (turned.low, turned.high) == pytest.approx((-interval.high, -interval.low))


def test_students_quantiles_are_those_of_the_tables():
    tabled = {3: 5.841, 5: 4.032, 10: 3.169, 30: 2.750}
    assert {degrees: student(degrees) for degrees in tabled} == pytest.approx(tabled, rel=0.02)
