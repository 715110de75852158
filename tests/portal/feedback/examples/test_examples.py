import json
from hashlib import sha256

import pytest
from django.db import DatabaseError

from agents.runs.replies import claims
from governance.access.actions import grant_by_name, restrict
from governance.audit.models import Act, Event
from governance.audit.refusals import Refusal
from portal.demo.case import Case as Chart
from portal.feedback.examples.actions import decide, propose, withdraw
from portal.feedback.examples.deidentifying import Words
from portal.feedback.models import Example
from portal.releases.models import Case
from tests.admin_pages import Visitor, text_of
from tests.portal.feedback.conftest import SECRET, correct, disputed

NOTE = "王建国（红星纺织厂退休）2026年3月4日诉头晕，联系电话13812345678。"
PRIVATE = ("王建国", "13812345678", "红星", "A001", "1958", "3月4日", "2026-03-02", SECRET)
EXPORT = "/admin/feedback/day/examples/"


@pytest.fixture
def sample(run, chart, doctor):
    chart.note("day4", "日常病程记录", NOTE, "2026-03-04T09:00:00+08:00")
    chart.load()
    return disputed(run(request="写明王建国的头晕"), doctor)


def refusal_of(action, *args, **options):
    with pytest.raises(Refusal) as refused:
        action(*args, **options)
    return refused.value.code


def test_only_what_a_second_person_approved_is_exported(sample, chief, deputy, it, doctor):
    assert refusal_of(propose, sample.id, "training", by=chief) == "uncorrected"
    correct(sample, "血钠正常。[F1]", field="results", by=chief)
    assert refusal_of(propose, sample.id, "training", by=chief) == "not_a_models"
    correct(sample, "王建国3月4日头晕。", by=chief)
    assert refusal_of(propose, sample.id, "training", by=chief) == "uncited"
    correct(sample, "王建国3月4日头晕。[F1]", by=chief)
    staff, first = Visitor(it), propose(sample.id, "training", by=chief)
    assert refusal_of(propose, sample.id, "training", by=chief) == "proposed"
    decide(sample.id, first.id, is_approved=False, comment="还有厂名", by=deputy)
    example = propose(sample.id, "training", words=Words(hidden=["红星纺织厂"]), by=chief)
    assert refusal_of(decide, sample.id, example.id, is_approved=True, by=chief) == "second_person"
    assert staff.post(EXPORT).content == b""

    decide(sample.id, example.id, is_approved=True, by=deputy)
    file = staff.post(EXPORT).content
    [line] = map(json.loads, file.splitlines())
    assert line == {"messages": example.content["conversations"][0]}
    assert [message["role"] for message in line["messages"]] == ["system", "user", "assistant"]
    *_, last = claims([line["messages"][2]["content"]])
    assert (last.text, last.handles) == ("[NAME_1]3月11日头晕。", (1,))
    assert "写明[NAME_1]的头晕" in line["messages"][1]["content"]
    assert not [words for words in PRIVATE if words in file.decode()]
    event = Event.objects.filter(act=Act.EXPORTED, actor=it).latest("id")
    assert event.detail["sha256"] == sha256(file).hexdigest()
    assert event.detail["examples"] == [str(example.id)]
    with pytest.raises(DatabaseError):
        Example.objects.update(content={})

    restrict(sample.run.grant.patient_id, by=doctor)
    assert staff.post(EXPORT).content == b""
    grant_by_name(sample.run.grant.patient_id, chief, days=1, reason="质控", by=doctor)
    withdraw(sample.id, example.id, by=chief)
    assert refusal_of(propose, sample.id, "training", by=chief) == "restricted"


def test_a_correction_becomes_an_evaluation_case_through_the_pages(sample, chief, deputy):
    correct(sample, "王建国3月4日头晕。", by=chief)
    author, second, path = Visitor(chief), Visitor(deputy), f"/quality/{sample.id}/examples/"
    expected = author.get(path).context["form"]["expected"].value()
    assert "Give at least one fact" in text_of(author.post(path, kind="case"))
    author.post(path, kind="case", expected=expected, hidden="红星纺织厂\r\n\r\n")
    path += f"{Example.objects.get().id}/"
    assert str(sample.id) in second.read("/quality/?tab=examples")
    assert "Confirm that you have read" in text_of(second.post(path, decision="approve"))
    assert not Case.objects.exists()

    shown = text_of(second.post(path, decision="approve", is_read="on"))
    case = Case.objects.get()
    assert (case.state, case.assistant, case.age) == ("in_review", "discharge-record", 67)
    assert case.expected == "[NAME_1]3月11日头晕。"
    assert all(text in shown for text in (case.chart, case.expected, case.request))
    assert not [words for words in PRIVATE if words in f"{case.chart}{case.request}"]
    [stay] = Chart.model_validate_json(case.content()).encounters
    assert (stay.start, stay.end, len(stay.notes)) == ("-8 10:00", "-1 10:00", 5)
    assert stay.results["-7 07:00"] == {"m1": "3.1 A"}
    assert "2026年3月11日诉头晕" in case.chart
    assert second.post(path, decision="withdraw").status_code == 400
