import gzip
import json

from governance.privacy.masking import mask
from governance.privacy.registry import known_to
from governance.subjects.models import Patient
from portal.chart.actions import import_charts
from tests.people import hire

# Spelled so that no rule would find them.
PATIENT = {
    "name": [{"text": "王建国"}, {"use": "old", "family": "quorn", "given": ["zib12"]}],
    "telecom": [{"system": "phone", "value": "48213"}, {"value": "zibby_q"}, "misshapen"],
    "address": [{"line": ["槐树庄"], "city": "xanth"}],
    "contact": [{"name": {"family": "文", "given": "明"}, "address": "老磨坊"}],
    "extension": [{"url": "patient-mothersMaidenName", "valueString": "vrell"}],
    "generalPractitioner": [{"display": "plonk"}],
}
SECRETS = "quorn zib 48213 zibby_q 槐树庄 xanth 文明 老磨坊 vrell plonk 平安 7731 snerd 方向 建国"


def test_all_that_a_chart_has_ever_said_of_people_is_known(chart, other_chart, hospital):
    chart.resources["p"] |= PATIENT
    chart.resources["stay"] |= {"identifier": [{"value": "7731"}], "type": [{"text": "住院"}]}
    chart.resources["low"] |= {"performer": [{"display": "snerd"}, {"display": "检验科"}]}
    relative = {"patient": {"reference": "Patient/A001-p"}, "name": [{"text": "平安"}]}
    chart.resources["son"] = {"resourceType": "RelatedPerson", "id": "son", **relative}
    chart.load()
    del chart.resources["son"]
    chart.resources["p"] |= {"telecom": [], "name": [{"text": "王立"}]}
    chart.load()
    nurse = hire(hospital, "nurse")
    nurse.name = "方向"
    nurse.save()

    masked = mask(f"{SECRETS.replace(' ', '; ')} 检验科", known_to(hospital.id, chart.patient.id))
    assert sorted(masked.originals.values()) == sorted(SECRETS.split())
    elsewhere = mask(SECRETS.replace(" ", "; "), known_to(hospital.id, other_chart.patient.id))
    assert list(elsewhere.originals.values()) == ["方向"]


def test_nothing_of_a_synthea_patient_is_left(shared_data, hospital, tmp_path):
    file = min((shared_data / "fhir/synthea-bundles").glob("*.json.gz"))
    bundle = json.loads(gzip.decompress(file.read_bytes()))
    person = bundle["entry"][0]["resource"]
    (tmp_path / "p.json").write_text(json.dumps(person))
    import_charts([tmp_path / "p.json"], by=hospital)
    name, [address] = person["name"][0], person["address"]
    values = [name["family"], name["given"][0].rstrip("0123456789"), *address["line"]]
    values += [each["value"] for each in (*person["identifier"], *person["telecom"])]
    known = known_to(hospital.id, Patient.objects.get().id)
    for value in values:
        assert list(mask(value.upper(), known).originals.values()) == [value.upper()]
