import re

import pytest
from django.template import Context, Template
from django.urls import reverse

from governance.audit.models import Act, Event
from governance.audit.refusals import Absent
from governance.subjects.models import Patient
from knowledge.facts import Kind
from portal.chart.actions import add_note, import_charts
from portal.chart.queries import chart_of
from tests.portal.chart.pages.wards import encounter, links_in, person, resource, text_of
from tests.services import SHARED_DATA

REAL = SHARED_DATA / "fhir"


def url(patient):
    return reverse("chart:patient", args=[patient.id])


def write(patient, text, by):
    return add_note(patient.id, patient.encounters.first().id, text=text, by=by)


def test_the_page_opens_on_the_stay_and_records_the_read(patient, as_, doctor):
    words = text_of(as_(doctor).get(url(patient)))
    for expected in (
        "王建国 Male",
        "Record number 0012345 Hospital stay since 2026-03-01 Ongoing Allergies never recorded",
        "心力衰竭",
        "Current 1 呋塞米片",
        "血钾 5.83 mmol/L Above range 3.5–5.3 ×2 2026-03-03",
        "2026-03-02 Procedure 冠状动脉造影",
    ):
        assert expected in words
    event = Event.objects.get(act=Act.CHART_READ)
    assert (event.actor, event.patient) == (doctor, patient)


def test_the_address_chooses_the_encounter_and_the_period(patient, as_, nurse):
    visit = patient.encounters.get(kind="outpatient")
    earlier = text_of(as_(nurse).get(url(patient), {"encounter": visit.id}))
    assert "Outpatient visit 2025-11-03 Closed" in earlier
    assert "4.47 mmol/L" in earlier
    assert "5.83" not in earlier
    assert "×3" in text_of(as_(nurse).get(url(patient), {"encounter": visit.id, "period": "all"}))


def test_an_encounter_that_is_not_this_patients_is_absent(patient, admit, as_, doctor):
    other = admit(person("q", "李梅", "2"), encounter("hers", "2026-01-01", of="q"))
    for asked in (other.encounters.get().id, "nonsense"):
        assert as_(doctor).get(url(patient), {"encounter": asked}).status_code == 404


def test_every_fact_opens_its_source(patient, as_, doctor):
    write(patient, "病程记录\n今日气促减轻。", doctor)
    client = as_(doctor)
    page = client.get(url(patient), {"period": "all"})
    every_result = client.get(links_in(page, "/results/")[0])
    assert re.findall(r"(\S+) mmol/L", text_of(every_result)) == ["5.83", "3.12", "4.47"]
    links = {*links_in(page, "/sources/"), *links_in(every_result, "/sources/")}
    facts = [fact for fact in chart_of(patient, by=doctor) if fact.kind is not Kind.PATIENT]
    assert {link.split("/")[3] for link in links} == {fact.source.id for fact in facts}
    assert {client.get(link).status_code for link in links} == {200}


def test_an_empty_chart_says_what_to_do_next(admit, as_, doctor):
    words = text_of(as_(doctor).get(url(admit(person(name="", birthDate=None)))))
    assert "Name not recorded Male · Age unknown" in words
    assert "does not mean that none is taken. Import charts" in words
    assert "narrative from notes. Add a note" in words


def test_markup_stays_text(admit, as_, doctor):
    markup = '"><img src=x onerror=alert(1)>'
    patient = admit(
        person(name=markup, number=markup),
        encounter("stay", "2026-03-01") | {"type": [{"text": markup}]},
        resource("Condition", "c", markup),
        resource("AllergyIntolerance", "a", markup, patient={"reference": "Patient/p"}),
        *(resource("Observation", id_, markup, valueString=markup) for id_ in "op"),
    )
    write(patient, f"<script>alert(2)</script>{markup}", doctor)
    response = as_(doctor).get(url(patient))
    assert "<img src=x" not in response.text
    assert "<script>alert" not in response.text
    assert "<script>alert(2)</script>" in text_of(response)


@pytest.fixture
def confirm_url(patient, doctor, as_):
    write(patient, "入院记录\n过敏史：青霉素过敏。", doctor)
    return re.search(r'hx-post="([^"]+)"', as_(doctor).get(url(patient)).text)[1]


def test_an_allergy_from_a_note_is_marked_opens_its_words_and_is_confirmed(
    patient, confirm_url, as_, doctor
):
    client = as_(doctor)
    page = client.get(url(patient))
    assert "Allergies 青霉素 From a note, unconfirmed Confirm" in text_of(page)
    (words,) = links_in(page, "span=")
    assert re.search(r"<mark[^>]*>[^<]*青霉素", client.get(words).text)
    assert client.get(confirm_url).status_code == 405
    assert text_of(client.post(confirm_url)) == "Allergies 青霉素"
    assert "unconfirmed" not in client.get(url(patient)).text


@pytest.mark.parametrize(
    ("who", "status"),
    [("outsider", 404), ("stranger", 404), ("it", 404), ("superuser", 404), ("compliance", 403)],
)
def test_those_off_the_care_team_see_and_change_nothing(
    patient, confirm_url, as_, doctor, request, who, status
):
    (results,) = links_in(as_(doctor).get(url(patient)), "/results/")
    user = request.getfixturevalue(who)
    client, note = as_(user), reverse("chart:add_note", args=[patient.id])
    answers = [client.get(url(patient)), client.get(results), client.get(note)]
    answers += [client.post(confirm_url), client.post(note, {"text": "Mine."})]
    assert {answer.status_code for answer in answers} == {status}
    assert not any("王建国" in answer.text or "青霉素" in answer.text for answer in answers)
    assert Event.objects.filter(actor=user, act=Act.REFUSED).count() == len(answers)


def test_the_banner_serves_a_compliance_officer_and_no_stranger(
    patient, confirm_url, compliance, stranger
):
    def banner(user):
        template = Template("{% load chart %}{% banner patient None %}")
        return template.render(Context({"patient": patient, "user": user}))

    shown = banner(compliance)
    assert "青霉素" in shown
    assert confirm_url not in shown
    assert f'"{url(patient)}"' not in shown
    with pytest.raises(Absent):
        banner(stranger)


@pytest.mark.skipif(not REAL.is_dir(), reason="The public charts are not beside this checkout.")
@pytest.mark.parametrize("folder", ["mimic-iv-demo", "synthea-bundles"])
def test_real_charts_render(hospital, care_team, as_, doctor, folder):
    import_charts(sorted((REAL / folder).glob("*.json.gz"))[:3], by=hospital, care_team=care_team)
    assert Patient.objects.count() == 3
    for patient in Patient.objects.all():
        page = as_(doctor).get(url(patient), {"period": "all"})
        assert re.search(r"(Male|Female) · \d+ (y|mo)", text_of(page))
        assert links_in(page, "/sources/observation/")
