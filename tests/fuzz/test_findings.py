"""What fuzzing has found, and the limits of what the API takes."""

import json
from datetime import UTC

import pytest

from knowledge.meshes import measuring
from knowledge.text.moments import read_moment
from portal.chart.actions import import_charts
from tests.fuzz import seeds
from tests.knowledge.formats.files import refusal, rtf_file
from tests.portal.chart import resources as fhir
from tests.ward import api_for


def test_half_a_character_in_an_identifier_costs_only_its_resource(care_team, tmp_path):
    odd = fhir.patient("p2", identifier=[{"type": {"text": "a\ud800"}, "value": "2"}])
    (path := tmp_path / "a.json").write_text(json.dumps(fhir.bundle(odd, fhir.patient())))
    report = import_charts([path], by=care_team.organisation, care_team=care_team)
    [(_where, why)] = report.rejected
    assert ("not text" in why, len(report.patients)) == (True, 1)


def test_a_time_may_be_padded_with_any_number_of_spaces():
    padding = " " * 200_000  # Which a pattern that backtracks would take hours over.
    assert read_moment(f"2026-03-01{padding}10:00", UTC) == read_moment("2026-03-01 10:00", UTC)
    with pytest.raises(ValueError, match="2026"):
        read_moment(f"2026{padding}x", UTC)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_mesh_with_a_point_out_of_all_range_is_unreadable():
    content = seeds.meshes()[1].replace("vertex -5.0", "vertex 1e308", 1).encode()
    with pytest.raises(measuring.Unreadable):
        measuring.measured(content, "pelvis")


def test_a_huge_character_number_in_rtf_is_refused():
    assert "garbled" in refusal("a.rtf", rtf_file("\\u999999999999?")).why["en"]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ('{"text": "a\\u0000"}', 400, "null character"),
        ('{"a\\ud800": 1}', 400, "half of a character"),
        ("[" * 33 + "]" * 33, 400, "32 levels"),
        ("[" * 100_000, 400, "32 levels"),
        (" " * 3_000_000, 413, "2.5 MB"),
    ],
    ids=range(5),
)
def test_the_api_says_why_it_cannot_take_a_body(doctor, body, status, words):
    answer = api_for(doctor).post("/api/v1/red-flags/", body, content_type="application/json")
    assert (answer.status_code, words in answer.json()["detail"]) == (status, True)


def test_a_null_character_in_an_admins_filter_is_refused(client, it):
    client.force_login(it)
    answer = client.get("/admin/watch/criticallist/?state__exact=a%00b")
    assert (answer.status_code, "null character" in answer.text) == (400, True)


def test_a_patient_who_is_listed_many_times_is_written_once(
    care_team, tmp_path, django_assert_max_num_queries
):
    (path := tmp_path / "a.csv").write_text("病案号,姓名,性别\n" + "1,王建国,男\n" * 500)
    with django_assert_max_num_queries(100):
        report = import_charts([path], by=care_team.organisation, care_team=care_team)
    assert (report.created, report.unchanged, report.rejected) == (1, 499, [])
