"""A stay's standing is kept until its chart changes, or until time alone could change it.

Whoever asks gets none that is out of date. The sweep only saves them the wait.
"""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone
from pydantic import TypeAdapter, ValidationError
from redis import RedisError

from agents.teams.critical_care.deterioration_watch import deterioration_watch
from governance.accounts.models import Organisation
from governance.subjects.models import Encounter
from knowledge.facts import Kind
from portal.board.models import Slate
from portal.board.standing import Standing, lapses, standing_of
from portal.chart.codes.models import Edition
from portal.chart.models import FactVersion
from portal.chart.scopes import read_stays
from portal.chart.signals import Arrival, How

logger = logging.getLogger(__name__)

LONGEST = timedelta(minutes=15)  # For which a standing is kept, since a rise and an order age too.
MOST_FOR_A_PAGE, MOST_FOR_A_SWEEP, SWEEP_SECONDS = 100, 20, 4
SWEPT, SEEN = "board:swept", "board:seen"  # The second is the id of the last fact swept for.
SCOPE = deterioration_watch.scope
_JSON = TypeAdapter(Standing)
# Charts are written one transaction at a time, so whatever is new has a higher id.
_STAMPS = f"""
    SELECT asked, concat(max(last), (
        SELECT stamp FROM {Edition._meta.db_table} WHERE organisation_id = %s))
    FROM unnest(%s::uuid[]) asked, unnest(%s::text[]) each, LATERAL (
        SELECT max(id) last FROM {FactVersion._meta.db_table}
        WHERE patient_id = asked AND kind = each) found
    GROUP BY asked
"""


def standings_of(stays: Sequence[Encounter], hospital: Organisation) -> dict[UUID, Standing]:
    """By stay, one to a patient. Of those that need working out, only so many are."""
    now, stamps = timezone.now(), _stamps(stays, hospital)
    slates = Slate.objects.in_bulk([stay.id for stay in stays])
    found = {}
    for stay in stays:
        slate = slates.get(stay.id)
        if slate and slate.stamp == stamps[stay.patient_id] and now < slate.valid_until:
            with suppress(ValidationError):  # Another release wrote it.
                found[stay.id] = _JSON.validate_python(slate.standing)
    owed = [stay for stay in stays if stay.id not in found][:MOST_FOR_A_PAGE]
    return found | _worked_out(owed, hospital, stamps, now) if owed else found


def sweep() -> None:
    """Of the stays that have been on someone's board. One worker does it for all."""
    newest, seen = FactVersion.objects.aggregate(id=Max("id"))["id"], None
    with suppress(RedisError):
        if not cache.add(SWEPT, True, SWEEP_SECONDS):
            return
        seen = cache.get(SEEN)
        cache.set(SEEN, newest, LONGEST.total_seconds())
    Slate.objects.exclude(encounter__is_open=True, encounter__is_withdrawn=False).delete()
    for hospital in Organisation.objects.all():
        slates = Slate.objects.filter(encounter__patient__organisation=hospital).defer("standing")
        slates = slates.select_related("encounter")
        if seen is None:
            _expire_the_changed(list(slates), hospital)
        elif seen != newest:
            written = FactVersion.objects.filter(id__gt=seen).values("patient")
            _expire_the_changed(list(slates.filter(encounter__patient__in=written)), hospital)
        expired = slates.filter(valid_until__lte=timezone.now()).order_by("valid_until")
        if stays := {s.encounter.patient_id: s.encounter for s in expired[:MOST_FOR_A_SWEEP]}:
            standings_of(list(stays.values()), hospital)


def forget_the_withdrawn(arrivals: Iterable[Arrival], **_: Any) -> None:
    """A fact that moves to another patient leaves no new version in the chart that it was in."""
    if patient_ids := {each.patient_id for each in arrivals if each.how is How.WITHDRAWN}:
        theirs = Slate.objects.filter(encounter__patient__in=patient_ids)
        theirs.update(stamp="", valid_until=timezone.now())


@transaction.atomic
def _expire_the_changed(slates: Sequence[Slate], hospital: Organisation) -> None:
    """One that is locked is being worked out already."""
    stamps, now = _stamps([slate.encounter for slate in slates], hospital), timezone.now()
    changed = [slate.pk for slate in slates if slate.stamp != stamps[slate.encounter.patient_id]]
    free = Slate.objects.filter(pk__in=changed).select_for_update(skip_locked=True)
    Slate.objects.filter(pk__in=free, valid_until__gt=now).update(valid_until=now)


def _stamps(stays: Sequence[Encounter], hospital: Organisation) -> dict[UUID, str]:
    with connection.cursor() as cursor:
        patient_ids = [stay.patient_id for stay in stays]
        cursor.execute(_STAMPS, [hospital.id, patient_ids, [kind.value for kind in Kind]])
        return dict(cursor.fetchall())


def _worked_out(
    stays: Sequence[Encounter], hospital: Organisation, stamps: dict[UUID, str], now: datetime
) -> dict[UUID, Standing]:
    found, slates = {}, []
    for stay, chart in zip(stays, read_stays(SCOPE, stays, hospital.zone, now), strict=True):
        try:
            found[stay.id] = standing_of(chart)
        except Exception:  # It shows as not worked out, and the other beds still show.
            logger.exception("A stay's NEWS2 could not be worked out")
            continue
        until = min([now + LONGEST, *lapses(chart)])
        standing = _JSON.dump_python(found[stay.id], mode="json")
        stamp = stamps[stay.patient_id]
        slates.append(Slate(encounter=stay, stamp=stamp, valid_until=until, standing=standing))
    Slate.objects.bulk_create(
        sorted(slates, key=str),  # Two boards that share beds must lock them in one order.
        update_conflicts=True,
        unique_fields=["encounter"],
        update_fields=["stamp", "valid_until", "standing"],
    )
    return found
