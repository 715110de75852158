from datetime import timedelta

import pytest
from django.db import DatabaseError, transaction
from django.utils import timezone

from governance import sources
from governance.access.actions import invite, open_in_emergency, restrict
from governance.access.rights import patients_open_to
from governance.audit.models import Act
from governance.subjects.models import Patient
from knowledge.facts import Kind
from portal.chart.actions import import_charts
from portal.chart.current import Chart
from portal.chart.entries import Unreadable
from portal.chart.identifiers import known_to
from portal.chart.merging import NOT_REFILED, merge
from portal.chart.models import FactVersion
from portal.compliance.paging import Selection
from portal.documents import actions as documents
from portal.documents.arrivals import arrivals_since
from portal.documents.models import Document
from portal.worklist.models import Item
from tests.admin_pages import Visitor
from tests.portal.chart import resources as r
from tests.ward import texts_of

OLD = {"subject": {"reference": "Patient/p2"}}


@pytest.fixture
def twice(send, admitted):
    """An unnamed emergency patient, who turns out to be 王建国."""
    stay = {"encounter": {"reference": "Encounter/e2"}}
    send(
        r.patient("p2", "无名氏", number="900001", birthDate="1950-01-01"),
        r.encounter("e2", **OLD),
        r.observation("o2", **OLD, **stay),
        r.allergy("a2", patient=OLD["subject"], subject=None, encounter=None),
    )
    return Patient.objects.get(name="无名氏"), admitted


@pytest.fixture
def merged(twice, hospital):
    old, new = twice
    assert merge(old.id, into=new.id, by=hospital)
    return twice


def test_the_survivor_has_both_charts_and_the_other_leaves_the_lists(merged, charted, doctor):
    assert [fact.name for fact in charted(Kind.ALLERGY)] == ["青霉素"]
    assert [fact.name for fact in charted(Kind.PATIENT)] == ["王建国"]
    assert merged[1].encounters.count() == 2
    assert list(patients_open_to(doctor)) == [merged[1]]


def test_telling_it_again_or_the_other_way_round_changes_nothing(merged, hospital):
    old, new = merged
    assert not merge(old.id, into=new.id, by=hospital)
    assert not merge(new.id, into=old.id, by=hospital)


def test_the_old_identifiers_lead_to_the_survivor_and_never_describe_them(
    merged, send, charted, tmp_path, hospital
):
    again = r.patient("p2", "无名氏", number="900001", birthDate="1950-01-01")
    corrected = r.observation("o2", value=3.3, encounter=r.ref("Encounter/e2"), **OLD)
    assert send(again, corrected).updated == 1
    assert send(r.condition("c2", encounter=None, **OLD)).created == 1
    (table := tmp_path / "lab.csv").write_text(
        "病案号,姓名,项目,结果,单位,时间\n900001,无名氏,血钠,140,mmol/L,2026-03-02 08:00\n"
    )
    assert import_charts([table], by=hospital).created == 1
    assert sorted(fact.name for fact in charted(Kind.OBSERVATION)) == ["血钠", "血钾"]
    assert len(charted(Kind.CONDITION)) == 1
    assert Patient.objects.get(id=merged[1].id).record_number == "100001"


def test_the_survivor_may_come_with_both_numbers(merged, send):
    both = r.patient()
    both["identifier"].append(both["identifier"][0] | {"value": "900001", "use": "old"})
    assert not send(both).rejected
    assert send(r.condition("c2", encounter=None, **OLD)).created == 1


def test_a_third_record_takes_the_first_with_it(merged, send, hospital):
    [third] = send(r.patient("p3", number="300001")).patients
    merge(merged[0].id, into=third, by=hospital)
    assert {each.chart_id for each in Patient.objects.all()} == {third}
    assert not FactVersion.objects.exclude(kind=Kind.PATIENT).exclude(patient=third).exists()


def test_two_visits_with_one_number_keep_their_own_facts(send, admitted, charted, hospital):
    later = {"period": {"start": "2026-06-01T10:00:00+08:00", "end": "2026-06-09T10:00:00+08:00"}}
    send(r.observation("o1"))
    other = r.patient("p2", "王建", number="900001"), r.encounter("e1", **OLD) | later
    old, *_ = send(*other, sodium := r.observation("o1", "血钠", 140, **OLD)).patients
    before = {
        fact.name: fact.encounter
        for patient in Patient.objects.all()
        for fact in chart_of_any(patient, hospital)
    }
    merge(old, into=admitted.id, by=hospital)
    assert {fact.name: fact.encounter for fact in charted(Kind.OBSERVATION)} == before
    assert len(set(before.values())) == 2
    assert send(*other, sodium).unchanged == 3
    send(r.observation("o1", "血钠", 135, **OLD))
    results = {f.name: (str(f.quantity.value), f.encounter) for f in charted(Kind.OBSERVATION)}
    assert results == {"血钾": ("3.1", before["血钾"]), "血钠": ("135", before["血钠"])}


def chart_of_any(patient, hospital):
    return Chart(patient.id, hospital.zone).of([Kind.OBSERVATION])


def test_a_restriction_on_either_covers_both(twice, doctor, colleague, hospital):
    old, new = twice
    restrict(old.id, by=doctor)
    merge(old.id, into=new.id, by=hospital)
    assert list(patients_open_to(doctor)) == [new]
    assert not patients_open_to(colleague)


def test_the_other_records_team_and_guests_keep_their_patient(twice, doctor, stranger, hospital):
    old, new = twice
    invite(old.id, stranger, days=1, reason="会诊", by=doctor)
    merge(old.id, into=new.id, by=hospital)
    assert list(patients_open_to(stranger)) == [new]


def test_an_old_address_and_an_old_wristband_lead_on(merged, doctor, stranger):
    old, new = merged
    assert Visitor(doctor).client.get(f"/patients/{old.id}/").url == f"/patients/{new.id}/"
    assert Visitor(stranger).client.get(f"/patients/{old.id}/").status_code == 404
    opened = open_in_emergency(record_number="900001", name="王建国", reason="抢救", by=stranger)
    assert opened.patient == new


def test_the_other_records_name_is_still_masked(merged, hospital):
    assert {"无名氏", "900001"} <= {each.text for each in known_to(hospital.id, merged[1].id)}


def test_a_draft_from_before_is_told_of_the_other_records_allergy(twice, doctor, hospital):
    old, new = twice
    drafted = timezone.now() + timedelta(microseconds=1)
    merge(old.id, into=new.id, by=hospital)
    assert arrivals_since(drafted, new, by=doctor).is_urgent
    assert not arrivals_since(timezone.now(), new, by=doctor).facts


def test_facts_are_guarded_again_afterwards(merged):
    with pytest.raises(DatabaseError), transaction.atomic():
        FactVersion.objects.update(name="")


def test_another_hospitals_patient_is_refused(twice, outsider):
    with pytest.raises(Unreadable):
        merge(twice[0].id, into=twice[1].id, by=outsider.organisation)


def test_documents_items_citations_and_the_trail_are_kept(
    run, chart, other_chart, doctor, hospital
):
    old, new = chart.patient, other_chart.patient
    run(about=other_chart)
    draft = run()
    edit = documents.Edit(base=0, texts=texts_of(draft))
    saved = documents.adopt(draft.id, edit, patient_id=old.id, assistant=None, by=doctor)
    documents.sign(saved.document_id, version=1, despite_faults=True, patient_id=None, by=doctor)
    cited = {source for line in saved.lines.all() if line.origin for source in line.origin.sources}
    events = Selection(organisation_id=hospital.id, patient_id=old.id).newest(500)
    for patient in (old, new):
        found = {"found_at": timezone.now(), "due_at": timezone.now(), "texts": {}}
        Item.objects.create(organisation=hospital, patient=patient, key=new.id, rank=1, **found)

    merge(old.id, into=new.id, by=hospital)

    assert Document.objects.get().patient == new
    assert not Document.objects.get().is_misfiled
    page = f"/patients/{new.id}/documents/{saved.document_id}/"
    assert Visitor(doctor).client.get(page).status_code == 200
    assert Visitor(doctor).client.get(f"/patients/{new.id}/runs/{draft.id}/").status_code == 200
    assert set(sources.cards(cited, by=doctor)) == cited
    assert not sources.superseded(cited)
    trail = Selection(organisation_id=hospital.id, patient_id=new.id)
    assert set(events) < set(trail.newest(500))
    assert len(Selection(organisation_id=hospital.id, acts=[Act.PATIENTS_MERGED]).newest(9)) == 2
    for relation in Patient._meta.get_fields(include_hidden=True):
        if relation.one_to_many and relation.related_model not in (*NOT_REFILED, FactVersion):
            assert not relation.related_model.objects.filter(**{relation.field.name: old})
