import json

import pytest

from governance.subjects.models import Patient
from knowledge.facts import Fact, Kind
from portal.chart.entries import UNFILED, Address, Entry
from portal.chart.writing.writer import Writer
from portal.interop import actions
from portal.interop.fhir.taking.charted import patients
from tests.portal.interop.fhir.sources import MRN, charted, parked, patient, poll, result, to


def link(how, id_):
    return [{"type": how, "other": to(f"Patient/{id_}")}]


@pytest.mark.parametrize("were_charted", [False, True])
@pytest.mark.parametrize("who_says", ["retired", "survivor", "both"])
def test_a_record_that_is_replaced_is_merged(source, ehr, were_charted, who_says):
    patient(ehr, "old", "002", "无名氏", birthDate="1950"), result(ehr, "1", of="old")
    patient(ehr, birthDate="1958-03-02")
    if were_charted:
        poll(source)
    taken_over = [{"system": MRN, "value": "002", "use": "old"}]
    replaces = [] if who_says == "retired" else link("replaces", "old")
    patient(ehr, birthDate="1958-03-02", link=replaces, identifier=taken_over)
    if who_says != "survivor":
        patient(ehr, "old", "002", "无名氏", birthDate="1950", link=link("replaced-by", "p"))
    assert not poll(source)
    result(ehr, "2", of="old")
    assert not poll(source)
    survivor = Patient.objects.get(id=patients(source, ["Patient/p"])["Patient/p"])
    assert survivor.name == "王建国"
    assert [fact.patient_id for fact in charted().values()] == [survivor.id] * 2
    assert not parked()


def test_a_merge_waits_for_its_survivor_and_nobody_here_can_choose_another(source, ehr, it):
    patient(ehr), patient(ehr, "old", "002", "李四", link=link("replaced-by", "unsent"))
    poll(source)
    (waiting,) = parked()
    assert waiting.retry_at
    assert "Only the record system" in actions.replay(
        waiting.id,
        text=json.dumps(json.loads(waiting.body) | {"link": link("replaced-by", "p")}),
        by=it,
    )
    assert len(set(patients(source, ["Patient/p", "Patient/old"]).values())) == 2


@pytest.mark.parametrize("number", [{"system": MRN}, {"type": {"coding": [{"code": "MR"}]}}])
def test_a_patient_whom_another_link_sent_is_the_same_patient(source, ehr, hospital, number):
    known_as = Address("", f"Patient?identifier={MRN}|001")
    fact = Fact(source=UNFILED, kind=Kind.PATIENT, name="王建国")
    Writer(hospital).admit([Entry(fact=fact, address=known_as, record=Address(MRN, "001"))])
    numbers = [{"system": "urn:cards", "value": "9"}, number | {"value": "001"}]
    ehr.put("Patient", "p", identifier=numbers, name=[{"text": "王建国"}])
    assert not poll(source)
    assert Patient.objects.count() == 1
    assert charted("patient")["p"].data["record"] == [MRN, "001"]
