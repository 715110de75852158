from base64 import b64encode
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models.functions import Now
from django.test.utils import CaptureQueriesContext
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from agents.catalog.models import Skill
from agents.runs.actions import cancel
from governance.accounts.models import Role
from governance.approval.actions import approve, cautions_of, propose
from knowledge.facts import Finding, Severity
from portal.interop.models import Line
from portal.interop.outbox import delivering
from portal.interop.outbox.models import Letter, Webhook
from portal.trials.actions import Ask, start_trial
from portal.worklist.actions import accept, remind
from tests.admin_pages import Visitor, errors_of
from tests.people import hire
from tests.portal.interop.outbox.conftest import later, sweep
from tests.portal.interop.outbox.relay import LOST
from tests.ward import finished

SECRETS = {
    name: f"whsec_{b64encode(name.encode() * 10).decode()}" for name in ("new", "old", "bad")
}


@pytest.fixture
def hook(relay, it, reviewer, monkeypatch):
    for name, secret in SECRETS.items():
        monkeypatch.setenv(f"COUNTERSIGN_MODEL_KEY_{name.upper()}", secret)

    def hook(*, by=(it, reviewer), **more):
        usual = {"slug": "hook", "title": "护士站", "address": f"{relay.origin}/in/", "key": "new"}
        link = propose(Webhook(**usual | more), by=by[0])
        approve(link, by=by[1], confirmed=cautions_of(link))
        return link

    return hook


def verified(relay, secret="new"):
    return [Verifier(SECRETS[secret]).verify(each.body, each.headers) for each in relay.heard]


def a_reminder(patient, doctor, kind="hiv_positive"):
    finding = Finding(kind=kind, severity=Severity.CRITICAL, text="王建国HIV阳性", sources=())
    return remind(finding, patient=patient, encounter=None, by=doctor)


def test_runs_and_tasks_are_announced_under_a_signature_with_no_patient_text(
    hook, relay, run, ask, chart, doctor, it, outsider
):
    hook(old_key="old")
    hook(by=(outsider.organisation, hire(outsider.organisation, "theirs", Role.REVIEWER)))
    done, stopped = run(request="王建国"), ask("outpatient-note")
    cancel(stopped.id, by=doctor)
    finished(start_trial(Skill.objects.get(slug="discharge-record"), Ask("copd", "en"), by=it).run)
    item = accept(a_reminder(chart.patient, doctor).id, patient_id=None, by=doctor)
    assert sweep() == ["arrived"] * 4

    told = [(m["type"], m["data"]["id"], m["data"].get("state")) for m in verified(relay)]
    assert told == [
        ("run.finished", str(done.id), done.state),
        ("run.finished", str(stopped.id), "cancelled"),
        ("reminder.created", str(item.id), None),
        ("task.created", str(item.id), None),
    ]
    assert verified(relay, "old") == verified(relay)
    with pytest.raises(WebhookVerificationError):
        verified(relay, "bad")
    bodies = b"".join(each.body for each in relay.heard)
    assert bodies.isascii()
    assert not any(words.encode() in bodies.lower() for words in ("hiv", chart.key))


def test_it_is_sent_again_under_the_same_id_until_it_is_taken(
    hook, relay, bare_stay, doctor, transactional_db
):
    hook(takes_runs=False)
    a_reminder(bare_stay.patient, doctor)
    for answer in (LOST, (302, {}, {"Location": f"{relay.origin}/elsewhere"}), (401,), (410,)):
        relay.fails("POST", answer)
        later()
        assert sweep() == sweep() == ["refused" if answer == (410,) else "waiting"]
    hook(takes_runs=False)
    assert sweep() == ["arrived"]
    assert len(verified(relay)) == 5
    assert len({(each.line, each.headers["webhook-id"], each.body) for each in relay.heard}) == 1

    Letter.objects.update(arrived_at=Now() - timedelta(days=31))
    a_reminder(bare_stay.patient, doctor, "another")
    assert sweep() == ["arrived"]


def test_one_worker_sends_at_a_time_and_another_takes_over_from_the_dead(
    hook, relay, bare_stay, doctor, transactional_db
):
    line = hook().line
    a_reminder(bare_stay.patient, doctor)
    Line.objects.update(held_until=Now() + delivering.LEASE)
    delivering.deliver(line.id)
    assert (sweep(), relay.heard) == (["waiting"], [])
    Line.objects.update(held_until=Now())
    assert sweep() == ["arrived"]


def test_a_webhook_adds_no_statement_to_a_run(hook, ask):
    def statements():
        waiting = ask()
        with CaptureQueriesContext(connection) as captured:
            finished(waiting)
        return [each["sql"] for each in captured]

    without = statements() and statements()
    hook()
    assert len(statements()) == len(without)
    assert ("interop" in str(without), Letter.objects.count()) == (False, 1)


def test_a_secret_too_short_to_sign_with_is_refused(it, monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_SHORT", "whsec_c2hvcnQ=")
    typed = {"slug": "hook", "title": "Hook", "address": "127.0.0.1:9/in", "key": "short"}
    page = Visitor(it).fill("/admin/interop_outbox/webhook/add/", **typed)
    assert "24 to 64 bytes" in errors_of(page)
