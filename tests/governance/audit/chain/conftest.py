import pytest

from governance.audit import actions as audit
from governance.audit.models import Act


@pytest.fixture
def act(hospital, checkpoint_folder):
    """Adds events, and returns their ids."""
    return lambda count=1: [audit.record(Act.CHART_READ, by=hospital).id for _ in range(count)]
