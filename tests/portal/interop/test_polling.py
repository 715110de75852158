from datetime import timedelta

import pytest
from django.db.models.functions import Now
from django.utils import timezone

from governance.approval.models import State
from portal.interop import health, polling
from portal.interop.fhir.models import FhirSource
from portal.interop.models import Line, LinkFault
from tests.admin_pages import Visitor, page_of
from tests.portal.interop.fhir.sources import a_source, poll


@pytest.fixture
def link(hospital):
    return a_source(hospital, minutes=10)


@pytest.fixture
def polls_by(monkeypatch):
    return lambda way: monkeypatch.setattr(FhirSource, "poll", lambda _link, turn: way(turn))


def counting(turn):
    turn.keep({"n": turn.place.get("n", 0) + 1})


def due_in(link):
    return (
        round((Line.objects.get(id=link.line.id).due_at - timezone.now()).total_seconds() / 5) * 5
    )


def test_a_turn_goes_on_from_the_last_and_then_waits(link, polls_by):
    polls_by(counting)
    poll(link), poll(link)
    assert link.line.place == {"n": 2}
    assert due_in(link) == 600
    assert not list(polling.due())
    assert "Last worked" in str(health.of(link))


def test_only_one_worker_has_a_link_until_its_lease_lapses(link, polls_by):
    def overtaken(turn):
        polls_by(counting)
        polling.take_turn(link.line.id)
        assert Line.objects.get().place == {}
        Line.objects.update(held_until=Now() - timedelta(seconds=1))
        polling.take_turn(link.line.id)
        turn.keep({"n": 99})

    polls_by(overtaken)
    assert not poll(link)
    assert link.line.place == {"n": 1}


def test_a_fault_is_shown_and_tried_again_less_and_less_often(link, polls_by):
    def fails(_turn):
        raise LinkFault("It is away.")

    polls_by(fails)
    assert [(poll(link), due_in(link)) for _ in range(3)][::2] == [
        ("It is away.", 15),
        ("It is away.", 60),
    ]
    polls_by(counting)
    assert not poll(link)


def test_an_unforeseen_error_shows_none_of_its_words(link, polls_by):
    polls_by(lambda _turn: int("王建国"))
    assert "王建国" not in (fault := poll(link))
    assert fault


def test_a_version_that_reads_another_server_starts_afresh(link, polls_by, hospital):
    polls_by(counting)
    poll(link), poll(link)
    FhirSource.objects.update(state=State.RETIRED)
    poll(newer := a_source(hospital, address="http://127.0.0.1:2/fhir", number=2))
    assert newer.line.place == {"n": 1}


def test_information_staff_can_start_it_again_and_a_reviewer_cannot(link, polls_by, it, reviewer):
    polls_by(counting)
    poll(link)
    assert Visitor(reviewer).post(page_of(link, "poll")).status_code == 403
    assert "Ask now" in Visitor(it).read(page_of(link))
    Visitor(it).post(page_of(link, "poll"), from_start="")
    assert Line.objects.get().place == {}
    assert list(polling.due()) == [link.line.id]


def test_a_link_that_no_worker_polls_says_so(link):
    Line.objects.filter(id=link.line.id).update(due_at=Now() - timedelta(hours=1))
    link.line.refresh_from_db()
    assert "No worker" in health.of(link).fault
