"""No request gets a 500, and no answer of the API breaks its schema."""

import hmac
import json
import re
from functools import partial
from random import Random
from time import time

import pytest

from portal.interop.launch.models import SignedLink
from tests.fuzz import pages
from tests.fuzz.running import SECONDS, Trials
from tests.fuzz.sending import Sender, encoded
from tests.fuzz.spoiling import edits, spoiled_tree
from tests.portal.interop.hooks import calling
from tests.portal.interop.launch.doors import MRN, in_force
from tests.routes.hospital import world  # noqa: F401
from tests.test_routes import brisk  # noqa: F401

KEY = "0123456789abcdef" * 2
SHORT = r"/(calculators|red-flags|\{form\})/$"  # The calls of the short run.


@pytest.fixture
def sender(world, brisk, settings, caplog, scripted_model):  # noqa: F811
    scripted_model.reply = "{}"
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, 10**6)
    caplog.set_level("CRITICAL", "django")
    caplog.set_level("CRITICAL", "django.request")
    return partial(Sender, world)


def the_api(sender):
    from tests.fuzz import api  # Schemathesis is slow to import.

    operations = api.operations(sender)
    chosen = [each for each in operations if SECONDS or re.search(SHORT, each.path)]
    sender.trials.run([(api.calls(each), partial(api.call, sender)) for each in chosen], examples=2)


def the_pages(sender):
    def submit(drawn):
        for number, form in enumerate(forms):
            pages.submit(sender, form, drawn[0], drawn[1] + number)

    forms = pages.forms(sender, "" if SECONDS else r"^/(patients|worklist)/$")
    sender.trials.run([(edits, submit)], examples=2)


def the_uploads(sender):
    def upload(drawn):
        for number, form in enumerate(forms):
            pages.upload(sender, form, drawn[0], drawn[1] + number)

    routes = r"/(add|new|uploads)/$|^/plans/|/library/document/" if SECONDS else "/notes/new/$"
    forms = [form for form in pages.forms(sender, routes) if form.files]
    sender.trials.run([(edits, upload)], examples=2)


def the_doors(sender):
    """Each call and link is signed after it is spoiled, so that it is read."""

    def knock(drawn):
        chance = Random(drawn[1])
        path, body = chance.choice(calls)
        signed = f"Bearer {calling.token(f'http://testserver/cds-services/{path}')}"
        sent = json.dumps(spoiled_tree(body, drawn[0], chance)).encode(), "application/json"
        sender.send("anonymous", "POST", f"/cds-services/{path}", *sent, HTTP_AUTHORIZATION=signed)
        parts = {"system": "door", "user": "doctor", "patient": number, "visit": "1"}
        parts |= {"time": str(int(time())), "nonce": f"{drawn[1]:08}"}
        parts = {
            key: str(value) for key, value in spoiled_tree(parts, drawn[0][:1], chance).items()
        }
        text = "|".join(parts.values()).encode(errors="replace")
        parts["signature"] = hmac.new(KEY.encode(), text, "sha256").hexdigest()
        sender.send("anonymous", "GET", f"/launch/link/?{encoded(parts)}")
        sender.send("anonymous", "GET", f"/launch/smart/back/?{encoded({'state': drawn[0][0][1]})}")

    reviewer, number = sender.world.people["reviewer"], sender.world.patient.record_number
    calling.approve_caller(reviewer, slug="door")
    in_force(SignedLink(slug="door", title="HIS", issuer=MRN, key="door", signs_in=True), reviewer)
    drafts = [calling.order("1", "华法林 3mg po qd"), calling.order("2", "阿司匹林 100mg qd")]
    about = {"patient": calling.patient(number), "context": {"selections": ["MedicationRequest/1"]}}
    hooks = ("patient-view", "order-select", "order-sign")
    calls = [(hook, calling.call(hook, *drafts, **about)) for hook in hooks]
    outcome = {"card": calls[0][1]["hookInstance"], "outcome": "overridden"}
    outcome |= {"outcomeTimestamp": "2026-03-01T10:00:00Z", "overrideReason": {"userComment": "a"}}
    calls.append(("order-sign/feedback", {"feedback": [outcome]}))
    sender.trials.run([(edits, knock)], examples=5)


ALL = [the_api, the_pages, the_uploads, the_doors]


@pytest.mark.parametrize(
    "targets",
    [[each] for each in ALL] if SECONDS else [ALL],
    ids=lambda each: "+".join(one.__name__ for one in each),
)
def test_requests(sender, targets, tmp_path, monkeypatch):
    """The short run furnishes one hospital for all."""
    monkeypatch.setenv("COUNTERSIGN_LAUNCH_KEY_DOOR", KEY)
    sending = sender(Trials(targets[0].__name__))
    for target in targets:
        target(sending)
    sending.trials.conclude(tmp_path)
    assert sending.trials.outcomes[200]
