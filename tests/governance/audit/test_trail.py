import pytest
from django.db import DatabaseError, connection, transaction

from governance.audit import actions as audit
from governance.audit.models import Act, Event
from governance.audit.refusals import Forbidden, write


def test_an_event_can_be_neither_changed_nor_deleted(doctor):
    events = Event.objects.filter(id=audit.record(Act.CHART_READ, by=doctor).id)
    for tamper in (lambda: events.update(act=Act.SIGNED_IN), events.delete):
        with pytest.raises(DatabaseError), transaction.atomic():
            tamper()


@pytest.mark.parametrize("table", ["audit_event", "audit_link"])
def test_the_trail_cannot_be_emptied(db, table):
    with pytest.raises(DatabaseError, match="cannot be emptied"), connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE {table} CASCADE")


def test_a_refusal_outlives_the_rollback_once_however_deep(doctor):
    @write
    def inner(*, by):
        raise Forbidden

    @write
    def outer(*, by):
        audit.record(Act.DOCUMENT_SAVED, by=by)
        inner(by=by)

    with pytest.raises(Forbidden):
        outer(by=doctor)
    assert [event.act for event in Event.objects.filter(actor=doctor)] == [Act.REFUSED]


def test_a_repeated_read_is_one_event_for_each_reader(doctor, nurse, bare_stay):
    for reader in (doctor, doctor, nurse):
        audit.record_read(Act.RUN_READ, bare_stay, by=reader, patient_id=bare_stay.patient_id)
    assert [event.actor for event in Event.objects.filter(act=Act.RUN_READ).order_by("id")] == [
        doctor,
        nurse,
    ]
