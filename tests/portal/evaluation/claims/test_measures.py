import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.evaluation.claims.measures import ENOUGH, figures_of, let_through
from portal.evaluation.intervals import wilson


@pytest.mark.parametrize(("accepted", "faulty"), [(0, 0), (1, 1), (2, 2.5), (3, 4), (4, 4)])
def test_a_tie_at_the_threshold_counts_in_proportion(accepted, faulty):
    tied = [(0.5, True)] * 2 + [(0.5, False)] * 3
    scored = [(0.9, False), (0.8, True), *tied, (0.2, True), (0.1, False)]
    assert let_through(scored, accepted) == faulty


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.booleans()), st.integers(1, 20))
def test_without_ties_it_is_the_faulty_claims_above_the_last_true_one(labels, accepted):
    labels += [True] * accepted
    last = [at for at, is_true in enumerate(labels) if is_true][accepted - 1]
    scored = [(-at, is_true) for at, is_true in enumerate(labels)][::-1]
    assert let_through(scored, accepted) == labels[:last].count(False)


@pytest.mark.parametrize(
    ("accepted", "ours", "meets"), [(ENOUGH, 4, True), (ENOUGH, 5, False), (ENOUGH - 1, 0, None)]
)
def test_the_target_is_half_the_better_baseline(accepted, ours, meets):
    baselines = {"overlap_let_through": 20, "embedding_let_through": 8}
    figures = figures_of({"accepted": accepted, "faulty": 50, "let_through": ours, **baselines})
    assert (figures["ratio"], figures["meets_target"]) == (ours / 8, meets)


def test_wilson_intervals_are_those_that_newcombe_gives():
    """Statistics in Medicine 1998; 17: 857-872."""
    assert wilson(81, 263) == (0.2553, 0.3662)
    assert wilson(0, 20) == (0, 0.1611)
    assert wilson(0, 0) == (0, 1)
