import pytest

from portal.chart.models import FactVersion
from portal.documents import actions as documents
from portal.interop.outbox.models import Letter
from tests.portal.interop.fhir.sources import a_source, parked, poll
from tests.portal.interop.outbox.conftest import MRN, create, sign, stored, sweep
from tests.ward import texts_of


@pytest.fixture
def source(emr, hospital, chart):
    links = {"subject": {"reference": emr.patient}, "encounter": {"reference": emr.stay}}
    sodium = {"code": {"text": "血钠"}, "valueQuantity": {"value": 121, "unit": "mmol/L"}}
    emr.result = create(emr.onward, chart.resources["low"] | links | sodium)
    address = str(emr.onward.base_url.join("/fhir"))
    types = ["Patient", "Encounter", "Observation", "DocumentReference"]
    return a_source(hospital, address=address, issuer=MRN, types=types)


def test_what_came_by_sync_goes_back_under_the_servers_own_ids_and_stays_there(
    source, emr, destine, run, doctor, chart, fhir_faults
):
    destine(address=source.address)
    assert poll(source) == ""
    draft = run()
    edit = documents.Edit(base=0, texts=texts_of(draft))
    sign(documents.adopt(draft.id, edit, patient_id=None, assistant=None, by=doctor), doctor)
    assert sweep() == ["arrived"]

    [document] = stored(emr)
    [provenance] = stored(emr, "Provenance", target=Letter.objects.get().location)
    assert document["subject"] == {"reference": emr.patient}
    assert document["context"]["encounter"] == [{"reference": emr.stay}]
    assert emr.result in [each["what"].get("reference") for each in provenance["entity"]]
    assert fhir_faults(document) + fhir_faults(provenance) == []

    notes = FactVersion.objects.filter(patient=chart.patient, kind="note")
    before, waiting = notes.count(), parked()
    theirs = {name: document[name] for name in ("resourceType", "status", "subject", "content")}
    own = create(emr.onward, theirs | {"description": "会诊记录"})
    assert (poll(source), parked()) == ("", waiting)
    assert [note.identifier for note in notes.order_by("id")[before:]] == [own]
