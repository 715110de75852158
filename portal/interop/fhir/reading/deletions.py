"""Deleted resources, which no search finds and only a history tells of."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from http import HTTPStatus

from django.utils import timezone

from portal.chart.fhir.addresses import address_of
from portal.chart.fhir.values import Node, one, string, word
from portal.interop.fhir.faults import Refusal
from portal.interop.fhir.reading.pages import Circles, Page, instant_of, spelt
from portal.interop.fhir.reading.progress import OVERLAP, Pass
from portal.interop.fhir.reading.visit import Visit
from portal.interop.fhir.taking.gathering import READABLE
from portal.interop.fhir.taking.sent import type_of

GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def sweep(visit: Visit, type_: str, since: datetime) -> None:
    reading, circles = visit.progress.of(type_), Circles()
    walk = reading.history = reading.history or Pass()
    try:
        page = Page(visit.server.get(walk.next)) if walk.next else None
    except Refusal:  # It has expired.
        page = None
    if not page:
        count = str(reading.count(type_))
        query = [("_since", spelt(since - OVERLAP)), ("_count", count)]
        page = Page(visit.server.get(f"{type_}/_history", query))
        walk.began = page.clock
    while True:
        circles.check(page)
        now = (page.clock or timezone.now()) + timedelta(seconds=1)
        listed = deletions_in(page.entries, visit.server.base, now)
        visit.intake.withdraw({key: at for key, at in listed.items() if _is_gone(visit, key)})
        if not page.next:
            break
        walk.next = page.next
        visit.keep()
        page = Page(visit.server.get(walk.next))
    reading.swept, reading.history = walk.began or since, None


def deletions_in(entries: Iterable[Node], base: str, otherwise: datetime) -> dict[str, datetime]:
    """The keys that a history or a transaction deletes, each with its time."""
    found: dict[str, datetime] = {}
    for entry in entries:
        request = one(entry, "request")
        url = string(request, "url") or string(entry, "fullUrl")
        address = address_of({"reference": url}, "", base)
        if word(request, "method") == "delete" and address and type_of(address.identifier):
            at = instant_of(one(entry, "response").get("lastModified")) or otherwise
            found.setdefault(address.identifier, at)
    return found


def _is_gone(visit: Visit, key: str) -> bool:
    """It may have been made again since."""
    if not READABLE.fullmatch(key):
        return False
    try:
        visit.server.get(key)
    except Refusal as refusal:
        if refusal.status not in GONE:
            raise
        return True
    return False
