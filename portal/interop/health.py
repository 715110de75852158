"""Whether a link works, in the same words for the admin and for `status`."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from portal.interop import parking
from portal.interop.models import Link, Polled

LATE = timedelta(minutes=5)


@dataclass(frozen=True)
class Health:
    fault: str
    detail: str
    waiting: int

    def __str__(self) -> str:
        return f"{self.fault} {self.detail}".strip()


def of(link: Link) -> Health:
    line, now = link.line, timezone.now()
    is_held = line.held_until is not None and line.held_until > now
    refused, unsent = link.backlog()
    fault = line.fault or refused
    if isinstance(link, Polled) and not fault and not is_held and line.due_at < now - LATE:
        fault = _("No worker has polled it in time.")
    if line.heard_at:
        heard = line.heard_at.astimezone(link.organisation.zone)
        details = [_("Last worked at %s.") % f"{heard:%Y-%m-%d %H:%M}"]
    else:
        details = [_("Not used yet.")]
    details += [_("Reading now.")] if is_held and isinstance(link, Polled) else []
    details += [unsent] if unsent else []
    if waiting := parking.waiting().filter(line=line).count():
        details.append(_("Messages that wait: %d.") % waiting)
    return Health(fault, " ".join(details), waiting)
