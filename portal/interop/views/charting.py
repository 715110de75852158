"""Rows of a view into charts, and each stay to those who care for it."""

import re
from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from portal.chart.entries import Unreadable
from portal.chart.models import FactVersion
from portal.chart.stays import Name
from portal.chart.tables.layouts import Subject
from portal.chart.tables.loading import Loader, attempt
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
        taken, stays, subject = {}, {}, self._view.layout.subject
        places = {self._where(record): record for record in records}
        rows = [(where, attempt(self._reader, each.line)) for where, each in places.items()]
        for where, added in self._loader.add_all(rows, subject):
            if isinstance(added, Unreadable):
                faults[places[where].key] = added
                continue
            taken[where] = places[where]
            if added and subject is Subject.ENCOUNTERS:
                stays[where] = added
        self._claims.records = taken
        self._loader.write()
        with transaction.atomic():
            self._claims.save()
        rejected, self._writer.report.rejected = self._writer.report.rejected, []
        faults |= {taken[at].key: Unreadable(why) for at, why in rejected if at in taken}
        if stays := {at: stay for at, stay in stays.items() if taken[at].key not in faults}:
            with transaction.atomic():
                self._place(stays, taken)
                self._leave(stays, taken)
        return faults

    def finish(self) -> None:
        self._writer.finish()

    def _where(self, record: Record) -> str:
        return f"{self._view.relation}:{record.line.number}"

    def _place(self, stays: Mapping[str, Name], records: Mapping[str, Record]) -> None:
        if (view := self._view).parts:
            said = {at: parts_in(view.parts, view.selected, records[at].line) for at in stays}
            roster.place(view, [_placement(*stay, said[at]) for at, stay in stays.items()])

    def _leave(self, stays: Mapping[str, Name], records: Mapping[str, Record]) -> None:
        """A row whose patient or day was corrected takes back the stay that it was before."""
        places = {records[where].key: where for where in stays}
        if not (left := self._claims.stays_left({row: stays[at] for row, at in places.items()})):
            return
        standing = stays_called(self._claims.stays_of({patient_id for patient_id, _name in left}))
        made_here = FactVersion.objects.filter(
            version=1, origin__startswith=f"{self._view.relation}:"
        )
        for name, stay in stays_called(left).items():
            if stay not in standing.values():
                roster.release(stay.patient_id, stay.id)
                if made_here.filter(fact_id=stay.id).exists():
                    self._loader.cancel_stay(name, places[left[name]])


def _placement(patient_id: UUID, stay: str, said: Mapping[str, str]) -> roster.Placement:
    return roster.Placement(
        patient_id,
        visit=stay,
        department=said[Part.DEPARTMENT],
        ward=said[Part.WARD],
        team=said[Part.TEAM],
        attending=re.findall(r"[^\s,，;；、|]+", said[Part.ATTENDING]),
    )
