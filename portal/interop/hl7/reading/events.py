"""A whole message: which readers each type needs, for each of its patients."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import tzinfo

from django.utils.translation import gettext as _

from portal.chart.entries import Unreadable
from portal.interop.hl7.message import Group, Message, Segment
from portal.interop.hl7.reading import documents, medicines, orders, problems, results, values
from portal.interop.hl7.reading.patients import number_in, who
from portal.interop.hl7.reading.staff import Employee, employees
from portal.interop.hl7.reading.updates import (
    Context,
    Listing,
    Number,
    Numbering,
    Update,
    Visit,
    Who,
)
from portal.interop.hl7.reading.visits import names_of, visit

Reader = Callable[[Group, Context], Iterable[Update | Listing]]

_HISTORY: list[Reader] = [problems.allergies, problems.diagnoses]
_ORDERS = ("ORM", "OMP", "RDE", "OML", "OMG", "OMI", "OMD")
READERS: dict[str, list[Reader]] = {
    "ADT": [*_HISTORY, problems.procedures, results.measurements],
    "BAR": [*_HISTORY, problems.procedures],
    "MDM": [documents.notes],
    "RAS": [medicines.given],
    **{type_: [results.measurements, results.reports] for type_ in ("ORU", "OUL")},
    **{type_: [*_HISTORY, orders.orders] for type_ in _ORDERS},
}
_NEEDED = {"MDM": "TXA", "RAS": "ORC", "OUL": "OBR"} | dict.fromkeys(_ORDERS, "ORC")
MAX_PATIENTS = 200
OF_STAFF = ("MFN", "PMU")
NOT_CHARTED = ("ACK", "SIU", "DFT", "NMD", "RDS", "RGV", "ORR", "ORL", "ORP", "ORG", "RRE")
_MERGING = ("A18", "A30", "A34", "A36", "A39", "A40", "A46", "A47")
_MOVING = ("A44", "A45")
_RENUMBERING = ("A06", "A07", "A42", "A50")


class Unsupported(Unreadable):
    """A type of message or an event that is not read."""


@dataclass(slots=True)
class Passage:
    """What a message says of one patient."""

    who: Who
    visit: Visit | None
    updates: list[Update | Listing]
    prior: Number | None = None  # The patient in MRG.
    prior_visits: list[tuple[str, ...]] = field(default_factory=list)


@dataclass(slots=True)
class Reading:
    context: Context
    passages: list[Passage] = field(default_factory=list)
    staff: list[Employee] = field(default_factory=list)

    @property
    def merges(self) -> bool:
        return self.context.event in _MERGING

    @property
    def moves(self) -> bool:
        return self.context.event in _MOVING


def read(message: Message, numbering: Numbering, zone: tzinfo) -> Reading:
    """All of it, before anything is written."""
    event, segments = message.segments.first("EVN"), message.segments
    sent, recorded = values.instant(message.header[7], zone), values.instant(event[2], zone)
    recorded = min(filter(None, (sent, recorded)), default=None)
    context = Context(message.type, message.event, zone, numbering, sent, recorded)
    if message.type in NOT_CHARTED or message.event == "A20":  # A bed's status.
        return Reading(context)
    if message.type in OF_STAFF:
        is_of_staff = bool(segments.first("STF")) or message.event == "M02"
        return Reading(context, staff=list(employees(segments, message.event)) * is_of_staff)
    if message.event in ("A29", "A43"):
        raise Unsupported(_("A message cannot delete a patient, or take a record apart."))
    if message.type not in READERS:
        why = _("Messages of the type “%(type)s” are not read.")
        raise Unsupported(why % {"type": message.type[:20]})
    if not (groups := segments.split("PID")):
        raise Unreadable(_("It names no patient."))
    if len(groups) > MAX_PATIENTS:
        raise Unreadable(_("A message can be about up to %d patients.") % MAX_PATIENTS)
    return Reading(context, [_passage(group, event, context) for group in groups])


def _passage(group: Group, event: Segment, context: Context) -> Passage:
    if (needed := _NEEDED.get(context.type)) and not group.first(needed):
        raise Unreadable(_("It has no %(segment)s segment.") % {"segment": needed})
    updates = [each for reader in READERS[context.type] for each in reader(group, context)]
    passage = Passage(who(group, context), visit(group, event, context), updates)
    mergers = group.all("MRG")
    if mergers and context.event in (*_MERGING, *_MOVING):
        passage.prior = number_in([mergers[0][at] for at in (1, 4, 2)], context.numbering)
    if context.event in _MERGING and not passage.prior:
        raise Unreadable(_("MRG-1 has no record number of this hospital."))
    if context.event in (*_MOVING, *_RENUMBERING):
        named = (names_of(each[5] or each[3], context) for each in mergers)
        passage.prior_visits = list(filter(None, named))
    if context.event in _MOVING and passage.prior and not passage.prior_visits:
        raise Unreadable(_("It does not say which visit to move, in MRG-5 or MRG-3."))
    return passage
