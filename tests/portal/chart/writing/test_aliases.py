from governance import sources
from knowledge.facts import Kind
from portal.chart.actions import import_charts
from portal.chart.entries import Address
from portal.chart.files import File
from portal.chart.writing.people import people
from tests.portal.chart import resources as r

BASE = "https://ehr.example/fhir"


def test_a_stay_gains_a_number_once_and_what_cited_it_stays_current(send, admitted, charted):
    send(r.observation(encounter={"identifier": {"value": "V1"}}, at="2020-01-01"))
    [cited] = charted(Kind.ENCOUNTER)
    first, second = (r.encounter(identifier=[{"value": each}]) for each in ("V1", "V2"))
    assert [send(each).updated for each in (first, second, first, second)] == [1, 1, 0, 0]
    assert charted(Kind.OBSERVATION)[0].encounter == cited.source.id
    assert not sources.superseded([cited.source])


def test_a_patient_from_a_file_is_known_to_be_the_servers_too(admitted, tmp_path, hospital):
    path = r.write(tmp_path / "synced.json", r.patient())
    assert import_charts([File(path, path.name, BASE)], by=hospital).unchanged == 1
    assert Address(BASE, "Patient/p1") in people([admitted.id])[admitted.id].addresses
