"""Which stay or visit a message means. Some hospitals give a patient one number for all."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from knowledge.facts import Fact, Kind, Moment, Status
from portal.chart.entries import Stamp
from portal.chart.times import end_of
from portal.interop.hl7.charting.facts import Revision
from portal.interop.hl7.charting.held import STAYS, Held, load
from portal.interop.hl7.reading.updates import Context, Early, Update, Visit

UNNUMBERED = "Encounter#unnumbered"


def settle(visit: Visit, revision: Revision, context: Context) -> tuple[Held | None, bool]:
    """The stay, and whether the message is the last word on it. Only ADT changes one."""
    update = visit.update
    start: Moment | None = (update.defaults | update.values).get("at")
    held = _meant(visit, candidates(update.names, revision), start, context.recorded)
    if context.type != "ADT":
        if held or not (update.names and start and "category" in update.values):
            return held, False
        update = replace(update, stamp=Stamp())
    if held:
        return held, revision.revise(held, update)
    if not (update.names or start):
        if update.values.get("status") in (Status.DONE, Status.CANCELLED):
            raise Early(_("It does not say which stay or visit it is about, and none is open."))
        return None, False
    name = f"{update.names[0] if update.names else UNNUMBERED}/{start or ''}"
    return revision.add(name, replace(update, family=() if update.names else (UNNUMBERED,))), True


def candidates(names: tuple[str, ...], revision: Revision) -> list[Held]:
    """By number or, with none, all of the patient's. The oldest first."""
    holdings = revision.holdings
    found = [
        held
        for held in load(STAYS, holdings.zone, id=holdings.patient_id)
        if not names or {held.entry.address.identifier, *held.entry.aliases} & set(names)
    ]
    # The parts of a stay may carry its number, and so does a visit that was merged into it.
    wholes = [held for held in found if not held.entry.encounter] or found
    return sorted(wholes, key=lambda held: _began(held.entry.fact))


def join(prior: tuple[str, ...], visit: Visit, revision: Revision, stamp: Stamp) -> Held | None:
    """A visit gets a new number or, where that is another's, becomes a part of that one.

    Gives the part.
    """
    olds, news = (candidates(names, revision) for names in (prior, visit.update.names))
    if not (olds and visit.update.names) or olds[-1].fact_id in {each.fact_id for each in news}:
        return None
    if news:
        ended = Update(kind=Kind.ENCOUNTER, stamp=stamp, values={"status": Status.DONE})
        is_joined = revision.revise(olds[-1], ended, [news[-1].entry.address.identifier])
        return olds[-1] if is_joined else None
    # New names alone would make no version.
    numbers = {"comment": " → ".join(n[-1].partition("=")[2] for n in (prior, visit.update.names))}
    revision.revise(olds[-1], replace(visit.update, values=numbers))
    return None


def _meant(
    visit: Visit, known: list[Held], start: Moment | None, now: datetime | None
) -> Held | None:
    if not visit.update.names:
        return _unnumbered(visit, known, start)
    time = start.time if start else now
    begun = [h for h in known if not time or _began(h.entry.fact) <= time.timestamp()]
    same = [h for h in known if start and h.entry.fact.at and h.entry.fact.at.time == start.time]
    held = next(reversed(same or begun or known[:1]), None)
    return None if held and not same and _is_apart(visit, held.entry.fact, start) else held


def _is_apart(visit: Visit, stay: Fact, start: Moment | None) -> bool:
    """It began after that one ended, or ended before that one began."""
    end: Moment | None = visit.update.values.get("until")
    if start and stay.until and start.time > end_of(stay.until):
        return True
    if end and stay.at and start and end_of(end) < stay.at.time:
        return True
    # Its end may never have been sent, as a visit's seldom is.
    is_alike = stay.category == visit.update.values.get("category")
    is_later = bool(start and stay.at and abs(start.time - stay.at.time) > timedelta(days=1))
    return visit.begins and is_alike and is_later and stay.status is Status.ACTIVE


def _unnumbered(visit: Visit, known: list[Held], start: Moment | None) -> Held | None:
    category = visit.update.values.get("category")
    alike = [held for held in known if category in (None, held.entry.fact.category)]
    if start:
        alike = [h for h in alike if (at := h.entry.fact.at) and at.day == start.day]
    else:
        is_reopened = visit.update.values.get("status") is Status.ACTIVE
        alike = [h for h in alike if is_reopened or h.entry.fact.status is Status.ACTIVE]
    return next(reversed(alike), None)


def _began(stay: Fact) -> float:
    return stay.at.time.timestamp() if stay.at else -float("inf")
