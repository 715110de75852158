import pytest
from django.urls import reverse
from django.utils import translation

from agents.teams.reading.critical.rules import defaults, lines_of, rule_of
from governance import sources
from governance.approval.actions import approve
from portal.watch import faults
from portal.watch.admin import defaults_to_edit
from portal.watch.lists import rules_in_force
from portal.watch.models import CriticalList
from tests.portal.chart import resources as r
from tests.portal.watch.conftest import ago, potassium


def test_the_hospitals_list_applies_once_it_is_approved(
    client, it, reviewer, on_the_ward, arrive, outsider
):
    client.force_login(it)
    add = reverse("admin:watch_criticallist_add")
    assert "Kost 1990" in client.get(add).text
    client.post(add, {"rules": "血钾 | ≥ 5.8 mmol/L\r\n凝血因子X | < 5 %"})
    assert arrive(potassium(5.9, "k0")) == []

    own = CriticalList.objects.get()
    approve(own, by=reviewer, confirmed=["dropped", "unknown"])
    factor = r.observation("x", "凝血因子X", 3, "%", at=ago(hours=1))
    assert len(arrive(potassium(5.9), factor)) == 2
    cited = rules_in_force(it.organisation_id)[0].source
    assert sources.cards([cited], by=it)[cited].title == "血钾"
    assert not sources.cards([cited], by=outsider)


def test_the_patients_pages_judge_by_the_hospitals_list(
    client, it, reviewer, doctor, on_the_ward, arrive
):
    def judged():
        client.force_login(doctor)
        [table] = client.get(f"/patients/{on_the_ward.id}/").context["results"]
        latest = table.shown[0].latest
        whole = client.get(f"/patients/{on_the_ward.id}/results/{latest.fact.source.id}/")
        return [each.mark.is_critical for each in (latest, whole.context["series"].latest)]

    arrive(potassium(5.9))
    assert judged() == [False, False]
    client.force_login(it)
    client.post(
        reverse("admin:watch_criticallist_add"), {"rules": "血钾 | ≥ 5.8 mmol/L | | inpatient"}
    )
    own = CriticalList.objects.get()
    approve(own, by=reviewer, confirmed=own.cautions())
    assert judged() == [True, True]


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_the_defaults_that_the_form_offers_could_be_approved_as_they_are(language):
    with translation.override(language):
        offered = defaults_to_edit()
    assert (faults.blockers(offered), faults.cautions(offered)) == ([], {})
    assert [rule_of(line) for line in lines_of(offered).values()] == [
        rule_of(line) for line in lines_of(defaults()).values()
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("# nothing\n||\n", "no rule"),
        ("\nK | high", "Line 2: write the condition"),
        ("Glucose | < 45", "cannot be converted"),
        ("K | > 6 mmol/L\n血钾 | > 7 mmol/L", "an earlier line"),
        ("Glucose | < 25 mmol/L\nGlucose | > 50 mg/dL", "not below"),
        ("K | > 6 mmol/L\nK | < 7 mmol/L | 0d-28d", "Line 2: with line 1, the low limit"),
        ("K | < 3 mmol/L | 18y-\nK | > 2.5 mmol/L | | 门诊", "not below"),
        ("PLT | -100 % in 24 h", "falls by so much"),
    ],
)
def test_a_list_that_could_mislead_cannot_be_approved(text, fault):
    with translation.override("en"):
        assert fault in " ".join(faults.blockers(text))


@pytest.mark.parametrize(
    ("old", "new", "caution", "words"),
    [
        ("potassium | >= 6.2 mmol/L", "potassium | >= 6.0 mmol/L", None, ""),
        ("potassium | >= 6.2 mmol/L", "potassium | >= 62 mmol/L", "far", "62 mmol/L"),
        ("calcium | >= 3.22 mmol/L", "calcium | >= 13 mmol/L", "far", "13 mmol/L"),
        ("calcium | >= 3.22 mmol/L", "calcium | >= 13 mg/dL", None, ""),
        ("potassium | >= 6.2 mmol/L", "#", "partly", "potassium↑"),
        ("INR | >= 5.0 | | ", "INR | >= 5.0 | | inpatient", "partly", "inr↑"),
        ("creatinine | >= ", "#", "dropped", "creatinine↑"),
        ("haemoglobin | -20", "#", "dropped", "haemoglobin δ↓"),
    ],
)
def test_the_reviewer_confirms_what_may_be_a_slip(old, new, caution, words):
    assert old in defaults()
    with translation.override("en"):
        edited = defaults().replace(old, new)
        found = faults.cautions(edited)
    assert (faults.blockers(edited), list(found)) == ([], [caution] if caution else [])
    assert words.lower() in found.get(caution, "").lower()


def test_a_limit_whose_sign_is_turned_round_is_far():
    assert "far" in faults.cautions("sodium | > 120 mmol/L")
