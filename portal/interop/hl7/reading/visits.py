"""PV1 and PV2, and what each ADT event does to a stay or visit."""

from knowledge.facts import Kind, Moment, Status
from knowledge.text.folding import fold
from portal.chart.fhir.values import joined, table
from portal.chart.fhir.visits import CLASSES
from portal.interop.hl7.fields import Field
from portal.interop.hl7.message import Group, Segment
from portal.interop.hl7.reading import values
from portal.interop.hl7.reading.patients import authority_of
from portal.interop.hl7.reading.updates import Context, Update, Values, Visit, stated

_CLASSES = CLASSES | table({"inpatient": "i, b", "outpatient": "o, r", "emergency": "e"})
BEGINNING = ("A01", "A04")
PLANNING = ("A05", "A14")
_OF_A_PERSON = ("A24", "A28", "A31", "A37")  # Their PV1 is there for the grammar's sake.
_NOT_DISCHARGING = ("A13", "A16", "A25", *PLANNING)  # Their PV1-45 is expected, or taken back.
_STATUSES = table({Status.DONE: "A03", Status.CANCELLED: "A11, A23, A27, A38"})
_STATUSES |= dict.fromkeys((*BEGINNING, "A06", "A07", "A13"), Status.ACTIVE)
# HL7 table 0112 is each hospital's own, so a bare code says nothing but for these.
_DISPOSITIONS = {"01": "Home", "07": "Left against medical advice", "20": "Expired"}


def visit(group: Group, event: Segment, context: Context) -> Visit | None:
    pv1, pv2, trigger = group.first("PV1"), group.first("PV2"), context.event
    if not pv1 or pv1[2].code == "N" or trigger in _OF_A_PERSON:
        return None
    happened = values.moment(event[6], context.zone) or (
        Moment(context.recorded) if context.recorded else None
    )
    category = _CLASSES.get(fold(pv1[2].part(1))) or _CLASSES.get(fold(pv1[2].part(2)))
    ward, bed = _place(pv1[3][1]), _place(pv1[3][3])
    said = stated(
        at=(pv1[44], values.moment(pv1[44], context.zone)),
        site=(pv1[3], joined([ward, bed], " ")),
        author=(pv1[7], values.people(pv1[7])),
        reason=(pv2[3], values.words(pv2[3])),
        text=(pv1[36], _disposition(pv1[36])),
    )
    said |= ({"category": category} if category else {}) | _course(pv1, happened, context)
    is_known = context.type == "ADT" and trigger in ("A02", "A12", "A16", "A21", "A22", "A25")
    usual = Status.PENDING if trigger in PLANNING else Status.ACTIVE if is_known else Status.UNKNOWN
    update = Update(
        kind=Kind.ENCOUNTER,
        stamp=context.stamp,
        names=names_of(pv1[19], context) or names_of(group.first("PID")[18], context),
        values=said,
        defaults={"name": "", "category": "other", "status": usual}
        | ({"at": happened} if trigger in BEGINNING else {}),
        only_if=Status.PENDING if trigger in ("A27", "A38") else None,
    )
    doctors = [number for each in pv1[7].repeats[:20] if (number := values.number(each))]
    care = stated(
        department=(pv1[10], values.words(pv1[10])),
        ward=(pv1[3], ward),
        attending=(pv1[7], doctors),
    )
    return Visit(update=update, begins=trigger in (*BEGINNING, *PLANNING), care=care)


def names_of(identifier: Field, context: Context) -> tuple[str, ...]:
    if not (number := values.number(identifier)):
        return ()
    systems = dict.fromkeys(filter(None, (context.numbering.issuer, authority_of(identifier))))
    called = [*(f"{system}|{number}" for system in systems), number]
    return tuple(f"Encounter?identifier={each}" for each in called)


def _course(pv1: Segment, happened: Moment | None, context: Context) -> Values:
    trigger = context.event
    status = _STATUSES.get(trigger)
    left = None if trigger in _NOT_DISCHARGING else values.moment(pv1[45], context.zone)
    if status is Status.CANCELLED:
        return {"status": status}
    if left or status is Status.DONE:
        return {"status": Status.DONE, "until": left or happened}
    if trigger == "A13":
        return {"status": status, "until": None, "text": ""}
    if status:
        return {"status": status, "until": None}
    if pv1[45].is_null and trigger not in PLANNING:
        return {"until": None}
    return {}


def _place(part: Field) -> str:
    """Chinese senders write a ward as its code and its name."""
    name = part.part(2)
    return name if not name.isascii() else part.part(1)


def _disposition(field: Field) -> str:
    return field.part(2) or _DISPOSITIONS.get(field.code) or field.part(1)
