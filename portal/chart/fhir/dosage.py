"""Dose, route and frequency, in the abbreviations that orders use in both languages."""

from decimal import Decimal
from typing import TypedDict

from knowledge.facts import Quantity
from portal.chart.fhir.remembering import remembered
from portal.chart.fhir.values import (
    Node,
    is_true,
    joined,
    named,
    number,
    one,
    quantity_of,
    range_text,
    ratio_text,
    string,
)

DAILY = {1: "qd", 2: "bid", 3: "tid", 4: "qid"}
INTERVALS = {"q2d": "qod", "q1wk": "qw"}


class Dosage(TypedDict, total=False):
    quantity: Quantity | None
    route: str
    frequency: str
    as_needed: bool
    text: str


@remembered
def dosage_of(nodes: list[Node]) -> Dosage:
    """Several instructions, as in a taper, have no one dose: they are kept in words."""
    steps = [_step(node) for node in nodes]
    if len(steps) < 2:
        return steps[0] if steps else {}
    routes = {step["route"] for step in steps}
    return {
        "route": routes.pop() if len(routes) == 1 else "",
        "as_needed": all(step["as_needed"] for step in steps),
        "text": "; ".join(filter(None, map(_in_words, steps))),
    }


def _step(node: Node) -> Dosage:
    amounts = one(node, "doseAndRate") or node  # An administration has them at its top.
    rate = quantity_of(one(amounts, "rateQuantity")) or ratio_text(one(amounts, "rateRatio"))
    words = [
        string(node, "text"),
        range_text(one(amounts, "doseRange")),
        str(rate) or range_text(one(amounts, "rateRange")),
        string(node, "patientInstruction"),
        named(node, "additionalInstruction"),
    ]
    return {
        "quantity": quantity_of(one(amounts, "doseQuantity") or one(amounts, "dose")),
        "route": named(node, "route"),
        "frequency": _frequency(one(node, "timing")),
        "as_needed": is_true(node, "asNeededBoolean") or bool(node.get("asNeededCodeableConcept")),
        "text": joined(words),
    }


def _in_words(step: Dosage) -> str:
    dose = str(step["quantity"] or "")
    if dose and dose.replace(" ", "") in step["text"].replace(" ", ""):
        return step["text"]
    return joined([dose, step["frequency"], "prn" * step["as_needed"], step["text"]], " ")


def _frequency(timing: Node) -> str:
    if code := named(timing, "code"):
        return code
    repeat = one(timing, "repeat")
    period, unit = number(repeat, "period"), string(repeat, "periodUnit")
    if not (period and unit):
        return ""
    times = number(repeat, "frequency") or Decimal(1)
    most, longest = number(repeat, "frequencyMax"), number(repeat, "periodMax")
    every = _span(period, longest)
    if every == "1" and unit == "d" and not most and times in DAILY:
        return DAILY[int(times)]
    if times == 1 and not most:
        return INTERVALS.get(interval := f"q{every}{unit}", interval)
    return f"{_span(times, most)}/{'' if every == '1' else every}{unit}"


def _span(least: Decimal, most: Decimal | None) -> str:
    return joined((f"{n.normalize():f}" for n in (least, most) if n), "-")
