"""Whose patient is whose. Care outlasts a stay for long enough to finish its record."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from governance.access.actions import end_care, entrust
from governance.access.models import CareTeam, PatientRight
from governance.accounts.models import Organisation, User
from governance.subjects.models import Encounter
from knowledge.facts import Kind
from portal.chart.models import FactVersion
from portal.interop.feeding import current_mender
from portal.interop.models import Link, Posting
from portal.interop.roster import teams
from portal.rounds.places import ward_of
from portal.signin.names import tidy

AFTER_TRANSFER = timedelta(days=3)
AFTER_DISCHARGE = timedelta(days=30)


class Placement(NamedTuple):
    """All who now care for a patient in one stay or visit."""

    patient_id: UUID
    visit: str = ""  # The encounter's identifier or one of its aliases, as it was written.
    department: str = ""
    ward: str = ""
    team: str = ""
    attending: Collection[str] = ()  # Staff numbers.
    is_over: bool = False


@transaction.atomic
def place(link: Link, placements: Iterable[Placement]) -> None:
    teams.lock(link.organisation)
    now = timezone.now()
    for placement in placements:
        stay = _stay(placement)
        visit = str(stay.id) if stay else placement.visit
        postings = Posting.objects.filter(patient=placement.patient_id, visit=visit)
        ends_at = _end_of_care(stay, placement, now)
        is_history = ends_at is not None and ends_at <= now
        named = [] if is_history else _teams(link.organisation, placement)
        if named:
            grace = now + AFTER_TRANSFER
            left = postings.exclude(team__in=named)
            left.filter(Q(ends_at=None) | Q(ends_at__gt=grace)).update(ends_at=grace)
        elif ends_at:
            postings.filter(Q(ends_at=None) | Q(ends_at__gt=ends_at)).update(ends_at=ends_at)
        for team in named:
            if not postings.filter(team=team).update(ends_at=ends_at):
                _begin(
                    Posting(
                        patient_id=placement.patient_id, visit=visit, team=team, ends_at=ends_at
                    )
                )


def end_lapsed(at_most: int = 500) -> None:
    lapsed = Posting.objects.filter(ends_at__lte=Now())
    for posting in lapsed.select_related("team__organisation")[:at_most]:
        with transaction.atomic():
            teams.lock(hospital := posting.team.organisation)
            if not lapsed.filter(id=posting.id).delete()[0] or not posting.opened_chart:
                continue
            others = Posting.objects.filter(patient=posting.patient_id, team=posting.team)
            if not others.update(opened_chart=True):
                end_care(posting.team, [posting.patient_id], by=hospital)


def _begin(posting: Posting) -> None:
    team, patient_id = posting.team, posting.patient_id
    held = PatientRight.objects.filter(group=team.group_id, content_object=patient_id).exists()
    others = Posting.objects.filter(patient=patient_id, team=team, opened_chart=True)
    posting.opened_chart = not held or others.exists()
    posting.save()
    if not held:
        teams.refuse_own_access(_served_by(team) if current_mender() else ())
        entrust(team, [patient_id], by=team.organisation)


def _served_by(team: CareTeam) -> list[User]:
    shared = team.department.people.all() if team.is_shared and team.department else ()
    return [*team.group.user_set.all(), *shared]


def _teams(hospital: Organisation, placement: Placement) -> list[CareTeam]:
    """The doctors' team and the ward; the department only where neither is named."""
    names = [name for name in (tidy(placement.team), ward_of(placement.ward)) if name]
    names = names or [name for name in [tidy(placement.department)] if name]
    units = [teams.unit_for(hospital, name, placement.department) for name in names]
    units += [teams.unit_of_one(hospital, each) for each in placement.attending if tidy(each)]
    return list(dict.fromkeys(unit.team for unit in units))


def _stay(placement: Placement) -> Encounter | None:
    called = Q(identifier=placement.visit) | Q(aliases__contains=[placement.visit])
    versions = FactVersion.objects.filter(called, patient=placement.patient_id, kind=Kind.ENCOUNTER)
    return Encounter.objects.filter(id__in=versions.values("fact_id")).first()


def _end_of_care(stay: Encounter | None, placement: Placement, now: datetime) -> datetime | None:
    """Systems seldom say that a visit has ended, so only a stay goes on with no end."""
    if stay is None:
        return now + AFTER_DISCHARGE if placement.is_over else None
    if stay.is_withdrawn:
        return now
    if stay.is_open and stay.kind == Encounter.Kind.INPATIENT and not placement.is_over:
        return None
    is_visit = stay.kind != Encounter.Kind.INPATIENT
    return (stay.end or (stay.start if is_visit else None) or now) + AFTER_DISCHARGE
