"""Observation."""

import re
import unicodedata
from dataclasses import replace
from decimal import Decimal

from knowledge.facts import Flag, Kind, Part, Quantity, Status
from portal.chart.entries import Entry
from portal.chart.fhir.remembering import remembered
from portal.chart.fhir.resource import Resource
from portal.chart.fhir.values import (
    Node,
    choose,
    coded,
    codes_of,
    concept,
    display,
    joined,
    many,
    name_of,
    named,
    number,
    one,
    quantity_of,
    range_text,
    ratio_text,
    remarks,
    string,
    table,
    terms,
    word,
)
from portal.chart.measures import measure_named

STATUSES = table(
    {
        Status.DONE: "final, amended, corrected, appended",
        Status.PRELIMINARY: "preliminary, partial",
        Status.PENDING: "registered",
        Status.CANCELLED: "cancelled",
    }
)
CATEGORIES = table(
    {
        "laboratory": "laboratory, lab, labs, 检验",
        "vital": "vital-signs, vital signs, 生命体征, 体温单, 出入量",
        "exam": "exam, imaging, procedure, 检查, 超声",
        "survey": "survey, 护理评估, 评估, 量表",
        "social": "social-history",
    }
)
# HL7 ObservationInterpretation, the most urgent first.
FLAGS = table(
    {
        Flag.CRITICAL_HIGH: "hh, critical high, ↑↑",
        Flag.CRITICAL_LOW: "ll, critical low, ↓↓",
        Flag.CRITICAL: "aa, critical, critical abnormal, 危急, 危急值",
        Flag.HIGH: "h, hu, h>, hx, >, high, 高, 偏高, ↑",
        Flag.LOW: "l, lu, l<, lx, <, low, 低, 偏低, ↓",
        Flag.ABNORMAL: "a, abnormal, pos, det, rr, wr, positive, 异常, 阳性",
        Flag.NORMAL: "n, normal, 正常",
    }
)
# The LOINC codes of FHIR's vital signs profile, and their Chinese names.
VITAL_SIGNS = {"9279-1", "8867-4", "2708-6", "8310-5", "8302-2", "29463-7", "39156-5", "85354-9"}
VITAL_SIGNS |= {"呼吸", "心率", "脉搏", "血氧饱和度", "体温", "身高", "体重", "血压"}
SUSCEPTIBILITIES = {"s", "i", "r", "sdd", "ns", "susceptible", "resistant", "敏感", "中介", "耐药"}
NORMAL_RANGES = {"normal", "normal range", "therapeutic", "recommended"}
_WRITTEN_RANGE = re.compile(
    r"(-?\d{1,9}(?:\.\d{1,9})?)\s*(?:--?|[~–—])\s*(\d{1,9}(?:\.\d{1,9})?)\s*(.*)"
)

Range = tuple[Decimal | None, Decimal | None, str]  # Its limits, or else its words.


def observation(resource: Resource) -> Entry:
    body, components = resource.body, many(resource.body, "component")
    name, codes = coded(body, "code")
    quantity, text = _value(resource, body)
    at, until = resource.when("effective", "issued")
    low, high, ranges = _range(body, quantity)
    fact = resource.fact(
        Kind.OBSERVATION,
        name,
        category=choose(body, "category", CATEGORIES) or _apparent_category(body),
        status=STATUSES.get(word(body, "status"), Status.UNKNOWN),
        codes=codes,
        text=text,
        at=at,
        until=until,
        quantity=quantity,
        parts=tuple([_result(resource, each) for each in components]),
        low=low,
        high=high,
        flag=_flag(body, components),
        reason=joined(map(_absence, [body, *components])),
        comment=joined([remarks(body), ranges], "\n"),
        site=named(body, "bodySite") or resource.title(one(body, "specimen"), "Specimen"),
        author=resource.people(*many(body, "performer")),
    )
    entry = Entry(fact=fact, closes=resource.links("basedOn", "ServiceRequest"))
    if SUSCEPTIBILITIES & {
        *terms(body, "valueCodeableConcept"),
        *terms(body, "interpretation"),
        word(body, "valueString"),
    }:
        verdict = text or named(body, "interpretation")
        entry.fact = replace(
            fact, name=joined([_organism(resource), fact.name], " / "), text=verdict
        )
    elif not (fact.quantity or fact.text or fact.parts or fact.reason):
        entry.fact = replace(fact, text=display(concept(body, "interpretation")))
    return entry


def _apparent_category(body: Node) -> str:
    if not VITAL_SIGNS.isdisjoint(terms(body, "code")):
        return "vital"
    if not body.get("category") and (known := measure_named(name_of(concept(body, "code")))):
        return known.category
    is_laboratorys = body.get("specimen") or body.get("referenceRange")
    return "laboratory" if is_laboratorys and not body.get("category") else "other"


def _result(resource: Resource, node: Node) -> Part:
    (name, codes), (quantity, text) = coded(node, "code"), _value(resource, node)
    return Part(name=name, codes=codes, quantity=quantity, text=text)


def _value(resource: Resource, node: Node) -> tuple[Quantity | None, str]:
    count = number(node, "valueInteger")
    quantity = quantity_of(one(node, "valueQuantity")) if count is None else Quantity(count)
    return quantity, "" if quantity else _in_words(resource, node)


def _in_words(resource: Resource, node: Node) -> str:
    period = " - ".join(str(each or "") for each in resource.period(node, "valuePeriod"))
    return (
        string(node, "valueString")
        or ("" if _is_null(node) else named(node, "valueCodeableConcept"))
        or word(node, "valueBoolean")
        or range_text(one(node, "valueRange"))
        or ratio_text(one(node, "valueRatio"))
        or string(node, "valueTime")
        or str(resource.moment(node, "valueDateTime") or "")
        or period.strip(" -")
        or _samples(one(node, "valueSampledData"))
    )


def _samples(node: Node) -> str:
    """A waveform is described, since its raw points are no result that a sentence could cite."""
    points = len(string(node, "data").split())
    return f"{points} × {string(node, 'period')} ms" if points else ""


def _is_null(node: Node) -> bool:
    codes = codes_of(concept(node, "valueCodeableConcept"))
    return any(code.system.endswith(("NullFlavor", "data-absent-reason")) for code in codes)


def _absence(node: Node) -> str:
    is_null = "valueCodeableConcept" in node and _is_null(node)
    return named(node, "valueCodeableConcept" if is_null else "dataAbsentReason")


def _flag(body: Node, components: list[Node]) -> Flag | None:
    """A whole with an abnormal part is abnormal; it is normal only if it says so itself."""
    marks = set(terms(body, "interpretation"))
    for each in components:
        marks |= {
            term for term in terms(each, "interpretation") if FLAGS.get(term) is not Flag.NORMAL
        }
    return next((flag for term, flag in FLAGS.items() if term in marks), None) if marks else None


def _range(body: Node, result: Quantity | None) -> Range:
    if not (ranges := many(body, "referenceRange")):
        return None, None, ""
    if not (result and result.unit):
        return _range_in(ranges, [])
    return _range_in(ranges, [result.unit.lower(), word(one(body, "valueQuantity"), "code")])


@remembered
def _range_in(ranges: list[Node], units: list[str]) -> Range:
    low, high = _limits(ranges, units)
    return low, high, "" if low is not None or high is not None else _ranges_in_words(ranges)


def _limits(given: list[Node], own_units: list[str]) -> tuple[Decimal | None, Decimal | None]:
    """The normal range, where there is just one and it is in the result's own unit."""
    ranges = [
        each for each in given if not (kinds := terms(each, "type")) or NORMAL_RANGES & set(kinds)
    ]
    if len(ranges) != 1:
        return None, None
    low, high = quantity_of(one(ranges[0], "low")), quantity_of(one(ranges[0], "high"))
    written = _WRITTEN_RANGE.fullmatch(unicodedata.normalize("NFKC", string(ranges[0], "text")))
    if written and not (low or high):
        low, high = Quantity(Decimal(written[1])), Quantity(Decimal(written[2]), written[3])
    units = {each.unit.lower() for each in (low, high) if each and each.unit}
    if own_units and units.difference(own_units):
        return None, None
    return low.value if low else None, high.value if high else None


def _ranges_in_words(given: list[Node]) -> str:
    ranges = (
        joined(
            [
                named(each, "type"),
                named(each, "appliesTo"),
                range_text(each) or string(each, "text"),
            ],
            " ",
        )
        for each in given
    )
    return f"ref. {text}" if (text := joined(ranges)) else ""


def _organism(resource: Resource) -> str:
    """A susceptibility is derived from its isolate, or is one of that isolate's members."""
    isolate = resource.find(one(resource.body, "derivedFrom"), "Observation") or resource.group()
    if not isolate:
        return ""
    found = _result(isolate, isolate.body)
    return found.text or found.name
