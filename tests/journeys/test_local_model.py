from time import monotonic, sleep

from agents.runs.candidates import candidate_of
from governance import sources
from governance.approval.actions import approve
from governance.gateway import local


def test_a_run_on_the_real_local_model(worker, local_model, ask, chart, reviewer, doctor):
    for note in ("admission", "day3", "day8"):  # Each would be another call of half a minute.
        chart.resources[note]["status"] = "entered-in-error"
    chart.load()
    served = {name: getattr(local_model, name) for name in ("base_url", "model", "context_tokens")}
    for deployment in local.ready(**served, stand_in=True):
        approve(deployment, by=reviewer)

    run, deadline = ask(language="en"), monotonic() + 300
    while not run.is_finished and monotonic() < deadline:
        sleep(0.5)
        run.refresh_from_db()

    paragraphs = candidate_of(run).paragraphs
    answered = run.grant.model_calls.filter(outcome="ok")
    assert run.state in ("succeeded", "partial")
    assert any(call.output_tokens and not call.is_estimated for call in answered)
    assert any(s.verdict != "from_record" for p in paragraphs for s in (*p.standing, *p.folded))
    assert "3.1" in "".join(paragraph.text for paragraph in paragraphs)
    for sentence in (s for p in paragraphs for s in p.standing):
        assert sentence.verdict != "unsupported"
        assert sources.cards(sentence.sources, by=doctor)
