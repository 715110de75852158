"""One type's changes, newest first.

Many servers page by offset. In this order a change pushes rows onto later pages, where they are
read twice; in the other, it pulls one back onto a page already read, where it is lost.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from time import monotonic

from django.utils.translation import gettext as _

from portal.chart.fhir.values import Node
from portal.interop.fhir.faults import FhirFault, Outage, Refusal
from portal.interop.fhir.reading.pages import NEWEST_FIRST, Circles, Page, changed_at, spelt
from portal.interop.fhir.reading.progress import Pass
from portal.interop.fhir.reading.visit import Visit

PASSES = 3
SECOND = timedelta(seconds=1)  # What a Date header, or a time in a query, rounds away.
ENOUGH = 0.99  # Of the total. The rest may have been changed or deleted meanwhile.
NOT_UNDERSTOOD = (400, 422, 501)


class Search:
    def __init__(self, visit: Visit, type_: str) -> None:
        self._visit, self._type = visit, type_
        self._reading, self._since = visit.progress.of(type_), visit.since(type_)
        self._circles, self._restarts = Circles(), 0

    def read(self, until: float) -> bool:
        """Whether it came to the end in the time."""
        while True:
            walk = self._reading.search = self._reading.search or Pass()
            page = self._next_page(walk) if walk.next else self._first_page(walk)
            self._circles.check(page)
            self._visit.intake.take(filter(self._is_news, page.resources))
            self._note(walk, page)
            if not walk.next:
                self._end(walk)
            self._visit.keep()
            if not self._reading.search or monotonic() > until:
                return not self._reading.search

    def _first_page(self, walk: Pass) -> Page:
        page = self._ask(before=walk.oldest if walk.is_sorted else None)
        walk.oldest = None
        walk.began = walk.began or page.clock
        walk.total, walk.seen, walk.says_sorted = page.total, 0, page.says_sorted
        return page

    def _next_page(self, walk: Pass) -> Page:
        """A link that has expired is replaced by a search for what is left."""
        try:
            return Page(self._visit.server.get(walk.next))
        except (Refusal, Outage) as fault:
            if isinstance(fault, Outage) and not fault.is_of_request:
                raise
            self._restarts += 1
            if self._restarts > PASSES:
                raise
        self._circles = Circles()
        return self._first_page(walk)

    def _ask(self, before: datetime | None) -> Page:
        *richer, barest = self._queries(before)
        for query in richer:
            try:
                return Page(self._visit.server.get(self._type, query))
            except Refusal as refusal:
                if refusal.status not in NOT_UNDERSTOOD:
                    raise
        return Page(self._visit.server.get(self._type, barest))

    def _queries(self, before: datetime | None) -> Iterator[list[tuple[str, str]]]:
        """From the best to the one that any server takes."""
        count = [("_count", str(self._reading.count(self._type)))]
        window = [("_lastUpdated", f"ge{spelt(self._since)}")] if self._since else []
        if before:
            rest = [("_lastUpdated", f"le{spelt(before + SECOND)}")]
            yield [*window, *rest, ("_sort", NEWEST_FIRST), *count]
        yield [*window, ("_sort", NEWEST_FIRST), *count]
        yield [*window, *count]
        if window:
            yield window
        yield []

    def _is_news(self, body: Node) -> bool:
        """A server that ignores `_lastUpdated` sends everything, every time."""
        at = changed_at(body) if body.get("resourceType") == self._type else None
        return not (at and self._since and at < self._since)

    def _note(self, walk: Pass, page: Page) -> None:
        times = [changed_at(body) for body in page.matches(self._type)]
        known = [at for at in times if at]
        has_risen = bool(known and walk.oldest and min(known) > walk.oldest)
        if has_risen or known != sorted(known, reverse=True) or len(known) < len(times):
            walk.is_descending = False
        if walk.seen and walk.began and not walk.is_descending:
            walk.has_shifted |= any(at > walk.began + SECOND for at in known)
        walk.seen += len(times)
        walk.oldest, walk.next = min(known, default=walk.oldest), page.next
        if walk.is_sorted and walk.oldest and self._since and walk.oldest < self._since:
            walk.next, walk.total = "", 0

    def _end(self, walk: Pass) -> None:
        """Where rows moved under the pages, one may have slipped between two of them."""
        self._circles, self._reading.search = Circles(), None
        if (walk.has_shifted or walk.seen < walk.total) and walk.number < PASSES:
            self._reading.search = Pass(number=walk.number + 1, began=walk.began)
        elif walk.seen < ENOUGH * walk.total:
            self._visit.keep()
            message = _("The FHIR server found %(total)d, but gave only %(seen)d. Try bulk export.")
            raise FhirFault(message % {"total": walk.total, "seen": walk.seen})
        else:
            self._reading.mark = walk.began or self._reading.mark
