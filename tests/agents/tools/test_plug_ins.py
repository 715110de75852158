import gzip
import json
import time
from threading import Event

import pytest
from django.db import DatabaseError, connection, transaction

from agents.teams.definition import Read
from agents.tools.models import PlugIn, Result, ToolCall
from agents.tools.registry import tools_of
from governance import sources
from governance.approval.actions import retire
from governance.audit.refusals import Refusal
from governance.gateway import addresses
from governance.gateway.failures import ModelFailure
from governance.gateway.halting import Halt
from tests import ward
from tests.vendors import POTASSIUM, argument, connect, plug_in, reading


@pytest.fixture
def lab(vendor, hospital, monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_LIS", "sesame")
    connect(vendor.address, hospital, key_name="lis", key_header="X-Key")
    return plug_in(hospital)


def redirect(to, status=307):
    return lambda handler: handler.answer(b"", status, Location=to, **{"Set-Cookie": "a=b"})


def test_a_result_is_a_fact_whose_card_opens_for_the_care_team_alone(
    lab, vendor, read, doctor, compliance, stranger, it, outsider
):
    (fact,) = read()
    assert (fact.name, fact.comment, str(fact.at)) == ("血钾", "5.8 mmol/L", "2026-03-04 07:30")
    (sent,) = vendor.requests
    assert (sent.path, sent.headers["x-key"]) == ("/patients/A001/results", "sesame")
    call = ToolCall.objects.get()
    assert (call.tool, call.version, call.origin) == ("lab", 1, f"{vendor.address} (lis v1)")
    for allowed in (doctor, compliance):
        card = sources.cards([fact.source], by=allowed)[fact.source]
        assert dict(card.details)["Value"] == "5.8 mmol/L"
        assert len(dict(card.filing)["Content hash"]) == 12
    assert not any(sources.cards([fact.source], by=other) for other in (stranger, it, outsider))
    assert "lab" not in tools_of(outsider.organisation_id)
    with pytest.raises(DatabaseError), transaction.atomic():
        Result.objects.update(item=None)


def test_a_changed_result_supersedes_the_old_one(lab, vendor, read, doctor):
    (first,), (again,) = read(), read()
    assert (again.source, sources.superseded([first.source])) == (first.source, {})
    vendor.routes["/"] = {"results": [POTASSIUM | {"value": 4.8}]}
    (second,) = read()
    assert sources.superseded([first.source, second.source]) == {first.source: 2}
    old = sources.cards([first.source], by=doctor)[first.source]
    assert dict(old.details)["Value"] == "5.8 mmol/L"
    vendor.routes["/"] = {"results": [POTASSIUM | {"state": "作废"}]}
    assert [gap.code for gap in read()] == ["unmapped"]
    assert sources.superseded([second.source]) == {second.source: None}


def test_nothing_returned_is_a_gap_and_so_is_nothing_recent(lab, vendor, read):
    assert [gap.code for gap in read(Read("lab", days=1))] == ["nothing_returned"]
    assert len(read(Read("lab", days=36500))) == 1
    vendor.routes["/"] = {"results": []}
    (gap,) = read()
    assert "does not show that there is nothing" in gap.text


def test_an_old_allergy_still_counts(vendor, hospital, read):
    connect(vendor.address, hospital)
    plug_in(hospital, topic="allergy")
    assert [fact.category for fact in read(Read("lab", days=1))] == ["allergy"]


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        ({"results": [POTASSIUM, POTASSIUM | {"id": "K2", "mrn": "B002"}]}, "other_patient"),
        ({"code": 500, "results": None}, "malformed"),
        (b"<html>Sign in</html>", "malformed"),
        (b"\x00\x01\x02\xff\x00", "malformed"),
        (lambda h: h.answer(gzip.compress(b"{}"), **{"Content-Encoding": "gzip"}), "malformed"),
        (lambda h: h.answer(b"[" * 100_000), "oversized"),
        (lambda h: h.answer({"results": [], "x": "x" * 2**20}), "oversized"),
        (lambda h: h.answer({}, 401), "unauthorised"),
        (lambda h: h.answer({"results": []}, 404), "error"),
        (redirect("/again"), "error"),
    ],
)
def test_a_bad_reply_is_a_named_failure_and_nothing_is_kept(lab, vendor, failure, reply, code):
    vendor.routes["/"] = reply
    assert failure() == code == ToolCall.objects.get().failure_code
    assert not Result.objects.exists()


def test_a_reply_in_gbk_reads_the_same(lab, vendor, read):
    (fact,) = read()
    vendor.routes["/"] = json.dumps({"results": [POTASSIUM]}, ensure_ascii=False).encode("gbk")
    assert read() == [fact]


def test_a_read_that_is_not_critical_fails_as_a_gap(lab, vendor, patient, doctor):
    vendor.routes["/"] = lambda handler: handler.answer({"error": "王建国"}, 500)
    done = reading(patient, doctor, Read("lab", critical=False), Read("notes"))
    assert done.is_partial
    assert [gap.text for gap in done.answers] == [
        "“Laboratory system” could not be read. Its server answered with an error."
    ]
    assert ToolCall.objects.count() == 2


def test_dripping_headers_end_at_the_time_limit(vendor, hospital, failure):
    is_cut = Event()

    def drip(handler):
        try:
            handler.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
            for _ in range(1000):
                handler.wfile.write(b"x")
                time.sleep(0.02)
        except ConnectionError:
            is_cut.set()

    connect(vendor.address, hospital)
    plug_in(hospital, timeout_seconds=1)
    vendor.routes["/"] = drip
    assert failure() == "timeout"
    assert is_cut.wait(10)


def test_a_halt_ends_the_wait_and_starts_no_other_read(lab, vendor, read):
    halt, over = Halt(), Event()
    vendor.routes["/"] = lambda _handler: (halt.set("timeout"), over.wait(30))
    with pytest.raises(ModelFailure):
        read(Read("lab", critical=False), Read("notes"), halt=halt)
    over.set()
    assert [call.tool for call in ToolCall.objects.all()] == ["lab"]


def test_waiting_holds_no_connection_and_retiring_stops_it_at_once(
    transactional_db, lab, vendor, failure, it
):
    from django.db import connections

    ours, held = connections["default"], []

    def retired_meanwhile(handler):
        held.append(ours.connection)
        retire(PlugIn.objects.get(), by=it)
        connection.close()
        handler.answer({"results": [POTASSIUM]})

    vendor.routes["/"] = retired_meanwhile
    assert (failure(), failure()) == ("withdrawn", "withdrawn")
    assert (held, Result.objects.count()) == ([None], 0)


def test_a_redirect_goes_only_to_an_approved_host_and_takes_no_key(
    lab, vendor, second_vendor, hospital, read, failure
):
    vendor.routes |= {"/patients": redirect("/moved"), "/moved": redirect(second_vendor.address)}
    assert (failure(), second_vendor.requests) == ("not_allowed", [])
    assert vendor.requests[1].headers["x-key"] == "sesame"
    connect(second_vendor.address, hospital, slug="second", is_outside=True)
    assert (failure(), second_vendor.requests) == ("no_policy", [])
    connect(second_vendor.address, hospital, slug="second")
    assert read()[0].name == "血钾"
    assert not {"x-key", "cookie", "authorization"} & second_vendor.requests[0].headers.keys()


def test_an_inside_server_that_is_no_longer_inside_gets_nothing(lab, vendor, failure, monkeypatch):
    monkeypatch.setattr(addresses, "is_inside", lambda _ip: False)
    assert (failure(), vendor.requests) == ("not_inside", [])


def test_without_its_key_or_its_identifier_nothing_is_sent(
    lab, vendor, patient, failure, monkeypatch
):
    monkeypatch.delenv("COUNTERSIGN_MODEL_KEY_LIS")
    assert failure() == "no_key"
    for number in ("", ".."):
        patient.record_number = number
        monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_LIS", "sesame")
        assert failure() == "no_identifier"
    assert not vendor.requests


def test_the_chart_supplies_the_sending_systems_own_ids(
    vendor, hospital, care_team, doctor, tmp_path
):
    chart = ward.Chart("A001", "王建国", tmp_path, care_team)
    chart.correct("stay", identifier=[{"system": "urn:visit", "value": "ZY77"}])
    names = ("patient_id", "encounter_id", "visit_number")
    connect(vendor.address, hospital)
    rows = [argument("body", f"who.{name}", name) for name in names]
    plug_in(hospital, method="POST", name="/search", arguments=rows)
    reading(chart.patient, doctor)
    assert json.loads(vendor.requests[0].body) == {
        "who": {"patient_id": "A001-p", "encounter_id": "A001-stay", "visit_number": "ZY77"}
    }


def test_a_plug_in_cannot_take_a_built_in_name(vendor, hospital):
    connect(vendor.address, hospital)
    with pytest.raises(Refusal, match="already named"):
        plug_in(hospital, slug="allergies")
