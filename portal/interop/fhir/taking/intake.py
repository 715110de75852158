"""Each resource is charted or parked before its reader moves on."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from portal.chart.entries import Unreadable
from portal.chart.fhir.parsing import parse
from portal.chart.fhir.values import Node
from portal.interop import parking
from portal.interop.fhir.client import Server, connect
from portal.interop.fhir.kinds import TYPES
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking import charted
from portal.interop.fhir.taking.charting import chart, strike_out
from portal.interop.fhir.taking.companions import Companions
from portal.interop.fhir.taking.gathering import Batch, Gatherer
from portal.interop.fhir.taking.patients import is_retired, merge_linked
from portal.interop.fhir.taking.rejects import park
from portal.interop.fhir.taking.rostering import TOLD, tell_roster
from portal.interop.fhir.taking.sent import Sent, type_of

BATCH = 4000
ATTACHMENT = 200  # What each counts for in a batch, which holds them all in memory.
NOT_PEOPLE = ("Device", "Group", "Location")  # Subjects of what belongs in no chart.
ENDED = {"status": "entered-in-error", "active": False}
AWAITED = ("Patient", "Medication", "MedicationRequest", "Device", "Binary")


class Fault(NamedTuple):
    body: Node
    why: str
    is_early: bool


class Intake:
    def __init__(self, source: FhirSource, server: Server) -> None:
        self._source, self._companions = source, Companions(source)
        self._gatherer = Gatherer(source, server, self._companions)

    def take(self, bodies: Iterable[Node]) -> None:
        for arrived in _batches(self._readable(bodies)):
            passed, faults = self.attempt(arrived)
            parking.settle(self._source, passed)
            for key, fault in faults.items():
                park(self._source, key, fault.body, fault.why, is_early=fault.is_early)

    def withdraw(self, deleted: Mapping[str, datetime]) -> None:
        """What the server has deleted, by key, with the time. A chart keeps it, as an error."""
        if not deleted:
            return
        parking.settle(self._source, deleted)
        held = charted.holders(self._source, deleted)
        for key in [key for key in held if type_of(key) == "Patient"]:
            park(self._source, key, _deletion(key), _kept_chart())
            del held[key]
        strike_out(self._source, held, deleted)
        gone = self._companions.find(called=deleted)
        self.take(each.body | ENDED for each in gone if each.type in TOLD)
        self._companions.forget([each.key for each in gone if each.type != "Medication"])

    def attempt(self, arrived: list[Sent]) -> tuple[set[str], dict[str, Fault]]:
        """The keys that went through, and what is wrong with the others."""
        batch = self._gatherer.gather(arrived)
        whys = self._write(batch)
        awaited = {key for key in batch.missing | whys.keys() if type_of(key) in AWAITED}
        faults = {
            each.key: Fault(each.body, whys[each.key], not awaited.isdisjoint(each.needs))
            for each in batch.news
            if each.key in whys
        }
        return {each.key for each in batch.news} - faults.keys(), faults

    def _write(self, batch: Batch) -> dict[str, str]:
        """A retired record is charted before its survivor, or it could overwrite their details."""
        source = self._source
        self._companions.keep(batch.news)
        retired = {each.key: each for each in batch.news if is_retired(each)}
        known = charted.patients(source, retired)
        survivors = {key for each in retired.values() for key in each.about}
        first = [each for key, each in retired.items() if key not in known]
        rest = [each for each in batch.everything if each.key not in retired]
        whys = chart(source, first, survivors) | chart(source, rest, survivors)
        for each in batch.news:
            try:
                if each.type == "Patient" and each.key not in whys:
                    merge_linked(source, each)
            except Unreadable as fault:
                whys[each.key] = str(fault)
        return whys | tell_roster(source, batch, whys)

    def _readable(self, bodies: Iterable[Node]) -> Iterator[Sent]:
        for body in bodies:
            try:
                if body.get("resourceType") in TYPES:
                    sent = Sent(body, self._source.address)
                    if type_of(sent.subject) not in NOT_PEOPLE:
                        yield sent
            except Unreadable as fault:
                key = f"{body['resourceType']}/{body['id']}" if body.get("id") else ""
                park(self._source, key, body, fault)


def replay(source: FhirSource, text: str) -> None:
    body = parse(text)
    if isinstance(body, dict) and body.get("resourceType") == "Bundle":
        raise Unreadable(_kept_chart())
    if not isinstance(body, dict) or body.get("resourceType") not in TYPES:
        raise Unreadable(_("This is not a resource that a chart or the roster can use."))
    sent = Sent(body, source.address)
    with connect(source) as server:
        _passed, faults = Intake(source, server).attempt([sent])
    if fault := faults.get(sent.key):
        raise Unreadable(fault.why)


def _batches(resources: Iterable[Sent]) -> Iterator[list[Sent]]:
    """Of two copies in one batch, the later is kept."""
    batch, weight = {}, 0
    for each in resources:
        batch[each.key] = each
        weight += 1 + ATTACHMENT * sum(key.startswith("Binary/") for key in each.needs)
        if weight >= BATCH:
            yield list(batch.values())
            batch, weight = {}, 0
    if batch:
        yield list(batch.values())


def _deletion(key: str) -> Node:
    entry = {"request": {"method": "DELETE", "url": key}}
    return {"resourceType": "Bundle", "type": "transaction", "entry": [entry]}


def _kept_chart() -> str:
    return _("The server has deleted this patient. The chart here is kept: check why, and discard.")
