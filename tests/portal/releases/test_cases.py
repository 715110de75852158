from collections import Counter

import orjson
import pytest

from agents.teams.shipped import TEAMS
from governance.approval.actions import approve
from governance.audit.refusals import Forbidden
from portal.releases import cases
from portal.releases.cases import BadCase, add_case
from portal.releases.models import Case
from tests.admin_pages import Visitor, errors_of, page_of, text_of

NOTE = "入院记录\n主诉：发热3天。\n  - 予阿莫西林: 0.5 g # tid\n"
GIVEN = {"chart": NOTE, "language": "zh", "sex": "male", "age": 40, "expected": ["发热3天"]}
VISIT = "encounters:\n  - {kind: outpatient, title: Clinic, start: '0', %s}"


def notes_of(case):
    [encounter] = orjson.loads(case.content())["encounters"]
    return encounter["kind"], encounter["notes"]


def test_every_shipped_assistant_has_sound_cases_in_both_languages(hospital):
    cases.sync(hospital)
    cases.sync(hospital)
    assert {(case.number, case.state) for case in Case.objects.all()} == {(1, "in_review")}
    assert not [(case, case.blockers()) for case in Case.objects.all() if case.blockers()]
    counts = Counter(Case.objects.values_list("assistant", "language"))
    shipped = [each.slug for team in TEAMS for stage in team.stages for each in stage]
    assert all(counts[slug, language] for slug in shipped for language in ("zh", "en"))


def test_prose_becomes_the_one_note_of_a_case_that_awaits_review(skills, it, reviewer, doctor):
    case = add_case("discharge-record", **GIVEN, setting="inpatient", by=it)
    assert (case.state, case.author, case.facts) == ("in_review", it, ["发热3天"])
    assert notes_of(case) == ("inpatient", {"0 09:00 | 入院记录": NOTE})
    approve(case, by=reviewer)
    assert add_case("discharge-record", **GIVEN, slug=case.slug, by=it).number == 2
    with pytest.raises(Forbidden):
        add_case("discharge-record", **GIVEN, by=doctor)


def test_a_case_that_could_not_run_is_refused_with_the_cause(skills, it):
    for change, cause in [
        ({"expected": [" "]}, "at least one fact"),
        ({"expected": ["x" * 301]}, "300 characters"),
        ({"age": 200}, "age"),
        ({"language": "fr"}, "language"),
        ({"chart": "encounters:\n - a\n b: c"}, "Line 3"),
        ({"chart": "encounters: []"}, "at least one encounter"),
        ({"chart": VISIT % "drugs: []"}, "encounters / 0 / drugs"),
        ({"chart": VISIT % "orders: [{name: x}]"}, "row"),
        ({"chart": VISIT % "orders: [a|b|c|d|0|0|e|f|g]"}, "encounters / 0 / orders"),
        ({"chart": VISIT % "results: {'0': {Zinc: 1}}"}, "Zinc"),
        ({"chart": VISIT % "end: '0 25:00'"}, "row"),
        ({"chart": "problems: [&a x, *a]"}, "repeats"),
        ({"chart": "problems: " + "[" * 50 + "]" * 50}, "nested"),
        ({"chart": "发热。" * 40_000}, "100000"),
    ]:
        with pytest.raises(BadCase, match=cause):
            add_case("discharge-record", **GIVEN | change, by=it)
    with pytest.raises(BadCase, match="no assistant named"):
        add_case("nobody", **GIVEN, by=it)
    assert not Case.objects.exists()


def test_staff_add_and_version_a_case_in_the_admin(skills, it, reviewer):
    staff, add = Visitor(it), "/admin/releases/case/add/"
    typed = GIVEN | {"slug": "fever", "assistant": "discharge-record", "expected": ""}
    assert "at least one fact" in errors_of(staff.fill(add, **typed))
    staff.fill(add, **typed | {"safety": "发热3天\r\n", "other_sex": True})
    first = Case.objects.get()
    assert notes_of(first)[0] == "inpatient"
    assert orjson.loads(first.content("sex"))["sex"] == "female"
    Visitor(reviewer).post(page_of(first, "decide"), decision="approve")
    page = text_of(staff.fill(f"{add}?from={first.id}", safety="发热4天"))
    assert "Compared with fever v1" in page
    assert Case.objects.get(number=2).chart == first.chart.strip()
