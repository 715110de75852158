"""The stay or visit that a placement names."""

from collections.abc import Collection

from governance import statements
from governance.subjects.models import Encounter
from portal.chart.models import FactVersion, Twin
from portal.chart.stays import Name

# Its own identifier before an alias, and a whole before the parts that carry its number.
_CALLED = f"""
    SELECT DISTINCT ON (asked.patient, asked.name) asked.patient, asked.name, e.id
    FROM unnest(%(patients)s::uuid[], %(names)s::text[]) AS asked (patient, name)
    JOIN {FactVersion._meta.db_table} f ON f.patient_id = asked.patient AND f.kind = 'encounter'
    JOIN {Encounter._meta.db_table} e ON e.id = f.fact_id
    WHERE asked.name = ANY (f.identifier || f.aliases) OR f.fact_id = ANY (ARRAY(
        SELECT fact_id FROM {Twin._meta.db_table} WHERE identifier = asked.name))
    ORDER BY asked.patient, asked.name, f.identifier <> asked.name, e.is_withdrawn,
        e.part_of_id IS NOT NULL, e.start DESC NULLS LAST, e.id
"""


def stays_called(names: Collection[Name]) -> dict[Name, Encounter]:
    asked = {"patients": [id_ for id_, _ in names], "names": [name for _, name in names]}
    ids = {(patient_id, name): id_ for patient_id, name, id_ in statements.execute(_CALLED, asked)}
    stays = Encounter.objects.select_related("part_of").order_by().in_bulk(ids.values())
    return {name: stays[id_] for name, id_ in ids.items()}
