import json
from io import StringIO

import pytest
from asgiref.sync import async_to_sync
from django.core.management import CommandError, call_command
from django.test import AsyncClient

from governance.audit import actions as audit
from governance.audit import chain
from governance.audit.models import Act, Event
from portal.interop.outbox.trail import export
from tests.ward import api_for

pytestmark = pytest.mark.usefixtures("checkpoint_folder")


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(export, "BATCH", 7)


def resources(content):
    return [json.loads(line) for line in content.splitlines()]


def test_every_act_is_a_valid_audit_event(hospital, doctor, bare_stay, tmp_path, fhir_faults):
    patient = bare_stay.patient
    odd = {"blank": " ", "none": None, "nested": {"a": [1]}, "deployment": "local v2"}
    for number, act in enumerate(Act):
        about = {"by": doctor, "patient_id": patient.id, **odd} if number % 2 else {"by": hospital}
        audit.record(act, patient if number % 3 else None, **about)
    audit.record_list([patient.id], by=doctor)
    count, file, said = Event.objects.count(), tmp_path / "trail.ndjson", StringIO()
    call_command("export_audit", file, json=True, stdout=said)

    events = resources(file.read_text())
    assert json.loads(said.getvalue()) == {"events": count, "cursor": count}
    assert [fault for event in events for fault in fhir_faults(event)] == []
    assert ("王建国" in json.dumps(events, ensure_ascii=False), file.stat().st_mode & 0o77) == (
        0,
        0,
    )
    by_act = {event["subtype"][0]["code"]: event for event in events}
    told = {
        act: (by_act[act]["type"]["code"], by_act[act]["action"], by_act[act]["outcome"])
        for act in ("sign_in_failed", "patients_listed", "exported")
    }
    assert told == {
        "sign_in_failed": ("110114", "E", "4"),
        "patients_listed": ("110112", "R", "0"),
        "exported": ("110106", "R", "0"),
    }
    both = {"entity": [{"name": "a", "query": "YQ=="}]}
    assert "sev-1" in str(fhir_faults(events[0] | both))
    listed = by_act["patients_listed"]
    assert listed["agent"][0]["altId"] == "doctor"
    assert listed["entity"][0]["what"]["identifier"]["value"] == str(patient.id)
    with pytest.raises(CommandError, match="exists"):
        call_command("export_audit", file)


def test_a_cursor_gives_each_event_once_though_one_commits_late(compliance, doctor, outsider):
    def fetch(path):
        reply = api.get(path, HTTP_ACCEPT="application/fhir+ndjson")
        seen.extend(int(each["id"]) for each in resources(b"".join(reply.streaming_content)))
        return fetch(reply["Link"][1:].partition(">")[0]) if "Link" in reply else reply["Cursor"]

    api, seen = api_for(compliance), []
    late = audit.event(Act.CHART_READ, by=doctor)
    for by in [doctor, outsider] * 9:
        audit.record(Act.CHART_READ, by=by)
    chain.seal()
    cursor = fetch("/api/v1/audit-events/?limit=8")
    late.id = 0  # Numbered before all the others.
    late.save(force_insert=True)
    chain.seal()
    ours = set(Event.objects.filter(organisation=doctor.organisation).values_list("id", flat=True))
    fetch(f"/api/v1/audit-events/?after={cursor}")
    assert (sorted(seen), 0 in seen) == (sorted(ours), True)
    codes = [api.get(f"/api/v1/audit-events/?after={n}").status_code for n in (-1, 10**30, "x")]
    assert codes == [400] * 3


def test_the_page_streams_what_its_filters_chose(compliance, doctor, nurse):
    @async_to_sync
    async def download():
        reply = await client.get("/compliance/?export=fhir&person=doctor&act=chart_read")
        return [piece async for piece in reply.streaming_content]

    made = [audit.record(Act.CHART_READ, by=by).id for by in [doctor, nurse] * 10]
    (client := AsyncClient()).force_login(compliance)
    pieces = download()
    assert [int(each["id"]) for each in resources(b"".join(pieces))] == made[::2][::-1]
    assert len(pieces) == 2
    assert Event.objects.get(act=Act.EXPORTED).detail["person"] == "doctor"
