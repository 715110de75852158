"""A hospital's year of events, written by PostgreSQL itself.

Patients come and go, a few return all year, and one interface account does a twelfth of all the
work. One model was retired after three months and another is hardly used. These events have no
vouchers and no links: signing millions would take longer than the benchmark may.
"""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import md5
from uuid import UUID

from django.db import connection
from django.utils import timezone

from governance.access.models import EmergencyAccess
from governance.accounts.models import Organisation, Role, User
from governance.audit.models import Event
from governance.gateway.models import Deployment
from governance.subjects.models import Patient
from tests.people import hire

DAYS, STAFF, TEAM, REGULARS, EVENTS_A_PATIENT, IN_HOUSE = 365, 800, 8, 50, 100, 600
DEPLOYMENTS = ("local", "retired", "cloud", "seldom")
ACTS = {  # In each 2,000.
    "chart_read": 420,
    "tool_called": 520,
    "model_called": 260,
    "source_read": 160,
    "run_read": 120,
    "document_read": 100,
    "run_requested": 70,
    "run_ended": 70,
    "document_saved": 60,
    "adopted": 40,
    "document_signed": 36,
    "document_copied": 20,
    "patients_listed": 40,
    "library_searched": 30,
    "signed_in": 24,
    "chart_imported": 12,
    "refused": 10,
    "overrode": 4,
    "rights_changed": 3,
    "trail_read": 1,
}
SURNAMES, GIVEN = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗",
    "建国秀英伟芳娜敏静丽强磊军洋勇艳杰娟涛明",
)
EVENTS = """
    INSERT INTO audit_event (at, organisation_id, actor_id, account, act, patient_id, target_type,
        target_id, deployment, basis, purpose, channel, address, detail, voucher)
    SELECT %(start)s + (day + 0.14 * sin(2 * pi() * day)) * interval '1 day',
        %(hospital)s, %(first_person)s + person, 'staff' || person, act,
        CASE WHEN is_about THEN patient_id END,
        CASE WHEN act LIKE 'run%%' THEN 'runs.run' WHEN act = 'model_called'
            THEN 'gateway.modelcall' WHEN act = 'tool_called' THEN 'tools.toolcall'
            WHEN act LIKE 'doc%%' OR act IN ('adopted', 'overrode')
            THEN 'documents.version' ELSE '' END,
        CASE WHEN act LIKE 'doc%%' OR act IN ('adopted', 'overrode', 'tool_called') THEN n::text
            ELSE patient_id::text END,
        CASE WHEN act <> 'model_called' THEN '' WHEN n %% 997 = 0 THEN 'seldom'
            WHEN day < 90 THEN 'retired' WHEN n %% 7 = 0 THEN 'cloud' ELSE 'local' END,
        CASE WHEN NOT is_about OR act = 'refused' THEN '' WHEN n %% 40 = 0 THEN 'consultation'
            ELSE 'care_team' END,
        'discharge-record', 'page', '10.20.' || person / 200 || '.' || person %% 200,
        CASE act
            WHEN 'patients_listed' THEN jsonb_build_object('count', 12, 'patients', ARRAY(
                SELECT md5((patient + 100 * line)::text)::uuid FROM generate_series(0, 11) line))
            WHEN 'tool_called' THEN '{"tool": "results", "facts": 31}'
            WHEN 'model_called' THEN '{"outside": false, "purpose": "discharge-record"}'
            WHEN 'overrode' THEN '{"holds": ["source_changed"], "keys": []}'
            WHEN 'refused' THEN '{"code": "absent"}' ELSE '{}' END,
        %(voucher)s
    FROM (
        SELECT *, md5(patient::text)::uuid AS patient_id,
            act NOT IN ('patients_listed', 'library_searched', 'signed_in') AS is_about,
            CASE WHEN random() < 1.0 / 12 THEN 0
                WHEN random() < 0.1 THEN floor(random() * %(staff)s)
                ELSE patient * %(team)s %% %(staff)s + floor(random() ^ 2 * %(team)s)
            END::int AS person
        FROM (
            SELECT n, n * %(days)s::float / %(events)s AS day,
                (%(acts)s::text[])[(%(shares)s::int[])[1 + floor(random() * 2000)]] AS act,
                CASE WHEN random() < 0.04 THEN floor(random() ^ 2 * %(regulars)s)
                    ELSE floor(n::float / %(events)s * %(patients)s + random() * %(in_house)s)
                END::int %% %(patients)s AS patient
            FROM generate_series(1, %(events)s) n
        ) AS drawn OFFSET 0
    ) AS spread
"""
# Officers have closed all but the last month's.
CLOSURES = """
    INSERT INTO compliance_closure (event_id, reviewer_id, reviewed_at, is_justified, note)
    SELECT id, %s, at + interval '1 day', true, 'Checked with the ward.' FROM audit_event
    WHERE organisation_id = %s AND act = 'overrode' AND at < now() - interval '30 days'
"""


@dataclass(frozen=True)
class Year:
    officer: User
    staff: list[User]  # The interface account is first.
    patients: list[Patient]  # The regulars are first.


def load(events):
    hospital = Organisation.objects.create(slug="hospital", name="Hospital")
    year = Year(
        hire(hospital, "officer", Role.COMPLIANCE),
        User.objects.bulk_create(person(hospital, n) for n in range(STAFF)),
        Patient.objects.bulk_create(
            (_patient(hospital, n) for n in range(max(events // EVENTS_A_PATIENT, 2 * REGULARS))),
            batch_size=5000,
        ),
    )
    for slug in DEPLOYMENTS:
        Deployment.objects.create(
            organisation=hospital, slug=slug, number=1, title=slug, context_tokens=8192
        )
    emergencies(year, events // 10_000 + 1)
    fill_trail(year, events)
    return year


def person(hospital, n):
    roles = [Role.DOCTOR if n % TEAM < 4 else Role.NURSE]
    return User(organisation=hospital, username=f"staff{n}", name=name_of(n), roles=roles)


def _patient(hospital, n):
    id_ = UUID(md5(str(n).encode()).hexdigest())
    return Patient(id=id_, organisation=hospital, name=name_of(n), record_number=f"{n:08}")


def name_of(n):
    return SURNAMES[n % 20] + GIVEN[n // 20 % 20] + GIVEN[n // 400 % 20]


def emergencies(year, count):
    for n in range(count):
        at, person = timezone.now() - timedelta(DAYS * n / count), year.staff[n % STAFF]
        finding = {"reviewer": year.officer, "reviewed_at": at, "is_justified": True}
        EmergencyAccess.objects.create(
            organisation=person.organisation,
            person=person,
            given_by=person,
            patient=year.patients[n],
            basis="emergency",
            reason="Unconscious",
            starts_at=at,
            ends_at=at + timedelta(hours=1),
            **(finding if n > count / 10 else {}),
        )


def fill_trail(year, count):
    """The indexes are built afterwards, which is several times as quick."""
    hospital = year.officer.organisation_id
    values = {
        "events": count,
        "days": DAYS,
        "start": timezone.now() - timedelta(DAYS + 0.2),
        "hospital": hospital,
        "first_person": year.staff[0].id,
        "staff": STAFF,
        "team": TEAM,
        "patients": len(year.patients),
        "regulars": REGULARS,
        "in_house": IN_HOUSE,
        "acts": list(ACTS),
        "shares": [act for act, n in enumerate(ACTS.values(), 1) for _ in range(n)],
        "voucher": bytes(44),
    }
    with connection.schema_editor() as editor, connection.cursor() as cursor:
        cursor.execute("SET LOCAL maintenance_work_mem = '1GB'; SELECT setseed(0.5)")
        cursor.execute("SET LOCAL session_replication_role = replica")
        for index in Event._meta.indexes:
            editor.remove_index(Event, index)
        cursor.execute(EVENTS, values)
        for index in Event._meta.indexes:
            editor.add_index(Event, index)
        cursor.execute(CLOSURES, [year.officer.id, hospital])
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, over a year.
        cursor.execute("CHECKPOINT")
