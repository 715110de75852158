from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from django.test import Client

from governance import secrets
from governance.accounts import roles
from governance.accounts.models import User
from governance.audit.models import Act
from portal.signin.models import SecondFactor
from tests.portal.signin.conftest import complaint, details, staff_do, who
from tests.portal.signin.outside.conftest import free_port
from tests.portal.signin.outside.provider import CLIENT, SECRET, Provider, new_key


@pytest.fixture
def provider(hospital, settings, monkeypatch):
    monkeypatch.setenv(secrets.OIDC_SECRET, SECRET)
    with Provider() as provider:
        settings.OIDC = settings.OIDC | {"ISSUER": provider.issuer, "CLIENT_ID": CLIENT}
        provider.people["7"] = {"preferred_username": "li.na", "name": "李娜"}
        yield provider


def way_back(client, subject="7", spoil=lambda url: url):
    there = spoil(client.get("/login/provider/", {"next": "/library/"}).url)
    return httpx.post(there, content=subject, trust_env=False, verify=False).headers["Location"]


def enter(subject="7"):
    client = Client()
    client.get(way_back(client, subject))
    return User.objects.filter(id=who(client)).first()


def test_single_sign_on(provider, client):
    assert "Use single sign-on" in client.get("/login/").text
    asked = parse_qs(urlsplit(client.get("/login/provider/").url).query)
    assert (asked["code_challenge_method"], asked["prompt"]) == (["S256"], ["login"])
    assert client.get(way_back(client)).url == "/library/"
    person = User.objects.get(id=who(client))
    assert (person.username, person.name, person.roles) == ("li.na", "李娜", [])
    assert details(Act.SIGNED_IN) == [{"way": "oidc"}]
    assert "token" not in str(dict(client.session))


@pytest.mark.parametrize(
    "what",
    [
        "browser",
        "state",
        "nonce",
        "challenge",
        "replay",
        "secret",
        "key",
        "denial",
        "iss",
        "aud",
        "sub",
        "exp",
    ],
)
def test_a_reply_that_is_not_for_this_sign_in_is_refused(what, provider, client, monkeypatch):
    back = way_back(client, spoil=lambda url: url.replace(f"{what}=", f"{what}=x"))
    match what:
        case "browser":
            client = Client()
        case "iss" | "aud" | "sub" | "exp":
            provider.spoilt[what] = 1 if what == "exp" else "https://another.example"
        case "key":
            provider.key = new_key()
        case "replay":
            client.get(back)
            client.post("/logout/")
        case "secret":
            monkeypatch.setenv(secrets.OIDC_SECRET, "outdated")
        case "denial":
            back = "/login/provider/back/?error=access_denied&error_description=Call+this+number"
    reply = client.get(back)
    assert complaint(reply).startswith("Single sign-on did not succeed.")
    assert (who(client), "Call this" in reply.text) == (None, False)
    assert details(Act.SIGN_IN_FAILED) == [{"cause": "provider", "way": "oidc"}]


def test_a_provider_that_is_away_or_not_set(provider, client, settings):
    settings.OIDC["ISSUER"] = f"http://127.0.0.1:{free_port()}"
    assert "did not succeed" in complaint(client.get("/login/provider/"))
    settings.OIDC["ISSUER"] = ""
    assert client.get("/login/provider/").status_code == 404


@pytest.mark.parametrize("name", ["doctor", "DOCTOR", "li.na", "", "<b>", ["a"]])
def test_a_name_chosen_at_the_provider_claims_no_account(name, provider, doctor):
    assert enter()
    provider.people["8"] = {"preferred_username": name}
    assert enter("8") is None


def test_a_handed_over_account_still_needs_its_second_factor(provider, doctor, phone, it, client):
    provider.people["8"] = {"preferred_username": "doctor"}
    staff_do(it, "oidc", doctor)
    assert client.get(way_back(client, "8")).url == "/login/code/"
    assert who(client) is None
    assert client.post("/login/code/", {"code": phone.code()}).url == "/library/"
    User.objects.filter(id=doctor.id).update(roles=["doctor"])
    staff_do(it, "reset_second_factor", doctor)  # Now they could get in, by way of the provider.
    assert (SecondFactor.objects.count(), enter("8").roles) == (0, [])


def test_groups_in_a_nested_claim_only_ask_for_roles(provider, settings):
    settings.OIDC |= {"GROUPS_CLAIM": "realm_access.roles", "GROUPS": {"nurse": ["护理部"]}}
    provider.people["9"] = {"preferred_username": "wu", "realm_access": {"roles": ["护理部"]}}
    person = enter("9")
    assert (person.roles, roles.awaited_by(person)) == ([], ["nurse"])
