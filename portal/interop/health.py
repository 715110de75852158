"""Whether a link works, in the same words for the admin and for `status`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.interop import parking
from portal.interop.models import Line, Link, Polled

LATE = timedelta(minutes=5)


@dataclass(frozen=True)
class Health:
    fault: str
    detail: str
    waiting: int

    def __str__(self) -> str:
        return f"{self.fault} {self.detail}".strip()


def of(link: Link) -> Health:
    return of_each([link])[0]


def of_each(links: Sequence[Link]) -> list[Health]:
    """Of links of one kind, in as many statements however many they are."""
    if not links:
        return []
    _find_lines(links)
    prefetch_related_objects(links, "organisation")
    lines = [link.line for link in links]
    parked = parking.waiting().filter(line__in=lines).values_list("line")
    waiting, backlogs = dict(parked.annotate(Count("id"))), links[0].backlogs(lines)
    return [
        _health(link, waiting.get(link.line.id, 0), *backlogs.get(link.line, ("", "")))
        for link in links
    ]


def _find_lines(links: Sequence[Link]) -> None:
    lines = Line.objects.filter(kind=links[0]._meta.label_lower)
    found = {(line.organisation_id, line.slug): line for line in lines}
    for link in links:
        link.line = found.get((link.organisation_id, link.slug)) or link.line


def _health(link: Link, waiting: int, refused: str, unsent: str) -> Health:
    line, now = link.line, timezone.now()
    is_held = line.held_until is not None and line.held_until > now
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
    if waiting:
        details.append(_("Messages that wait: %d.") % waiting)
    return Health(fault, " ".join(details), waiting)
