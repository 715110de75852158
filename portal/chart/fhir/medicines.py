"""MedicationRequest, MedicationStatement, MedicationAdministration and MedicationDispense."""

import re
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from knowledge.facts import Code, Fact, Kind, Moment, Status
from portal.chart.entries import Entry, Unreadable
from portal.chart.fhir.dosage import dosage_of
from portal.chart.fhir.resource import Resource
from portal.chart.fhir.values import (
    Node,
    codes_of,
    concept,
    display,
    is_true,
    joined,
    many,
    named,
    one,
    string,
    table,
    terms,
    word,
)

STATUSES = table(
    {
        Status.ACTIVE: "active, in-progress",
        Status.DONE: "completed",
        Status.HELD: "on-hold",
        Status.STOPPED: "stopped",
        Status.PENDING: "draft, intended, preparation",
        Status.CANCELLED: "cancelled, not-done, not-taken, declined",
    }
)
NOT_ORDERS = ("proposal", "plan", "option")
NOT_GIVEN = re.compile(r"\bnot (given|started|applied|flushed)|\bhold dose|未执行|未给")
MAX_MIXTURE_DEPTH = 2

Drug = tuple[str, tuple[Code, ...]]


def request(resource: Resource) -> Entry:
    body, dosages = resource.body, many(resource.body, "dosageInstruction")
    start, end = _bounds(resource, dosages)
    valid_from, valid_until = resource.period(one(body, "dispenseRequest"), "validityPeriod")
    # While an order runs, its validity says how long it may be dispensed, not when it ends.
    has_ended = STATUSES.get(word(body, "status")) in (Status.DONE, Status.STOPPED)
    fact = _medicine(
        resource,
        dosages,
        category=_purpose(body),
        until=end or (valid_until if has_ended else None),
        at=start or resource.moment(body, "authoredOn") or valid_from,
        author=resource.people(one(body, "requester")),
    )
    if is_true(body, "doNotPerform"):
        return Entry(fact=replace(fact, status=Status.CANCELLED))
    if word(body, "intent") in NOT_ORDERS and fact.category != "home":
        is_live = fact.status in (Status.ACTIVE, Status.UNKNOWN)
        return Entry(fact=replace(fact, status=Status.PENDING) if is_live else fact)
    return Entry(fact=fact)


def statement(resource: Resource) -> Entry:
    body = resource.body
    at, until = resource.when("effective", "dateAsserted")
    category = "order" if "inpatient" in terms(body, "category") else "home"
    return Entry(
        fact=_medicine(resource, many(body, "dosage"), category=category, at=at, until=until)
    )


def administration(resource: Resource) -> Entry:
    body, dosages = resource.body, many(resource.body, "dosage")
    at, until = resource.when("effective")
    nurses = resource.people(*(one(each, "actor") for each in many(body, "performer")))
    fact = _medicine(resource, dosages, category="given", at=at, until=until, author=nurses)
    method = named(one(body, "dosage"), "method")
    if NOT_GIVEN.search(method.lower()):  # MIMIC marks these "completed".
        fact = replace(fact, status=Status.CANCELLED, reason=fact.reason or method)
    return Entry(fact=fact)


def dispense(resource: Resource) -> Entry:
    at = resource.moment(resource.body, "whenHandedOver", "whenPrepared")
    dosages = many(resource.body, "dosageInstruction")
    return Entry(fact=_medicine(resource, dosages, category="dispensed", at=at))


def _medicine(resource: Resource, dosages: list[Node], **values: Any) -> Fact:
    name, codes = _drug(resource)
    return resource.fact(
        Kind.MEDICINE,
        name,
        codes=codes,
        status=STATUSES.get(word(resource.body, "status"), Status.UNKNOWN),
        reason=resource.reason()
        or joined(named(each, "asNeededCodeableConcept") for each in dosages),
        **dosage_of(dosages),
        **values,
    )


def _purpose(body: Node) -> str:
    categories = " ".join(terms(body, "category"))
    if "discharge" in categories or "出院" in categories:
        return "discharge"
    is_reported = is_true(body, "reportedBoolean") or one(body, "reportedReference")
    return "home" if is_reported or "patientspecified" in categories else "order"


def _bounds(resource: Resource, dosages: list[Node]) -> tuple[Moment | None, Moment | None]:
    periods = [resource.period(one(one(d, "timing"), "repeat"), "boundsPeriod") for d in dosages]
    return (periods[0][0], periods[-1][1]) if periods else (None, None)


def _drug(resource: Resource, *, follows_order: bool = True) -> Drug:
    """The best name on offer: its own, its Medication's, its order's, or else a bare code."""
    body = resource.body
    own = concept(body, "medicationCodeableConcept")
    name, codes = _item(resource, own, reference := one(body, "medicationReference"))
    if not name:
        order = one(body, "request") or one(body, "authorizingPrescription")
        if follows_order and (found := resource.find(order, "MedicationRequest")):
            name = _drug(found, follows_order=False)[0]
        for code in codes:
            listed = {"identifier": {"system": code.system, "value": code.code}}
            name = name or _item(resource, {}, listed)[0]
    if not (name or codes) and reference:
        message = _("Its Medication, %(name)s, was not found. Import the two together.")
        raise Unreadable(message % {"name": string(reference, "reference")[:200]})
    return name or next((code.code for code in codes), ""), codes


def _item(resource: Resource, coded: Node, reference: Node, depth: int = 0) -> Drug:
    product = resource.find(reference, "Medication") if depth <= MAX_MIXTURE_DEPTH else None
    if not product:
        return _name(coded, []) or string(reference, "display"), codes_of(coded)
    coded = concept(product.body, "code")
    if name := _name(coded, many(product.body, "identifier")):
        return name, codes_of(coded)
    parts = [
        _item(product, concept(each, "itemCodeableConcept"), one(each, "itemReference"), depth + 1)
        for each in many(product.body, "ingredient")[:20]
    ]
    name = joined((n for name, _codes in parts for n in name.split(" + ")), " + ") or string(
        reference, "display"
    )
    return name, codes_of(coded)


def _name(coded: Node, identifiers: list[Node]) -> str:
    """MIMIC gives a name as a code or an identifier, in a system that ends in "name"."""
    values = [(code.system, code.code) for code in codes_of(coded)]
    values += [(string(each, "system"), string(each, "value")) for each in identifiers]
    return display(coded) or next((v for system, v in values if system.endswith("name")), "")
