import json
import random
from base64 import b64encode

from governance.audit.models import Act, Event
from portal.interop import actions, parking
from tests.portal.interop.fhir.sources import a_source, charted, parked, patient, poll, result, to

HOUR = 3600
OF_PATIENT = {"subject": to("Patient/p")}


def order(ehr):
    drug = {"medicationReference": to(f"{ehr.base}/Medication/m")}
    ehr.put("MedicationRequest", "o", status="active", intent="order", **OF_PATIENT, **drug)


def test_what_a_resource_needs_is_fetched_once(hospital, ehr):
    source = a_source(hospital, address=ehr.base, types=["MedicationRequest", "DocumentReference"])
    patient(ehr), order(ehr)
    ehr.put("Medication", "m", code={"text": "华法林"})
    ehr.put("Binary", "b", data=b64encode("病程平稳。".encode()).decode())
    content = [{"attachment": {"contentType": "text/plain", "url": "Binary/b"}}]
    ehr.put("DocumentReference", "d", status="current", content=content, **OF_PATIENT)
    assert not poll(source)
    assert not poll(source)
    assert (charted("medicine")["o"].name, charted("note")["d"].text) == ("华法林", "病程平稳。")
    assert (ehr.asked.count("Patient/p"), ehr.asked.count("Medication/m")) == (1, 1)
    assert Event.objects.filter(act=Act.CHART_IMPORTED, purpose="link:ehr").exists()


def test_one_that_comes_before_its_patient_and_its_drug_waits_for_them(hospital, ehr):
    source = a_source(hospital, address=ehr.base, types=["MedicationRequest"])
    order(ehr)
    poll(source), poll(source)
    (early,) = parked()
    assert early.retry_at
    patient(ehr)
    assert "Medication/m" in parking.try_again(early)
    ehr.put("Medication", "m", code={"text": "华法林"})
    assert not parking.try_again(early)
    assert charted("medicine")["o"].name == "华法林"


def test_a_rejected_resource_is_mended_here_or_on_the_server(source, ehr, it):
    patient(ehr), result(ehr, "1", value="high"), result(ehr, "2", subject="p"), result(ehr, "3")
    result(ehr, "fridge", subject=to("Device/9"))
    assert not poll(source)
    waiting = {json.loads(each.body)["id"]: each for each in parked()}
    assert {id_: (each.label, each.retry_at) for id_, each in waiting.items()} == dict.fromkeys(
        "12", ("Observation", None)
    )
    assert not actions.replay(waiting["1"].id, text=waiting["1"].body.replace("high", "6"), by=it)
    assert "not valid JSON" in actions.replay(waiting["2"].id, text="{", by=it)
    result(ehr, "2")
    poll(source)
    assert charted().keys() == {"1", "2", "3"}
    assert not parked()


def test_no_misshapen_resource_stops_those_around_it(hospital, ehr):
    dice, odd = random.Random(12), ["x", 7, True, None, [], [7], {"reference": 7}, [{"type": 7}]]
    odd += [{"reference": "Patient/../x y"}, [{"period": {"end": "soon"}}], {"end": "9999-12-31"}]
    elements = "identifier link subject period participant location partOf practitioner name id"
    types = ["Location", "Practitioner", "PractitionerRole", "Patient", "CareTeam", "Encounter"]
    patient(ehr), result(ehr, "sound")
    for n in range(150):
        usual = {"identifier": [{"system": "s", "value": f"n{n}"}], **OF_PATIENT}
        body = ehr.put(dice.choice(types), str(n), **usual)
        body |= {name: dice.choice(odd) for name in dice.sample(elements.split(), 2)}
    assert not poll(a_source(hospital, address=ehr.base, staff_system="s"))
    assert charted().keys() == {"sound"}
    assert len(parked()) > 20


def test_a_copy_older_than_the_charts_troubles_nobody(source, ehr):
    patient(ehr), result(ehr, "1", value=5)
    poll(source)
    result(ehr, "1", value=4, after=-1)
    assert not poll(source)
    assert charted()["1"].version == 1
    assert not parked()


def test_a_decimal_keeps_its_precision_and_bytes_that_are_not_text_cost_one_resource(source, ehr):
    patient(ehr)
    entries = [{"resource": result(ehr, id_, value=id_)} for id_ in ("1.50", "2")]
    page = json.dumps({"resourceType": "Bundle", "entry": entries}).encode()
    ehr.fails(
        r"Observation\?", (200, page.replace(b': "1.50"}', b": 1.50}").replace(b"K 2", b"\xff"))
    )
    assert not poll(source)
    assert [fact.data["quantity"][0] for fact in charted().values()] == ["1.50"]
    assert len(parked()) == 1


def test_a_susceptibility_has_its_organism_whichever_comes_first(source, ehr):
    def tested(id_):
        coded = {"valueQuantity": None, "valueCodeableConcept": {"text": "R"}}
        result(ehr, id_, after=HOUR, code={"text": "氨苄西林"}, **coded)
        ehr.now = ehr.now.replace(hour=ehr.now.hour + 1)
        assert not poll(source)

    patient(ehr), tested("before")
    members = [to("Observation/before"), to("Observation/after")]
    grown = {"valueQuantity": None, "valueString": "大肠埃希菌"}
    result(ehr, "isolate", after=HOUR, hasMember=members, **grown)
    ehr.now = ehr.now.replace(hour=ehr.now.hour + 1)
    poll(source), tested("after")
    assert {charted()[id_].name for id_ in ("before", "after")} == {"大肠埃希菌 / 氨苄西林"}
