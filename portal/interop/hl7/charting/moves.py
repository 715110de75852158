"""Merged records, changed numbers, and visits that were filed under the wrong patient."""

from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from portal.chart.entries import Entry, Stamp, Unreadable
from portal.chart.merging import merge
from portal.chart.writing.writer import Writer
from portal.interop.hl7.charting import ages, people
from portal.interop.hl7.charting.held import LINKED, Held, load, with_dependants
from portal.interop.hl7.reading.updates import Number, Who


def merge_records(who: Who, old: Number, writer: Writer, where: str) -> None:
    """Either record may be unknown here. Afterwards both numbers lead to one chart."""
    survivor, prior = people.find(who, writer), people.numbered(old, writer)
    is_one = prior and (survivor.id == prior.id if survivor else people.may_be(who, prior))
    if prior and is_one and not prior.merged_into:
        people.renumber(prior, who, old, writer, where)
        return
    if not (into := people.admit(who, survivor, None, writer, where)):
        return
    if prior:
        merge(prior.id, into=into, by=writer.organisation)
    elif survivor := people.find(who, writer):
        people.renumber(survivor, who, old, writer, where)


def move_visit(stay: Held, patient_id: UUID, stamp: Stamp, writer: Writer, where: str) -> None:
    """With all that is linked to it."""
    entry, zone = stay.entry, writer.organisation.zone
    names = [entry.address.identifier, *entry.aliases, str(stay.fact_id)]
    linked = load(LINKED, zone, id=entry.patient_id, names=names)
    moved = [_moved(held, patient_id, stamp, where) for held in (stay, *linked)]
    written = writer.write([with_dependants(each, id_, zone) for each, id_ in moved])
    if {change.fact_id for change in written} != {id_ for _each, id_ in moved}:
        raise Unreadable(_("The visit holds entries that only their own system can move."))


def _moved(held: Held, patient_id: UUID, stamp: Stamp, where: str) -> tuple[Entry, UUID | None]:
    """It keeps its own time of change, or a result's correction could seem the older."""
    later = ages.following(Stamp(stamp.revision), held.entry.stamp)
    later = later._replace(changed_at=held.entry.stamp.changed_at)
    return replace(held.entry, patient_id=patient_id, stamp=later, where=where), held.fact_id
