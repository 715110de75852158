import json
from time import time

import pytest
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from jwt.algorithms import ECAlgorithm

from governance.approval.actions import retire
from portal.interop.hooks.models import Caller
from tests.admin_pages import Visitor, errors_of, text_of
from tests.portal.interop.hooks.calling import KEY, PUBLIC, approve_caller, their_model, token

HERE = "http://testserver/cds-services"


@pytest.fixture
def discover(client):
    headers = {"Accept-Language": "en"}
    return lambda signed, **more: client.get(
        HERE, headers=headers | {"Authorization": f"Bearer {signed}"}, **more
    )


def as_pem(key):
    return key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)


def test_discovery_lists_three_services(caller, discover):
    answer = discover(token([HERE, "other"])).json()
    listed = their_model("cdsdiscovery", "CDSServiceInformation").model_validate(answer)
    assert [each.hook for each in listed.services] == ["patient-view", "order-select", "order-sign"]
    assert Caller.objects.get().line.heard_at


def test_each_fault_of_a_token_is_named(caller, discover, reviewer):
    now, used = int(time()), token(HERE)
    assert discover(used).status_code == 200
    faulty = [
        (used, "has been used"),
        ("", "Send a signed JWT"),
        ("a.b.c", "Send a signed JWT"),
        (token(HERE, None, "none"), "one of ES256"),
        (token(HERE, PUBLIC.encode().hex(), "HS256"), "one of ES256"),
        (token(HERE, ec.generate_private_key(ec.SECP384R1())), "No approved link"),
        (token(HERE, iss="other"), "No approved link"),
        (token(f"{HERE}/order-sign"), f"aud must be {HERE}"),
        (token(None), "aud must be"),
        (token(HERE, exp=now - 90), "JWT's exp"),
        (token(HERE, exp=None), "JWT's exp"),
        (token(HERE, iat=now + 90), "JWT's iat"),
        (token(HERE, iat=now - 700, exp=now + 10**6), "JWT's iat"),
        (token(HERE, jti=None), "JWT's jti"),
        (token(HERE, jti=7), "JWT's jti"),
    ]
    for signed, cause in faulty:
        refused = discover(signed)
        assert (refused.status_code, cause in refused.json()["detail"]) == (401, True), cause
    assert "jti" in Caller.objects.get().line.fault
    assert "inside the hospital" in discover(token(HERE), REMOTE_ADDR="192.0.2.1").json()["detail"]
    retire(caller, by=reviewer)
    assert discover(token(HERE)).status_code == 401


def test_a_pem_and_a_tenant(reviewer, discover):
    key = rsa.generate_private_key(65537, 2048)
    approve_caller(reviewer, public_keys=as_pem(key).decode(), tenant="east")
    for tenant, status in (("east", 200), ("west", 401), (None, 401)):
        assert discover(token(HERE, key, "RS384", tenant=tenant)).status_code == status


def test_not_even_a_draft_keeps_a_private_or_weak_key(it):
    add, visitor = "/admin/interop_hooks/caller/add/", Visitor(it)
    typed = {"slug": "his", "title": "HIS", "token_issuer": "his", "address": "his.invalid/fhir/"}
    private = KEY.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    shared = json.dumps({"kty": "oct", "k": "a" * 43})
    for unfit in (private.decode(), ECAlgorithm.to_jwk(KEY), shared, '{"keys": 1}', "{", "key"):
        assert "only public" in errors_of(visitor.fill(add, "_draft", **typed, public_keys=unfit))
    assert HERE in text_of(visitor.fill(add, **typed, public_keys=PUBLIC))
    assert Caller.objects.get().address == "http://his.invalid/fhir"
