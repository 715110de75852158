from datetime import timedelta

import pytest
from django.utils import timezone

from governance.audit.chain import verifications
from governance.audit.chain.damage import Damage, Kind
from governance.audit.chain.verifications import Verification
from tests.bucket import files_as_in


@pytest.fixture(autouse=True)
def shared_files(tmp_path, checkpoint_folder):
    with files_as_in({"COUNTERSIGN_FILES": str(tmp_path / "files")}):
        yield


def test_damage_that_one_machine_found_shows_on_another(settings, tmp_path):
    verifications.keep(found := Verification(timezone.now(), 9, Damage(Kind.CHANGED, 3, "a row")))
    settings.AUDIT_CHECKPOINTS = tmp_path / "of another machine"
    assert verifications.last() == found


def test_a_machine_that_came_later_cannot_clear_a_cut():
    now, day, cut = timezone.now(), timedelta(days=1), Damage(Kind.CUT_OFF, 3)
    verifications.keep(Verification(now, 9, cut, since=now - 30 * day))
    verifications.keep(Verification(now + day, 12, None, since=now))
    assert (verifications.last().damage, verifications.last().at) == (cut, now + day)
    verifications.keep(Verification(now + day, 12, None, since=now - 30 * day))
    assert verifications.last().damage is None
