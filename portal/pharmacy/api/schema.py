"""The shape of a review in the API."""

from datetime import date, datetime
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from knowledge.drugs.review import values
from knowledge.drugs.rules import Check, Severity


def _nullable(schema: dict[str, Any]) -> None:
    """OpenAPI 3.0 has no type `null`."""
    for field in schema["properties"].values():
        if {"type": "null"} in field.get("anyOf", ()):
            kind, _null = field.pop("anyOf")
            field |= {"nullable": True} | ({"allOf": [kind]} if "$ref" in kind else kind)


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, json_schema_extra=_nullable)


class KnowledgeVersion(Part):
    drug_db: str | None
    label_date: str | None
    guideline: str | None
    local_policy: str | None


class ReviewSource(Part):
    kind: str
    id: str
    version: int


class ReviewReference(Part):
    kind: str
    id: str
    title: str


class NormalizedDrug(Part):
    input_name: str
    standard_id: str | None = Field(description="The ids of its ingredients, joined by +.")
    mapping_confidence: Literal["high", "medium", "low"]
    ingredients: list[str]
    route: str | None
    suggestions: list[str] = Field(description="Never checked. A pharmacist may confirm one.")


class ReviewGround(Part):
    severity: Severity
    text: str
    source: ReviewSource | None
    source_name: str | None
    is_local: bool
    is_exception: bool
    is_stale: bool
    when: list[str]
    references: list[ReviewReference]
    population: str | None
    limits: str | None


class ReviewFinding(Part):
    kind: Check
    severity: Severity
    drugs: list[str]
    ingredients: list[str]
    text: str
    category: str = Field(description="Of 处方点评.")
    sources: list[ReviewSource]
    grounds: list[ReviewGround]
    is_conflict: bool
    interrupts: bool


class ReviewGap(Part):
    type: values.GapType
    cause: str
    text: str
    checks: list[Check]
    orders: list[int]


class ReviewResult(Part):
    check: Check
    orders: list[int] = Field(description="Places in `normalized_drugs`, then `current_drugs`.")
    state: values.State
    gaps: list[values.GapType]
    severity: Severity | None


class ReviewStep(Part):
    move: str
    by: str | None
    at: datetime
    reason: str


class PrescriptionReview(Part):
    id: UUID
    version: int
    state: str = Field(description="Only `passed` means that a pharmacist has signed it.")
    patient: UUID | None
    reference: str
    rerun_of: UUID | None
    as_of: date
    input_drugs: list[str]
    normalized_drugs: list[NormalizedDrug]
    current_drugs: list[NormalizedDrug]
    query_scope: dict[str, bool]
    context_used: dict[str, str]
    evidence_status: values.EvidenceStatus
    gap_type: values.GapType
    gaps: list[values.GapType] = Field(description="Every kind of gap that holds.")
    gap_details: list[ReviewGap]
    findings: list[ReviewFinding]
    checks: list[ReviewResult]
    pairs: list[ReviewResult]
    knowledge_version: KnowledgeVersion
    tool_version: str
    ehr_write_state: values.WriteState
    escalation: values.Escalation
    agent_statement: str
    needs_attention: bool
    interrupts: bool = Field(description="Whether to stop the prescriber with it.")
    steps: list[ReviewStep]
