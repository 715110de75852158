"""Reading and changing what was filed, on the server itself."""

import json
from base64 import b64decode, b64encode

from portal.chart.actions import import_charts
from portal.chart.models import FactVersion
from portal.interop.outbox.models import Letter
from tests.portal.interop.outbox.conftest import stored


def text_in(document):
    return b64decode(document["content"][0]["attachment"]["data"]).decode()


def name_of(resource):
    return f"{resource['resourceType']}/{resource['id']}"


def in_order(emr):
    return [emr.onward.get(f"/fhir/{each.location}").json() for each in Letter.objects.all()][::-1]


def notes_after_import(emr, chart, tmp_path):
    """The notes in the chart that came from this server, once all its documents are imported."""
    patient = emr.onward.get(f"/fhir/{emr.patient}").json()
    lines = (json.dumps(each) for each in (patient, *stored(emr)))
    (file := tmp_path / "back.ndjson").write_text("\n".join(lines))
    assert not import_charts([file], by=chart.care_team.organisation).rejected
    notes = FactVersion.objects.filter(kind="note", origin__contains="back").current()
    return [(note.status, note.text) for note in notes]


def change_there(emr, document, text, **elements):
    content = [{"attachment": {"contentType": "text/plain", "data": b64encode(text).decode()}}]
    body = document | elements | {"content": content}
    emr.onward.put(f"/fhir/{name_of(document)}", json=body).raise_for_status()
