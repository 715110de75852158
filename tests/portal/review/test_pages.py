import re
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils.html import escape

from agents.runs.models import Run
from governance.audit.models import Act, Event
from portal.documents.models import Document, Version
from portal.review.templatetags.review import source_url
from tests.scripted_model import Reply
from tests.ward import paragraph, texts_of, writes_course

MINE = "这是我自己写的一句话。"


@pytest.fixture
def client(client, doctor):
    client.force_login(doctor)
    return client


def url(name, run, last=None):
    return reverse(name, args=[run.grant.patient_id, last or run.id])


def save(client, run, base=0, **fields):
    typed = {f"text-{name}": text for name, text in texts_of(run).items()}
    typed["text-course"] += MINE
    return client.post(url("review:run", run), typed | {"base": base} | fields)


def potassium(run):
    return next(s for s in paragraph(run, "results").standing if "3.1" in s.text)


def test_the_patient_comes_from_the_url_and_not_from_the_last_tab(client, run, other_chart):
    first, second = run(), run(about=other_chart)
    for opened in (first, second):
        assert client.get(url("review:run", opened)).status_code == 200
    assert save(client, first).status_code == 302
    assert Document.objects.get().patient == first.grant.patient

    crossed = client.post(url("review:run", second, first.id), {"base": 0, "text-course": MINE})
    assert crossed.status_code == 404
    assert MINE in crossed.text
    assert Version.objects.count() == 1


def test_an_encounter_of_another_patient_starts_no_run(client, ask, chart, other_chart):
    asked = {"assistant": "discharge-record", "encounter": other_chart.patient.encounters.get().id}
    assert client.post(reverse("review:start", args=[chart.patient.id]), asked).status_code == 404
    assert not Run.objects.exists()


def test_each_sentence_opens_its_own_cards_and_they_do_not_move(client, run, chart):
    done = run()
    cards = {
        value: url(
            "review:evidence",
            done,
            next(s.id for s in paragraph(done, "results").standing if value in s.text),
        )
        for value in ("3.1", "158")
    }
    before = {value: client.get(address).text for value, address in cards.items()}
    assert "158 " not in before["3.1"]
    assert "3.1 " not in before["158"]
    assert before == {value: client.get(address).text for value, address in cards.items()}

    chart.correct("low", valueQuantity={"value": 5.8, "unit": "mmol/L"})
    after = client.get(cards["3.1"]).text
    assert "superseded" in after
    assert "5.8 " not in after
    assert Event.objects.filter(act=Act.SOURCE_READ, patient=chart.patient).count() == 5


def test_a_quotation_opens_at_its_words(client, run):
    quoted = paragraph(done := run(), "admission_state").standing
    source = next(source for sentence in quoted for source in sentence.sources if source.span)
    marked = re.search('<mark id="cited">(.*?)</mark>', client.get(source_url(source)).text)[1]
    assert marked.rstrip("。") in "".join(texts_of(done).values())


def test_a_changed_source_refuses_the_save_and_keeps_the_text(client, run, chart):
    done = run()
    chart.correct("low", valueQuantity={"value": 5.8, "unit": "mmol/L"})
    refused = save(client, done)
    assert refused.status_code == 409
    assert MINE in refused.text
    assert not Version.objects.exists()
    key = re.search(r'<input id="(reason-[^"]+)"', refused.text)[1]
    assert save(client, done, **{key: "已核对"}).status_code == 302


def test_a_colleagues_save_is_shown_and_not_overwritten(client, run, colleague, doctor):
    done = run()
    client.force_login(colleague)
    client.post(
        url("review:run", done),
        {"base": 0, "text-course": "同事的版本。", "text-pending": "等病理。"},
    )
    client.force_login(doctor)
    refused = save(client, done)
    assert refused.status_code == 409
    assert MINE in refused.text
    assert re.search("<del>[^<]*同事", refused.text)
    assert 'name="base" value="1"' in refused.text
    assert "等病理。</textarea>" in refused.text  # A section that this doctor left alone.
    assert Version.objects.count() == 1


def test_a_doctor_taken_off_the_team_gets_their_text_back_and_nothing_else(client, run, doctor):
    done = run()
    doctor.groups.clear()
    refused = client.post(url("review:run", done), {"base": 0, "text-course": MINE})
    assert refused.status_code == 404
    assert MINE in refused.text
    assert "王建国" not in refused.text


def test_what_arrived_since_the_run_is_shown_up_to_signing(client, run, chart):
    done = run()
    chart.result("new", "肌钙蛋白I", 9.9, "2026-03-07", flag="H")
    chart.load()
    assert "肌钙蛋白I" in client.get(url("review:run", done)).text
    assert "肌钙蛋白I" in client.get(save(client, done, finish="").url).text


def test_markup_from_a_model_or_a_doctor_stays_text(client, run, deployment, scripted_model):
    markup = '</textarea><img src=x onerror="alert(1)">'
    scripted_model.reply = writes_course((markup, "3.1"))
    done = run(request=markup)
    client.post(url("review:run", done), {"base": 0, "text-course": markup.replace("alert", "own")})
    for address in (
        url("review:run", done),
        url("documents:document", done, Document.objects.get().id),
    ):
        page = client.get(address).text
        assert "<img src=x" not in page
        assert escape("<") in page


@pytest.mark.parametrize("person", ["outsider", "stranger", "it", "reviewer"])
def test_no_page_opens_to_anyone_else(request, client, run, person):
    done = run()
    save(client, done)
    version = Version.objects.get()
    document = [done.grant.patient_id, version.document_id]
    addresses = [
        *(url(f"review:{name}", done) for name in ("run", "draft", "events")),
        url("review:evidence", done, potassium(done).id),
        source_url(potassium(done).sources[0]),
        *(reverse(f"documents:{name}", args=document) for name in ("document", "edit")),
        reverse("documents:version", args=[*document, 1]),
        reverse("documents:compare", args=[*document, 1, 1]),
        reverse("documents:line", args=[*document, version.lines.first().id]),
    ]
    assert {client.get(a).status_code for a in addresses if "events" not in a} == {200}
    client.force_login(by := request.getfixturevalue(person))
    assert {client.get(address).status_code for address in addresses} == {404}
    assert Event.objects.filter(actor=by, act=Act.REFUSED).count() == len(addresses)


def test_a_compliance_officer_reads_but_gets_no_editor(client, run, compliance):
    done = run()
    save(client, done)
    client.force_login(compliance)
    for address in (
        url("review:run", done),
        url("documents:document", done, Document.objects.get().id),
    ):
        page = client.get(address)
        assert "3.1" in page.text
        assert "<textarea" not in page.text
        assert "no-store" in page["Cache-Control"]


def test_a_double_click_a_cancel_and_another_try(client, ask, chart):
    start = reverse("review:start", args=[chart.patient.id])
    form = {"assistant": "discharge-record", "key": uuid4()}
    assert client.post(start, form).url == client.post(start, form).url
    run = Run.objects.get()
    assert url("review:cancel", run) in client.get(url("review:run", run)).text

    page = client.post(url("review:cancel", run), follow=True).text
    assert "Try again" in page
    assert 'id="editor"' not in page
    still_open = client.post(url("review:run", run), {"base": 0, "text-course": MINE})
    assert (still_open.status_code, Version.objects.count()) == (409, 0)
    assert MINE in still_open.text

    again = client.post(url("review:try_again", run), follow=True)
    assert url("review:run", run) in again.text
    assert client.post(start, form | {"assistant": "outpatient-note"}).status_code == 302
    assert Run.objects.count() == 3


def test_a_draft_whose_model_failed_says_why_above_its_paragraphs(
    client, run, deployment, scripted_model
):
    scripted_model.reply = Reply(status=402)
    done = run(language="en")
    top, _ = client.get(url("review:run", done)).text.split('<article class="paragraph"', 1)
    assert (done.failure_code, top.count(escape(done.failure))) == ("unpaid", 1)


def test_why_no_model_wrote_is_said_in_the_readers_language(client, run):
    page = client.get(url("review:run", run(language="zh")), headers={"Accept-Language": "en"})
    assert "No model has been approved for use" in page.text


def test_a_reason_that_is_a_gap_of_the_whole_draft_is_said_once(client, run):
    done = run(language="en")
    page = client.get(url("review:draft", done)).text
    assert (done.failure_code, page.count(escape(done.failure))) == ("no_model", 1)


def test_reading_a_sentence_that_cites_nothing_is_on_record(client, run):
    done = run()
    said = {"number": 999, "field": "course", "text": "患者已出院。", "verdict": "unsupported"}
    sentence = done.steps.first().sentences.create(**said)
    assert sentence.text in client.get(url("review:evidence", done, sentence.id)).text
    assert Event.objects.filter(act=Act.RUN_READ, patient=done.grant.patient).exists()
