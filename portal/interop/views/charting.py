"""Rows of a view into charts, and each stay to those who care for it."""

import re
from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from portal.chart.entries import Unreadable
from portal.chart.tables.layouts import Subject
from portal.chart.tables.loading import Loader
from portal.chart.tables.reading import read
from portal.chart.tables.rows import Reader
from portal.chart.writing.writer import Writer
from portal.interop import roster
from portal.interop.roster.stays import stays_called
from portal.interop.views.claims import Claims
from portal.interop.views.models import View
from portal.interop.views.parts import Part, parts_in
from portal.interop.views.spool import Record

Faults = dict[UUID, Unreadable]  # By row.


class Charting:
    """For one poll."""

    def __init__(self, view: View) -> None:
        self._view, self._writer, self._claims = view, Writer(view.organisation), Claims(view)
        self._loader = Loader(self._writer, naming=self._claims)
        self._reader = Reader(view.layout, view.selected, view.organisation.zone, timezone.now())

    def take(self, records: list[Record]) -> Faults:
        faults: Faults = {}
        taken, placements, subject = {}, {}, self._view.layout.subject
        for record in records:
            where = f"{self._view.relation}:{record.line.number}"
            try:
                placed = self._loader.add(read(self._reader, record.line), subject, where)
            except Unreadable as fault:
                faults[record.key] = fault
                continue
            taken[where] = record
            if placed and subject is Subject.ENCOUNTERS and self._view.parts:
                said = parts_in(self._view.parts, self._view.selected, record.line)
                placements[record.key] = _placement(*placed, said)
        self._claims.records = taken
        self._loader.write()
        with transaction.atomic():
            self._claims.save()
        rejected, self._writer.report.rejected = self._writer.report.rejected, []
        faults |= {taken[at].key: Unreadable(why) for at, why in rejected if at in taken}
        if placements := {row: each for row, each in placements.items() if row not in faults}:
            self._place(placements)
        return faults

    def finish(self) -> None:
        self._writer.finish()

    @transaction.atomic
    def _place(self, placements: Mapping[UUID, roster.Placement]) -> None:
        roster.place(self._view, placements.values())
        stays = {row: (each.patient_id, each.visit) for row, each in placements.items()}
        for stay in stays_called(self._claims.stays_left(stays)).values():
            roster.release(stay.patient_id, stay.id)


def _placement(patient_id: UUID, stay: str, said: Mapping[str, str]) -> roster.Placement:
    return roster.Placement(
        patient_id,
        visit=stay,
        department=said[Part.DEPARTMENT],
        ward=said[Part.WARD],
        team=said[Part.TEAM],
        attending=re.findall(r"[^\s,，;；、|]+", said[Part.ATTENDING]),
    )
