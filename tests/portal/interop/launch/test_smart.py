from time import time

import httpx
import pytest
from django.contrib.auth import get_user
from django.test import Client

from portal.interop.launch.models import SmartLaunch
from tests.admin_pages import text_of
from tests.portal.interop.launch.doors import STAFF, load_from
from tests.portal.signin.outside.provider import SECRET, new_key
from tests.ward import Chart

CONTEXT = {"patient": "p7", "encounter": "e7"}


def way_back(browser, address):
    """Our first answer, and then the authorisation server's."""
    there = browser.get(address)
    assert there.status_code == 302, text_of(there)
    return httpx.get(there.url, trust_env=False).headers["Location"]


def launched(browser, system, user="Practitioner/doctor", **context):
    return browser.get(way_back(browser, system.launch(user, **CONTEXT | context)), follow=True)


def test_a_launch_opens_the_stay_in_a_browser(page, approve_smart, system, doctor, colleague, stay):
    approve_smart()
    for person in (colleague, doctor):
        page.goto(system.launch(f"{system.base}/Practitioner/{person.username}", **CONTEXT))
        assert page.url.endswith(f"/patients/{stay.patient_id}/?encounter={stay.id}")
        assert page.locator(".masthead").get_by_role("link", name=person.username).is_visible()
    assert system.query["code_challenge_method"] == "S256"
    assert not [each for each in page.context.cookies() if each["name"].startswith("launch-")]


def test_a_confidential_client_follows_a_role_to_its_staff_number(
    approve_smart, system, doctor, stay, browser, monkeypatch
):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_EHR", SECRET)
    approve_smart(key="ehr", staff_issuer=STAFF)
    system.is_public, system.configured = False, {"capabilities": ["permission-v2"]}
    system.hold("PractitionerRole", "r1", practitioner={"reference": "Practitioner/9"})
    system.hold("Practitioner", "9", identifier=[{"system": STAFF, "value": "doctor"}])
    assert launched(browser, system, "PractitionerRole/r1").context["encounter"] == stay
    assert get_user(browser) == doctor
    assert "patient/Patient.r " in system.query["scope"]


def test_no_request_leaves_for_a_server_that_is_not_approved(approve_smart, system, browser):
    address = system.launch("Practitioner/doctor", **CONTEXT)
    assert browser.get(address).status_code == 400
    approve_smart()
    for near in ("/fhir2", "/fhir/../other", "", "/fhir%00"):
        assert browser.get(address.replace("/fhir", near)).status_code == 400
    assert not system.asked


@pytest.mark.parametrize(
    "spoilt",
    [{"nonce": "other"}, {"aud": "other"}, {"iss": "other"}, {"exp": int(time()) - 600}, None],
    ids=["nonce", "aud", "iss", "exp", "key"],
)
def test_a_spoilt_id_token_signs_nobody_in(approve_smart, system, doctor, browser, spoilt):
    door = approve_smart()
    system.spoilt, system.key = spoilt or {}, system.key if spoilt else new_key()
    assert "ID token" in text_of(launched(browser, system))
    assert get_user(browser).is_anonymous
    assert "ID token" in SmartLaunch.objects.get(id=door.id).line.fault


def test_only_this_servers_practitioner_is_a_person(approve_smart, system, doctor, browser):
    approve_smart()
    for user in ("Patient/doctor", f"{system.issuer}/other/Practitioner/doctor", "doctor"):
        assert launched(browser, system, user).status_code == 400
        assert get_user(browser).is_anonymous


def test_the_way_back_works_once_in_the_browser_that_began(
    approve_smart, system, doctor, stay, other_chart, browser
):
    approve_smart()
    system.hold("Patient", "p8", identifier=other_chart.resources["p"]["identifier"])
    first = way_back(browser, system.launch("Practitioner/doctor", **CONTEXT))
    second = way_back(browser, system.launch("Practitioner/doctor", patient="p8"))
    (copy := Client()).cookies.load({name: each.value for name, each in browser.cookies.items()})
    assert Client().get(first).status_code == 400
    assert browser.get(first.replace("state=", "state=x")).status_code == 400
    assert browser.get(second, follow=True).context["patient"] == other_chart.patient
    assert browser.get(first, follow=True).context["encounter"] == stay
    assert copy.get(first).status_code == 400


def test_an_id_counts_only_where_the_chart_came_from_this_server(
    approve_smart, system, doctor, chart, care_team, tmp_path, browser
):
    approve_smart(issuer="")
    assert launched(browser, system, patient="A001-p", encounter=None).status_code == 404
    load_from(system.base, synced := Chart("C003", "赵敏", tmp_path, care_team))
    opened = launched(browser, system, patient="C003-p", encounter="C003-stay")
    assert opened.context["patient"] == synced.patient
    assert not [path for path in system.asked if "/Patient/" in path]


def test_a_faulty_server_is_named_as_the_cause(approve_smart, system, doctor, browser):
    approve_smart()
    assert "HTTP 404" in text_of(launched(browser, system, patient="absent"))
    assert "Open the patient" in text_of(launched(browser, system, patient="../Patient"))
    denied = way_back(browser, system.launch("a")).replace("code=", "error=access_denied&x=")
    assert "(access_denied)" in text_of(browser.get(denied))
    for configured, cause in [
        ({"jwks_uri": None}, "lacks jwks_uri"),
        ({"authorization_endpoint": "javascript:alert(1)"}, "Use HTTPS"),
    ]:
        system.configured = configured
        assert cause in text_of(browser.get(system.launch("Practitioner/doctor")))
