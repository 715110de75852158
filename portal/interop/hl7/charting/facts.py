"""The updates for one chart, as entries."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import tzinfo
from uuid import UUID

from django.utils.translation import gettext as _

from knowledge.facts import Fact, Kind, Status
from portal.chart.entries import UNFILED, Entry, Stamp
from portal.interop.hl7.charting import ages
from portal.interop.hl7.charting.held import Held, Holdings, address_of, with_dependants
from portal.interop.hl7.reading.problems import VISIT
from portal.interop.hl7.reading.updates import Early, Listing, Reach, Update

_ORDERED = (Kind.MEDICINE, Kind.REPORT, Kind.PROCEDURE)
_STAGES = (Status.PENDING, Status.PRELIMINARY, Status.DONE)


class Revision:
    """What one message changes in one chart."""

    def __init__(self, patient_id: UUID, zone: tzinfo, where: str) -> None:
        self.holdings, self._where = Holdings(patient_id, zone), where
        self._touched: dict[Held, None] = {}
        self.late = 0

    def entries(self) -> list[Entry]:
        return [
            with_dependants(
                replace(held.entry, where=self._where), held.fact_id, self.holdings.zone
            )
            for held in self._touched
        ]

    def take(self, said: Sequence[Update | Listing], stay: Sequence[str], stamp: Stamp) -> None:
        """`stay` is all that the visit is called, the surest first."""
        visit = stay[0] if stay else ""
        updates = [_within(each, visit) for each in said if isinstance(each, Update)]
        lists = [_family(each.family, visit) for each in said if isinstance(each, Listing)]
        self._fetch(updates, [each.kind for each in said if isinstance(each, Listing)], lists)
        listed = self.holdings.called(lists)
        outdated = {
            family
            for family in lists
            if any(ages.is_older(stamp, h.entry.stamp) for h in self.holdings.called([family]))
        }
        named = {
            held
            for update in updates
            if outdated.isdisjoint(update.family)
            for held in self._apply(update, stay)
        }
        for held in listed:
            if held not in named and outdated.isdisjoint(held.entry.aliases):
                self.revise(held, Update(kind=held.entry.fact.kind, stamp=stamp, is_withdrawn=True))

    def revise(self, held: Held, update: Update, stay: Sequence[str] = ()) -> bool:
        """False where it comes too late."""
        old = held.entry
        if old.is_withdrawn and not (update.is_withdrawn or update.values.get("name")):
            return False
        if update.only_if and old.fact.status is not update.only_if:
            return False
        new = self._laid_over(old, update, stay)
        if ages.is_older(update.stamp, old.stamp) or ages.goes_back(new, held, self.holdings.zone):
            self.late += 1
            self._learn_start(held, update)
            return False
        held.entry = replace(
            new,
            stamp=ages.following(update.stamp, old.stamp),
            is_amended=_is_amended(new, old),
        )
        self._keep(held)
        return True

    def add(self, name: str, update: Update, stay: Sequence[str] = ()) -> Held:
        blank = Entry(
            fact=Fact(source=UNFILED, kind=update.kind, name=""),
            address=address_of(update.kind, name, self.holdings.patient_id),
            patient_id=self.holdings.patient_id,
            is_withdrawn=True,
        )
        held = Held(None, replace(self._laid_over(blank, update, stay), stamp=update.stamp))
        self._keep(held, name)
        return held

    def _fetch(self, updates: list[Update], kinds: list[Kind], lists: list[str]) -> None:
        names = [(u.kind, name) for u in updates for name in (*u.names, *_timed(u))]
        families = [name for u in updates if u.reach is not Reach.NONE for name in u.family]
        families += [name for u in updates for name in u.answers]
        scanned = {u.kind for u in updates if u.kind is not Kind.OBSERVATION or not u.names}
        scanned |= (
            set(_ORDERED)
            if any((u.family or u.answers) and u.kind in _ORDERED for u in updates)
            else set()
        )
        if names or families or lists:
            self.holdings.fetch({*scanned, *kinds}, names, [*families, *lists])

    def _apply(self, update: Update, stay: Sequence[str]) -> list[Held]:
        orders = self.holdings.called(update.answers)
        if len(orders) == 1 and set(update.closes).isdisjoint(orders[0].entry.aliases):
            update = replace(update, closes=(*update.closes, orders[0].entry.address.identifier))
        name, found = self._meant(update)
        for held in found:
            self.revise(held, update, stay)
        if found:
            return found
        if name and (update.values.get("name") or update.is_withdrawn):
            return [self.add(name, update, stay)]
        if update.may_wait:
            raise Early(_("It changes an order, a result or a document that has not arrived."))
        return []

    def _meant(self, update: Update) -> tuple[str, list[Held]]:
        """The facts that an update is for, or else what to call a new one."""
        if timed := self.holdings.called(_timed(update)):
            return "", timed[:1]
        if named := self.holdings.called(update.names):
            is_another = _is_another(update, named[0].entry)
            return (_timed(update)[0], []) if is_another else ("", named[:1])
        is_result = update.kind is Kind.OBSERVATION
        family = [
            held
            for held in self.holdings.called(update.family * (update.reach is not Reach.NONE))
            if (held.entry.fact.kind is Kind.OBSERVATION) == is_result
        ]
        is_meant = update.reach is Reach.ALL or len(family) == 1
        return next(iter(update.names), ""), family if is_meant else []

    def _laid_over(self, old: Entry, update: Update, stay: Sequence[str]) -> Entry:
        said = update.defaults | update.values if old.is_withdrawn else update.values
        fact = replace(old.fact, **said)
        if update.is_withdrawn:
            fact = Fact(source=UNFILED, kind=fact.kind, name="")
        elif (
            fact.kind is Kind.REPORT or fact.category == "surgery"
        ) and fact.status is Status.ACTIVE:
            fact = replace(fact, status=Status.PENDING)  # An order in force, and not yet done.
        is_linked = old.encounter in stay or not stay
        own = update.names[:1] if update.is_withdrawn else update.names
        names = (*old.aliases, *own, *_timed(update), *update.family)
        return replace(
            old,
            fact=fact,
            aliases=tuple(dict.fromkeys(names)),
            encounter=old.encounter if is_linked else stay[0],
            closes=() if update.is_withdrawn else update.closes or old.closes,
            is_amended=update.is_amended and not update.is_withdrawn,
            is_withdrawn=update.is_withdrawn,
        )

    def _learn_start(self, held: Held, update: Update) -> None:
        """A discharge that overtook its admission may not have said when the stay began."""
        old, at = held.entry, (update.defaults | update.values).get("at")
        if at and not old.fact.at and old.fact.kind is Kind.ENCOUNTER and not old.is_withdrawn:
            held.entry = replace(old, fact=replace(old.fact, at=at))
            self._keep(held)

    def _keep(self, held: Held, *names: str) -> None:
        self._touched[held] = None
        self.holdings.file(held, *names)


def _is_amended(new: Entry, old: Entry) -> bool:
    """A laboratory may mark a whole report as corrected, for one result in it."""
    if new.fact == old.fact:
        return old.is_amended
    return new.is_amended or (old.is_amended and new.fact.status is Status.DONE)


def _timed(update: Update) -> list[str]:
    return [f"{update.names[0]}@{update.occasion}"] if update.occasion and update.names else []


def _is_another(update: Update, held: Entry) -> bool:
    """Monitors and some laboratories give one number to results of different times."""
    if not update.occasion or not any(f"{update.names[0]}@" in each for each in held.aliases):
        return False
    if update.is_amended or update.is_withdrawn or "name" not in update.values:
        return False
    stages = (update.values.get("status"), held.fact.status)
    new, old = (_STAGES.index(each) if each in _STAGES else len(_STAGES) for each in stages)
    return new <= old


def _within(update: Update, visit: str) -> Update:
    return replace(
        update, names=_families(update.names, visit), family=_families(update.family, visit)
    )


def _families(names: Iterable[str], visit: str) -> tuple[str, ...]:
    return tuple(_family(name, visit) for name in names)


def _family(name: str, visit: str) -> str:
    return name.replace(VISIT, visit.rpartition("|")[2], 1)
