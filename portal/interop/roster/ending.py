"""When care ends. It outlasts a stay for long enough to finish its record."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from governance import statements
from governance.access.actions import end_care
from governance.access.models import CareTeam
from governance.accounts.models import Organisation
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Kind
from portal.chart.signals import Arrival, How
from portal.interop.models import Posting
from portal.interop.roster import teams

AFTER_TRANSFER = timedelta(days=3)
AFTER_DISCHARGE = timedelta(days=30)
_SET_ENDS = f"""
    UPDATE {Posting._meta.db_table} p SET ends_at = new.ends_at
    FROM unnest(%(ids)s::bigint[], %(ends)s::timestamptz[]) AS new (id, ends_at)
    WHERE p.id = new.id RETURNING 1
"""


def end_of_care(
    stay: Encounter | None, held: Collection[Posting], now: datetime, *, is_over: bool = False
) -> datetime | None:
    """Systems seldom say that a visit has ended, so only a stay goes on with no end."""
    if stay is None:
        return now + AFTER_DISCHARGE if is_over else None
    if stay.is_withdrawn:
        return now
    is_stay = stay.kind == Encounter.Kind.INPATIENT
    if stay.is_open and is_stay and not is_over:
        whole = stay.part_of
        is_left_open = whole and whole.end and whole.kind == stay.kind
        return end_of_care(whole, held, now) if is_left_open else None
    if last_known := stay.end or (None if is_stay and held else stay.start):
        return last_known + AFTER_DISCHARGE
    # A discharge with no date counts from when it was first told.
    ends = [each.ends_at or now + AFTER_DISCHARGE for each in held]
    return max(ends, default=now + AFTER_DISCHARGE)


def sooner(*ends: datetime | None) -> datetime | None:
    return min(filter(None, ends), default=None)


def save_ends(postings: Iterable[Posting]) -> None:
    if ends := {each.id: each.ends_at for each in postings}:
        statements.execute(_SET_ENDS, {"ids": list(ends), "ends": list(ends.values())})


def release(patient_id: UUID, stay_id: UUID) -> None:
    """The stay was never this patient's, or never one by itself."""
    Posting.objects.filter(patient=patient_id, visit=str(stay_id)).update(ends_at=Now())


def follow_stays(arrivals: Sequence[Arrival], **_: Any) -> None:
    """Whichever link or file ends a stay, withdraws it or gives it to another patient."""
    changed = [a for a in arrivals if a.source.kind == Kind.ENCOUNTER and a.how is not How.CREATED]
    patients, ids = {each.patient_id for each in changed}, {each.source.id for each in changed}
    held = defaultdict(list)
    for posting in Posting.objects.filter(patient__in=patients) if patients else ():
        held[posting.patient_id, posting.visit].append(posting)
    if not held:
        return
    theirs = Encounter.objects.filter(patient__in=patients).select_related("part_of")
    stays, now = {(each.patient_id, str(each.id)): each for each in theirs}, timezone.now()
    shortened = []
    for (patient_id, visit), postings in held.items():
        stay = stays.get((patient_id, visit))
        if visit in ids or (stay and str(stay.part_of_id) in ids):
            ends_at = end_of_care(stay, postings, now) if stay else now
            for each in postings:
                if each.ends_at != sooner(each.ends_at, ends_at):
                    each.ends_at = ends_at
                    shortened.append(each)
    save_ends(shortened)


def keep_what_was_given(old: Patient, new: Patient, **_: Any) -> None:
    """A person may have opened one record to a team, and the roster the other."""
    teams.lock(new.organisation)
    for record in (old, new):
        opened = Posting.objects.filter(patient=record, opened_chart=True).values("team")
        given = CareTeam.objects.filter(group__patientright__content_object=record)
        theirs = Posting.objects.filter(patient__in=[old, new])
        theirs.filter(team__in=given.exclude(id__in=opened)).update(opened_chart=False)


def end_lapsed(at_most: int = 500) -> None:
    lapsed = Posting.objects.filter(ends_at__lte=Now()).select_related("team__organisation")
    for due in lapsed[:at_most]:
        with transaction.atomic():
            teams.lock(hospital := due.team.organisation)
            if posting := lapsed.filter(id=due.id).first():  # It may have been renewed or merged.
                _end(posting, hospital)


def _end(posting: Posting, hospital: Organisation) -> None:
    posting.delete()
    others = Posting.objects.filter(patient=posting.patient_id, team=posting.team)
    if posting.opened_chart and not others.update(opened_chart=True):
        end_care(posting.team, [posting.patient_id], by=hospital)
