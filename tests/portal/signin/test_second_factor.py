import re
from base64 import b32encode

import pytest
from django.test import Client

from governance.audit.models import Act
from portal.signin.models import SecondFactor
from tests.portal.signin.conftest import (
    PAGE,
    App,
    complaint,
    details,
    sign_in,
    signed_in,
    staff_do,
    who,
)

ENROL = "/account/two-step/"


def enter(code, at="/login/"):
    client = Client()
    assert sign_in(client, at=at).url == "/login/code/"
    client.post("/login/code/", {"code": code})
    return client


def scan(client, clock):
    return App(re.search(r'id="key">([^<]+)', client.get(ENROL).text)[1], clock)


def test_enrolling_takes_a_right_code_and_leaves_no_secret_in_the_database(doctor, clock):
    client, elsewhere = signed_in(doctor), signed_in(doctor)
    app = scan(client, clock)
    waiting = dict(client.session)
    assert "wrong" in complaint(client.post(ENROL, {"code": app.code(5)}))
    shown = client.post(ENROL, {"code": app.code()}).text
    codes = re.findall(r"\b\w{4}(?:-\w{4}){3}\b", shown)
    assert len(set(codes)) == 10
    assert (who(client), who(elsewhere)) == (doctor.id, None)
    factor = SecondFactor.objects.get()
    stored = str([waiting, bytes(factor.sealed_seed), factor.recovery_digests])
    for secret in (b32encode(app.key).decode(), app.key.hex(), codes[0].replace("-", "")):
        assert secret not in stored
    assert who(enter(app.code())) is None  # It has been used, to enrol.
    assert who(enter(app.code(1))) == doctor.id


@pytest.mark.parametrize("door", ["/login/", "/admin/login/"])
def test_a_password_alone_opens_nothing_and_a_code_works_once(door, doctor, phone):
    assert who(enter("", door)) is None
    assert who(enter(phone.code(), door)) == doctor.id
    assert who(enter(phone.code())) is who(enter(phone.code(-1))) is None
    assert details(Act.SIGNED_IN) == [{"way": "password", "second_factor": "app"}]


@pytest.mark.parametrize(("steps", "works"), [(-2, False), (-1, True), (1, True), (2, False)])
def test_the_phones_clock_may_be_one_step_out(steps, works, phone):
    assert bool(who(enter(phone.code(steps)))) == works


def test_codes_as_people_type_them_and_each_recovery_code_once(doctor, phone):
    wide = "".join(chr(ord(digit) + 0xFEE0) for digit in phone.code())
    assert who(enter(f"{wide[:3]} {wide[3:]}")) == doctor.id
    assert who(enter("验证码")) is None
    client = enter(phone.recovery[0].upper().replace("-", " "))
    assert who(client) == doctor.id
    assert who(enter(phone.recovery[0])) is None
    client.post("/account/two-step/codes/")
    assert who(enter(phone.recovery[1])) is None


def test_the_right_password_buys_no_more_guesses_at_the_code(client, phone):
    sign_in(client)
    for _ in range(5):
        enter(phone.code(9))
    assert client.post("/login/code/", {"code": phone.code()}).status_code == 429
    assert sign_in(client).status_code == 429


@pytest.mark.parametrize("what", ["time", "password", "closing"])
def test_the_wait_for_a_code_ends(what, client, doctor, phone, clock):
    sign_in(client)
    clock.wait(301 if what == "time" else 0)
    doctor.is_active = what != "closing"
    if what == "password":
        doctor.set_password("another")
    doctor.save()
    assert client.post("/login/code/", {"code": phone.code()}).url == "/login/"


def test_seeds_need_the_servers_key_and_follow_a_new_one(doctor, phone, settings):
    old, settings.SECRET_KEY = settings.SECRET_KEY, "another key"
    assert who(enter(phone.code())) is None
    settings.SECRET_KEY_FALLBACKS = [old]
    assert who(enter(phone.code())) == doctor.id
    settings.SECRET_KEY_FALLBACKS = []
    assert who(enter(phone.code(1))) == doctor.id


def test_a_role_that_requires_it_opens_nothing_until_it_is_set_up(it, settings, clock):
    client, elsewhere = signed_in(it), signed_in(it)
    settings.SECOND_FACTOR_ROLES = ["it"]
    for path in ("/admin/", "/account/tokens/new/", "/library/"):
        assert client.get(path, headers=PAGE).url.startswith(ENROL)
    client.post(ENROL, {"code": scan(client, clock).code()})
    assert client.get("/admin/").status_code == 200
    assert who(elsewhere) is None
    client.post("/account/two-step/off/")
    assert client.get("/admin/").url.startswith(ENROL)


def test_an_unattended_screen_cannot_turn_it_off(doctor, phone, clock):
    client = enter(phone.code())
    clock.wait(601)
    for path in ("two-step/off", "two-step/codes", "tokens/new"):
        assert client.post(f"/account/{path}/").url == "/login/?next=/account/"
    sign_in(client)
    assert client.post("/account/two-step/off/").url.startswith("/login/")
    client.post("/login/code/", {"code": phone.code()})
    client.post("/account/two-step/off/")
    assert not SecondFactor.objects.exists()


def test_information_staff_reset_a_colleagues_but_not_their_own(client, doctor, phone, it):
    on_the_lost_phone = enter(phone.code())
    assert "Someone else must" in staff_do(it, "reset_second_factor", doctor, it).text
    assert who(on_the_lost_phone) is None
    sign_in(client)
    assert who(client) == doctor.id
    assert details(Act.CREDENTIALS_CHANGED)[-1]["change"] == "second_factor_reset"
