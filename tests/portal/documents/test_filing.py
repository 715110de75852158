"""Which document a draft goes into, and what is kept of it while it is typed."""

from dataclasses import replace

import pytest
from django.urls import reverse

from agents.catalog.actions import sync
from agents.catalog.models import Skill, Team
from agents.runs.candidates import candidate_of
from agents.runs.variants import NoSuchVariant
from agents.teams.definition import Field, Read, Variant
from governance import sources
from governance.approval.actions import approve
from governance.audit.refusals import Absent, Invalid
from governance.sources import Source
from knowledge.facts import Text
from portal.documents import actions
from portal.documents.actions import Edit
from portal.documents.models import WorkingCopy
from tests.ward import teams_of

[SUMMARY] = teams_of("pre-visit-brief")
NOTE = replace(
    SUMMARY.stages[0][0],
    slug="note",
    is_document=True,
    scope=(Read("patient"), Read("dictation")),
    compute=(),
    variants=tuple(
        Variant(name=name, title=Text(name, name), files_as=name)
        for name in ("progress", "rescue", "death")
    ),
    fields=(
        Field(name="who", title=Text("患者", "Patient"), compute=("age_and_sex",)),
        Field(name="exam", title=Text("查体", "Exam"), slot=True, variants=("progress",)),
    ),
)


@pytest.fixture
def note(run, hospital, reviewer):
    members = (NOTE, replace(NOTE, slug="glance", is_document=False))
    sync(hospital, [replace(SUMMARY, slug="notes", stages=(members,))])
    for model in (Skill, Team):
        for version in model.objects.filter(state="in_review"):
            approve(version, by=reviewer)
    return lambda **options: run("note", **options)


def save(run, by, text="男。", base=0, **edit):
    edit = Edit(base=base, texts={"who": text}, **edit)
    return actions.adopt(run.id, edit, patient_id=None, assistant=None, by=by)


def keep(run, by, text, copy=None):
    edit = replace(Edit.of(copy) if copy else Edit(base=0, texts={}), texts={"who": text})
    return actions.keep_beside_run(run.id, edit, patient_id=None, assistant=None, by=by)


def test_drafting_again_goes_on_with_ones_own_unsigned_note_only(note, doctor, trainee):
    first = save(note(), doctor).document
    assert save(note(), doctor, "改。", base=1).document == first
    colleagues = save(note(by=trainee), trainee).document
    another = save(note(), doctor, is_new=True)
    assert len({first, colleagues, another.document}) == 3

    for document, number in ((first, 2), (another.document, 1)):
        actions.sign(document.id, version=number, despite_faults=True, patient_id=None, by=doctor)
    assert save(note(), doctor).number == 1


def test_a_variant_has_its_own_fields_and_its_own_document(note, chart, doctor):
    usual, rescue = save(note(), doctor), save(note(variant="rescue"), doctor)
    assert [(s["field"], s["slot"]) for s in usual.sections] == [("who", False), ("exam", True)]
    assert [s["field"] for s in rescue.sections] == ["who"]
    assert (usual.document.category, rescue.document.category) == ("progress", "rescue")
    with pytest.raises(NoSuchVariant):
        note(variant="birth")

    chart.correct("stay", hospitalization={"dischargeDisposition": {"text": "死亡"}})
    after = note()
    assert after.variant == "death"
    assert [p.field.name for p in candidate_of(after).paragraphs] == ["who"]


def test_what_is_only_to_be_read_cannot_be_saved(note, run, doctor):
    with pytest.raises(Invalid, match="not a document"):
        save(run("glance"), doctor)


def test_a_dictation_opens_as_a_source_to_the_care_team_only(note, doctor, stranger):
    cited = Source("request", str(note(request="今日无发热。").grant_id), 1, (0, 5))
    assert sources.cards([cited], by=doctor)[cited].text == "今日无发热。"
    assert sources.cards([cited], by=stranger) == {}
    assert sources.superseded([cited]) == {}


def test_two_windows_never_write_over_each_other(note, doctor, stranger, trainee, client):
    draft = note()
    shared = keep(draft, doctor, "起头。")
    keep(draft, doctor, "左窗。", shared)
    right = keep(draft, doctor, "右窗。", shared)
    keep(draft, trainee, "别人的。", right)
    with pytest.raises(Absent):
        keep(draft, stranger, "外人。")

    client.force_login(doctor)
    page = client.get(reverse("review:run", args=[draft.grant.patient_id, draft.id]))
    assert page.context["editor"].sections[0]["text"] == "右窗。"
    assert "<ins>左" in page.text
    assert "别人的" not in page.text
    assert "trainee is editing" in page.text

    save(draft, doctor, "右窗。", copy=right.id, turn=right.turn)
    assert {copy.texts["who"] for copy in WorkingCopy.objects.all()} == {"左窗。", "别人的。"}


def test_text_is_not_kept_for_whoever_signs_in_next_at_the_screen(note, doctor, trainee, client):
    draft = note()
    client.force_login(trainee)
    address = reverse("review:run", args=[draft.grant.patient_id, draft.id])
    typed = {"base": 0, "turn": 0, "text-who": "男。"}
    assert client.post(address, typed | {"keep": doctor.id}).status_code == 403
    kept = client.post(address, typed | {"keep": trainee.id}).json()

    client.post(address, typed | {"copy": kept["copy"], "turn": 1, "discard": kept["copy"]})
    assert not WorkingCopy.objects.exists()
