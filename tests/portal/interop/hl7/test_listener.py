"""On loopback, with python-hl7 as the sender."""

import socket
import ssl
from contextlib import closing

import pytest
import trustme
from django.core.exceptions import ValidationError
from hl7.client import MLLPClient

from governance.approval.models import State
from portal.interop.hl7 import listener as listening
from portal.interop.hl7.framing import framed
from portal.interop.hl7.listener import Listener
from portal.interop.hl7.models import Sender, networks_in
from portal.interop.models import Line
from portal.launcher.ports import LOOPBACK, any_free
from tests.portal.interop.hl7.samples import a_sender, adt, obx, oru


@pytest.fixture
def listener(transactional_db):
    with closing(Listener(LOOPBACK)) as listener:
        yield listener


@pytest.fixture
def opened(listener, hospital):
    def opened(**more):
        link = a_sender(hospital, state=State.APPROVED, port=any_free(), **more)
        listener.refresh()
        return link

    return opened


def connect(link):
    return socket.create_connection((LOOPBACK, link.port), timeout=20)


def answers(line, count):
    received = b""
    while received.count(b"\x1c\r") < count and (more := line.recv(4096)):
        received += more
    return [each[:2] for each in received.split(b"MSA|")[1:]]


def test_a_conversation(opened, listener, facts, monkeypatch):
    monkeypatch.setattr(listening, "MAX_SIZE", 10_000)
    link = opened()
    with MLLPClient(LOOPBACK, link.port, encoding="gbk") as client:
        assert b"MSA|AA" in client.send_message(oru(obx()))
        assert [each.name for each in facts()] == ["钾"]  # Committed, or we could not see it.
        frames = [adt("A01"), oru(obx("9" * 70_000)), oru(obx("4.0", "C"), at="1000")]
        stream = b"".join(framed(each.encode()) for each in frames)
        for piece in (stream[:30], stream[30:-1], stream[-1:]):
            client.socket.sendall(piece)
        assert answers(client.socket, 3) == [b"AA", b"AR", b"AA"]

        Sender.objects.update(state=State.RETIRED)
        assert not listener.refresh()
        assert client.socket.recv(1) == b""
    with pytest.raises(ConnectionRefusedError):
        connect(link)


def test_strangers_and_crowds_are_turned_away_and_the_admin_is_told(opened, listener, monkeypatch):
    monkeypatch.setattr(listening, "MAX_CONNECTIONS", 1)
    closed, crowded = opened(slug="closed", addresses="127.0.0.2"), opened(slug="crowded")
    with connect(closed) as stranger, connect(crowded), connect(crowded) as second:
        assert stranger.recv(1) == second.recv(1) == b""
    opened(slug="remote", addresses="10.1.2.3")
    opened(slug="keyless", uses_tls=True)
    faults = dict(Line.objects.values_list("slug", "fault"))
    assert "127.0.0.1 was refused" in faults["closed"]
    assert "COUNTERSIGN_MLLP_HOST" in faults["remote"]
    assert "more are refused" in faults["crowded"]
    assert "COUNTERSIGN_MLLP_CERTIFICATE" in faults["keyless"]


def test_tls_with_a_certificate_from_the_sender(opened, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context()
    authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.write_to_path(tmp_path / "own")
    authority.cert_pem.write_to_path(tmp_path / "ca")
    authority.configure_trust(context)
    monkeypatch.setenv("COUNTERSIGN_MLLP_CERTIFICATE", str(tmp_path / "own"))
    monkeypatch.setenv("COUNTERSIGN_MLLP_CLIENT_CA", str(tmp_path / "ca"))
    link = opened(uses_tls=True)

    def exchange():
        with context.wrap_socket(connect(link), server_hostname=LOOPBACK) as line:
            line.sendall(framed(adt("A01").encode()))
            return answers(line, 1)[0]

    with pytest.raises((OSError, IndexError)):
        exchange()
    authority.issue_cert("his.example").configure_cert(context)
    assert exchange() == b"AA"


def test_who_may_send():
    link = Sender(addresses="10.1.2.0/24，１０.９.９.９\nfd00::1")
    hosts = "10.1.2.7", "::ffff:10.9.9.9", "fd00::1", "10.1.3.7"
    assert list(map(link.allows, hosts)) == [True, True, True, False]
    for text in ("0.0.0.0/0", "his.example"):
        with pytest.raises(ValidationError):
            networks_in(text)


def test_two_links_cannot_have_one_port(hospital, link):
    assert a_sender(hospital, slug="lis").blockers()
    assert not link.blockers()
