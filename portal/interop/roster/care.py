"""Whose patient is whose. A first load places thousands, in a few statements for them all."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, partial
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from governance.access.actions import entrust
from governance.access.models import CareTeam, PatientRight
from governance.accounts.models import Organisation, User
from governance.subjects.models import Encounter
from portal.chart.writing.people import charts_of
from portal.chart.writing.writer import lock_charts
from portal.interop.feeding import current_mender
from portal.interop.models import Link, Posting
from portal.interop.roster import teams
from portal.interop.roster.ending import AFTER_TRANSFER, end_of_care, save_ends, sooner
from portal.interop.roster.stays import stays_called
from portal.rounds.places import ward_of
from portal.signin.names import tidy


class Placement(NamedTuple):
    """All who now care for a patient in one stay or visit."""

    patient_id: UUID
    visit: str = ""  # The encounter's identifier or one of its aliases, as it was written.
    department: str = ""
    ward: str = ""
    team: str = ""
    attending: Collection[str] = ()  # Staff numbers.
    is_over: bool = False


def place(link: Link, placements: Iterable[Placement]) -> None:
    if not (told := list(placements)):
        return
    with transaction.atomic():
        lock_charts(link.organisation_id)  # No stay moves, and no records merge, meanwhile.
        teams.lock(link.organisation)
        merged = charts_of({each.patient_id for each in told})
        told = [e._replace(patient_id=merged.get(e.patient_id, e.patient_id)) for e in told]
        stays = stays_called({(each.patient_id, each.visit) for each in told})
        book = _Book(link.organisation, {each.patient_id for each in told})
        for each in told:
            book.enter(each, stays.get((each.patient_id, each.visit)))
        book.save()


def is_placed(patient_id: UUID, stay_id: UUID) -> bool:
    return Posting.objects.filter(patient=patient_id, visit=str(stay_id)).exists()


class _Book:
    """Some patients' postings, changed in memory."""

    def __init__(self, hospital: Organisation, patient_ids: Collection[UUID]) -> None:
        self._hospital, self._now = hospital, timezone.now()
        self._unit_for = cache(partial(teams.unit_for, hospital))
        self._unit_of_one = cache(partial(teams.unit_of_one, hospital))
        self._stored = list(Posting.objects.filter(patient__in=patient_ids))
        self._ends = [each.ends_at for each in self._stored]
        self._new: list[Posting] = []
        self._of: dict[tuple[UUID, str], list[Posting]] = defaultdict(list)
        for each in self._stored:
            self._of[each.patient_id, each.visit].append(each)

    def enter(self, placement: Placement, stay: Encounter | None) -> None:
        patient_id, visit = placement.patient_id, str(stay.id) if stay else placement.visit
        held = self._of[patient_id, visit]
        ends_at = end_of_care(stay, held, self._now, is_over=placement.is_over)
        named = {} if ends_at and ends_at <= self._now else self._teams(placement)
        for_others = self._now + AFTER_TRANSFER if named else ends_at
        for each in held:
            each.ends_at = ends_at if each.team_id in named else sooner(each.ends_at, for_others)
        for id_ in named.keys() - {each.team_id for each in held}:
            new = Posting(patient_id=patient_id, visit=visit, team=named[id_], ends_at=ends_at)
            held.append(new)
            self._new.append(new)

    def save(self) -> None:
        pairs = zip(self._stored, self._ends, strict=True)
        save_ends(each for each, before in pairs if each.ends_at != before)
        if self._new:
            self._begin()

    def _begin(self) -> None:
        rights = PatientRight.objects.filter(content_object__in={e.patient_id for e in self._new})
        is_open = set(rights.values_list("content_object", "group"))
        ours = {(each.patient_id, each.team_id) for each in self._stored if each.opened_chart}
        gaining: dict[CareTeam, set[UUID]] = defaultdict(set)
        for each in self._new:
            if opens := (each.patient_id, each.team.group_id) not in is_open:
                gaining[each.team].add(each.patient_id)
            each.opened_chart = opens or (each.patient_id, each.team_id) in ours
        Posting.objects.bulk_create(self._new, batch_size=2000)
        for team, patient_ids in gaining.items():
            teams.refuse_own_access(_served_by(team) if current_mender() else ())
            entrust(team, patient_ids, by=self._hospital)

    def _teams(self, placement: Placement) -> dict[object, CareTeam]:
        """The doctors' team and the ward; the department only where neither is named."""
        names = [name for name in (tidy(placement.team), ward_of(placement.ward)) if name]
        names = names or [name for name in [tidy(placement.department)] if name]
        units = [self._unit_for(name, placement.department) for name in names]
        units += [self._unit_of_one(each) for each in placement.attending if tidy(each)]
        return {unit.team_id: unit.team for unit in units}


def _served_by(team: CareTeam) -> list[User]:
    shared = team.department.people.all() if team.is_shared and team.department else ()
    return [*User.objects.filter(groups=team.group_id), *shared]
