"""Each case as the FHIR R4 Bundle that a hospital's system would export. Needs no database."""

from base64 import b64encode
from collections import Counter
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import orjson

from portal.demo import medicines
from portal.demo.case import (
    Allergy,
    Case,
    Diagnosis,
    Encounter,
    Note,
    Procedure,
    Report,
    cases,
    measures,
)
from portal.demo.days import Days
from portal.demo.elements import BASE, HL7, ICD10, LOINC, SNOMED, Json, concept, hl7, pruned, status
from portal.demo.observations import observation

ZONE = ZoneInfo("Asia/Shanghai")
CLASSES = {"inpatient": "IMP", "outpatient": "AMB", "emergency": "EMER"}
SECTIONS = {"laboratory": "LAB", "imaging": "RAD", "pathology": "SP", "other": "OTH"}
SURGICAL_PROCEDURE = "387713003"


def bundles(now: datetime, group: str = "patients") -> dict[str, Json]:
    """Every patient's Bundle, by the name of their file. Nothing in them is later than `now`."""
    days = Days(now.astimezone(ZONE))
    return {name: Export(case, days).bundle() for name, case in cases(group).items()}


def write_bundles(folder: Path, now: datetime, group: str = "patients") -> list[Path]:
    files = {folder / f"{name}.json": bundle for name, bundle in bundles(now, group).items()}
    for file, bundle in files.items():
        file.write_bytes(orjson.dumps(bundle, option=orjson.OPT_INDENT_2))
    return list(files)


class Export:
    """Collects one patient's resources. `about` holds the references that tie each to the rest."""

    def __init__(self, case: Case, days: Days) -> None:
        self.case, self.days = case, days
        self.measures = measures()[case.language] | case.measures
        self.resources: list[Json] = []
        self.counts: Counter[str] = Counter()

    def bundle(self) -> Json:
        patient = self.add("Patient", self.patient())
        for allergy in self.case.allergies:
            self.add("AllergyIntolerance", {"patient": patient} | self.allergy(allergy))
        for problem in self.case.problems:
            self.add("Condition", {"subject": patient} | self.condition(problem))
        for encounter in self.case.encounters:
            self.add_encounter(encounter, patient, whole={})
        entries = [
            {"fullUrl": f"{BASE}/{r['resourceType']}/{r['id']}", "resource": pruned(r)}
            for r in self.resources
        ]
        return {"resourceType": "Bundle", "type": "collection", "entry": entries}

    def add(self, kind: str, elements: Json) -> Json:
        """Returns a reference to the new resource."""
        self.counts[kind] += 1
        identity = f"{self.case.number}-{self.counts[kind]}"
        self.resources.append({"resourceType": kind, "id": identity} | elements)
        return {"reference": f"{kind}/{identity}"}

    def add_encounter(self, encounter: Encounter, patient: Json, whole: Json) -> None:
        ranked: list[Json] = []  # Filled in below: diagnoses and their encounter name each other.
        links = {"subject": patient, "partOf": whole, "diagnosis": ranked}
        this = self.add("Encounter", links | self.encounter(encounter))
        about = {"subject": patient, "encounter": this}
        ranked.extend(self.add_diagnoses(encounter, about))
        self.add_observations(encounter, about)
        self.add_medicines(encounter, about)
        for report, conclusion in encounter.reports.items():
            self.add_report(report, conclusion, about)
        for procedure in encounter.procedures:
            self.add("Procedure", about | self.procedure(procedure))
        for note, text in encounter.notes.items():
            links = {"subject": patient, "context": {"encounter": [this]}}
            self.add("DocumentReference", links | self.note(note, text))
        for part in encounter.parts:
            self.add_encounter(part, patient, whole=this)

    def add_diagnoses(self, encounter: Encounter, about: Json) -> list[Json]:
        uses = [
            ("AD", encounter.start, encounter.admission_diagnoses),
            ("DD", encounter.end, encounter.discharge_diagnoses),
            ("", encounter.start, encounter.diagnoses),
        ]
        ranked = []
        for use, recorded, diagnoses in uses:
            for rank, diagnosis in enumerate(diagnoses, 1):
                elements = self.condition(diagnosis, "encounter-diagnosis", recorded)
                added = self.add("Condition", about | elements)
                ranked.append({"condition": added, "use": hl7("diagnosis-role", use), "rank": rank})
        return ranked

    def add_observations(self, encounter: Encounter, about: Json) -> None:
        tables = {"vital-signs": encounter.vitals, "laboratory": encounter.results}
        for category, table in tables.items():
            for when, entries in table.items():
                shared = {
                    "category": [hl7("observation-category", category)],
                    "effectiveDateTime": self.days.fhir(when),
                }
                for key, entry in entries.items():
                    result = observation(key, entry, self.measures[key], sex=self.case.sex)
                    self.add("Observation", about | shared | result)

    def add_medicines(self, encounter: Encounter, about: Json) -> None:
        for medicine in encounter.home_medicines:
            links = {"subject": about["subject"], "context": about["encounter"]}
            asserted = {"dateAsserted": self.days.fhir(encounter.start)}
            elements = medicines.statement(medicine, self.days)
            self.add("MedicationStatement", links | asserted | elements)
        setting = "inpatient" if encounter.kind == "inpatient" else "outpatient"
        lists = {setting: encounter.orders, "discharge": encounter.discharge_orders}
        for category, orders in lists.items():
            for order in orders:
                self.add("MedicationRequest", about | medicines.request(order, category, self.days))

    def add_report(self, report: Report, conclusion: str, about: Json) -> None:
        shared = about | {"code": concept(report.name)}
        is_over = conclusion and report.status != "preliminary"
        order = {
            "status": "completed" if is_over else "active",
            "intent": "order",
            "category": [concept(report.category)],
            "authoredOn": self.days.fhir(report.at),
        }
        request = self.add("ServiceRequest", shared | order)
        if conclusion:
            result = {
                "basedOn": [request],
                "status": status(report.status),
                "category": [hl7("v2-0074", SECTIONS[report.category])],
                "effectiveDateTime": self.days.fhir(report.at),
                "conclusion": self.days.in_text(conclusion),
            }
            self.add("DiagnosticReport", shared | result)

    def patient(self) -> Json:
        number = {"type": hl7("v2-0203", "MR"), "system": f"{BASE}/mrn", "value": self.case.number}
        return {
            "identifier": [number],
            "name": [{"text": self.case.name}],
            "gender": self.case.sex,
            "birthDate": self.days.birthday(self.case.age).isoformat(),
            "communication": [{"language": concept("", "urn:ietf:bcp:47", self.case.language)}],
        }

    def encounter(self, encounter: Encounter) -> Json:
        start, end = self.days.fhir(encounter.start), self.days.fhir(encounter.end)
        return {
            "status": status(encounter.status or ("finished" if end else "in-progress")),
            "class": {"system": f"{HL7}/v3-ActCode", "code": CLASSES[encounter.kind]},
            "type": [concept(encounter.title)],
            "period": {"start": start, "end": end},
            "hospitalization": {"dischargeDisposition": concept(encounter.disposition)},
            "location": [{"location": {"display": encounter.ward}}],
        }

    def allergy(self, allergy: Allergy) -> Json:
        return {
            "clinicalStatus": hl7("allergyintolerance-clinical", "active"),
            "code": concept(allergy.name, SNOMED, allergy.snomed),
            "recordedDate": self.days.fhir(allergy.at),
            "reaction": [{"manifestation": [concept(allergy.reaction)]}],
        }

    def condition(
        self, diagnosis: Diagnosis, category: str = "problem-list-item", recorded: str = ""
    ) -> Json:
        clinical, verification = {
            "provisional": ("active", "provisional"),
            "refuted": ("", "refuted"),
            "missing": ("", ""),
        }.get(diagnosis.status, (diagnosis.status, "confirmed"))
        return {
            "clinicalStatus": hl7("condition-clinical", clinical),
            "verificationStatus": hl7("condition-ver-status", verification),
            "category": [hl7("condition-category", category)],
            "code": concept(diagnosis.name, ICD10, diagnosis.icd10),
            "onsetDateTime": self.days.fhir(diagnosis.onset),
            "recordedDate": self.days.fhir(recorded),
        }

    def procedure(self, procedure: Procedure) -> Json:
        is_surgery = procedure.category == "surgery"
        return {
            "status": status(procedure.status),
            "category": concept("", SNOMED, SURGICAL_PROCEDURE if is_surgery else ""),
            "code": concept(procedure.name),
            "performedDateTime": self.days.fhir(procedure.at),
            "bodySite": [concept(procedure.site)],
        }

    def note(self, note: Note, text: str) -> Json:
        attachment = {
            "contentType": "text/plain; charset=utf-8",
            "data": b64encode(self.days.in_text(text).encode()).decode(),
            "title": note.title,
        }
        return {
            "status": "current",
            "type": concept(note.title, LOINC, note.loinc),
            "date": self.days.fhir(note.at),
            "author": [{"display": note.author}],
            "content": [{"attachment": attachment}],
        }
