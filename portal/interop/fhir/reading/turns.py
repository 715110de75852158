"""One turn with a source: an export, or a search of each type, until nothing is left to read."""

from datetime import timedelta
from time import monotonic

from django.utils import timezone
from django.utils.translation import gettext as _

from portal.chart.entries import Unreadable
from portal.interop.fhir.client import connect
from portal.interop.fhir.faults import FhirFault, Outage, Oversized, Refusal, not_fhir
from portal.interop.fhir.models import FhirSource, Method
from portal.interop.fhir.reading import deletions
from portal.interop.fhir.reading.exporting import Export
from portal.interop.fhir.reading.offers import ABSENT, offer_of, statement_of
from portal.interop.fhir.reading.progress import Progress
from portal.interop.fhir.reading.searching import Search
from portal.interop.fhir.reading.visit import Visit
from portal.interop.fhir.taking.intake import Intake
from portal.interop.polling import Turn

SLICE = 30  # Seconds that one type's backlog may keep the others waiting.
OFFER_LASTS = timedelta(hours=1)


def follow(source: FhirSource, turn: Turn) -> None:
    progress = Progress.model_validate(turn.place)
    is_first_load = source.method == Method.BOTH and not progress.has_exported
    with connect(source) as server:
        visit = Visit(source, server, Intake(source, server), progress, turn)
        try:
            if source.method == Method.EXPORT or is_first_load:
                Export(visit).advance()
            else:
                Searches(visit).catch_up()
        except Unreadable:
            raise FhirFault(not_fhir()) from None


class Searches:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._progress = visit, visit.progress
        self._faults: dict[str, FhirFault] = {}
        self._last_worked = visit.source.line.heard_at
        offer = self._progress.offer
        if not offer or offer.asked_at < timezone.now() - OFFER_LASTS:
            offer = self._progress.offer = offer_of(statement_of(visit.server))
        self._offer = offer

    def catch_up(self) -> None:
        while not self._round():
            pass
        self._visit.keep()
        if self._faults:
            cause = next(iter(self._faults.values()))
            alike = [type_ for type_, fault in self._faults.items() if str(fault) == str(cause)]
            raise FhirFault(f"{', '.join(alike)}: {cause}")
        if all(self._progress.of(type_).is_lacking for type_ in self._visit.types):
            raise FhirFault(_("The server offers none of these resources. Check the address."))

    def _round(self) -> bool:
        """On a first load a type waits for those before it, to which it refers."""
        is_level = True
        for type_ in self._visit.types:
            if type_ not in self._faults and (is_level or self._progress.of(type_).mark):
                is_level &= self._attempt(type_)
        return is_level

    def _attempt(self, type_: str) -> bool:
        """One type's fault stops no other, unless it is the whole server's."""
        try:
            return self._read(type_)
        except Oversized as fault:
            if (reading := self._progress.of(type_)).count(type_) > 1:
                reading.shrink()
                return False
            self._faults[type_] = fault
        except Outage as outage:
            if not outage.is_of_request:
                raise
            self._faults[type_] = outage
        except FhirFault as fault:
            if isinstance(fault, Refusal) and fault.is_of_credentials:
                raise
            self._faults[type_] = fault
        return True

    def _read(self, type_: str) -> bool:
        reading, offered = self._progress.of(type_), self._offer.searches
        reading.is_lacking = offered is not None and type_ not in offered
        if reading.is_lacking:
            return True
        try:
            is_level = Search(self._visit, type_).read(until=monotonic() + SLICE)
        except Refusal as refusal:
            if refusal.status not in ABSENT or reading.mark or offered is not None:
                raise
            reading.is_lacking = True
            return True
        if is_level:
            self._sweep(type_)
            reading.shrunk = 0
        return is_level

    def _sweep(self, type_: str) -> None:
        """After "start again", deletions count from when the link last worked."""
        reading, offered = self._progress.of(type_), self._offer.histories
        since = reading.swept or min(filter(None, [reading.mark, self._last_worked]), default=None)
        if since and (offered is None or type_ in offered):
            try:
                deletions.sweep(self._visit, type_, since)
            except (Refusal, Outage) as fault:
                if offered is not None or (isinstance(fault, Outage) and not fault.is_of_request):
                    raise
