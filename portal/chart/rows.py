"""A fact as a row, and back. What has no column is in `data`, where empty fields are left out."""

from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from functools import cache, partial
from hashlib import blake2b
from itertools import compress
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from django.db.models import FloatField, Func, QuerySet, TextField
from django.db.models.functions import Cast

from governance.sources import Source
from knowledge.facts import Code, Fact, Flag, Kind, Moment, Part, Quantity, Status
from knowledge.text.extraction.identity import NOTE
from portal.chart.entries import Diagnosis, Entry
from portal.chart.models import FactVersion, FactVersions
from portal.chart.notes import BY_CONTENT

Data = dict[str, Any]

_PLAIN = ("route", "frequency", "as_needed", "reason", "comment", "site", "rank", "author")
_DATA: tuple[str, ...] = (
    *_PLAIN,
    "codes",
    "quantity",
    "parts",
    "low",
    "high",
    "flag",
    "at",
    "until",
    "amended",
)
_DATA += ("diagnoses", "record", "identifiers")
_plain_of = attrgetter(*_PLAIN)
_PRECISIONS: dict[int, Any] = {4: "year", 7: "month", 10: "day"}
_KINDS, _STATUSES = {k.value: k for k in Kind}, {s.value: s for s in Status}


class Row(NamedTuple):
    """The columns that reading needs. Model instances would take several times as long."""

    fact_id: str
    version: int
    kind: str
    category: str
    status: str
    name: str
    text: str
    issuer: str
    identifier: str
    aliases: list[str]
    encounter: str
    is_confirmed: bool
    at: float | None  # Seconds since 1970, which load ten times as fast as Django's datetimes.
    until: float | None
    data: str  # JSON.

    @property
    def is_extract(self) -> bool:
        return '"note":' in self.data  # In a string, the quotation marks would be escaped.


COLUMNS = f"""fact_id::text, {", ".join(Row._fields[1:-3])},
    date_part('epoch', at), date_part('epoch', until), data::text"""  # The same, for plain SQL.


def _seconds(column: str) -> Func:
    return Func(column, template="date_part('epoch', %(expressions)s)", output_field=FloatField())


def rows_of(versions: FactVersions) -> Iterator[Row]:
    return map(Row._make, columns_of(versions))


def columns_of(versions: FactVersions, *before: str) -> QuerySet[FactVersion, Any]:
    times, data = map(_seconds, ("at", "until")), Cast("data", TextField())
    columns: tuple[Any, ...] = Cast("fact_id", TextField()), *Row._fields[1:-3], *times, data
    return versions.values_list(*before, *columns)


def row_of(version: FactVersion) -> Row:
    plain = (getattr(version, name) for name in Row._fields[1:-3])
    times = (time and time.timestamp() for time in (version.at, version.until))
    return Row._make([str(version.fact_id), *plain, *times, orjson.dumps(version.data).decode()])


def data_of(entry: Entry) -> Data:
    fact = entry.fact
    values = (
        *_plain_of(fact),
        fact.codes and _codes_data(fact.codes),
        fact.quantity and _quantity_data(fact.quantity),
        fact.parts
        and [
            [p.name, _codes_data(p.codes), _quantity_data(p.quantity), p.text] for p in fact.parts
        ],
        fact.low is not None and f"{fact.low:f}",
        fact.high is not None and f"{fact.high:f}",
        fact.flag,
        _date(fact.at),
        _date(fact.until),
        entry.is_amended,
        entry.diagnoses and [list(each) for each in entry.diagnoses],
        entry.record.identifier and list(entry.record),
        entry.identifiers and [[each.kind, each.text] for each in entry.identifiers],
    )
    return dict(compress(zip(_DATA, values, strict=True), values))


def digest_of(entry: Entry, data: Data) -> str:
    """Equal for two entries that say the same, whatever patient and encounter they say it of."""
    fact = entry.fact
    content: list[object] = [entry.address.identifier]  # A loose note's title is its file's name.
    if not entry.address.identifier.startswith(BY_CONTENT):
        times = [_instant(fact.at), _instant(fact.until)]
        inside = [digest_of(e, data_of(e)) for e in entry.dependants if not e.fact.extracted_from]
        content = [fact.kind, fact.category, fact.status, fact.name, fact.text, times, data]
        content += [entry.closes, inside, entry.is_withdrawn]
    return blake2b(orjson.dumps(content), digest_size=16).hexdigest()


class Decoder:
    """For one read. A stay repeats its codes, doses and times, so each is decoded only once."""

    def __init__(self, zone: tzinfo) -> None:
        self._values = cache(_values)
        self._moment = cache(partial(_moment, zone=zone))

    def at(self, row: Row) -> Moment | None:
        return self._moment(self._values(row.data)[1].get("at") or row.at)

    def fact(self, row: Row, encounter: str | None = None) -> Fact:
        values, data = self._values(row.data)
        is_extract = row.is_extract
        if is_extract and row.is_confirmed and row.kind != Kind.ALLERGY:
            values = values | {"codes": (Code(NOTE, data["note"][0]),)}
        # The row's time is when the note told of it, not when it was done or begun.
        is_undated = is_extract and row.kind in (Kind.PROCEDURE, Kind.MEDICINE)
        return Fact(
            source=Source(row.kind, row.fact_id, row.version),
            kind=_KINDS[row.kind],
            name=row.name,
            category=row.category,
            status=_STATUSES[row.status],
            text=row.text,
            encounter=encounter,
            at=None if is_undated else self._moment(data.get("at") or row.at),
            until=self._moment(data.get("until") or row.until),
            extracted_from=_note(data) if is_extract and not row.is_confirmed else None,
            **values,
        )


def fact_of(row: Row, zone: tzinfo) -> Fact:
    return Decoder(zone).fact(row)


def _values(text: str) -> tuple[Data, Data]:
    """The fields of a fact that are in `data`, and `data` itself."""
    data = orjson.loads(text)
    values = {name: data[name] for name in data.keys() & _PLAIN}
    for name in data.keys() & _DECODERS.keys():
        values[name] = _DECODERS[name](data[name])
    return values, data


def _note(data: Data) -> Source:
    id_, version, start, end = data["note"]
    return Source(Kind.NOTE.value, id_, version, (start, end))


def note_data(note_id: UUID, version: int, extracted: Source | None) -> Data:
    return (
        {"note": [str(note_id), version, *extracted.span]} if extracted and extracted.span else {}
    )


def diagnoses_of(data: Data) -> list[Diagnosis]:
    return [Diagnosis(*each) for each in data.get("diagnoses", ())]


def _moment(time: float | str | None, zone: tzinfo) -> Moment | None:
    if isinstance(time, str):  # A day is the same day in every zone.
        day = datetime.fromisoformat(f"{time}-01-01"[:10])
        return Moment(day.replace(tzinfo=zone), _PRECISIONS[len(time)])
    return None if time is None else Moment(datetime.fromtimestamp(time, zone))


def _instant(moment: Moment | None) -> datetime | None:
    return moment.time.astimezone(UTC) if moment and moment.precision == "minute" else None


def _date(moment: Moment | None) -> str | None:
    return str(moment) if moment and moment.precision != "minute" else None


def _codes_data(codes: tuple[Code, ...]) -> list[list[str]]:
    return [[code.system, code.code] for code in codes]


def _codes(data: list[list[str]]) -> tuple[Code, ...]:
    return tuple([Code(*pair) for pair in data])


def _quantity_data(quantity: Quantity | None) -> list[str] | None:
    return [f"{quantity.value:f}", quantity.unit, quantity.comparator] if quantity else None


def _quantity(data: Any) -> Quantity | None:
    return Quantity(Decimal(data[0]), data[1], data[2]) if data else None


def _parts(data: Any) -> tuple[Part, ...]:
    return tuple(
        Part(name=n, codes=_codes(c), quantity=_quantity(q), text=t) for n, c, q, t in data
    )


_DECODERS: dict[str, Any] = {
    "codes": _codes,
    "quantity": _quantity,
    "parts": _parts,
    "low": Decimal,
    "high": Decimal,
    "flag": Flag,
}
