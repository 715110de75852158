"""The Bundles that a search or a history comes in."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import unquote

from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from portal.chart.fhir.values import Node, many, one, string, word
from portal.interop.fhir.faults import FhirFault
from portal.interop.fhir.wire import Reply

NEWEST_FIRST = "-_lastUpdated"
MOST_REPEATS, MOST_EMPTY = 3, 200


class Page:
    def __init__(self, reply: Reply) -> None:
        bundle = reply.json()
        self.entries = many(bundle, "entry")
        self.resources = [body for entry in self.entries if (body := one(entry, "resource"))]
        if bundle.get("resourceType") != "Bundle" or any(map(is_failure, self.resources)):
            raise FhirFault(_("The FHIR server reported an error in place of some results."))
        links = {word(link, "relation"): string(link, "url") for link in many(bundle, "link")}
        self.next = links.get("next", "")
        self.says_sorted = f"_sort={NEWEST_FIRST}" in unquote(links.get("self", ""))
        self.total = total if isinstance(total := bundle.get("total"), int) else 0
        self.clock = self._clock(bundle, reply)

    def matches(self, type_: str) -> list[Node]:
        """Not those that were included because a match refers to them."""
        asked = (each for each in self.entries if word(one(each, "search"), "mode") != "include")
        return [body for e in asked if (body := one(e, "resource")).get("resourceType") == type_]

    def _clock(self, bundle: Node, reply: Reply) -> datetime | None:
        """The earliest that the server says it is: a mark set early only costs a second reading."""
        header = parse_http_date_safe(reply.headers.get("date", ""))
        said = [changed_at(bundle), datetime.fromtimestamp(header, UTC) if header else None]
        stamps = (at for at in map(changed_at, self.resources) if at and at <= timezone.now())
        return min(filter(None, said), default=None) or max(stamps, default=None)


class Circles:
    """A server that ignores its own paging would be followed for ever."""

    def __init__(self) -> None:
        self._met: Counter[int] = Counter()

    def check(self, page: Page) -> None:
        content = hash(
            tuple(str(body.get("id")) + str(body.get("meta")) for body in page.resources)
        )
        self._met[content] += 1
        if page.next and self._met[content] > (MOST_REPEATS if page.resources else MOST_EMPTY):
            raise FhirFault(_("The FHIR server's pages go round in a circle."))


def is_failure(body: Node) -> bool:
    issues = many(body, "issue") if body.get("resourceType") == "OperationOutcome" else []
    return any(word(issue, "severity") in ("error", "fatal") for issue in issues)


def changed_at(body: Node) -> datetime | None:
    meta = body.get("meta")
    return instant_of(meta.get("lastUpdated")) if isinstance(meta, dict) else None


def instant_of(text: object) -> datetime | None:
    """A time with no zone could be hours out, so it counts as none."""
    with suppress(ValueError, OverflowError):
        if (moment := datetime.fromisoformat(str(text))).tzinfo:
            return moment.astimezone(UTC)
    return None


def spelt(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
