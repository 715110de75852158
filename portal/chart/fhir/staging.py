"""A file's resources as the rows that wait in an `Export`. This is most of setting them aside."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from portal.chart.entries import Unreadable
from portal.chart.fhir.export import BUFFER, Stowed, stowed
from portal.chart.fhir.parsing import resources_in
from portal.chart.fhir.reading import ATTACHED, READERS, SUPPORTING
from portal.chart.files import File
from portal.chart.report import Rejection

MOST = 1000
_WANTED = {*READERS, *SUPPORTING, *ATTACHED}


@dataclass(slots=True)
class Piece:
    file: File
    rows: list[Stowed] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)
    skipped: int = 0


def pieces_of(file: File) -> Iterator[Piece]:
    piece, size = Piece(file), 0
    for count, found in enumerate(resources_in(file), 1):
        try:
            if isinstance(body := found.content, Unreadable):
                raise body
            if body["resourceType"] in _WANTED:
                piece.rows.append(row := stowed(file, found, body))
                size += len(row[-1])
            piece.skipped += body["resourceType"] not in READERS
        except Unreadable as fault:
            piece.rejected.append(Rejection(found.where, str(fault)))
        if count % MOST == 0 or size > BUFFER:
            yield piece
            piece, size = Piece(file), 0
    yield piece
