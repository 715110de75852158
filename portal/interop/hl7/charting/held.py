"""What a chart already holds of the facts that a message names."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Any
from uuid import UUID

import orjson

from governance import statements
from governance.privacy import identifiers
from governance.subjects.models import Patient
from knowledge.facts import Fact, Kind
from portal.chart.entries import UNFILED, Address, Entry, Stamp
from portal.chart.models import FactVersion, Restatement, Twin
from portal.chart.notes import found_in
from portal.chart.rows import COLUMNS, Decoder, Row, diagnoses_of

PREFIX = "HL7/"

# Plain SQL, since the ORM would take longer to build these than a message takes to chart.
_FACTS, _TWINS = FactVersion._meta.db_table, Twin._meta.db_table
_VERSIONS = f"""
    SELECT patient_id, is_withdrawn, closes,
        CASE WHEN r.fact_id IS NULL THEN f.revision ELSE r.revision END,
        CASE WHEN r.fact_id IS NULL THEN f.changed_at ELSE r.changed_at END, {COLUMNS}
    FROM {_FACTS} f LEFT JOIN {Restatement._meta.db_table} r USING (fact_id, version) WHERE
"""
_HEADS = f"""{_VERSIONS} {{}} AND NOT EXISTS (
        SELECT FROM {_FACTS} WHERE fact_id = f.fact_id AND version > f.version AND version >= 2)
    ORDER BY id
"""
_ALL_OF_ONE = f"{_VERSIONS} fact_id = %(id)s"
_INSIDE = _HEADS.format("found_in = %(id)s AND NOT is_withdrawn")
# Under each record of the chart, since an address holds the one that it was first sent under.
_PAIRED = f"""SELECT fact_id, called, issuer, identifier, revision, changed_at
    FROM {Patient._meta.db_table} p, unnest(%(identifiers)s::text[]) AS called, {_TWINS}
    WHERE (p.id = %(patient)s OR merged_into_id = %(patient)s) AND issuer = 'hl7:' || p.id
        AND identifier = replace(called, '@' || %(patient)s, '@' || p.id)"""
_NAMED = _HEADS.format(f"""id = ANY (ARRAY(
        SELECT id FROM {_FACTS} WHERE identifier = ANY (%(identifiers)s::text[])
        UNION ALL SELECT id FROM {_FACTS} WHERE fact_id = ANY (%(paired)s::uuid[])
        UNION ALL SELECT id FROM {_FACTS} WHERE patient_id = %(patient)s
            AND kind = ANY (%(kinds)s::text[]) AND aliases && %(aliases)s::text[]
    )) AND patient_id = %(patient)s AND found_in IS NULL""")
PATIENT = _HEADS.format("fact_id = %(id)s")
STAYS = _HEADS.format("patient_id = %(id)s AND kind = 'encounter' AND NOT is_withdrawn")
LINKED = _HEADS.format("""patient_id = %(id)s AND encounter = ANY (%(names)s::text[])
    AND found_in IS NULL AND NOT is_withdrawn""")


def address_of(kind: Kind, name: str, patient_id: UUID) -> Address:
    """A sender's numbers are trusted within one chart only: many count from 1 each day.

    A result is found by its identifier, which a merge must leave true. The others are few, and
    are found by their aliases.
    """
    own = "" if kind is Kind.OBSERVATION else f"@{patient_id}"
    return Address(f"hl7:{patient_id}", f"{PREFIX}{name}{own}")


@dataclass(slots=True, eq=False)
class Held:
    """A fact's last version, as the entry that would write it again."""

    fact_id: UUID | None  # None until it is written.
    entry: Entry

    def earlier(self, zone: tzinfo) -> list[Fact]:
        return [each.entry.fact for each in load(_ALL_OF_ONE, zone, id=self.fact_id)]


class Holdings:
    """Of one chart, by name."""

    def __init__(self, patient_id: UUID, zone: tzinfo) -> None:
        self.patient_id, self.zone = patient_id, zone
        self._named: dict[str, dict[Held, None]] = defaultdict(dict)

    def fetch(
        self, kinds: Collection[Kind], names: Iterable[tuple[Kind, str]], families: Collection[str]
    ) -> None:
        """A name finds its fact also where another system sent that first."""
        own = {address_of(kind, name, self.patient_id).identifier: name for kind, name in names}
        asked = {"identifiers": list(own), "patient": self.patient_id}
        paired = {id_: twin for id_, *twin in statements.execute(_PAIRED, asked)}
        for held in load(
            _NAMED,
            self.zone,
            patient=self.patient_id,
            identifiers=list(own),
            paired=list(paired),
            kinds=[kind.value for kind in kinds],
            aliases=[*own.values(), *families],
        ):
            called = held.entry.address.identifier
            if twin := paired.get(held.fact_id):
                called, *said = twin
                held.entry.address, held.entry.stamp = Address(*said[:2]), Stamp(*said[2:])
            self.file(held, own.get(called, ""))

    def file(self, held: Held, *names: str) -> None:
        for name in {*names, *held.entry.aliases} - {""}:
            self._named[name][held] = None

    def called(self, names: Iterable[str]) -> list[Held]:
        return list(dict.fromkeys(held for name in names for held in self._named.get(name, ())))


def load(query: str, zone: tzinfo, **values: object) -> list[Held]:
    decoder = Decoder(zone)
    return [_held(decoder, *row) for row in statements.execute(query, values)]


def with_dependants(entry: Entry, fact_id: UUID | None, zone: tzinfo) -> Entry:
    """A version that came without the facts found in it would withdraw them."""
    if entry.is_withdrawn:
        return entry
    if entry.fact.kind is Kind.NOTE:
        return replace(entry, dependants=found_in(entry.fact))
    if not fact_id or entry.address.identifier.startswith(PREFIX):
        return entry
    inside = [each.entry for each in load(_INSIDE, zone, id=fact_id)]
    whole = entry.address.identifier
    own = (Address("", each.address.identifier.removeprefix(whole)) for each in inside)
    return replace(
        entry, dependants=tuple(replace(e, address=a) for e, a in zip(inside, own, strict=True))
    )


def _held(
    decoder: Decoder, patient_id: UUID, is_withdrawn: bool, closes: list[str], *rest: Any
) -> Held:
    row = Row._make(rest[2:])
    data = orjson.loads(row.data)
    listed = data.get("identifiers", ())
    entry = Entry(
        fact=replace(decoder.fact(row), source=UNFILED),
        address=Address(row.issuer, row.identifier),
        aliases=tuple(row.aliases),
        stamp=Stamp(*rest[:2]),
        is_amended=bool(data.get("amended")),
        is_withdrawn=is_withdrawn,
        patient_id=patient_id,
        record=Address(*data.get("record", ("", ""))),
        identifiers=tuple(identifiers.Identifier(identifiers.Kind(k), t) for k, t in listed),
        encounter=row.encounter,
        closes=tuple(closes),
        diagnoses=tuple(diagnoses_of(data)),
    )
    return Held(UUID(row.fact_id), entry)
