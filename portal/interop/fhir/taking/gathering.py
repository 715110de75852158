"""A batch with all that it needs: from what was kept, or else from the server."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from portal.chart.entries import Unreadable
from portal.chart.fhir.values import Node
from portal.interop.fhir.client import Server
from portal.interop.fhir.faults import Outage, Oversized, Refusal
from portal.interop.fhir.kinds import ROSTER
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking import charted
from portal.interop.fhir.taking.companions import Companions
from portal.interop.fhir.taking.sent import Sent, type_of

DEPTH = 10  # A result, its stay, the bed, its room, the ward, its department, and to spare.
READABLE = re.compile(r"[A-Za-z]+/(?!\.+$)[A-Za-z0-9._-]{1,200}")
ACCOMPANIED = ("Patient", "Encounter", "Observation")


@dataclass
class Batch:
    news: list[Sent] = field(default_factory=list)  # What the server has just sent.
    named: dict[str, Sent] = field(default_factory=dict)  # Those and their companions.
    missing: set[str] = field(default_factory=set)
    touched: set[str] = field(default_factory=set)  # What the news is, or is about.

    @property
    def everything(self) -> list[Sent]:
        return list({each.key: each for each in self.named.values()}.values())

    def add(self, resources: Iterable[Sent]) -> None:
        self.named |= {name: each for each in resources for name in each.names}

    def add_news(self, resources: list[Sent]) -> None:
        self.news += resources
        self.touched.update(key for each in resources for key in (each.key, *each.about))
        self.add(resources)

    def is_to_enrol(self, sent: Sent) -> bool:
        """That takes all their posts, and any other record with their staff number."""
        return sent.type == "Practitioner" and not self.touched.isdisjoint(sent.names)

    def follow(self, holder: Sent, reference: Node, type_: str) -> Sent | None:
        found = self.named.get(holder.key_of(reference, type_))
        return found if found and found.type == type_ else None


class Gatherer:
    def __init__(self, source: FhirSource, server: Server, companions: Companions) -> None:
        self._source, self._server, self._companions = source, server, companions

    def gather(self, arrived: list[Sent]) -> Batch:
        batch = Batch()
        batch.add_news(arrived)
        topics = batch.touched - batch.named.keys()
        fresh = arrived + self._fetch(charted.holders(self._source, topics), batch)
        for _ in range(DEPTH):
            if not (fresh := self._needed_by(fresh, batch)):
                break
        return batch

    def _read(self, key: str) -> Node | None:
        """None for one that the server does not give. An outage is no such answer."""
        if not READABLE.fullmatch(key):
            return None
        try:
            body = self._server.get(key).json()
        except Oversized:
            return None
        except Refusal as refusal:
            if refusal.is_of_credentials:
                raise
            return None
        except Outage as outage:  # One broken resource must not stop all that come after it.
            if not outage.is_of_request or type_of(key) in ROSTER:
                raise
            return None
        return body if body.get("resourceType") == type_of(key) else None

    def _needed_by(self, fresh: list[Sent], batch: Batch) -> list[Sent]:
        wanted = {key for each in fresh for key in each.needs} - batch.named.keys() - batch.missing
        wanted -= charted.holders(self._source, wanted).keys()
        topics = [each.key for each in fresh if each.type in ACCOMPANIED]
        staff = [name for each in fresh if batch.is_to_enrol(each) for name in each.names]
        found = self._companions.find(called=[*wanted, *staff], about=[*topics, *staff])
        kept = [each for each in found if each.key not in batch.named]
        batch.add(kept)
        return kept + self._fetch(wanted - batch.named.keys(), batch)

    def _fetch(self, keys: Iterable[str], batch: Batch) -> list[Sent]:
        fetched = []
        for key in sorted(keys):
            with suppress(Unreadable):
                if body := self._read(key):
                    fetched.append(Sent(body, self._source.address))
            batch.missing.add(key)
        batch.add_news(fetched)
        batch.missing -= batch.named.keys()
        return fetched
