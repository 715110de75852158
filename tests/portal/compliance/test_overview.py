from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.utils import timezone

from governance.audit.chain import seal
from portal.compliance import tasks
from portal.launcher.status import _trail
from portal.monitoring.metrics import Metrics
from tests.portal.chart.pages.wards import text_of
from tests.trail import tamper

pytestmark = pytest.mark.usefixtures("checkpoint_folder")


def test_the_officer_status_and_the_metrics_all_hear_of_damage(as_, compliance, hospital):
    def told():
        gauges = {m.name: m.samples[0].value for m in Metrics(hospital).collect() if m.samples}
        is_stale = gauges["countersign_audit_checkpoint_age_seconds"] > 60
        page = text_of(as_(compliance).get("/compliance/overview/"))
        fault = _trail().fault
        assert fault in page
        return fault[:26], is_stale, gauges["countersign_audit_damaged"], "Intact" in page

    assert told() == ("There is no checkpoint. A ", True, 0, False)
    seal()
    call_command("verify_audit")
    assert told() == ("", False, 0, True)
    tamper("UPDATE audit_event SET address = ''")
    with pytest.raises(CommandError):
        call_command("verify_audit")
    assert told() == ("The audit trail is damaged", False, 1, False)


def test_the_trail_is_verified_daily_and_on_request(as_, compliance, monkeypatch):
    seal()
    tasks.sweep()
    assert not tasks.is_verifying()
    as_(compliance).post("/compliance/overview/verify/")
    assert tasks.is_verifying()
    cache.clear()
    tomorrow = timezone.now() + timedelta(hours=25)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    tasks.sweep()
    assert tasks.is_verifying()
