from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    CHANGED = "changed", _("The event, what it covers or its place has changed since its sealing.")
    DELETED = "deleted", _("The event has been deleted.")
    GAP = "gap", _("The chain's link for this place has been deleted or moved.")
    INSERTED = "inserted", _("This row is not one that Countersign wrote.")
    CUT_OFF = "cut_off", _("The trail has been cut off here: a checkpoint shows that it went on.")
    UNKNOWN_KEY = "unknown_key", _("It was forged, or signed with a key that this machine lacks.")
    NO_CHECKPOINTS = "no_checkpoints", _("There are no checkpoints, so a cut would not show.")


@dataclass(frozen=True, slots=True)
class Damage:
    kind: Kind
    position: int  # In the chain. For a row that has no link, where it would stand.
    row: str = ""  # As in "audit.event 12".

    def __str__(self) -> str:
        place = f"{self.position} ({self.row})" if self.row else self.position
        message = _("The audit trail is damaged, first at position %(place)s. %(why)s")
        return message % {"place": place, "why": self.kind.label}


def at_event(kind: Kind, position: int, event_id: int) -> Damage:
    return Damage(kind, position, f"audit.event {event_id}")
