"""Files into sources: which table each sheet is, and each of its rows or what is wrong with it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from governance.accounts.languages import active_language
from knowledge.aliases.files import Fault, File
from knowledge.formats.sheets.rows import Rows, sheets_in
from knowledge.formats.values import Unreadable
from knowledge.formulary.tables import own, public
from knowledge.formulary.tables.gathering import Gathered, Layout, Origin
from knowledge.formulary.words import spelling

ABOVE_HEADER = 30  # Rows of titles and notes.
_ASIDE = re.compile(r"[(（\[【].*")  # 严重程度（必填）


class Header(NamedTuple):
    layout: Layout
    cells: list[str]
    places: dict[str, int]


@dataclass
class Reading:
    own: Origin | None = None  # The source that a hospital's tables go to, whatever their names.
    sources: dict[str, Gathered] = field(default_factory=dict)
    rejected: list[Fault] = field(default_factory=list)  # Whole files.
    skipped: list[Fault] = field(default_factory=list)

    def take(self, file: File) -> None:
        try:
            self._take(file)
        except Unreadable as trouble:
            self.rejected.append(Fault(file.name, trouble.why[active_language()]))
        except ValidationError as error:
            self.rejected.append(Fault(file.name, " ".join(error.messages)))
        except OSError:
            self.rejected.append(Fault(file.name, _("The file cannot be opened.")))

    def _take(self, file: File) -> None:
        name = PurePath(file.name).name
        sheets, remarks = sheets_in(name, file.read())
        # All of it is read first, so that a file that breaks off adds nothing.
        found = {title: (_header(rows), list(rows)) for title, rows in sheets.items()}
        if not any(header for header, _rows in found.values()):
            (self.rejected if file.is_named else self.skipped).append(Fault(file.name, _unknown()))
            return
        said = [Fault(name, remark[active_language()]) for remark in remarks]
        for title, (header, rows) in found.items():
            where = f"{name}, {title}" if len(found) > 1 else name
            if header:
                into = self._source(header.layout, name)
                _read(header, rows, where, into)
            elif any(any(row) for _number, row in rows) or not rows:
                said.append(Fault(where, _("This sheet has no table of rules, and was not read.")))
        into.remarks += said

    def _source(self, layout: Layout, file: str) -> Gathered:
        origin = self.own if layout.is_own and self.own else layout.origin(file)
        into = self.sources.setdefault(origin.slug, Gathered(origin))
        into.origin = replace(into.origin, group=origin.group)
        return into


def _header(rows: Rows) -> Header | None:
    """Leaves `rows` at the first row below it."""
    for _number, cells in islice(rows, ABOVE_HEADER):
        at = {spelling(_ASIDE.sub("", cell)): n for n, cell in reversed(list(enumerate(cells)))}
        at |= {spelling(cell): n for n, cell in reversed(list(enumerate(cells)))}
        for layout in (*public.LAYOUTS, *own.LAYOUTS):
            places = {
                name: at[known[0]]
                for name, headers in layout.columns.items()
                if (known := [each for each in _spellings(headers) if each in at])
            }
            if places.keys() >= set(layout.required) and places.keys().isdisjoint(layout.barred):
                return Header(layout, cells, places)
    return None


@cache
def _spellings(headers: str) -> list[str]:
    return [spelling(each) for each in headers.split(";")]


def _read(
    header: Header, rows: Iterable[tuple[int, list[str]]], where: str, into: Gathered
) -> None:
    layout, names, places = header
    width, columns = len(names), places.items()
    unread = [name for at, name in enumerate(names) if name and at not in places.values()]
    if unread and layout.is_own:
        into.remarks.append(Fault(where, _("These columns were not read: %s.") % ", ".join(unread)))
    for number, row in rows:
        if not any(row) or row == names:
            continue
        row += [""] * (width - len(row))
        try:
            if len(row) > width and any(row[width:]):
                raise ValidationError(_("It has more cells than the header has."))
            layout.read(defaultdict(str, {name: row[at] for name, at in columns}), into)
        except ValidationError as error:
            shown = {"file": where, "number": number, "cells": ", ".join(filter(None, row))[:60]}
            place = _("%(file)s, row %(number)d (%(cells)s)") % shown
            into.left_out.append(Fault(place, " ".join(error.messages)))


def _unknown() -> str:
    return _(
        "It is no table of drug rules. A table needs the columns “Drug A”, “Drug B” and "
        "“Severity”; or “Drug”, “Check” and “Severity”; or, for a formulary, “Drug name”."
    )
