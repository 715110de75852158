import re
from threading import Event

from agents.answering.queries import answer_of
from agents.runs.queries import skill_of
from agents.teams.definition import UNREVIEWED
from agents.tools.models import ToolCall
from portal.inquiries.replay.origins import Origins
from portal.trials.actions import Ask, start_trial
from portal.trials.previews import preview
from tests.agents.answering.conftest import QUESTION, texts, written
from tests.agents.runs.conftest import in_background, lapse, until
from tests.agents.tools.test_searching import CASE, open_searches, sent
from tests.scripted_model import Reply, text_of
from tests.ward import api_for, finished

REVERSAL = ("Andexanet reverses the effect within minutes.", "Andexanet")


def asks(tool, query=""):
    return {"sentences": [], "ask": [{"tool": tool, "query": query}]}


def test_rounds_are_steps_that_another_worker_goes_on_from(
    asking, protocol, deployment, scripted_model
):
    release = Event()
    replies = [asks("library_read"), asks("library_links"), Reply(wait_for=release)]
    scripted_model.reply = lambda request: replies.pop(0) if replies else written(request, REVERSAL)
    lost = in_background(run := asking())
    until(lambda: not replies)
    lapse(run)
    answer = answer_of(finished(run))
    release.set()
    lost.join()

    tools = ["library_search", "library_read", "library_links"]
    assert [(each.number, each.tool) for each in answer.rounds] == list(enumerate(tools, 1))
    assert [call.tool for call in ToolCall.objects.all()] == tools
    assert (run.state, texts(answer.sentences)) == ("succeeded", [REVERSAL[0]])
    assert "5 mg" in answer.quotes[0].text
    assert "https://doi.org/10.1000/abc" in answer.quotes[-1].text
    origins = Origins(run)
    [call] = origins.reads_of(origins.sentences[answer.sentences[0].id]).keys() & {
        ToolCall.objects.get(tool="library_read")
    }
    assert call.step_id != answer.sentences[0].step_id


def test_a_model_that_always_wants_more_gets_five_rounds(
    answered, protocol, deployment, scripted_model
):
    requests = scripted_model.requests
    scripted_model.reply = lambda _request: asks("library_search", f"apixaban {len(requests)}")

    answer = answered()

    assert (len(answer.rounds), len(requests)) == (5, 5)
    assert ['"ask"' in text_of(request) for request in requests] == [True] * 4 + [False]
    assert "no_answer" in [gap.code for gap in answer.gaps]
    assert len(answer.quotes) == 1


def test_what_comes_from_outside_is_labelled_and_nothing_typed_or_written_goes_there(
    answered, vendor, hospital, doctor, deployment, scripted_model
):
    open_searches(vendor, hospital)
    claim = ("Apixaban reduced stroke in atrial fibrillation.", "reduced stroke")
    replies = [asks("web_search", "Wang Jianguo, MRN A001, on warfarin")]
    scripted_model.reply = lambda request: replies.pop() if replies else written(request, claim)

    answer = answered(CASE, language="en")

    assert [(each.number, each.tool) for each in answer.rounds[1:]] == [
        (2, "pubmed_search"),
        (2, "web_search"),
        (3, "web_search"),
    ]
    assert sent(vendor)[-1]["q"] == "warfarin"
    assert not re.search("A001|Wang|Smith|%E7", repr(vendor.requests))
    assert texts(answer.sentences) == [f"According to an unreviewed outside source: {claim[0]}"]
    assert {quote.text[:10] for quote in answer.quotes} == {"Unreviewed"}
    assert not answer.is_covered
    [source] = answer.sentences[0].sources
    assert source.kind == UNREVIEWED
    card = api_for(doctor).get(f"/api/v1/sources/{source.kind}/{source.id}/{source.version}/").data
    assert "https://pubmed.ncbi.nlm.nih.gov/11/" in dict(card["details"]).values()


def test_a_preview_is_the_request_that_a_trial_sends(
    asking, protocol, it, deployment, scripted_model
):
    skill = skill_of(asking(), None)
    ask = Ask("anticoagulated", "en", QUESTION)
    scripted_model.reply = {"sentences": []}

    [request] = preview(skill, ask, by=it).requests
    finished(start_trial(skill, ask, by=it).run)

    assert [request.body["messages"]] == [each["messages"] for each in scripted_model.requests]
