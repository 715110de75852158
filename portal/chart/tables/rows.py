"""A table, and one of its rows as a layout reads it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any, NamedTuple
from unicodedata import is_normalized, normalize
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from knowledge.facts import Code, Fact, Kind, Moment
from knowledge.text.folding import narrow
from portal.chart.entries import UNFILED, Unreadable
from portal.chart.measures import LOINC
from portal.chart.tables.dates import is_clock, moment_in
from portal.chart.tables.headers import key_of, name_and_unit
from portal.chart.tables.layouts import OF_A_STAY, PERSONAL, Layout, Role

ICD10 = "http://hl7.org/fhir/sid/icd-10"
LONGEST_NUMBER = 100
# What databases write for nothing. Not "-", which is a negative result, nor "NA", which is sodium.
NULLS = frozenset(("NULL", "null", "Null", "(null)", "\\N", "NaN", "nan", "NaT", "___"))
BLANKS = frozenset(("-", "--", "—", "——", "－", "/", "N/A", "n/a", "NA", "None", "无", "不详"))
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,. ]\d{3})+")  # As a spreadsheet shows any long number.
_NOT_TEXT = re.compile(r"[\ud800-\udfff\ufffd]|锟斤拷")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\u200b\u200e\u200f\u2060\ufeff\u00ad]")
_SYSTEMS = {
    Kind.OBSERVATION: (LOINC, re.compile(r"\d{3,6}-\d")),
    Kind.CONDITION: (ICD10, re.compile(r"[A-Za-z]\d\d(?:\.?[\dxX].*)?[+*†]?")),
}


class Line(NamedTuple):
    number: int
    cells: Sequence[str]
    fault: str = ""  # Why these cells cannot be trusted.


def line_of(number: int, cells: Sequence[str]) -> Line:
    """Without padding and what cannot be seen."""
    whole, fault = "".join(cells), ""
    if not (whole.isascii() and whole.isprintable()):
        if _NOT_TEXT.search(whole):
            fault = _("It holds bytes that are not text. Export it again as UTF-8.")
            cells = [_NOT_TEXT.sub("?", cell) for cell in cells]
        if _INVISIBLE.search(whole) or "\xa0" in whole or not is_normalized("NFC", whole):
            cells = [normalize("NFC", _INVISIBLE.sub("", cell)) for cell in cells]
            cells = [cell.replace("\xa0", " ") for cell in cells]
    return Line(number, [cell.strip() for cell in cells], fault)


def identifier_in(text: str) -> str:
    """With its leading zeros."""
    text = narrow(text).lstrip("'").removesuffix(".0")
    if not text.isalnum() and _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if _ROUNDED.fullmatch(text) or len(text) > LONGEST_NUMBER:
        message = _("The number “%(text)s” is damaged, as when Excel rounds it. Export it as text.")
        raise Unreadable(message % {"text": text[:40]})
    return text


@dataclass(slots=True)
class Table:
    """Rows from anywhere: a file, a sheet or a database view."""

    name: str  # With a line's number, it tells a person where a row is.
    headers: list[str]  # No two alike.
    lines: Iterator[Line]
    title: str = ""


class Named(NamedTuple):
    """What a table of names says of a code."""

    name: str
    site: str


@dataclass(slots=True)
class Reader:
    """A layout, applied to the headers of one table."""

    layout: Layout
    headers: list[str]
    zone: tzinfo
    now: datetime
    names: Mapping[str, Named] = field(default_factory=dict)
    places: dict[Role, list[int]] = field(init=False)
    labels: dict[int, str] = field(init=False)
    of_the_patient: list[int] = field(init=False)  # The places that say who, and which stay.
    patients: dict[tuple[str, ...], object] = field(default_factory=dict)  # What they have said.

    def __post_init__(self) -> None:
        self.zone = ZoneInfo(self.layout.zone) if self.layout.zone else self.zone
        at = {key_of(header): place for place, header in enumerate(self.headers)}
        places, self.labels = defaultdict(list), {}
        for header, role, label in self.layout.columns:
            if (place := at.get(key_of(header))) is None:
                message = _("The mapping needs the column “%(header)s”, which this table lacks.")
                raise Unreadable(message % {"header": header})
            places[role].append(place)
            self.labels[place] = label or self.headers[place]
        self.places = dict(places)
        self.of_the_patient = [at for role in (*PERSONAL, *OF_A_STAY) for at in places[role]]


class Row:
    __slots__ = ("_first", "cells", "reader")

    def __init__(self, reader: Reader, cells: Sequence[str]) -> None:
        self.reader, self.cells = reader, cells
        self._first: dict[Role, str] = {}
        for role, places in reader.places.items():
            for place in places:
                if (cell := cells[place]) and cell not in NULLS:
                    self._first[role] = cell
                    break

    def __getitem__(self, role: Role) -> str:
        return self._first.get(role, "")

    def said(self, role: Role) -> str:
        """Nothing, where a dash or its like only fills the cell."""
        cell = self._first.get(role, "")
        return "" if cell in BLANKS else cell

    def has(self, role: Role) -> bool:
        return role in self.reader.places

    def filled(self, role: Role) -> list[tuple[str, str]]:
        """The header and the cell of each column with this role that says something."""
        if role not in self._first:
            return []
        found = ((self.reader.labels[at], self.cells[at]) for at in self.reader.places[role])
        return [(label, c) for label, c in found if c and c not in NULLS and c not in BLANKS]

    def texts(self, role: Role) -> list[str]:
        return [cell for _label, cell in self.filled(role)]

    def prose(self, role: Role) -> str:
        """Several columns each keep their header."""
        filled = self.filled(role)
        if len(filled) < 2:
            return filled[0][1] if filled else ""
        return "\n".join(f"{label}: {cell}" for label, cell in filled)

    def number(self, role: Role) -> str:
        return identifier_in(text) if (text := self.said(role)) else ""

    def moment(self, role: Role, clock: str = "") -> Moment | None:
        if role not in self._first or not (texts := self.texts(role)):
            return None
        if len(texts) > 1 and (days := [each for each in texts if not is_clock(each)]):
            clock, texts = clock or next(filter(is_clock, texts), ""), days
        return self.read_moment(texts[0], clock)

    def read_moment(self, text: str, clock: str = "") -> Moment | None:
        return moment_in(text, clock, self.reader.layout.date_order, self.reader.zone)

    def when(self) -> Moment | None:
        return self.moment(Role.AT) or self.moment(Role.ISSUED)

    def unit(self) -> str:
        """From its own column, or else from a header such as "剂量(mg)"."""
        if (unit := self.said(Role.UNIT)) or not self.has(Role.VALUE):
            return narrow(unit).rstrip(".")
        return name_and_unit(self.reader.labels[self.reader.places[Role.VALUE][0]])[1]

    def item(self) -> Named:
        name, site, code = self[Role.NAME], self.said(Role.SITE), self.said(Role.CODE)
        if not name and (listed := self.reader.names.get(code)):
            return Named(listed.name, site or listed.site)
        if not name and code.isdecimal():
            message = _(
                "It has a code and no name. Send the table of names, such as d_labitems, with it."
            )
            raise Unreadable(message)
        if not (name or code):
            raise Unreadable(_("It does not say what it is about: it has no code or name."))
        return Named(name or code, site)

    def codes(self, kind: Kind, code: str) -> tuple[Code, ...]:
        if not code:
            return ()
        code, system = narrow(code), self.reader.layout.code_system
        if not system and kind in _SYSTEMS and _SYSTEMS[kind][1].fullmatch(code):
            system = _SYSTEMS[kind][0]
        return (Code(system, code),)

    def fact(self, kind: Kind, **values: Any) -> Fact:
        """With what the columns say of any kind of fact, unless `values` says otherwise."""
        if "name" not in values:
            values["name"], values["site"] = self.item()
        if "codes" not in values:
            values["codes"] = self.codes(kind, self.said(Role.CODE))
        values.setdefault("comment", self.prose(Role.COMMENT))
        reason, author = self.said(Role.REASON), self.said(Role.AUTHOR)
        return Fact(source=UNFILED, kind=kind, reason=reason, author=author, **values)
