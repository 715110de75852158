import pytest

from governance.approval.actions import reject, retire
from governance.audit.refusals import Forbidden
from portal.releases import actions, queueing
from portal.releases.comparing import Report
from portal.releases.models import Case
from portal.releases.queries import progress_of
from tests.portal.releases.suites import approve_cases, evaluated, new_version, to_its_end

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def second(skills, it, reviewer, monkeypatch):
    """Two cases of two runs each, which are queued a case at a time."""
    monkeypatch.setattr(queueing, "AT_ONCE", 1)
    approve_cases(reviewer, "trap-en", "typical-zh")
    return new_version(it)


def test_runs_are_queued_as_earlier_ones_end_and_each_once(second, it, reviewer):
    evaluation = actions.evaluate(second, by=it)
    actions.advance(evaluation.id)
    assert (evaluation.attempts.count(), progress_of(evaluation)) == (2, (0, 4))
    with pytest.raises(Forbidden):
        actions.stop(evaluation.id, by=reviewer)
    evaluation = evaluated(second, it)
    assert (evaluation.outcome, progress_of(evaluation)) == ("passed", (4, 4))
    assert len(set(evaluation.attempts.values_list("case", "is_live"))) == 4


@pytest.mark.parametrize(
    ("change", "left_out"), [("stopped", 4), ("rejected", 2), ("case retired", 2)]
)
def test_one_that_is_cut_short_never_passes(second, it, reviewer, change, left_out):
    evaluation = actions.evaluate(second, by=it)
    {
        "stopped": lambda: actions.stop(evaluation.id, by=it),
        "rejected": lambda: reject(second, comment="No.", by=reviewer),
        "case retired": lambda: retire(Case.objects.first(), by=it),
    }[change]()
    to_its_end(evaluation)
    assert (evaluation.outcome, evaluation.attempts.count()) == ("inconclusive", 2)
    assert Report.load(evaluation.report).troubles == {"stopped": left_out}
