from datetime import timedelta

from django.utils import timezone

from governance.audit.chain import checkpoints, seal
from governance.audit.chain.state import state


def test_the_last_checkpoint_is_under_a_minute_old_or_that_is_a_fault(act, monkeypatch):
    assert "no checkpoint" in state().fault
    act()
    seal()
    assert state().fault == ""
    later = timezone.now() + timedelta(seconds=61)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "seconds old" in state().fault
    assert [seal(), seal(), state().fault] == [0, 0, ""]
    assert [each.position for each in checkpoints.kept()] == [0, 1, 1]
