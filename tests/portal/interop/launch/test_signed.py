"""Links are signed here as the manual tells a vendor to, and once by OpenSSL."""

import hmac
import subprocess
from time import time
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.contrib.auth import get_user
from django.utils import timezone

from governance.access import actions as access
from governance.accounts.models import Role, User
from governance.approval.actions import retire
from governance.audit.models import Act, Event
from portal.chart.merging import merge
from portal.interop.launch import spending
from portal.interop.launch.models import Launch, SignedLink, Spent
from portal.signin import lockout, second_factor
from portal.signin.models import SecondFactor, Tally
from tests.admin_pages import Visitor, errors_of, text_of
from tests.people import hire
from tests.portal.interop.launch.doors import MRN, in_force

KEY = "0123456789abcdef0123456789abcdef"
PASSWORD = "correct horse 口令"


@pytest.fixture
def approve_link(reviewer, monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_LAUNCH_KEY_HIS", KEY)
    usual = {"slug": "his", "title": "HIS", "issuer": MRN, "key": "his", "signs_in": True}
    return lambda **fields: in_force(SignedLink(**usual | fields), reviewer)


@pytest.fixture
def door(approve_link, doctor, stay):
    return approve_link()


def parts(**changes):
    usual = {"system": "his", "user": "doctor", "patient": "A001", "visit": "住01"}
    return usual | {"time": str(int(time())), "nonce": uuid4().hex} | changes


def link(key=KEY, after=None, **changes):
    said = parts(**changes)
    signature = hmac.new(key.encode(), "|".join(said.values()).encode(), "sha256").hexdigest()
    return f"/launch/link/?{urlencode(said | {'signature': signature} | (after or {}))}"


def page_of(stay):
    return f"/patients/{stay.patient_id}/?encounter={stay.id}"


def ends_at(response):
    return response.redirect_chain[-1][0]


@pytest.mark.parametrize("digest", ["sha256", "sm3"])
def test_a_link_that_openssl_signs_opens_the_stay(approve_link, digest, doctor, stay, browser):
    door, said = approve_link(digest=digest), parts(user="ＤＯＣＴＯＲ", patient="A001  ")
    command = ["openssl", "dgst", f"-{digest}", "-hmac", KEY, "-r"]
    text = "|".join(said.values()).encode()
    signature = subprocess.check_output(command, input=text).split()[0].decode().upper()
    opened = browser.get("/launch/link/", said | {"signature": signature}, follow=True)
    assert ends_at(opened) == page_of(stay)
    assert get_user(browser) == doctor
    assert Event.objects.get(act=Act.SIGNED_IN).detail == {"way": "launch"}
    assert Event.objects.get(act=Act.LAUNCHED).target_id == str(door.id)


def test_a_faulty_link_says_why_and_signs_nobody_in(door, browser):
    faulty = {
        link(key=KEY[::-1]): "signature is wrong",
        link(after={"patient": "B002"}): "signature is wrong",
        link(after={"user": "colleague"}): "signature is wrong",
        link(after={"visit": ""}): "signature is wrong",
        link(after={"signature": ""}): "“signature” is missing",
        link(time=str(int(time()) - 150)): "expired",
        link(time=str(int(time()) + 150)): "expired",
        link(time=str(int(time() * 1000))): "“time” is missing or malformed",
        link(patient="A001|住01"): "“patient”",
        link(user="doctor\0"): "“user”",
        link().replace("%E4%BD%8F", "%C3%C5"): "“visit”",  # GBK.
        link(system="other"): "no approved link",
        link(user="nobody"): "no open account",
    }
    for address, cause in faulty.items():
        refused = browser.get(address)
        assert (refused.status_code, cause in text_of(refused)) == (400, True), cause
        assert get_user(browser).is_anonymous
    assert Event.objects.filter(act=Act.SIGN_IN_FAILED).count() == len(faulty)


def test_a_link_works_once_and_not_after_retirement(door, browser, client, reviewer):
    address = link()
    assert browser.head(address).status_code == 405
    assert browser.get(address).status_code == 302
    spending.sweep()
    shouted = address[:-64] + address[-64:].upper()
    assert [client.get(each).status_code for each in (address, shouted)] == [400, 400]
    retire(door, by=reviewer)
    assert client.get(link()).status_code == 400
    assert get_user(client).is_anonymous
    for model in (Spent, Launch):
        model.objects.update(ends_at=timezone.now())
    spending.sweep()
    assert (Spent.objects.count(), Launch.objects.count()) == (0, 0)


def test_two_tabs_keep_their_own_patients(door, stay, other_chart, browser):
    first, second = (browser.get(each).url for each in (link(), link(patient="B002", visit="")))
    assert browser.get(first).url == page_of(stay)
    assert browser.get(second).url == f"/patients/{other_chart.patient.id}/"


def test_anothers_session_is_ended_and_cannot_use_the_launch(door, colleague, doctor, browser):
    browser.force_login(colleague)
    landing = browser.get(link()).url
    assert get_user(browser) == doctor
    browser.force_login(colleague)
    assert browser.get(landing).status_code == 404
    browser.get(link(user="nobody"))
    assert get_user(browser).is_anonymous


def test_a_link_that_does_not_vouch_asks_for_the_password(
    approve_link, doctor, colleague, stay, browser
):
    assert not approve_link(signs_in=False).cautions()
    doctor.set_password(PASSWORD)
    doctor.save()
    browser.force_login(colleague)
    asked = browser.get(link(), follow=True)
    assert get_user(browser).is_anonymous
    typed = {"username": "doctor", "password": PASSWORD, "next": asked.context["next"]}
    assert ends_at(browser.post("/login/", typed, follow=True)) == page_of(stay)
    assert ends_at(browser.get(link(), follow=True)) == page_of(stay)


def test_it_signs_in_nobody_with_more_than_a_clinical_role(door, hospital, browser):
    hire(hospital, "chief", Role.DOCTOR, Role.COMPLIANCE)
    for user in ("reviewer", "chief"):
        assert browser.get(link(user=user)).url.startswith("/login/?next=/launch/")
        assert get_user(browser).is_anonymous


def test_a_lock_and_a_closed_account_hold(door, browser, settings):
    for _ in range(settings.LOCKOUT_FAILURES):
        browser.post("/login/", {"username": "doctor", "password": "wrong"})
    assert browser.get(link()).status_code == 429
    assert lockout.locks(["doctor"])
    Tally.objects.all().delete()
    User.objects.filter(username="doctor").update(is_active=False)
    assert browser.get(link()).status_code == 400
    assert get_user(browser).is_anonymous


def test_the_second_factor_is_asked_for(door, doctor, stay, browser):
    SecondFactor.objects.create(person=doctor, sealed_seed=second_factor.new_seed(), last_step=0)
    [code, *_] = second_factor.renew_recovery_codes(by=doctor)
    assert browser.get(link()).url == "/login/code/"
    assert get_user(browser).is_anonymous
    assert ends_at(browser.post("/login/code/", {"code": code}, follow=True)) == page_of(stay)


def test_a_launch_gives_no_lasting_way_in(door, nurse, browser, settings):
    browser.get(link())
    assert browser.get("/account/tokens/new/").url.startswith("/login/")
    settings.SECOND_FACTOR_ROLES = [Role.DOCTOR]
    assert ends_at(browser.get(link(), follow=True)).startswith("/login/")
    browser.get(link(user="nurse"))
    assert get_user(browser) == nurse


def test_a_closed_chart_looks_like_none_until_an_invitation(door, stranger, doctor, stay, browser):
    closed, absent = (
        browser.get(link(user="stranger", patient=n), follow=True) for n in ("A001", "Z9")
    )
    for page in (closed, absent):
        assert (page.status_code, page.templates[0].name) == (404, "launch/closed.html")
        assert 'href="/access/emergency/"' in text_of(page)
    assert len(closed.content) == len(absent.content)
    assert Event.objects.filter(act=Act.REFUSED, patient=stay.patient_id, actor=stranger).exists()
    access.invite(stay.patient_id, stranger, days=1, reason="会诊", by=doctor)
    assert browser.get(ends_at(closed)).url == page_of(stay)


def test_another_stay_is_never_opened_in_silence(door, other_chart, browser):
    asked = browser.get(link(patient="B002"), follow=True)
    assert "was not found in it" in text_of(asked)


def test_the_same_number_of_another_system_is_another_patient(approve_link, doctor, stay, browser):
    approve_link(issuer="urn:test:other")
    assert browser.get(link(), follow=True).status_code == 404


def test_an_old_number_opens_the_survivor_at_its_own_stay(
    door, stay, other_chart, hospital, browser
):
    number = [{"system": "urn:test:visit", "value": "住01"}]
    earlier = {"start": "2025-01-01", "end": "2025-01-09"}
    other_chart.correct("stay", identifier=number, type=[{"text": "住院"}], period=earlier)
    theirs = other_chart.patient.encounters.get()
    merge(stay.patient_id, into=theirs.patient_id, by=hospital)
    stay.refresh_from_db()
    assert stay.patient_id == theirs.patient_id
    assert ends_at(browser.get(link(), follow=True)) == page_of(stay)
    assert ends_at(browser.get(link(patient="B002"), follow=True)) == page_of(theirs)


def test_the_admin_asks_for_a_long_key_that_is_not_an_api_key(it, monkeypatch):
    typed = {"slug": "his", "title": "HIS", "issuer": MRN, "key": "his"}
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_HIS", KEY)
    monkeypatch.setenv("COUNTERSIGN_LAUNCH_KEY_HIS", KEY[:31])
    add = "/admin/interop_launch/signedlink/add/"
    assert "COUNTERSIGN_LAUNCH_KEY_HIS" in errors_of(Visitor(it).fill(add, **typed))
    monkeypatch.setenv("COUNTERSIGN_LAUNCH_KEY_HIS", KEY)
    assert "/launch/link/?system=his" in text_of(Visitor(it).fill(add, **typed))
    assert not SignedLink.objects.get().signs_in


def test_two_hospitals_share_a_short_name_and_never_a_key(door, outsider, browser, monkeypatch):
    theirs = {"slug": "his", "title": "HIS", "issuer": MRN, "key": "other", "signs_in": True}
    monkeypatch.setenv("COUNTERSIGN_LAUNCH_KEY_OTHER", KEY)
    assert SignedLink(organisation=outsider.organisation, **theirs).blockers()
    monkeypatch.setenv("COUNTERSIGN_LAUNCH_KEY_OTHER", KEY[::-1])
    in_force(SignedLink(**theirs), hire(outsider.organisation, "their-reviewer", Role.REVIEWER))
    for key, user in ((KEY, "doctor"), (KEY[::-1], outsider.username)):
        browser.get(link(key, user=user))
        assert get_user(browser).username == user
    assert "no open account" in text_of(browser.get(link(KEY[::-1], user="doctor")))
    monkeypatch.setenv("COUNTERSIGN_LAUNCH_KEY_OTHER", KEY)
    assert "this short name and this key" in text_of(browser.get(link()))
    assert get_user(browser).is_anonymous
