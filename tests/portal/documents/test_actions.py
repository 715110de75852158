from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import DatabaseError, connection

from agents.runs.models import Citation
from agents.teams.definition import Read
from governance import sources
from governance.audit.models import Act, Event
from governance.audit.refusals import Absent, Forbidden, Invalid, Refusal
from portal.documents import actions
from portal.documents.actions import Edit, StaleVersion
from portal.documents.arrivals import Unseen
from portal.documents.facts import signed_documents
from portal.documents.holds import Held
from portal.documents.models import Version
from tests.ward import paragraph, texts_of, writes_course

INVENTED = "住院期间查血钾 4.4 mmol/L。"


@pytest.fixture
def draft(run):
    return run()


@pytest.fixture
def adopt(doctor):
    def adopt(run, texts=None, *, base=0, by=doctor, patient_id=None, **edit):
        edit = Edit(base=base, texts=texts or texts_of(run), **edit)
        patient_id = patient_id or run.grant.patient_id
        return actions.adopt(run.id, edit, patient_id=patient_id, assistant=None, by=by)

    return adopt


@pytest.fixture
def saved(draft, adopt):
    return adopt(draft)


def revise(version, by, texts, **edit):
    edit = Edit(base=version.number, texts=texts, **edit)
    return actions.revise(version.document_id, edit, patient_id=None, by=by)


def sign(version, by, **seen):
    return actions.sign(
        version.document_id,
        version=version.number,
        despite_faults=True,
        patient_id=None,
        by=by,
        **seen,
    )


def sign_having_read(version, by):
    with pytest.raises(Unseen) as refused:
        sign(version, by)
    return sign(version, by, seen=refused.value.arrivals.key)


def holds(action, *args, **options):
    with pytest.raises(Held) as refused:
        action(*args, **options)
    return refused.value.holds


def correct_potassium(chart, value=4.1):
    chart.correct("low", status="corrected", valueQuantity={"value": value, "unit": "mmol/L"})


def test_every_adopted_sentence_keeps_its_origin(saved, draft, doctor):
    assert {s["field"]: s["text"] for s in saved.sections} == texts_of(draft)
    assert all(line.origin and not line.edited for line in saved.lines.all())
    acts = Event.objects.filter(actor=doctor, target_type="documents.version").order_by("id")
    assert [event.act for event in acts] == [Act.ADOPTED, Act.DOCUMENT_SAVED]


def test_what_cites_a_fact_is_one_query(saved, django_assert_num_queries):
    cited = Citation.objects.filter(sentence__text__contains="3.1", kind="observation").first()
    with django_assert_num_queries(1):
        citing = Version.objects.filter(lines__origin__citations__source_id=cited.source_id)
        assert set(citing) == {saved}


def test_edits_and_the_doctors_own_words_are_told_apart(saved, draft, doctor):
    original = next(s for s in paragraph(draft).standing if "3.1" in s.text)
    second = revise(
        saved, doctor, {"course": f"{original.text.replace('口服', '静滴')}家属已知晓病情。"}
    )
    edited, own = second.lines.filter(field="course")
    assert (edited.origin, edited.edited) == (original, True)
    assert own.origin is None
    assert (
        second.lines.exclude(field="course").count() == saved.lines.exclude(field="course").count()
    )


def test_a_draft_cannot_be_saved_into_another_patients_chart(draft, other_chart, adopt):
    with pytest.raises(Absent):
        adopt(draft, patient_id=other_chart.patient.id)
    assert not Version.objects.exists()


@pytest.mark.parametrize(
    ("person", "refusal"),
    [
        ("nurse", Forbidden),
        ("compliance", Forbidden),
        ("stranger", Absent),
        ("outsider", Absent),
        ("it", Absent),
    ],
)
def test_only_the_teams_doctors_write_sign_or_copy(request, saved, draft, adopt, person, refusal):
    by = request.getfixturevalue(person)
    copy = {"version": 1, "section": None, "patient_id": None, "by": by}
    for attempt in (
        lambda: adopt(draft, by=by, base=1),
        lambda: revise(saved, by, {"course": "改"}),
        lambda: sign(saved, by),
        lambda: actions.copy_out(saved.document_id, **copy),
    ):
        with pytest.raises(refusal):
            attempt()
    assert Event.objects.filter(actor=by, act=Act.REFUSED).count() == 4


def test_a_save_on_an_old_version_is_refused(saved, doctor, colleague):
    revise(saved, colleague, {"course": "同事写的。"})
    with pytest.raises(StaleVersion):
        revise(saved, doctor, {"course": "我写的。"})
    with pytest.raises(StaleVersion):
        sign(saved, doctor)


def test_of_two_first_saves_at_once_one_is_refused(draft, adopt):
    def attempt(text):
        try:
            return adopt(draft, {"course": text}).number
        except StaleVersion:
            return 0
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(attempt, ["甲。", "乙。"])) == [0, 1]


def test_a_double_click_saves_and_signs_once(saved, draft, adopt, doctor):
    assert adopt(draft) == saved
    assert sign(saved, doctor) == sign(saved, doctor)


class TestAnUnsupportedSentence:
    @pytest.fixture
    def draft(self, run, deployment, scripted_model):
        scripted_model.reply = writes_course((INVENTED, "3.1"))
        return run()

    @pytest.mark.parametrize(
        "typed", [INVENTED, "1. 住院期间查血钾４.４mmol/L", f"前文。 {INVENTED}后文。"]
    )
    def test_is_refused_as_it_stands(self, draft, adopt, typed):
        assert [hold.code for hold in holds(adopt, draft, {"course": typed})] == ["unsupported"]

    def test_is_refused_when_pasted_in_later(self, saved, doctor):
        assert holds(revise, saved, doctor, {"course": INVENTED})

    def test_enters_once_edited(self, draft, adopt):
        [line] = adopt(draft, {"course": INVENTED.replace("4.4", "3.1")}).lines.all()
        assert (line.origin.text, line.edited) == (INVENTED, True)

    def test_is_refused_again_when_the_edit_is_undone(self, draft, adopt, doctor):
        first = adopt(draft, {"course": INVENTED.replace("4.4", "3.1")})
        assert holds(revise, first, doctor, {"course": INVENTED})

    def test_enters_with_a_reason_that_is_kept(self, draft, adopt, doctor):
        [hold] = holds(adopt, draft, {"course": INVENTED})
        assert holds(adopt, draft, {"course": INVENTED}, reasons={hold.key: "  "})
        first = adopt(draft, {"course": INVENTED}, reasons={hold.key: "床旁血气"})
        second = revise(first, doctor, {"course": f"{INVENTED}已补钾。"})
        assert list(second.lines.first().reasons.values()) == ["床旁血气"]
        assert sign(second, doctor)


class TestWhatChangedSinceTheDraft:
    def test_a_corrected_result_refuses_the_save(self, draft, chart, adopt):
        correct_potassium(chart)
        [hold] = holds(adopt, draft)
        assert (hold.cited.version, hold.current.version) == (1, 2)
        assert all("血钾" in line.text for line in hold.lines)

    def test_a_withdrawn_result_refuses_the_save(self, draft, chart, adopt):
        chart.correct("low", status="entered-in-error")
        assert [hold.current for hold in holds(adopt, draft)] == [None]

    @pytest.mark.parametrize(
        ("resource", "change", "kind"),
        [("p", {"gender": "female"}, "patient"), ("stay", {"status": "in-progress"}, "encounter")],
    )
    def test_so_does_a_changed_subject(self, draft, chart, adopt, resource, change, kind):
        chart.correct(resource, **change)
        only_results = {
            "course": next(s.text for s in paragraph(draft).standing if "3.1" in s.text)
        }
        assert [hold.cited.kind for hold in holds(adopt, draft, only_results)] == [kind]

    def test_no_reason_saves_into_a_withdrawn_encounter(self, draft, chart, adopt):
        chart.correct("stay", status="entered-in-error")
        with pytest.raises(Refusal, match="withdrawn or moved"):
            adopt(draft)

    def test_a_reason_answers_for_one_change_only(self, saved, chart, doctor):
        correct_potassium(chart)
        [hold] = holds(sign, saved, doctor)
        second = revise(saved, doctor, {}, reasons={hold.key: "已核对"})
        correct_potassium(chart, 6.9)
        assert second.number == 2
        assert holds(sign, second, doctor)

    def test_a_fresh_draft_clears_it(self, saved, chart, run, adopt, doctor):
        chart.correct(
            "low",
            note=[{"text": "复核"}],
            status="amended",
            valueQuantity={"value": 3.0, "unit": "mmol/L"},
        )
        chart.correct("p", telecom=[{"value": "1"}], birthDate="1958-04-03")
        assert sign(adopt(run(), base=1), doctor)

    def test_old_words_cannot_enter_through_a_fresh_draft(self, draft, chart, run, adopt):
        correct_potassium(chart)
        assert [hold.code for hold in holds(adopt, run(), texts_of(draft))] == ["source_changed"]

    def test_adding_a_clause_does_not_shake_off_a_source(self, draft, chart, adopt):
        chart.correct("low", status="entered-in-error")
        result = next(s.text for s in paragraph(draft, "results").standing if "3.1" in s.text)
        assert holds(adopt, draft, {"results": f"{result[:-1]}，{'已告知家属并安排随访' * 9}。"})

    def test_a_new_allergy_must_be_seen_before_signing_or_copying(self, saved, chart, doctor):
        def allergy(name):
            patient = {"reference": "Patient/A001-p"}
            chart.put("AllergyIntolerance", name, code={"text": name}, patient=patient)
            chart.load()

        allergy("penicillin")
        with pytest.raises(Unseen) as first:
            actions.copy_out(saved.document_id, version=1, section=None, patient_id=None, by=doctor)
        allergy("codeine")
        with pytest.raises(Unseen):
            sign(saved, doctor, seen=first.value.arrivals.key)
        assert first.value.arrivals.is_urgent
        assert sign_having_read(saved, doctor)

    def test_a_draft_that_was_not_adopted_hides_no_arrival(self, saved, chart, run, adopt, doctor):
        chart.put("Condition", "new", code={"text": "肺栓塞"})
        second = adopt(run(about=chart.load()), {"instructions": "门诊随访。"}, base=1)
        assert sign_having_read(second, doctor)

    def test_a_moved_stays_record_leaves_the_first_chart(
        self, saved, draft, chart, other_chart, doctor
    ):
        sign(saved, doctor)
        [fact] = signed_documents(draft.grant, Read("documents", "history"), draft.as_of)
        chart.resources = {"stay": chart.resources["stay"], "p": other_chart.resources["p"]}
        chart.correct("stay", subject={"reference": "Patient/B002-p"})
        assert signed_documents(draft.grant, Read("documents", "history"), draft.as_of) == []
        assert sources.superseded([fact.source]) == {fact.source: None}
        with pytest.raises(Refusal, match="moved"):
            actions.copy_out(saved.document_id, version=1, section=None, patient_id=None, by=doctor)


def test_a_signed_version_changes_only_by_an_amendment(saved, doctor):
    sign(saved, doctor)
    with pytest.raises(Refusal, match="amending"):
        revise(saved, doctor, {"course": "更正。"})
    amended = revise(saved, doctor, {"course": "更正。"}, amendment="笔误")
    assert (amended.amendment, amended.is_signed) == ("笔误", False)
    assert revise(amended, doctor, {"course": "再更正。"}).amendment == "笔误"
    with pytest.raises(DatabaseError):
        Version.objects.filter(id=saved.id).update(sections=[])


@pytest.mark.parametrize("texts", [{"course": " "}, {"signature": "张"}, {"course": "长" * 50_001}])
def test_what_cannot_be_a_document_is_refused(draft, adopt, texts):
    with pytest.raises(Invalid):
        adopt(draft, texts)


def test_copying_out_is_on_record(saved, draft, doctor):
    copy = {"version": 1, "section": "course", "patient_id": None, "by": doctor}
    assert actions.copy_out(saved.document_id, **copy) == paragraph(draft).text
    assert Event.objects.get(act=Act.DOCUMENT_COPIED).detail["section"] == "course"
    whole = actions.copy_out(saved.document_id, **copy | {"section": None})
    assert whole.startswith("出院记录 · 王建国 A001 · ")


def test_a_document_becomes_a_source_when_it_is_signed(saved, draft, doctor, stranger):
    def read():
        return signed_documents(draft.grant, Read("documents"), draft.as_of)

    assert read() == []
    sign(saved, doctor)
    [fact] = read()
    assert sources.cards([fact.source], by=doctor)[fact.source].text == fact.text == saved.text
    assert sources.cards([fact.source], by=stranger) == {}
    sign(revise(saved, doctor, {"course": "更正。"}, amendment="笔误"), doctor)
    assert sources.superseded([fact.source]) == {fact.source: 2}
