from threading import Thread
from uuid import uuid4

import pytest
from django.db.models.functions import Now

from governance.approval.actions import approve, propose
from portal.documents import actions as documents
from portal.documents.arrivals import arrivals_for
from portal.documents.queries import lines_of
from portal.interop.models import Line
from portal.interop.outbox import delivering
from portal.interop.outbox.models import Destination, Letter
from tests.portal.interop.outbox.relay import Relay
from tests.portal.interop.sekmet import running_sekmet
from tests.ward import Chart, texts_of

MRN = "urn:test:mrn"


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with running_sekmet(tmp_path_factory.mktemp("sekmet")) as http:
        yield http


@pytest.fixture
def relay():
    with Relay() as relay:
        Thread(target=relay.serve_forever, args=[0.005], daemon=True).start()
        yield relay
        relay.shutdown()


@pytest.fixture
def chart(care_team, tmp_path):
    """With a record number of its own, since the server outlives a test."""
    chart = Chart(uuid4().hex[:8], "王建国", tmp_path, care_team)
    chart.resources["stay"]["identifier"] = [{"system": "urn:test:visit", "value": chart.key}]
    return chart.load()


@pytest.fixture
def emr(server, relay, chart, fhir_faults):
    """The record system, which knows the patient and the stay by ids of its own.

    Everything that a test sends it must be valid FHIR.
    """
    relay.onward = server
    relay.patient = create(server, chart.resources["p"])
    relay.stay = create(server, chart.resources["stay"] | {"subject": {"reference": relay.patient}})
    yield relay
    assert [fault for resource in relay.written for fault in fhir_faults(resource)] == []


@pytest.fixture
def destine(relay, it, reviewer):
    def destine(**more):
        usual = {"slug": "emr", "title": "病历系统", "address": f"{relay.origin}/fhir"}
        usual |= {"takes_unsigned": True, "takes_decisions": True, "staff_issuer": "urn:test:staff"}
        approve(link := propose(Destination(**usual | more), by=it), by=reviewer)
        return link

    return destine


@pytest.fixture
def written(run, doctor):
    draft = run()
    edit = documents.Edit(base=0, texts=texts_of(draft))
    return documents.adopt(draft.id, edit, patient_id=None, assistant=None, by=doctor)


def seen(version, by):
    return arrivals_for(version.document, lines_of(version), by=by).key


def sign(version, by):
    asked = {"version": version.number, "despite_faults": True, "patient_id": None}
    return documents.sign(version.document_id, **asked, seen=seen(version, by), by=by).version


def revise(version, course, by, amendment=""):
    texts = {s["field"]: s["text"] for s in version.sections} | {"course": course}
    edit = documents.Edit(base=version.number, texts=texts, amendment=amendment)
    return documents.revise(version.document_id, edit, patient_id=None, by=by)


def create(server, resource):
    body = {name: value for name, value in resource.items() if name != "id"}
    made = server.post(f"/fhir/{resource['resourceType']}", json=body).raise_for_status().json()
    return f"{made['resourceType']}/{made['id']}"


def stored(emr, type_="DocumentReference", **query):
    bundle = emr.onward.get(f"/fhir/{type_}", params=query or {"subject": emr.patient}).json()
    return [entry["resource"] for entry in bundle.get("entry", [])]


def later():
    """Every pause and lease is over."""
    Line.objects.update(due_at=Now(), held_until=None)
    Letter.objects.update(due_at=Now())


def sweep():
    """What workers do. Gives each letter's state, oldest first."""
    for line_id in delivering.due():
        delivering.deliver(line_id)
    return list(Letter.objects.order_by("id").values_list("state", flat=True))
