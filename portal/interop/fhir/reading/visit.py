from dataclasses import dataclass
from datetime import datetime, time

from portal.interop.fhir.client import Server
from portal.interop.fhir.kinds import LASTING, TYPES
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.reading.progress import OVERLAP, Progress
from portal.interop.fhir.taking.intake import Intake
from portal.interop.polling import Turn


@dataclass
class Visit:
    """One turn with a server: all that its readers share."""

    source: FhirSource
    server: Server
    intake: Intake
    progress: Progress
    turn: Turn

    @property
    def types(self) -> list[str]:
        return [type_ for type_ in TYPES if type_ in self.source.types]

    def since(self, type_: str) -> datetime | None:
        if mark := self.progress.of(type_).mark:
            return mark - OVERLAP
        day = None if type_ in LASTING else self.source.since
        return datetime.combine(day, time(), self.source.organisation.zone) if day else None

    def keep(self) -> None:
        self.turn.keep(self.progress.as_json())
