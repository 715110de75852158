import json
import shutil
import subprocess
from pathlib import Path

from tests.browser import unavailable
from tests.portal.interop.hooks.calling import bundle, order, patient, token, valid_cards
from tests.portal.interop.launch.doors import RecordSystem

HOOKS = ("patient-view", "order-select", "order-sign")
FINDS = ["node", "-e", "require.resolve('@medplum/core')"]


def test_medplums_client_gets_cards_from_the_web_server(site, caller, stocked, doctor, chart):
    if not shutil.which("node") or subprocess.run(FINDS, capture_output=True).returncode:
        unavailable("This needs Node.js, and @medplum/core on NODE_PATH.")
    services = f"{site}/cds-services"
    context = {"userId": "Practitioner/doctor", "patientId": "p7", "encounterId": "e7"}
    context |= {"selections": ["MedicationRequest/d1"]}
    context |= {"draftOrders": bundle(order("d1", "胺碘酮 0.2g po qd"))}
    named = {
        "medicationCodeableConcept": None,
        "medicationReference": {"reference": "Medication/m"},
    }
    drug = {"resourceType": "Medication", "id": "m", "code": {"text": "华法林"}}
    with RecordSystem() as theirs:
        theirs.tokens["none"] = "doctor"
        theirs.hold("Patient", "p7", **patient())
        theirs.hold("Encounter", "e7", status="in-progress")
        theirs.hold("Practitioner", "doctor")
        for type_ in ("AllergyIntolerance", "Condition", "Observation"):
            theirs.resources[f"/fhir/{type_}"] = bundle()
        theirs.resources["/fhir/MedicationRequest"] = bundle(
            order("w", "", "active", **named), drug
        )
        tokens = {url: token(url) for url in (services, *(f"{services}/{hook}" for hook in HOOKS))}
        given = {"fhir": theirs.issuer, "services": services, "tokens": tokens, "context": context}
        script = Path(__file__).with_name("medplum.cjs")
        printed = subprocess.check_output(["node", script, json.dumps(given)], timeout=60)
    firsts = {hook: valid_cards(answer)[0] for hook, answer in json.loads(printed).items()}
    assert [firsts[hook]["indicator"] for hook in HOOKS] == ["info", "critical", "critical"]
    assert str(chart.patient.id) in firsts["order-sign"]["links"][0]["url"]
