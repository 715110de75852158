from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from agents.runs.actions import cancel
from agents.runs.models import Run, Sentence
from agents.runs.queries import skill_of
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.documents.actions import Edit, adopt, revise
from portal.documents.provenance import gist
from portal.feedback.models import COUNTS, Day, Due, Reason, Sample, Usage
from portal.feedback.opinions.actions import object_to, rate
from portal.feedback.quality.actions import Marks, score
from portal.feedback.usage.counting import sweep
from portal.feedback.usage.durations import percentile
from portal.trials.models import Trial
from tests.scripted_model import Reply
from tests.ward import finished, paragraph, writes_course

MINE = "家属已来院探视并表示理解。"


def counted(run):
    sweep()
    usage = Usage.objects.get(run_id=run.id)
    return {name: value for name in COUNTS if (value := getattr(usage, name))}


def seconds(run, column):
    return percentile(Counter(getattr(Usage.objects.get(run_id=run.id), column)), 50)


def test_a_drafts_figures_follow_what_the_doctor_does_with_it(run, ask, doctor, colleague):
    done = run()
    about = {"patient_id": done.grant.patient_id, "by": doctor}
    with_no_model = {"runs": 1, "partial": 1, "at_model": 1, "offered": 1}
    assert counted(done) == with_no_model
    assert seconds(done, "reviews") is None
    waited = (done.ended_at - done.created_at).total_seconds()
    assert seconds(done, "latencies") == pytest.approx(waited, rel=0.03)

    now = timezone.now()
    times = {"created_at": now - timedelta(hours=3), "ended_at": now - timedelta(hours=2)}
    Run.objects.filter(id=done.id).update(**times)
    for who, ago, purpose in [
        (doctor, 3000, "rounds:round"),
        (colleague, 2000, ""),
        (doctor, 600, ""),
    ]:
        read = audit.event(Act.RUN_READ, done, by=who, patient_id=done.grant.patient_id)
        read.at, read.purpose = now - timedelta(seconds=ago), purpose
        read.save()
    course = paragraph(done).text
    edit = Edit(base=0, texts={"course": course.replace("氯化钾口服", "氯化钾静滴") + MINE})
    saved = adopt(done.id, edit, assistant=None, **about)
    drafted = sum(len(gist(sentence.text)) for sentence in paragraph(done).standing)
    assert counted(done) == with_no_model | {
        "adopted": 1,
        "adopted_characters": drafted,
        "edited_characters": 2,
        "saved_characters": drafted + 12,
        "own_characters": 12,
    }
    assert seconds(done, "reviews") == pytest.approx(600, rel=0.05)

    revise(saved.document_id, Edit(base=1, texts={"course": MINE}), **about)
    rate(done.id, "helpful", **about)
    rate(done.id, "partly", **about)
    object_to(done.id, Reason.WRONG, **about)
    figures = counted(done)
    assert figures["edited_characters"] == drafted
    assert (figures["partly"], figures["vetoed"], figures.get("helpful")) == (1, 1, None)

    again, cancelled, waiting = run(), cancel(ask().id, by=doctor), ask("pre-visit-brief")
    results = Edit(base=2, texts={"results": paragraph(again, "results").text})
    adopt(again.id, results, assistant=None, **about)
    assert counted(done) == figures
    assert counted(again)["adopted"] == 1
    assert counted(cancelled) == {"runs": 1, "cancelled": 1}
    assert not Usage.objects.filter(run_id=waiting.id).exists()
    day = Day.objects.get()
    assert (day.runs, day.adopted, day.offered, len(day.latencies)) == (3, 2, 2, 2)
    assert day.day == timezone.localdate(timezone=doctor.organisation.zone)
    assert not Due.objects.exists()


def test_a_model_its_failures_and_overrides_count_and_trials_do_not(
    run, ask, doctor, chief, deployment, scripted_model, settings
):
    settings.SAMPLE_PERCENT = 100
    scripted_model.reply = writes_course(("血钾5.9 mmol/L。", "血钾"))
    done, trial = run(), ask("pre-visit-brief")
    Trial.objects.create(run=trial, skill=skill_of(trial, None), chart="a")
    finished(trial)
    failed = Sentence.objects.get(step__run=done, verdict="unsupported")
    edit = Edit(base=0, texts={"course": failed.text}, reasons={str(failed.id): "复查值"})
    adopt(done.id, edit, patient_id=None, assistant=None, by=doctor)
    sweep()
    score(Sample.objects.get().id, Marks(accuracy=2, completeness=5, is_harmful=True), by=chief)
    figures, calls = counted(done), done.grant.model_calls.all()
    assert figures["input_tokens"] == sum(call.input_tokens for call in calls) > 0
    names = ("written", "stopped", "overridden", "sampled", "scored", "accuracy", "harmful")
    assert [figures[name] for name in names] == [1, 1, 1, 1, 1, 2, 1]
    assert figures["succeeded"] == 1
    assert Usage.objects.get().deployment == deployment

    scripted_model.reply = Reply("No", status=401)
    short = counted(run())
    assert (short["partial"], short["at_model"], short["offered"]) == (1, 1, 1)
    assert Day.objects.get().runs == 2
