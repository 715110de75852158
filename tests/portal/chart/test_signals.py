import pytest
from django.db import transaction

from knowledge.facts import Kind
from portal.chart.actions import add_note, confirm
from portal.chart.current import Chart
from portal.chart.signals import How, arrived
from tests.portal.chart import resources as r


@pytest.fixture
def told(admitted, django_capture_on_commit_callbacks):
    """What arrives once something has been done and committed."""

    def told(act):
        heard = []

        def listen(arrivals, **_):
            heard.extend(arrivals)

        arrived.connect(listen)
        with django_capture_on_commit_callbacks(execute=True):
            act()
            assert not heard
        arrived.disconnect(listen)
        return heard

    return told


def test_a_result_is_created_changed_and_withdrawn_and_a_repeat_is_no_news(told, send, admitted):
    copies = [{}, {}, {"value": 6.8}, {"status": "entered-in-error"}]
    heard = [told(lambda copy=copy: send(r.observation(**copy))) for copy in copies]

    assert [[(a.patient_id, a.how, a.source.version) for a in each] for each in heard] == [
        [(admitted.id, How.CREATED, 1)],
        [],
        [(admitted.id, How.CHANGED, 2)],
        [(admitted.id, How.WITHDRAWN, 3)],
    ]


def test_what_arrived_can_be_read_in_its_stay(told, send, admitted, hospital):
    (arrival,) = told(lambda: send(r.observation(encounter=None)))

    assert (arrival.kind, arrival.category, arrival.at.day) == (
        Kind.OBSERVATION,
        "laboratory",
        "2026-03-02",
    )
    (fact,) = Chart(admitted.id, hospital.zone).of([arrival.kind])
    assert (fact.source, fact.encounter) == (arrival.source, str(admitted.encounters.get().id))


def test_a_result_that_moves_is_withdrawn_from_one_chart_and_created_in_another(told, send):
    id_ = "0b0e4f0e-6c0f-4c57-9a55-3f1c1a2b3c4d"
    (other,) = send(r.patient("p2", "李秀英", number="100002")).patients
    (first,) = send(r.observation(id_)).patients

    heard = told(lambda: send(r.observation(id_, subject=r.ref("Patient/p2"), encounter=None)))

    assert [(a.patient_id, a.how) for a in heard] == [(first, How.WITHDRAWN), (other, How.CREATED)]


def test_a_pasted_note_arrives_with_its_extracts_and_so_does_a_confirmation(told, admitted, doctor):
    note, allergy = told(lambda: add_note(admitted.id, None, text="青霉素过敏。", by=doctor))
    (confirmed,) = told(lambda: confirm(admitted.id, allergy.source.id, version=1, by=doctor))

    assert [(a.kind, a.how, a.is_extract) for a in (note, allergy, confirmed)] == [
        (Kind.NOTE, How.CREATED, False),
        (Kind.ALLERGY, How.CREATED, True),
        (Kind.ALLERGY, How.CONFIRMED, False),
    ]


def test_what_is_rolled_back_never_arrives(told, send):
    def undone():
        with transaction.atomic():
            send(r.observation())
            transaction.set_rollback(True)

    assert told(undone) == []


def test_a_receiver_that_fails_stops_neither_the_import_nor_the_others(told, send):
    def broken(**_):
        raise RuntimeError

    arrived.connect(broken)
    heard = told(lambda: send(r.observation()))
    arrived.disconnect(broken)

    assert len(heard) == 1
