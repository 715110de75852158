import re
from datetime import timedelta

from django.db import connection
from django.db.models.functions import Now
from django.test.utils import CaptureQueriesContext

from agents.runs.actions import try_again
from agents.runs.leases import Lease
from agents.runs.models import Run
from portal.monitoring import admin, counting
from tests.admin_pages import Visitor, page_of

LIST = "/admin/runs/run/"


def test_the_list_narrows_and_takes_no_more_queries_for_more_runs(run, ask, it, monkeypatch):
    visitor, partial = Visitor(it), run()
    counting.sweep()

    def listed(query=""):
        return list(visitor.get(f"{LIST}?{query}").context["cl"].result_list)

    with CaptureQueriesContext(connection) as queries:
        assert f"?failure={partial.failure_code}" in visitor.read(LIST)
        for_one = len(queries)
    batch, running, stalled = ask(is_batch=True), ask("pre-visit-brief"), ask()
    for each in (running, stalled):
        Lease.claim(each.id)
    Run.objects.filter(id=stalled.id).update(due_at=Now() - timedelta(seconds=1))
    with CaptureQueriesContext(connection) as queries:
        page = visitor.get(LIST)
        assert len(queries) == for_one
    assert [count for *_, count in page.context["tiles"]] == [1, 1, 1, 1]
    assert listed() == [stalled, running, batch, partial]
    expected = {
        "now=waiting": [batch],
        "now=batch": [batch],
        "now=running": [running],
        "now=stalled": [stalled],
        "state__exact=partial": [partial],
        "stage=model": [partial],
        f"failure={partial.failure_code}": [partial],
        "failure=other": [],
        "assistant=pre-visit-brief": [running],
        "deployment=unknown": [],
        f"q={str(batch.id)[:11].upper()}": [batch],
        f"q={batch.id}": [batch],
        "q=王": [],
    }
    assert {query: listed(query) for query in expected} == expected
    monkeypatch.setattr(admin.Newest, "most", 3)
    assert "Only the newest 3 are listed" in visitor.read(LIST)


def test_a_timeline_shows_retries_fallbacks_cost_and_attempts(run, fallback, it, doctor, reviewer):
    visitor, first = Visitor(it), run(request="王建国的出院记录")
    second = try_again(first.id, by=doctor)
    response, page = visitor.get(page_of(first)), visitor.read(page_of(first))
    rows = response.context["timeline"].rows
    step = next(row.entry.call.step_id for row in rows if row.entry.call)
    calls = [row.entry for row in rows if row.entry.call and row.entry.call.step_id == step]
    assert [(call.name, call.marks, call.has_failed) for call in (*calls[:2], calls[-1])] == [
        ("scripted v1", (), True),
        ("scripted v1", ("Retry",), True),
        ("second v1", ("Fallback",), False),
    ]
    assert page.count("<rect") == len(rows)
    assert re.search(r">1000 / 100<.*?>0\.0028<", page, re.DOTALL)
    assert f"<dd>{0.0028 * len(fallback.requests):.4f}</dd>" in page
    assert page_of(second) in page
    assert "hx-trigger" not in page
    for private in ("王建国", "血钾", first.grant.patient_id, first.grant.encounter_id, " style="):
        assert str(private) not in page + visitor.read(LIST)
    assert list(visitor.get(f"{LIST}?deployment=second").context["cl"].result_list) == [first]
    assert page_of(first) in (live := visitor.read(page_of(second)))
    assert "hx-trigger" in live
    assert Visitor(reviewer).post(page_of(second, "cancel")).status_code == 403
    assert "Cancelled" in visitor.post(page_of(second, "cancel")).text
    assert "already ended" in visitor.post(page_of(first, "cancel")).text
