import pytest
import trustme
from django.test import Client

from governance import secrets
from governance.accounts import roles
from governance.accounts.actions import reset_password
from governance.accounts.models import User
from governance.audit.models import Act, Event
from governance.audit.refusals import Refusal
from portal.signin.models import Identity, Tally
from tests.portal.signin.conftest import complaint, details, sign_in, staff_do, who
from tests.portal.signin.outside.conftest import READER_PASSWORD, THEIRS, free_port


def enter(name="li.na", password=THEIRS):
    sign_in(client := Client(), name, password)
    return User.objects.filter(id=who(client)).first()


def test_a_first_sign_in_makes_an_account_that_holds_no_role_and_no_password(directory):
    person = enter(" LI.NA ")
    assert (person.username, person.name, person.roles) == ("li.na", "李娜", [])
    assert not person.has_usable_password()
    assert enter() == person
    assert details(Act.SIGNED_IN) == [{"way": "ldap"}] * 2


@pytest.mark.parametrize(
    ("name", "password"),
    [
        ("li.na", THEIRS.strip()),
        ("li.na", ""),  # This server takes it for an anonymous bind, which succeeds.
        ("li.*", THEIRS),
        ("*)(uid=li.na", THEIRS),
        ("li.\u00adna", THEIRS),
        ("twin", THEIRS),
        ("reader", READER_PASSWORD),
    ],
)
def test_what_signs_nobody_in(name, password, directory):
    assert enter(name, password) is None
    assert not Identity.objects.exists()


def test_the_filter_and_the_lockout_hold(directory):
    directory["FILTER"] = "(!(displayName=李娜))"
    assert [enter() for _ in range(5)] == [None] * 5
    directory["FILTER"] = "(objectClass=person)"
    assert sign_in(Client(), "li.na", THEIRS).status_code == 429


@pytest.mark.parametrize("kind", ["plain", "secure"])
def test_tls_needs_a_certificate_from_our_authority(kind, directory, slapd, tmp_path):
    trustme.CA().cert_pem.write_to_path(another := tmp_path / "another.pem")
    directory.update(URL=[getattr(slapd, kind)], CA_FILE=str(another))
    assert "cannot be reached" in complaint(sign_in(Client(), "li.na", THEIRS))
    directory["CA_FILE"] = slapd.ca
    assert enter()
    directory["URL"] = [getattr(slapd, kind).replace("127.0.0.1", "localhost")]
    assert enter() is None  # The certificate does not bear that name.


def test_an_outage_locks_nobody_out_and_frees_no_guesses(directory, slapd, doctor, client):
    directory["URL"] = [f"ldap://127.0.0.1:{free_port()}"]
    assert "cannot be reached" in complaint(sign_in(client, "li.na", THEIRS))
    assert not Tally.objects.exists()
    assert sign_in(client).status_code == 302
    assert [sign_in(client, password="a guess").status_code for _ in range(5)][-1] == 429
    directory["URL"].append(slapd.plain)
    assert enter()


def test_our_own_wrong_password_is_logged_without_a_secret(directory, monkeypatch, caplog):
    monkeypatch.setenv(secrets.LDAP_PASSWORD, "outdated")
    assert "cannot be reached" in complaint(sign_in(Client(), "li.na", THEIRS))
    assert caplog.messages == ["The directory at 127.0.0.1 failed: INVALID_CREDENTIALS."]
    assert "outdated" not in str(list(Event.objects.values()))


def test_a_group_asks_for_a_role_and_takes_it_away(directory, it, compliance):
    directory["GROUPS"] = {"doctor": ["CN=Doctors, DC=hospital, DC=example"], "it": ["cn=other"]}
    person = enter()
    assert (person.roles, roles.awaited_by(person)) == ([], ["doctor"])
    with pytest.raises(Refusal):
        roles.decide(person.role_request.id, is_confirmed=True, by=it)
    roles.decide(person.role_request.id, is_confirmed=True, by=compliance)
    User.objects.filter(id=person.id).update(roles=["doctor", "reviewer"])
    assert enter().roles == ["doctor", "reviewer"]
    directory["GROUPS"]["doctor"] = ["cn=surgeons"]
    assert enter().roles == ["reviewer"]


def test_a_name_claims_an_account_only_once_it_is_handed_over(directory, doctor, it):
    assert enter("doctor") is None
    staff_do(it, "ldap", doctor)
    assert sign_in(Client()).status_code == 200  # The old password is gone.
    person = enter("doctor")
    assert (person, person.roles, roles.awaited_by(person)) == (doctor, [], ["doctor"])
    reset_password(doctor.id, "given to her", by=it)
    assert enter("doctor") is None


def test_an_account_follows_its_entry_and_not_its_name(directory):
    person = enter()
    User.objects.filter(id=person.id).update(username="maiden.name")
    assert (enter(), enter().username) == (person, "li.na")
    Identity.objects.update(subject="someone who has left")
    assert enter() is None


def test_a_closed_account_stays_closed(directory):
    User.objects.filter(id=enter().id).update(is_active=False)
    assert "closed" in complaint(sign_in(Client(), "li.na", THEIRS))
