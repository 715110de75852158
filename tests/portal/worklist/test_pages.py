import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from governance.audit.models import Act, Event
from knowledge.facts import Finding, Severity
from portal.home.lists import SOON
from portal.worklist import actions, queries
from portal.worklist.models import State
from tests.portal.chart import resources as r
from tests.portal.worklist.conftest import now

HTMX = {"HX-Request": "true"}


@pytest.fixture
def client(client, doctor):
    client.force_login(doctor)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def page_of(item):
    return reverse("worklist:item", args=[item.patient_id, item.id])


def seen_on(page):
    return re.search(r'name="seen" value="([^"]*)"', page.text)[1]


def another(send, hospital, number, severity=Severity.WARNING, **more):
    send(r.patient(f"p{number}", f"患者{number}", number=str(number)))
    finding = Finding(kind="k", severity=severity, text="<b>复查</b>", sources=(), **more)
    patient = hospital.patients.get(record_number=str(number))
    return actions.remind(finding, patient=patient, encounter=None, by=hospital)


def test_each_view_lists_its_own_by_patient_and_worst_first(
    client, raise_, chore, send, hospital, doctor, nurse
):
    late = another(send, hospital, 2, due=timezone.now() - timedelta(hours=1))
    routine, critical = another(send, hospital, 3, Severity.INFO), raise_()
    ended = actions.dismiss(another(send, hospital, 4).id, "重复", by=nurse)
    actions.claim(routine.id, by=doctor)
    actions.claim(chore.id, by=nurse)

    def listed(view):
        return [row.item for row in client.get("/worklist/", {"view": view}).context["rows"]]

    assert listed("team") == [critical, chore, late, routine]
    assert listed("mine") == listed("nonsense") == [critical, routine]
    assert (listed("overdue"), listed("closed")) == ([late], [ended])
    assert (list(queries.urgent(doctor)), list(queries.due(doctor, timezone.now() + SOON))) == (
        [critical],
        [critical, late],
    )
    assert Event.objects.filter(act=Act.PATIENTS_LISTED).latest("id").detail["patients"] == [
        str(ended.patient_id)
    ]
    assert "(2)" in (count := client.get("/worklist/count/").text)
    assert "1 critical" in count
    assert "&lt;b&gt;复查" in client.get("/worklist/").text


def test_lists_take_no_more_queries_for_more_items(client, raise_, send, source_of, hospital):
    def counts():
        found = []
        for address in ("/worklist/?view=team", f"/patients/{first.patient_id}/"):
            with CaptureQueriesContext(connection) as asked:
                assert client.get(address).status_code == 200
            found.append(len(asked))
        return found

    first = raise_()
    counts()
    before = counts()
    for number in range(2, 6):
        raise_(kind=f"k{number}", owner=hospital.people.first())
        another(send, hospital, number)
    assert counts() == before


def test_one_click_in_a_list_gives_back_the_row_or_says_who_was_first(client, chore, nurse):
    actions.claim(chore.id, by=nurse)
    row = client.post(page_of(chore), {"action": "claim"}, headers=HTMX)
    assert (row.status_code, "nurse has already claimed this" in row.text) == (200, True)
    actions.release(chore.id, by=nurse)
    row = client.post(page_of(chore), {"action": "claim"}, headers=HTMX)
    assert ('value="done"' in row.text, "<html" in row.text) == (True, False)


def test_a_value_corrected_while_the_page_was_open_is_not_acknowledged(client, raise_, send, nurse):
    item = raise_()
    actions.claim(item.id, by=nurse)
    seen = seen_on(client.get(page_of(item)))
    send(r.observation(value=7.6))
    assert "See the results" in client.get("/worklist/?view=team").text
    sent = {"action": "acknowledge", "note": "已予胰岛素"}
    page = client.post(page_of(item), sent | {"seen": seen})
    assert (page.status_code, now(item).is_open) == (409, True)
    assert all(words in page.text for words in ("7.6", "已予胰岛素", "corrected or withdrawn"))

    page = client.post(page_of(item), sent | {"seen": seen_on(page)}, follow=True)
    (trace,) = page.context["history"].traces
    assert [str(step.by) for step in trace.stages] == ["None", "nurse", "doctor", "doctor"]
    assert trace.handled.note == "已予胰岛素"


def test_the_page_offers_as_owners_those_who_may_open_the_chart(client, chore, nurse, stranger):
    assert {p.username for p in client.get(page_of(chore)).context["colleagues"]} == {
        "doctor",
        "nurse",
    }
    for owner, status in {"stranger": 409, "nobody": 409, "nurse": 302}.items():
        sent = {"action": "reassign", "owner": owner}
        assert client.post(page_of(chore), sent).status_code == status
    assert (now(chore).state, chore.owner) == (State.TASK, nurse)


def test_a_due_time_is_read_in_the_hospitals_zone(client, chore, hospital):
    next_year = f"{timezone.now().year + 1}-06-01T08:00"
    for typed, status in {"soon": 400, "": 400, "9999-12-31T23:59": 400, next_year: 302}.items():
        sent = {"action": "reschedule", "due_at": typed}
        assert client.post(page_of(chore), sent).status_code == status
    assert now(chore).due_at.astimezone(hospital.zone).hour == 8


def test_an_item_opens_only_under_its_own_patient(client, chore, send, hospital):
    elsewhere = reverse("worklist:item", args=[another(send, hospital, 2).patient_id, chore.id])
    assert client.post(elsewhere, {"action": "claim"}).status_code == 404
    assert now(chore).owner is None
