"""A source, its turns, and resources for it to read."""

from django.db.models.functions import Now

from governance.approval.models import State
from portal.chart.models import FactVersion
from portal.interop import parking, polling
from portal.interop.fhir.models import FhirSource
from portal.interop.models import Line

MRN, STAFF = "urn:oid:1.2.3.4.5.1", "urn:oid:1.2.3.4.5.5"


def a_source(hospital, title="EHR", address="http://127.0.0.1:1/fhir", **more):
    usual = {"slug": "ehr", "number": 1, "issuer": MRN, "state": State.APPROVED}
    return FhirSource.objects.create(
        organisation=hospital, title=title, address=address, **usual | more
    )


def poll(source):
    """One turn, as a worker takes it. Gives the fault that the admin would show."""
    Line.objects.filter(id=source.line.id).update(due_at=Now())
    polling.take_turn(source.line.id)
    source.line.refresh_from_db()
    return source.line.fault


def to(key):
    return {"reference": key}


def patient(server, id_="p", number="001", name="王建国", **more):
    numbers = [{"system": MRN, "value": number}, *more.pop("identifier", [])]
    return server.put("Patient", id_, identifier=numbers, name=[{"text": name}], **more)


def result(server, id_, value=4, of="p", **more):
    usual = {"status": "final", "code": {"text": f"K {id_}"}, "subject": to(f"Patient/{of}")}
    return server.put("Observation", id_, **usual | {"valueQuantity": {"value": value}} | more)


def charted(kind="observation"):
    """Each current fact of this kind, by its id on the server."""
    facts = FactVersion.objects.filter(kind=kind).current()
    return {fact.identifier.partition("/")[2]: fact for fact in facts}


def parked():
    return list(parking.waiting().order_by("arrived_at"))
