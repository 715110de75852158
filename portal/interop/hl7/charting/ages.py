"""Whether an update comes too late: after something newer about the same fact."""

from dataclasses import replace
from datetime import tzinfo

from knowledge.facts import Status
from portal.chart.entries import Age, Entry, Stamp
from portal.interop.hl7.charting.held import Held
from portal.interop.hl7.reading.updates import TIES


def is_older(stamp: Stamp, held: Stamp) -> bool:
    return stamp.against(held._replace(revision=held.revision and held.revision // TIES * TIES)) < 0


def following(stamp: Stamp, held: Stamp) -> Stamp:
    """Messages of one second, or with no time, count in the order in which they come."""
    if stamp.against(held) > 0:
        return stamp
    return Stamp((held.revision or 0) + 1, stamp.changed_at or held.changed_at)


def goes_back(new: Entry, held: Held, zone: tzinfo) -> bool:
    """A result never does, even where a sender puts a new time on an old message."""
    old = held.entry
    ages = [Age.of(replace(each, stamp=Stamp())) for each in (new, old)]
    if old.is_withdrawn or not ages[0].precedes(ages[1]):
        return False
    # Many laboratories call a corrected result final when they next send its report.
    return new.fact.status is not Status.DONE or (
        new.fact != old.fact and new.fact in held.earlier(zone)
    )
