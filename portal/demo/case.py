"""The format of a patient's file. Lists are tables: a row's cells are its fields, in order."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, StringConstraints, TypeAdapter, model_validator

from knowledge.facts import Language
from portal.demo.days import WHEN

FOLDER = Path(__file__).parent
When = Annotated[str, StringConstraints(pattern=WHEN)]


class Section(BaseModel, frozen=True, extra="forbid"):
    pass


class Row(Section, frozen=True):
    """`a | b | | d`. A status is FHIR's own code, or `missing` to leave it out."""

    @model_validator(mode="before")
    @classmethod
    def from_cells(cls, row: str) -> dict[str, str]:
        cells = [cell.strip() for cell in row.split("|")]
        fields = list(cls.model_fields)[: len(cells)]
        return {field: cell for field, cell in zip(fields, cells, strict=True) if cell}


class Measure(Row, frozen=True):
    name: str
    unit: str = ""
    normal: str = ""  # `3.5..5.3`, `..5` or `90..`; after a slash, the range for women.
    loinc: str = ""


class Diagnosis(Row, frozen=True):
    name: str
    icd10: str = ""
    onset: When = ""
    status: Literal["active", "resolved", "provisional", "refuted", "missing"] = "active"


class Allergy(Row, frozen=True):
    name: str
    at: When = ""
    reaction: str = ""
    snomed: str = ""


class Medicine(Row, frozen=True):
    name: str
    dose: str = ""
    route: str = ""
    frequency: str = ""
    start: When = ""
    end: When = ""
    status: str = ""  # By default, what the frequency and the end imply.
    reason: str = ""


class Procedure(Row, frozen=True):
    at: When = ""
    name: str
    category: Literal["surgery", "other"] = "other"
    site: str = ""
    status: str = "completed"


class Report(Row, frozen=True):
    """Heads a conclusion. Without one, the test was ordered and has no result yet."""

    at: When = ""
    name: str
    category: Literal["laboratory", "imaging", "pathology", "other"] = "other"
    status: str = "final"


class Note(Row, frozen=True):
    at: When
    title: str
    author: str = ""
    loinc: str = ""


class Encounter(Section, frozen=True):
    kind: Literal["inpatient", "outpatient", "emergency"]
    title: str
    ward: str = ""
    start: When
    end: When = ""
    status: str = ""  # By default, what the end implies.
    disposition: str = ""
    parts: list["Encounter"] = []
    admission_diagnoses: list[Diagnosis] = []  # Each list is in order of rank.
    discharge_diagnoses: list[Diagnosis] = []
    diagnoses: list[Diagnosis] = []
    # By time and measure: a value, then any critical flag or status, as in `2.7 LL corrected`.
    vitals: dict[When, dict[str, str]] = {}
    results: dict[When, dict[str, str]] = {}
    reports: dict[Report, str] = {}
    procedures: list[Procedure] = []
    home_medicines: list[Medicine] = []
    orders: list[Medicine] = []
    discharge_orders: list[Medicine] = []
    notes: dict[Note, str] = {}


class Case(Section, frozen=True):
    number: str
    name: str
    sex: Literal["female", "male"]
    age: int
    language: Language
    measures: dict[str, Measure] = {}  # Beside, or instead of, those of `measures.yaml`.
    allergies: list[Allergy] = []
    problems: list[Diagnosis] = []
    encounters: list[Encounter]


@cache
def cases(folder: str = "patients") -> dict[str, Case]:
    files = sorted((FOLDER / folder).glob("*.yaml"))
    return {file.stem: Case.model_validate(_read(file)) for file in files}


@cache
def measures() -> dict[Language, dict[str, Measure]]:
    shape = TypeAdapter(dict[Language, dict[str, Measure]])
    return shape.validate_python(_read(FOLDER / "measures.yaml"))


def _read(file: Path) -> Any:
    # The base loader keeps every scalar a string: `10:20` is no number, and `no` no boolean.
    return yaml.load(file.read_bytes(), yaml.CBaseLoader)
