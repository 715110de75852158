"""OBX: one result. It is always sent whole, so no flag or range outlives its value."""

from dataclasses import fields, replace
from typing import NamedTuple

from knowledge.facts import Fact, Flag, Moment, Status
from knowledge.text.folding import fold
from portal.chart.entries import Unreadable
from portal.chart.fhir.observations import FLAGS, SUSCEPTIBILITIES
from portal.chart.fhir.values import joined, table
from portal.chart.tables.layouts import Role
from portal.chart.tables.results import results
from portal.interop.hl7.fields import Field
from portal.interop.hl7.message import Group, Segment
from portal.interop.hl7.reading import values
from portal.interop.hl7.reading.updates import Context, Values

# HL7 tables 0085 and 0123.
STATUSES = table(
    {
        Status.DONE: "F, C, U, V, B, M",
        Status.PRELIMINARY: "P, R, S, A",
        Status.PENDING: "I, O",
        Status.CANCELLED: "X, N",
    }
)
WITHDRAWING = ("D", "W")
CODED = ("CE", "CWE", "CNE", "CF")
NARRATIVE = ("TX", "FT")
ATTACHED = ("ED", "RP", "NA", "MA")  # Pictures, links and waveforms: nothing to cite.
_FIELDS = [each.name for each in fields(Fact) if each.name not in ("source", "kind", "about")]
_URGENCY = list(dict.fromkeys(FLAGS.values()))


class Setting(NamedTuple):
    """What its order says of a result."""

    section: str = ""
    specimen: str = ""
    at: Moment | None = None
    organism: str = ""


def observation(result: Group, setting: Setting, context: Context) -> Values:
    obx, flags = result[0], [each for each in result[0][8].repeats if each]
    verdict = next((values.words(f) for f in flags if fold(f.part(1)) in SUSCEPTIBILITIES), "")
    value = value_of(obx)
    cells = {
        Role.NAME: values.words(obx[3]),
        Role.CODE: obx[3].part(1),
        Role.CATEGORY: "laboratory" if setting.section == "laboratory" else "",
        Role.ORGANISM: setting.organism if is_susceptibility(obx) else "",
        Role.SITE: setting.specimen,
        Role.VALUE: value,
        Role.UNIT: values.unit(obx[6]),
        Role.RANGE: obx[7].text.replace("_", "-"),
        Role.FLAG: "" if verdict else _most_urgent(flags),
        Role.COMMENT: values.remarks(result),
        Role.AT: "2000-01-01",  # A table's result needs one. The true time is set below.
    }
    fact = _read(cells, context)
    said = {name: getattr(fact, name) for name in _FIELDS}
    if obx[2].code in CODED or not fact.quantity:
        said |= {"quantity": None, "text": fact.text or ("" if fact.parts else value)}
    return said | {
        "text": joined([said["text"], verdict], " ") or ("" if value else cells[Role.FLAG]),
        "codes": values.codes(obx[3]) or fact.codes,
        "at": values.moment(obx[14], context.zone) or setting.at,
        "author": values.people(obx[16]),
    }


def value_of(obx: Segment) -> str:
    kind, value = obx[2].code, obx[5]
    if kind in CODED:
        return joined(map(values.words, value.repeats))
    if kind in NARRATIVE:
        return values.prose(value).strip()
    if kind == "SN" and value[2]:  # A comparator, a number, and perhaps a separator and another.
        return "".join(value.part(at) for at in (1, 2, 3, 4)).removeprefix("=")
    return value.text.rstrip("^")


def is_susceptibility(obx: Segment) -> bool:
    said = [each.part(1) for each in obx[8].repeats] + [value_of(obx), obx[5].part(1)]
    return not SUSCEPTIBILITIES.isdisjoint(fold(each[:20]) for each in said)


def _read(cells: dict[Role, str], context: Context) -> Fact:
    """A number that may be read two ways, as 1,234, stays the words that were sent."""
    try:
        return next(results(values.as_row(cells, context.zone)))
    except Unreadable:
        words = joined([cells[Role.VALUE], cells[Role.UNIT]], " ")
        read = next(results(values.as_row(cells | {Role.VALUE: ""}, context.zone)))
        return replace(read, text=words)


def _most_urgent(flags: list[Field]) -> str:
    def urgency(mark: str) -> int:
        return _URGENCY.index(FLAGS.get(fold(mark), Flag.ABNORMAL))

    return min((each.part(1) or each.part(2) for each in flags), key=urgency, default="")
