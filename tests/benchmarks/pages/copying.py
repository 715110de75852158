"""PostgreSQL copies the demo's patients, with every row that hangs on them, under new ids.

The newest 2% are copies of those who are in hospital, and the rest are spread over three years.
All have a chart. Those in hospital and one in five of the others have runs, documents, tasks and
prescriptions too. The product never reads these copies' sentences back, so JSON is left as it is.
"""

from contextlib import contextmanager
from itertools import cycle

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, models

from governance.access.models import EmergencyAccess, Pass, PatientRight
from governance.audit.models import Event
from governance.subjects.models import Encounter, Patient
from portal.chart.models import FactVersion, Upload
from tests.benchmarks.audit.year import GIVEN, SURNAMES

IN_HOUSE, WITH_WORK, DAYS, FACTS = 0.02, 5, 3 * 365, 100
CHART = (Patient, Encounter, FactVersion, PatientRight)
LEFT_OUT = (Event, Pass, EmergencyAccess, Upload)
STRIDE = 1_000_000  # Above every id of the small hospital.
ONE_TEAM = "AND t.id = (SELECT min(pk) FROM of_access_patientright WHERE template = o.template)"
# Brings each template up to the same number of facts, with older copies of its own.
PAD = """
    INSERT INTO chart_factversion ({columns})
    SELECT {values} FROM (
        SELECT *, row_number() OVER (PARTITION BY patient_id ORDER BY again, id) AS place
        FROM chart_factversion, generate_series(1, %(facts)s) AS again
        WHERE patient_id = ANY (%(templates)s) AND kind NOT IN ('patient', 'encounter', 'note')
            AND found_in IS NULL AND version = 1
    ) AS t
    WHERE place <= %(facts)s - (
        SELECT count(*) FROM chart_factversion own WHERE own.patient_id = t.patient_id)
"""


def copy(templates, count, teams):
    """Team 0 is the one whose people are timed. Patient n is `md5(n)`, as in the trail."""
    staying = {"encounters__is_open": True, "encounters__kind": "inpatient"}
    present = sorted(set(templates.filter(**staying).values_list("id", flat=True)))
    past = sorted(templates.exclude(id__in=present).values_list("id", flat=True))
    with connection.schema_editor() as editor, connection.cursor() as cursor:
        cursor.execute("SET LOCAL maintenance_work_mem = '1GB'; SET LOCAL work_mem = '256MB'")
        cursor.execute("SET LOCAL session_replication_role = replica")
        _pad(cursor, past)
        _plan(cursor, count, cycle(past), cycle(present), teams)
        owned = _find_owners(cursor, [*past, *present])
        for model in owned:
            with _without_indexes(model, editor):
                cursor.execute(_copying(model, owned))
        for statement in connection.ops.sequence_reset_sql(no_style(), owned):
            cursor.execute(statement)


def _pad(cursor, templates):
    changed = {
        "fact_id": "gen_random_uuid()",
        "identifier": "identifier || '+' || again",
        "at": "at - again * interval '1 day'",
        "aliases": "'{}'",
    }
    columns = [field.column for field in FactVersion._meta.fields if not field.primary_key]
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    statement = PAD.format(columns=", ".join(f'"{column}"' for column in columns), values=values)
    cursor.execute(statement, {"facts": FACTS, "templates": templates})


def _plan(cursor, count, past, present, teams):
    cursor.execute(
        "CREATE TEMP TABLE copies (n bigint, template uuid, ago interval, has_work bool,"
        " doctor bigint, team int) ON COMMIT DROP"
    )
    gone = round(count * (1 - IN_HOUSE))
    with cursor.copy("COPY copies FROM STDIN") as rows:
        for n in range(count):
            days, team = DAYS * max(gone - n, 0) / gone, n % len(teams)
            has_work = n >= gone or n // len(teams) % WITH_WORK == 0
            whose = teams[team]
            rows.write_row(
                [n, next(past if n < gone else present), f"{days} days", has_work, *whose]
            )
    cursor.execute("CREATE INDEX ON copies (template); ANALYZE copies")


def _find_owners(cursor, templates):
    """Each model whose rows lead to a patient gets a table that says to which."""
    cursor.execute(
        "CREATE TEMP TABLE of_subjects_patient ON COMMIT DROP AS"
        " SELECT id AS pk, id AS template FROM unnest(%s::uuid[]) AS id",
        [templates],
    )
    owned = [Patient]
    candidates = [m for m in apps.get_models() if m not in LEFT_OUT and not m._meta.proxy]
    while model := _next_owned(candidates, owned):
        meta = model._meta
        through = " UNION ".join(
            f"SELECT t.{meta.pk.column} AS pk, template FROM {meta.db_table} t"
            f" JOIN of_{key.related_model._meta.db_table} ON pk = t.{key.column}"
            for key in _keys(model, owned)
        )
        cursor.execute(f"CREATE TEMP TABLE of_{meta.db_table} ON COMMIT DROP AS {through}")
        cursor.execute(f"ANALYZE of_{meta.db_table}")
        owned.append(model)
    return owned


def _next_owned(candidates, owned):
    return next((m for m in candidates if m not in owned and _keys(m, owned)), None)


def _keys(model, owned):
    return [field for field in model._meta.local_fields if field.related_model in owned]


def _copying(model, owned):
    meta = model._meta
    fields = [field for field in meta.local_fields if not field.generated]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(_value(field, owned) for field in fields)
    return f"""
        INSERT INTO {meta.db_table} ({columns}) SELECT {values}
        FROM copies JOIN of_{meta.db_table} o USING (template)
        JOIN {meta.db_table} t ON t.{meta.pk.column} = o.pk
        WHERE {"true" if model in CHART else "has_work"}
        {ONE_TEAM * (model is PatientRight)}
        ORDER BY n
    """


def _value(field, owned):
    column, is_uuid = f't."{field.column}"', field.db_type(connection) == "uuid"
    is_ours = field.primary_key or field.related_model in owned
    if special := SPECIAL.get((field.model, field.name)):
        return special
    if is_uuid and (is_ours or field.name in ("fact_id", "found_in", "step_id")):
        return f"md5(CASE WHEN {column} = template THEN '' ELSE {column}::text END || n)::uuid"
    if is_ours:
        return f"{column} + (n + 1) * {STRIDE}"
    if field.name == "source_id":
        return f"md5({column} || n)::uuid::text"
    if field.related_model and field.related_model._meta.label == "accounts.User":
        return f"CASE WHEN {column} IS NOT NULL THEN doctor END"
    return f"{column} - ago" if isinstance(field, models.DateTimeField) else column


def _letter(letters, at):
    return f"substr('{letters}', ({at} % 20 + 1)::int, 1)"


def _each(column):
    marked = f"ARRAY(SELECT unnest({column}) || '~' || n)"
    return f"CASE WHEN {column} = '{{}}' THEN {column} ELSE {marked} END"


SPECIAL = {
    (Patient, "name"): " || ".join(
        [_letter(SURNAMES, "n"), _letter(GIVEN, "n / 20"), _letter(GIVEN, "n / 400")]
    ),
    (Patient, "record_number"): "to_char(n, 'FM00000000')",
    (PatientRight, "id"): f"n + {STRIDE}",
    (PatientRight, "group"): "team",
    (FactVersion, "identifier"): "t.identifier || '~' || n",
    (FactVersion, "encounter"): "coalesce(nullif(t.encounter, '') || '~' || n, '')",
    (FactVersion, "aliases"): _each("t.aliases"),
    (FactVersion, "closes"): _each("t.closes"),
}


@contextmanager
def _without_indexes(model, editor):
    """Building them afterwards is several times as quick."""
    plain = [*model._meta.indexes, *model._meta.constraints] if model is FactVersion else []
    for each in plain:
        editor.execute(each.remove_sql(model, editor), params=None)
    yield
    for each in plain:
        editor.execute(each.create_sql(model, editor), params=None)
