from portal.chart.models import FactVersion
from portal.interop import parking
from tests.portal.interop.fhir.sources import a_source, charted, parked, patient, poll, result


def test_what_is_deleted_is_withdrawn_once_and_may_come_back(source, ehr):
    patient(ehr), result(ehr, "1"), result(ehr, "2")
    poll(source)
    result(ehr, "never-seen")
    ehr.delete("Observation/1"), ehr.delete("Observation/never-seen")
    assert not poll(source)
    assert not poll(source)
    assert charted().keys() == {"2"}
    assert FactVersion.objects.filter(identifier="Observation/1").count() == 2
    result(ehr, "1", value=5)
    assert not poll(source)
    assert charted()["1"].version == 3
    assert not parked()


def test_a_result_that_another_system_sent_first_is_withdrawn_too(source, ehr, elsewhere, hospital):
    for server, id_ in ((elsewhere, "theirs"), (ehr, "ours")):
        patient(server)
        result(server, id_, code={"text": "血钾"}, effectiveDateTime="2026-02-01T08:00:00Z")
    poll(a_source(hospital, address=elsewhere.base, slug="lab", types=source.types))
    poll(source)
    assert charted().keys() == {"theirs"}
    ehr.delete("Observation/ours")
    assert not poll(source)
    assert not charted()


def test_a_deleted_patient_keeps_their_chart_and_is_put_before_a_person(source, ehr):
    patient(ehr)
    poll(source)
    ehr.delete("Patient/p")
    assert not poll(source)
    assert "has deleted this patient" in parking.try_again(*parked())
    assert charted("patient")["p"].name == "王建国"


def test_only_a_history_that_is_offered_is_asked_for(source, ehr):
    offers = {"Patient": ["search-type"], "Observation": ["search-type", "history-type"]}
    resources = [{"type": t, "interaction": [{"code": c} for c in offers[t]]} for t in offers]
    ehr.statement = {"fhirVersion": "4.0.1", "rest": [{"resource": resources}]}
    ehr.fails("_history", (403,))
    assert poll(source).startswith("Observation:")
    assert not any(path.startswith("Patient/_history") for path in ehr.asked)
