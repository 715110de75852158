"""Condition, AllergyIntolerance, and the List that says why there are no allergies."""

from dataclasses import replace

from knowledge.facts import Kind, Status
from knowledge.text.allergies import allergy_statements
from knowledge.text.sentences import language_of
from portal.chart.entries import Entry, withdrawal
from portal.chart.fhir.resource import Resource
from portal.chart.fhir.values import (
    Node,
    choose,
    codes_of,
    concept,
    joined,
    many,
    name_of,
    named,
    one,
    remarks,
    string,
    table,
    terms,
)
from portal.chart.fhir.visits import USES

_IN_CHINESE = {"mild": "轻度", "moderate": "中度", "severe": "重度"}
CLINICAL = table(
    {Status.ACTIVE: "active, recurrence, relapse", Status.RESOLVED: "inactive, remission, resolved"}
)
VERIFICATION = table(
    {Status.SUSPECTED: "unconfirmed, provisional, differential", Status.REFUTED: "refuted"}
)
CATEGORIES = table({"encounter": "encounter-diagnosis, 439401001", "problem": "problem-list-item"})
PRINCIPAL = {
    "主要诊断",
    "出院主要诊断",
    "principal diagnosis",
    "8319008",
}  # The last is SNOMED CT's.
# SNOMED CT. "Patient not asked" is from its US edition.
NO_ALLERGEN = table(
    {
        "none_known": "716186003, 160244002",
        "no_drug_allergy": "409137002",
        "unable_to_ask": "1631000175102",
    }
)
RULED_OUT = {
    "429625007",
    "428607008",
    "716184000",
    "428197003",
}  # Food, environment, latex, insect.
EMPTY_REASONS = table(
    {"none_known": "nilknown", "unable_to_ask": "notasked, withheld, unavailable"}
)
ALLERGY_LISTS = ("52472-8", "48765-2", "allerg", "过敏")


def condition(resource: Resource) -> Entry:
    body = resource.body
    at = resource.when("onset", "recordedDate")[0]
    until = resource.when("abatement")[0]
    has_abated = any(key.startswith("abatement") and body[key] for key in body)
    usual = "encounter" if one(body, "encounter") else "problem"
    code = concept(body, "code")
    is_principal = not PRINCIPAL.isdisjoint(terms(body, "category"))
    fact = resource.fact(
        Kind.CONDITION,
        name_of(code),
        category=choose(body, "category", USES) or choose(body, "category", CATEGORIES) or usual,
        status=_status(body) or (Status.RESOLVED if has_abated else Status.UNKNOWN),
        codes=codes_of(code),
        text=joined([named(body, "severity"), *(named(s, "summary") for s in many(body, "stage"))]),
        at=at,
        until=until,
        site=named(body, "bodySite"),
        rank=1 if is_principal else None,
        author=resource.people(one(body, "asserter") or one(body, "recorder")),
    )
    return Entry(fact=fact)


def allergy(resource: Resource) -> Entry:
    body, reactions = resource.body, many(resource.body, "reaction")
    code = concept(body, "code") or next((concept(each, "substance") for each in reactions), {})
    criticality = string(body, "criticality")
    fact = resource.fact(
        Kind.ALLERGY,
        name_of(code) or named(body, "category"),
        category="allergen",
        status=_status(body) or Status.UNKNOWN,
        codes=codes_of(code),
        text=joined(_reaction(each, name_of(code)) for each in reactions),
        at=resource.moment(body, "recordedDate") or resource.when("onset")[0],
        comment=joined([remarks(body), criticality and f"criticality: {criticality}"], "\n"),
        author=resource.people(one(body, "recorder") or one(body, "asserter")),
    )
    if RULED_OUT & {each.code for each in fact.codes}:
        return Entry(fact=replace(fact, status=Status.REFUTED))
    if not (absence := _absence(code)):
        return Entry(fact=fact)
    if fact.status in (Status.REFUTED, Status.RESOLVED):
        return withdrawal(Kind.ALLERGY)  # "None known" has stopped being true.
    return Entry(fact=replace(fact, category=absence))


def allergy_list(resource: Resource) -> Entry | None:
    body = resource.body
    about = " ".join([*terms(body, "code"), string(body, "title").lower()])
    if not any(word in about for word in ALLERGY_LISTS):
        return None
    category = choose(body, "emptyReason", EMPTY_REASONS)
    if not category or many(body, "entry") or string(body, "status") == "retired":
        return withdrawal(Kind.ALLERGY)
    fact = resource.fact(
        Kind.ALLERGY,
        named(body, "emptyReason"),
        category=category,
        status=Status.ACTIVE,
        at=resource.moment(body, "date"),
        author=resource.people(one(body, "source")),
    )
    return Entry(fact=fact)


def _status(body: Node) -> Status | None:
    clinical = choose(body, "clinicalStatus", CLINICAL)
    doubt = choose(body, "verificationStatus", VERIFICATION)
    return (
        clinical if doubt is Status.SUSPECTED and clinical is Status.RESOLVED else doubt or clinical
    )


def _absence(code: Node) -> str:
    """Systems also write "无" or "NKDA" where the allergen goes."""
    if coded := choose({"code": code}, "code", NO_ALLERGEN):
        return coded
    stated = {each.category for each in allergy_statements(f"Allergies: {name_of(code)[:100]}")}
    return stated.pop() if len(stated) == 1 and "allergen" not in stated else ""


def _reaction(node: Node, allergen: str) -> str:
    signs = named(node, "manifestation") or string(node, "description")
    return graded(signs, string(node, "severity"), allergen)


def graded(signs: str, severity: str, allergen: str) -> str:
    """A reaction with its severity, which comes as a code and is written as its neighbours are."""
    if language_of(signs or allergen) == "zh":
        return "，".join(filter(None, [signs, _IN_CHINESE.get(severity, severity)]))
    return f"{signs} ({severity})" if signs and severity else signs or severity
