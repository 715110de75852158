from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from agents.teams.compute.record_quality.timeliness import UNWRITTEN
from governance.subjects.models import Encounter
from knowledge.facts import Finding, Proof, Severity, Shown
from portal.documents import actions
from portal.documents.actions import Edit
from portal.review import offers
from portal.review.offers import occasions_of
from portal.worklist.actions import remind
from tests.ward import paragraph, texts_of


def states(client):
    return [(draft.title, draft.state) for draft in client.get("/").context["drafts"]]


def test_a_draft_stays_on_the_home_page_until_it_is_signed(run, doctor, trainee, client):
    run()
    draft, about = run(), {"patient_id": None, "by": doctor}
    client.force_login(trainee)
    assert states(client) == []
    client.force_login(doctor)
    assert states(client) == [("Discharge record", "Partly written")]

    edit = Edit(base=0, texts=texts_of(draft))
    copy = actions.keep_beside_run(draft.id, edit, assistant=None, **about)
    assert states(client) == [("出院记录", "Unsaved text")]
    version = actions.adopt(draft.id, Edit.of(copy), assistant=None, **about)
    assert states(client) == [("出院记录", "Not signed")]
    actions.sign(version.document_id, version=1, despite_faults=True, **about)
    assert states(client) == []


def test_what_is_urgent_opens_its_own_patient_and_costs_no_more_queries(
    run, chart, other_chart, doctor, stranger, client
):
    def raise_one(about):
        cited = paragraph(run(about=about), "results").standing[0].sources
        proof = Proof(Shown.ACKNOWLEDGED)
        found = Finding(
            kind="critical_result",
            severity=Severity.CRITICAL,
            text="血钾危急值。",
            sources=tuple(cited),
            proof=proof,
        )
        remind(found, patient=about.patient, encounter=None, by=doctor)
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            return client.get("/"), len(queries)

    client.force_login(doctor)
    (_, few), (page, more) = raise_one(chart), raise_one(other_chart)
    assert more == few
    assert {item.patient for item in page.context["urgent"]} == {chart.patient, other_chart.patient}
    for item in page.context["urgent"]:
        assert reverse("worklist:item", args=[item.patient_id, item.id]) in page.text
    client.force_login(stranger)
    assert "血钾" not in client.get("/").text


def test_an_item_that_a_note_answers_is_due_unless_the_list_of_notes_has_it(chart, doctor, client):
    proof = Proof(Shown.WRITTEN, "transfer")
    for kind in ("deterioration", UNWRITTEN):
        found = Finding(kind=kind, severity=Severity.WARNING, text=kind, sources=(), proof=proof)
        remind(found, patient=chart.patient, encounter=None, by=doctor)
    client.force_login(doctor)
    assert [item.kind for item in client.get("/").context["due"]] == ["deterioration"]


def test_the_centre_lists_every_team_and_runs_one_on_the_chosen_patient(
    transactional_db, skills, chart, other_chart, doctor, client
):
    client.force_login(doctor)
    teams = client.get(reverse("centre")).context["teams"]
    assert {team.slug: len(members) for team, members in teams} == {"summary": 1, "drafting": 2}

    page = client.get(reverse("assistant", args=["discharge-record"]), {"q": "李长河"})
    assert "Hospital course" in page.text
    assert reverse("review:start", args=[other_chart.patient.id]) in page.text
    assert str(chart.patient.id) not in page.text


def test_a_planned_operation_is_an_occasion_until_it_is_done(chart, doctor):
    chart.correct("stay", status="in-progress", period={"start": "2026-03-01T09:00:00+08:00"})
    stay = Encounter.objects.get(patient=chart.patient)
    for status, is_planned in (("preparation", True), ("completed", False)):
        operation = {"code": {"text": "胆囊切除术"}, "performedDateTime": "2026-03-07"}
        chart.put("Procedure", "operation", status=status, **operation)
        chart.load()
        assert ("surgery" in occasions_of(stay, by=doctor)) is is_planned


def test_a_patients_page_puts_first_what_fits_now(skills, chart, doctor, client):
    def fitting():
        page = client.get(reverse("chart:patient", args=[chart.patient.id]))
        return [offer.value for offer in page.context["fitting"]]

    client.force_login(doctor)
    assert fitting() == ["discharge-record"]
    chart.correct("stay", **{"class": {"code": "AMB"}, "hospitalization": None})
    assert fitting() == ["pre-visit-brief", "outpatient-note"]


def test_a_busy_chart_still_offers_the_notes_of_the_day(skills, chart, doctor, client, monkeypatch):
    monkeypatch.setattr(offers, "FEW", 0)  # As if notes that are due had taken every place.
    client.force_login(doctor)
    page = client.get(reverse("chart:patient", args=[chart.patient.id]))
    assert [offer.value for offer in page.context["fitting"]] == ["discharge-record"]
