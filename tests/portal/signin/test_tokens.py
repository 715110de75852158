import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from governance.accounts.actions import reset_password
from governance.audit.models import Act, Event
from governance.audit.refusals import Refusal
from portal.signin import tokens
from portal.signin.models import Scope, Token
from tests.portal.signin.conftest import details, signed_in, staff_do

ID = uuid4()
CALLS = {
    "check": ["post claim-checks/", "post red-flags/"],
    "library": ["get knowledge/search/", f"get knowledge/passages/{ID}/"],
    "read": [
        *("get patients/", "get assistants/", f"get runs/{ID}/", f"get documents/{ID}/"),
        f"get sources/observation/{ID}/1/",
    ],
    "draft": [
        *("get assistants/", "post runs/", f"get runs/{ID}/", f"post runs/{ID}/cancel/"),
        f"post runs/{ID}/attempts/",
    ],
    "write": [f"post runs/{ID}/adoptions/", f"post documents/{ID}/versions/"],
    "sign": [f"post documents/{ID}/signatures/"],
    "audit": ["get audit-events/"],
    "metrics": [],
}
EVERY_CALL = {call for calls in CALLS.values() for call in calls}


def call(secret, line="get assistants/"):
    method, path = line.split()
    return Client().generic(method, f"/api/v1/{path}", headers={"Authorization": f"Token {secret}"})


def test_the_command_prints_a_token_that_may_do_all_and_is_stored_nowhere(doctor, capsys):
    call_command("token", "doctor")
    (secret,) = capsys.readouterr().out.splitlines()
    assert call(secret).status_code == 200
    token = Token.objects.get()
    assert (token.scopes, round((token.expires_at - timezone.now()) / timedelta(1))) == (
        ["all"],
        90,
    )
    assert Event.objects.get(act=Act.TOKEN_ISSUED).target_id == str(doctor.id)
    assert secret[3:15] not in str([*Token.objects.values(), *Event.objects.values()])
    with pytest.raises(Refusal, match="1 to 730 days"):
        call_command("token", "doctor", "--days=0")
    with pytest.raises(CommandError, match="no active account"):
        call_command("token", "nobody")


@pytest.mark.parametrize("scope", Scope.values)
def test_a_scope_opens_its_own_calls_and_no_others(scope, doctor):
    secret = tokens.issue(doctor, name="script", scopes=[scope], by=doctor)
    passed = {line for line in EVERY_CALL if '"code":"scope"' not in call(secret, line).text}
    assert passed == set(CALLS.get(scope, EVERY_CALL))


def test_a_scope_adds_no_right(doctor, it, client):
    for owner, scope, status in [
        (doctor, "metrics", 403),
        (it, "check", 403),
        (it, "metrics", 200),
    ]:
        secret = tokens.issue(owner, name="Prometheus", scopes=[scope], by=owner)
        reply = client.get("/metrics", headers={"Authorization": f"Token {secret}"})
        assert reply.status_code == status


def test_a_person_makes_and_revokes_their_own(doctor, nurse, compliance):
    client, asked = signed_in(doctor), {"name": "<b>HIS</b>", "scopes": "draft", "days": 7}
    assert "valid choice" in signed_in(compliance).post("/account/tokens/new/", asked).text
    secret = re.search(r"cs_\w{64}", client.post("/account/tokens/new/", asked).text)[0]
    page = client.get("/account/").text
    assert ("&lt;b&gt;HIS" in page, secret in page) == (True, False)
    revoke = f"/account/tokens/{Token.objects.get().id}/revoke/"
    assert signed_in(nurse).post(revoke).status_code == 404
    assert call(secret).status_code == 200
    client.post(revoke)
    assert call(secret).status_code == 401
    assert len(details(Act.TOKEN_ISSUED)) == len(details(Act.TOKEN_REVOKED)) == 1


@pytest.mark.parametrize("what", ["expiry", "closing", "reset", "staff"])
def test_what_ends_a_token(what, doctor, it):
    secret = tokens.issue(doctor, name="script", by=doctor)
    {
        "expiry": lambda: Token.objects.update(expires_at=timezone.now()),
        "closing": lambda: type(doctor).objects.filter(id=doctor.id).update(is_active=False),
        "reset": lambda: reset_password(doctor.id, "given to her", by=it),
        "staff": lambda: staff_do(it, "sign_out", doctor),
    }[what]()
    assert [call(secret).status_code for _ in range(3)] == [401] * 3
    assert len(details(Act.TOKEN_REFUSED)) == 1
    assert len(details(Act.TOKEN_REVOKED)) == (what in ("reset", "staff"))


@pytest.mark.parametrize("secret", ["", "a b", "cs_0", "\xff\xfe", "\x00", "x" * 10_000])
def test_what_is_no_token(secret, db):
    assert call(secret).status_code == 401


def test_a_session_opens_no_api_and_a_token_no_page(doctor, client):
    assert signed_in(doctor).get("/api/v1/patients/").status_code == 401
    secret = tokens.issue(doctor, name="script", by=doctor)
    assert client.get("/account/", headers={"Authorization": f"Token {secret}"}).status_code == 302


def test_a_token_costs_one_read(doctor):
    secret = tokens.issue(doctor, name="script", by=doctor)
    with CaptureQueriesContext(connection) as queries:
        assert call(secret, "post claim-checks/").status_code == 400
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]
