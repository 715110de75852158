"""Queues of events. An item waits for as long as its event has no closure."""

from collections.abc import Sequence
from datetime import date, datetime, time

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.audit.models import Act, Event
from portal.compliance.actions import close
from portal.compliance.models import Measure
from portal.compliance.paging import Selection
from portal.compliance.queues.items import Item, Particulars, Queue


class Flagged(Queue[Event]):
    acts: Sequence[Act]
    is_open = Q(closure=None)
    time = "at"

    def rows(self, by: User) -> QuerySet[Event]:
        require(by, Right.AUDIT)
        ours = Event.objects.filter(organisation=by.organisation_id, act__in=self.acts)
        return ours.prefetch_related("actor", "patient", "closure__reviewer")

    def item(self, row: Event) -> Item:
        return Item(
            key=str(row.id),
            at=row.at,
            person=row.actor,
            patient=row.patient,
            summary=self.summary(row),
            finding=getattr(row, "closure", None),
        )

    def summary(self, row: Event) -> str:
        return row.get_act_display()

    def surroundings(self, row: Event) -> Selection:
        whose = {"patient_id": row.patient_id, "actor_id": row.actor_id}
        return Selection(organisation_id=row.organisation_id, until=row.at, **whose)  # type: ignore[arg-type]

    def close(self, row: Event, *, is_justified: bool, note: str, by: User) -> None:
        close(row, is_justified=is_justified, note=note, by=by)


class UnusualVolume(Flagged):
    slug = "volume"
    title = _("Unusual volume")
    explanation = _("Days on which someone did far more than they or their peers usually do.")
    acts = [Act.UNUSUAL_VOLUME]

    def rows(self, by: User) -> QuerySet[Event]:
        return super().rows(by).prefetch_related("tally")

    def summary(self, row: Event) -> str:
        """The tally goes on counting after its alert."""
        count = row.tally.count if hasattr(row, "tally") else row.detail["reached"]
        told = {"measure": Measure(row.detail["measure"]).label, "day": row.detail["day"]}
        return _("%(measure)s on %(day)s: %(count)d") % (told | {"count": count})

    def particulars(self, row: Event, *, by: User) -> Particulars:
        usual = {
            _("Their own busy day"): row.detail["own_usual"],
            _("Their peers' busy day"): row.detail["peers_usual"],
        }
        return [(of, _("Too few days to say") if n is None else str(n)) for of, n in usual.items()]

    def surroundings(self, row: Event) -> Selection:
        day, zone = date.fromisoformat(row.detail["day"]), row.organisation.zone
        since, until = (datetime.combine(day, edge, zone) for edge in (time.min, time.max))
        return Selection(
            organisation_id=row.organisation_id, actor_id=row.actor_id, since=since, until=until
        )
