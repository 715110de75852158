from portal.chart.merging import merge
from portal.interop.outbox.fhir.subjects import Known, encounter_at
from tests.portal.chart import resources as r
from tests.portal.chart.conftest import send  # noqa: F401


class Empty:
    base = "https://ehr.example/fhir"

    def identified(self, *_asked):
        return []


def test_a_merged_records_first_visit_is_not_filed_as_the_survivors(send, hospital):  # noqa: F811
    first = {"identifier": [{"system": "urn:visits", "value": "1"}]}
    [new] = send(r.patient(), r.encounter(**first)).patients
    earlier = r.encounter("e2", start="2026-02-01", subject=r.ref("Patient/p2"), **first)
    [old] = send(r.patient("p2", "无名氏", number="2"), earlier).patients
    merge(old, into=new, by=hospital)
    stays = hospital.patients.get(id=new).encounters.all()
    named = [encounter_at(Empty(), Known.of(None, each).stay, {}) for each in stays]
    assert [each and each["identifier"]["value"] for each in named] == ["1", None]
