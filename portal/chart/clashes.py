"""Names that two merged records both used, as where each patient's visits are counted from 1.

The old record's get its mark, and so does whatever is still sent under that record.
"""

from dataclasses import replace
from uuid import UUID

from django.db import connection

from governance import statements
from governance.subjects.models import Encounter
from portal.chart.entries import Entry
from portal.chart.models import FactVersion

MARK = "~"  # And then the old record's id.

_FACTS, _STAYS = FactVersion._meta.db_table, Encounter._meta.db_table
# One stay, which the record system sent under one record and then under the other.
_JOIN = f"""
    WITH given (gone, survivor) AS (VALUES (%s::uuid, %s::uuid)), stays AS (
        SELECT e.id, e.patient_id = gone AS is_old, e.kind, start, identifier, aliases
        FROM given, {_STAYS} e JOIN {_FACTS} f ON f.fact_id = e.id AND f.version = e.version
        WHERE e.patient_id IN (gone, survivor) AND NOT e.is_withdrawn AND part_of_id IS NULL
    ), pairs AS (
        SELECT DISTINCT ON (copy.id) copy.id, kept.id AS whole, kept.identifier
        FROM stays copy JOIN stays kept USING (kind, start)
        WHERE copy.is_old AND NOT kept.is_old
            AND copy.aliases && kept.aliases AND copy.identifier <> kept.identifier
    ), linked AS (
        UPDATE {_FACTS} SET encounter = pairs.identifier FROM pairs WHERE fact_id = pairs.id
    )
    UPDATE {_STAYS} e SET part_of_id = whole FROM pairs WHERE pairs.id IN (e.id, e.part_of_id)
    RETURNING pairs.id
"""
_TELL_APART = f"""
    WITH given (gone, survivor, mark) AS (VALUES (%s::uuid, %s::uuid, %s)), names AS (
        SELECT patient_id, unnest(identifier || aliases) AS name
        FROM {_FACTS}, given
        WHERE patient_id IN (gone, survivor) AND kind <> 'patient' AND fact_id <> ALL (%s::uuid[])
    ), shared AS (
        SELECT array_agg(name) AS names FROM (
            SELECT name FROM names GROUP BY name HAVING count(DISTINCT patient_id) = 2) AS twice
    )
    UPDATE {_FACTS} SET
        identifier = identifier || CASE WHEN identifier = ANY (names) THEN mark ELSE '' END,
        encounter = encounter || CASE WHEN encounter = ANY (names) THEN mark ELSE '' END,
        aliases = ARRAY(SELECT a || CASE WHEN a = ANY (names) THEN mark ELSE '' END
            FROM unnest(aliases) a),
        closes = ARRAY(SELECT c || CASE WHEN c = ANY (names) THEN mark ELSE '' END
            FROM unnest(closes) c)
    FROM shared, given
    WHERE patient_id = gone AND kind <> 'patient'
        AND ARRAY[identifier, encounter] || aliases || closes && names
"""
_MARKED = f"""
    SELECT DISTINCT called FROM {_FACTS}, unnest(identifier || aliases) AS called
    WHERE patient_id = %(chart)s AND strpos(called, %(mark)s) > 0
"""


def tell_apart(old: UUID, new: UUID) -> None:
    """Before the old record's facts are refiled. A second copy of a stay becomes a part of it."""
    with connection.cursor() as cursor:
        cursor.execute(_JOIN, [old, new])
        joined = [id_ for (id_,) in cursor.fetchall()]
        cursor.execute(_TELL_APART, [old, new, f"{MARK}{old}", joined])


class Names:
    """What the names in a message about one record have become in its chart."""

    def __init__(self, record_id: UUID, chart_id: UUID) -> None:
        mark = f"{MARK}{record_id}"
        asked = {"chart": chart_id, "mark": mark}
        marked = statements.execute(_MARKED, asked) if record_id != chart_id else ()
        self._marked = {name.removesuffix(mark): name for (name,) in marked}

    def of(self, *names: str) -> tuple[str, ...]:
        return tuple(self._marked.get(name, name) for name in names)

    def within(self, entry: Entry) -> Entry:
        identifier, encounter = self.of(entry.address.identifier, entry.encounter)
        return replace(
            entry,
            address=entry.address._replace(identifier=identifier),
            encounter=encounter,
            aliases=self.of(*entry.aliases),
            closes=self.of(*entry.closes),
        )
