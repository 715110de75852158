import socket
from contextlib import suppress
from select import select
from threading import Thread

import pytest
from django.db import connections
from django.test import Client

from portal.config.database import base
from portal.signin import tokens


class Cable:
    """Carries connections to PostgreSQL, until it is pulled out."""

    def __init__(self, to):
        self.to, self.port, self.sockets = to, 0, []

    def plug_in(self):
        self.sockets = [listener := socket.create_server(("127.0.0.1", self.port))]
        self.port = listener.getsockname()[1]
        Thread(target=self._accept, args=[listener], daemon=True).start()

    def pull_out(self):
        for each in self.sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self, listener):
        with suppress(OSError):
            while ends := [listener.accept()[0], socket.create_connection(self.to)]:
                self.sockets += ends
                Thread(target=self._carry, args=[ends], daemon=True).start()

    def _carry(self, ends):
        with suppress(OSError, ValueError):
            while data := (source := select(ends, [], [])[0][0]).recv(65536):
                ends[source is ends[0]].sendall(data)


@pytest.fixture
def cable(transactional_db, settings, monkeypatch):
    """The web server's pool, by way of a cable."""
    connection = connections["default"]
    given = connection.settings_dict
    cable = Cable((given["HOST"], given["PORT"]))
    cable.plug_in()
    connection.close()
    with monkeypatch.context() as patch:
        patch.setattr(base.DatabaseWrapper, "_connection_pools", {})
        patch.setattr(base.DatabaseWrapper, "is_in_a_hurry", False)
        patch.setattr(base, "TRUSTED_SECONDS", 0)
        patch.setitem(given, "PORT", cable.port)
        patch.setitem(given["OPTIONS"], "pool", {"min_size": 1, "max_size": 4, "timeout": 20})
        base.DatabaseWrapper.hurry()
        yield cable
        connection.close()
        connection.close_pool()
    cable.pull_out()


def test_pages_and_the_api_say_that_postgresql_is_away_and_work_when_it_is_back(cable, doctor):
    client = Client(raise_request_exception=False)
    client.force_login(doctor)
    headers = {"Authorization": f"Token {tokens.issue(doctor, name='t', by=doctor)}"}
    script = Client(raise_request_exception=False, headers=headers)
    connections["default"].close()

    cable.pull_out()
    page, api = client.get("/account/"), script.get("/api/v1/patients/")
    form = Client(raise_request_exception=False).post(
        "/login/", {"username": "doctor", "password": "a guess"}
    )
    for reply in (page, api, form):
        assert (reply.status_code, reply["Retry-After"]) == (503, "5")
        assert "The database cannot be reached" in reply.text
    assert api.json()["code"] == "unavailable"
    assert "requests_errors" not in connections["default"].pool.get_stats()  # Nobody waited.

    cable.plug_in()
    assert client.get("/account/").status_code == script.get("/api/v1/patients/").status_code == 200


def test_any_other_fault_is_still_a_500(doctor, monkeypatch):
    monkeypatch.setattr(tokens, "find", lambda _: 1 / 0)
    reply = Client(raise_request_exception=False).get(
        "/api/v1/patients/", headers={"Authorization": "Token a"}
    )
    assert (reply.status_code, reply.json()["code"]) == (500, "fault")
