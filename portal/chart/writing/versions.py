"""The last version of a fact, and the rows that follow it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import UTC
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

import orjson
from django.db import connection
from django.utils import timezone

from governance import statements
from governance.accounts.models import Organisation, User
from governance.sources import Source
from governance.subjects.models import Patient
from knowledge.facts import Fact, Kind
from knowledge.text.sentences import language_of
from portal.chart.codes.local import KINDS
from portal.chart.entries import Address, Age, Entry, Stamp
from portal.chart.models import FactVersion, FactVersions, Restatement
from portal.chart.rows import Data, Decoder, data_of, digest_of, rows_of
from portal.chart.signals import Arrival, How

_COLUMNS = {
    "fact_id": "uuid",
    "version": "int4",
    "patient_id": "uuid",
    "is_withdrawn": "bool",
    **dict.fromkeys(("kind", "category", "status", "name", "text"), "text"),
    "at": "timestamptz",
    "until": "timestamptz",
    "data": "bytea",
    **dict.fromkeys(("language", "digest", "issuer", "identifier"), "text"),
    "aliases": "text[]",
    "revision": "int8",
    "changed_at": "timestamptz",
    "origin": "text",
    "encounter": "text",
    "closes": "text[]",
    "found_in": "uuid",
    "is_confirmed": "bool",
    "recorded_at": "timestamptz",
    "recorded_by_id": "int8",
}
_JSONB = b"\x01"  # Its binary form is this version number, and then the text.
_FACTS = FactVersion._meta.db_table
_COPY = f"COPY {_FACTS} ({', '.join(_COLUMNS)}) FROM STDIN (FORMAT BINARY)"
# As `FactVersions.heads`, each with the newest stamp under which it came.
_HEADS = f"""
    SELECT kind, issuer, identifier,
        CASE WHEN r.fact_id IS NULL THEN f.revision ELSE r.revision END,
        CASE WHEN r.fact_id IS NULL THEN f.changed_at ELSE r.changed_at END,
        status, data ? 'amended', is_withdrawn,
        fact_id, version, patient_id, digest, encounter, found_in, is_confirmed
    FROM {_FACTS} f LEFT JOIN {Restatement._meta.db_table} r USING (fact_id, version)
    WHERE {{}} AND NOT EXISTS (
        SELECT FROM {_FACTS} WHERE fact_id = f.fact_id AND version > f.version AND version >= 2)
"""
_OF_FACTS = _HEADS.format("fact_id = ANY (%(keys)s::uuid[])")
_INSIDE = _HEADS.format("found_in = ANY (%(keys)s::uuid[])")
# A subquery, as a join might begin from the organisation's patients and read all their charts.
_CALLED = _HEADS.format(f"""identifier = ANY (%(keys)s::text[]) AND found_in IS NULL
    AND (SELECT organisation_id FROM {Patient._meta.db_table} WHERE id = patient_id)
        = %(organisation)s""")
MANY = 100
_language_of_name = lru_cache(maxsize=4096)(language_of)


@dataclass(frozen=True, slots=True)
class Head:
    kind: Kind
    address: Address
    age: Age
    fact_id: UUID
    version: int
    patient_id: UUID
    digest: str
    encounter: str
    found_in: UUID | None
    is_confirmed: bool


@dataclass(slots=True, eq=False)
class Change:
    """An entry on its way to becoming the version after `head`."""

    entry: Entry
    patient_id: UUID
    head: Head | None = None
    fact_id: UUID = field(default_factory=uuid4)
    found_in: UUID | None = None
    data: Data = field(init=False)
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        self.data = data_of(self.entry)
        self.digest = digest_of(self.entry, self.data)

    def follow(self, head: Head) -> "Change":
        self.head, self.fact_id = head, head.fact_id
        return self

    @property
    def version(self) -> int:
        return self.head.version + 1 if self.head else 1

    def says_the_same_as(self, patient_id: UUID, digest: str, encounter: str) -> bool:
        return (self.patient_id, self.digest, self.entry.encounter) == (
            patient_id,
            digest,
            encounter,
        )

    @property
    def is_repeat(self) -> bool:
        head = self.head
        return bool(head and self.says_the_same_as(head.patient_id, head.digest, head.encounter))

    def arrivals(self) -> Iterator[Arrival]:
        """What this is to each chart that it touches."""
        fact, head = self.entry.fact, self.head
        source = Source(fact.kind.value, str(self.fact_id), self.version)
        holder = head.patient_id if head and not head.age.is_withdrawn else None
        if holder and (self.entry.is_withdrawn or holder != self.patient_id):
            yield Arrival(holder, source, How.WITHDRAWN)
        if not (self.entry.is_withdrawn or self.is_repeat):
            how = How.CHANGED if holder == self.patient_id else How.CREATED
            is_extract = bool(fact.extracted_from)
            yield Arrival(self.patient_id, source, how, fact.category, fact.at, is_extract)


def heads_of(versions: FactVersions) -> list[Head]:
    return heads_by_id(set(versions.heads().values_list("fact_id", flat=True)))


def heads_by_id(fact_ids: Collection[UUID]) -> list[Head]:
    return _heads(_OF_FACTS, fact_ids)


def heads_inside(fact_ids: Collection[UUID]) -> list[Head]:
    """Of the facts that were found in these."""
    return _heads(_INSIDE, fact_ids)


def heads_called(identifiers: Collection[str], organisation: Organisation) -> list[Head]:
    return _heads(_CALLED, identifiers, organisation=organisation.id)


def _heads(query: str, keys: Collection[object], **values: object) -> list[Head]:
    rows = statements.execute(query, {"keys": list(keys), **values}) if keys else []
    return [_head(*row) for row in rows]


def _head(kind: str, issuer: str, identifier: str, *rest: Any) -> Head:
    revision, changed_at, status, is_amended, is_withdrawn, *plain = rest
    age = Age(Stamp(revision, changed_at), kind, status, is_amended, is_withdrawn)
    return Head(Kind(kind), Address(issuer, identifier), age, *plain)


def append(changes: Collection[Change], by: User | None) -> None:
    if not changes:
        return
    recorded = timezone.now(), by.pk if by else None
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if len(changes) >= MANY:  # A plan that was made for small tables would read them whole.
            cursor.execute("DISCARD PLANS")
        with cursor.copy(_COPY) as copy:
            copy.set_types(list(_COLUMNS.values()))
            for change in changes:
                copy.write_row((*_row(change), *recorded))


def added(changes: Collection[Change]) -> Iterator[tuple[UUID, Fact]]:
    return ((c.patient_id, c.entry.fact) for c in changes if not c.entry.is_withdrawn)


def replaced(changes: Collection[Change]) -> Iterator[Fact]:
    """What these changes take out of the charts, as it was written."""
    heads = {(str(c.fact_id), c.head.version) for c in changes if c.head}
    if not heads:
        return
    stored = FactVersion.objects.filter(fact_id__in=[id_ for id_, _ in heads], is_withdrawn=False)
    decoder = Decoder(UTC)
    for row in rows_of(stored.filter(kind__in=KINDS)):
        if (row.fact_id, row.version) in heads and not row.is_extract:
            yield decoder.fact(row)


def restate(repeats: Collection[Change]) -> None:
    """Keep a repeat's newer stamp, so that an export from between the two cannot overwrite it."""
    newer = [
        Restatement(fact_id=c.fact_id, version=c.head.version, **c.entry.stamp._asdict())
        for c in repeats
        if c.head
        and c.entry.stamp != Stamp()
        and (c.head.age.stamp == Stamp() or c.entry.stamp.against(c.head.age.stamp) > 0)
    ]
    fields = ["version", "revision", "changed_at"]
    Restatement.objects.bulk_create(
        newer, update_conflicts=True, update_fields=fields, unique_fields=["fact_id"]
    )


def _row(change: Change) -> tuple[object, ...]:
    entry, fact, head = change.entry, change.entry.fact, change.head
    return (
        *(change.fact_id, change.version, change.patient_id, entry.is_withdrawn),
        *(fact.kind.value, fact.category, fact.status.value, fact.name, fact.text),
        *(fact.at and fact.at.time, fact.until and fact.until.time),
        _JSONB + orjson.dumps(change.data),
        language_of(fact.text[:1000]) if fact.kind is Kind.NOTE else _language_of_name(fact.name),
        change.digest,
        entry.address.issuer or (head.address.issuer if head else ""),
        *(entry.address.identifier, list(entry.aliases), *entry.stamp, entry.where),
        *(entry.encounter, list(entry.closes), change.found_in, False),
    )
