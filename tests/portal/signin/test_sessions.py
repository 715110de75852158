from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from governance.audit.models import Act
from portal.signin import sessions
from portal.signin.models import Session
from tests.portal.signin.conftest import PAGE, details, sign_in, signed_in, who

MINUTE = 60


@pytest.mark.parametrize(
    ("method", "headers", "is_activity"),
    [
        ("get", PAGE, True),
        ("get", PAGE | {"Sec-Fetch-Mode": "navigate", "Sec-Fetch-User": "?1"}, True),
        ("post", {}, True),
        ("get", PAGE | {"Sec-Fetch-Mode": "navigate"}, False),
        ("get", PAGE | {"HX-Request": "true"}, False),
        ("post", {"HX-Request": "true"}, False),
        ("get", {"Accept": "*/*"}, False),
        ("get", {"Accept": "text/event-stream"}, False),
    ],
)
def test_only_the_person_keeps_a_session_alive(method, headers, is_activity, doctor, clock):
    client = signed_in(doctor)
    stored = Session.objects.get().expire_date
    for _ in range(2):
        clock.wait(7 * MINUTE)
        assert getattr(client, method)("/session/", headers=headers).status_code == 200
    assert (Session.objects.get().expire_date > stored) == is_activity
    clock.wait(MINUTE)
    assert bool(who(client)) == is_activity
    assert details(Act.SIGNED_OUT) == ([] if is_activity else [{"cause": "idle"}])


def test_a_session_ends_with_the_shift_however_busy(doctor, clock, settings):
    settings.SESSION_LONGEST_SECONDS = 25 * MINUTE
    client, left = signed_in(doctor), []
    for _ in range(2):
        clock.wait(10 * MINUTE)
        left.append(client.post("/session/").json()["seconds"])
    clock.wait(5 * MINUTE)
    assert (left, who(client)) == ([15 * MINUTE, 5 * MINUTE], None)
    assert details(Act.SIGNED_OUT) == [{"cause": "shift"}]


def test_work_is_not_written_down_at_every_request(doctor, clock):
    client = signed_in(doctor)
    clock.wait(20)
    with CaptureQueriesContext(connection) as queries:
        client.post("/session/")
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_the_end_of_an_abandoned_session_is_recorded_once(doctor, nurse):
    signed_in(doctor)
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    at_work = signed_in(nurse)
    sessions.sweep()
    sessions.sweep()
    assert (details(Act.SIGNED_OUT), who(at_work)) == ([{"cause": "idle"}], nurse.id)


def test_signing_in_over_someone_else_signs_them_out_and_the_key_is_always_new(doctor, nurse):
    client = signed_in(nurse)
    keys = {client.session.session_key}
    for _ in range(2):
        cookie = sign_in(client).cookies["sessionid"]
        keys.add(cookie.value)
    assert (len(keys), Session.objects.count(), cookie["max-age"]) == (3, 1, "")
    assert details(Act.SIGNED_OUT) == [{"cause": "replaced"}]


def test_the_sign_in_page_never_replaces_part_of_a_page(client):
    reply = client.get("/admin/runs/run/", headers={"HX-Request": "true"})
    assert (reply.status_code, reply["HX-Trigger"]) == (204, "signed-out")


def test_a_reader_of_the_database_cannot_take_over_a_session(doctor, client):
    key = signed_in(doctor).session.session_key
    assert key not in str(list(Session.objects.values()))
    client.cookies["sessionid"] = Session.objects.get().session_key
    assert who(client) is None
    client.cookies["sessionid"] = key
    assert who(client) == doctor.id
