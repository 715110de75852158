from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test import Client

from governance.accounts.actions import reset_password
from governance.accounts.models import Role
from governance.audit.models import Act, Event
from portal.signin import passwords
from portal.signin.lockout import Failure
from portal.signin.models import Tally
from tests.people import hire
from tests.portal.signin.conftest import (
    PASSWORD,
    complaint,
    details,
    sign_in,
    signed_in,
    staff_do,
    who,
)


def guess(times, name="doctor", **where):
    return [sign_in(Client(), name, "a guess", **where) for _ in range(times)][-1]


def let_pass(**span):
    ago = timedelta(**span)
    Tally.objects.update(failed_at=F("failed_at") - ago, locked_until=F("locked_until") - ago)


@pytest.mark.parametrize("typed", ["doctor", " Doctor ", "ｄｏｃｔｏｒ"])
def test_signing_in_and_out_is_on_record(typed, client, doctor):
    assert sign_in(client, typed, next="/library/").url == "/library/"
    assert who(client) == doctor.id
    client.post("/logout/")
    assert who(client) is None
    assert (details(Act.SIGNED_IN), details(Act.SIGNED_OUT)) == ([{"way": "password"}], [{}])


@pytest.mark.parametrize("to", ["https://else.example/", "//else.example", "/\\x", "home", "/\na"])
def test_nobody_is_led_elsewhere(to, client, doctor):
    assert sign_in(client, next=to).url == "/"


def test_five_failures_at_any_door_lock_every_door_whatever_becomes_of_redis(client, doctor):
    guess(2, "DOCTOR")
    assert guess(2, at="/admin/login/").status_code == 200
    cache.clear()
    assert guess(1, "ｄoctor ").status_code == 429
    for door in ("/login/", "/admin/login/"):
        refused = sign_in(client, at=door)
        assert (refused.status_code, who(client)) == (429, None)
        assert 890 < int(refused["Retry-After"]) <= 900
    causes = [each["cause"] for each in details(Act.SIGN_IN_FAILED)]
    assert causes == ["password"] * 5 + ["locked"] * 2
    assert Event.objects.get(act=Act.LOCKED_OUT).actor == doctor


def test_no_account_a_closed_one_and_a_real_one_look_alike(doctor, nurse):
    nurse.set_password("a guess")
    nurse.is_active = False
    nurse.save()
    for _ in range(6):
        replies = [guess(1, name) for name in ("doctor", "nurse", "my-secret-password")]
        assert len({(reply.status_code, complaint(reply)) for reply in replies}) == 1
    assert "Too many failed attempts" in complaint(replies[0])
    assert "my-secret" not in str([*Event.objects.values(), *Tally.objects.values()])


def test_a_spelling_that_escapes_the_count_reaches_no_account(client, it):
    it.set_password(PASSWORD)
    it.save()
    assert sign_in(client, "ıt").status_code == 200  # PostgreSQL takes it for "IT".


def test_a_lock_ends_the_next_is_longer_and_success_clears_the_count(client, doctor):
    guess(5)
    let_pass(minutes=15)
    assert "30 minutes" in complaint(guess(5))
    let_pass(minutes=30)
    guess(4)
    assert sign_in(client).status_code == 302
    assert guess(4).status_code == 200
    let_pass(days=1)
    assert guess(4).status_code == 200


def test_attempts_at_once_get_no_more_guesses(transactional_db, doctor):
    def attempt(_):
        try:
            passwords.prove("doctor", "a guess")
        except Failure:
            connection.close()

    with ThreadPoolExecutor(10) as threads:
        list(threads.map(attempt, range(10)))
    causes = [each["cause"] for each in details(Act.SIGN_IN_FAILED)]
    assert sorted(causes) == ["locked"] * 5 + ["password"] * 5


@pytest.mark.parametrize("page", ["/password/", "/admin/password_change/"])
def test_the_old_password_cannot_be_guessed_at_an_open_screen(page, doctor):
    client, new = (
        signed_in(doctor),
        {"new_password1": "n3w-phrase!", "new_password2": "n3w-phrase!"},
    )
    for old in [*"12345", PASSWORD]:
        reply = client.post(page, {"old_password": old, **new})
    assert "Too many failed attempts" in complaint(reply)
    let_pass(minutes=15)
    elsewhere = signed_in(doctor)
    client.post(page, {"old_password": PASSWORD, **new})
    assert (who(client), who(elsewhere)) == (doctor.id, None)
    assert details(Act.CREDENTIALS_CHANGED) == [{"change": "password"}]


def test_only_our_own_information_staff_lift_a_lock(client, doctor, it, reviewer, outsider):
    guess(5)
    assert staff_do(reviewer, "unlock", doctor).status_code == 403
    staff_do(hire(outsider.organisation, "theirs", Role.IT), "unlock", doctor)
    assert sign_in(client).status_code == 429
    assert "Done for 1 account." in staff_do(it, "unlock", doctor).text
    assert sign_in(client).status_code == 302
    assert Event.objects.get(act=Act.UNLOCKED).actor == it


def test_the_operator_lets_in_someone_whom_nobody_else_can(client, doctor, phone):
    guess(5)
    call_command("unlock", "doctor", "--second-factor")
    sign_in(client)
    assert who(client) == doctor.id


def test_a_given_password_must_be_replaced_by_another(client, doctor, it):
    reset_password(doctor.id, PASSWORD, by=it)
    assert sign_in(client).url == "/password/"
    for new, is_still_given in [(PASSWORD, True), ("n3w-phrase!", False)]:
        typed = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
        client.post("/password/", typed)
        doctor.refresh_from_db()
        assert doctor.has_given_password == is_still_given
