import random
from datetime import date, timedelta

import pytest
from django.utils import timezone

from portal.chart.models import FactVersion
from portal.interop.fhir import wire
from portal.interop.fhir.reading import turns
from tests.portal.interop.fhir.sources import a_source, charted, parked, patient, poll, result, to

HOUR = 3600


@pytest.fixture
def six(ehr):
    """Results an hour apart, on three pages."""
    ehr.page_size = 2
    patient(ehr)
    return {result(ehr, str(n), after=HOUR)["id"] for n in range(6)}


def searches(ehr):
    return [path for path in ehr.asked if path.startswith("Observation?")]


def test_a_later_poll_asks_from_the_servers_own_time_and_finds_a_late_commit(source, ehr, six):
    assert not poll(source)
    assert charted().keys() == six
    result(ehr, "slow", after=-120)
    result(ehr, "0", value=5, after=HOUR, status="corrected")
    assert not poll(source)
    assert "_lastUpdated=ge2026-03-01T05%3A55%3A01Z" in searches(ehr)[-1]
    assert {id_: fact.version for id_, fact in charted().items()} == {
        **dict.fromkeys([*six, "slow"], 1),
        "0": 2,
    }


def test_starting_again_changes_nothing(source, ehr, six):
    poll(source)
    before = FactVersion.objects.count()
    source.line.place = {}
    source.line.save()
    assert not poll(source)
    assert len(searches(ehr)) == 6
    assert FactVersion.objects.count() == before
    assert not parked()


@pytest.mark.parametrize("habit", ["ignores", "refuses"])
@pytest.mark.parametrize("names", [["_sort"], ["_sort", "_lastUpdated", "_count"]])
def test_parameters_that_a_server_does_not_know(source, ehr, six, habit, names):
    setattr(ehr, habit, names)
    poll(source)
    result(ehr, "new", after=HOUR)
    assert not poll(source)
    assert charted().keys() == {*six, "new"}


@pytest.mark.parametrize("ignores", [[], ["_sort"]])
@pytest.mark.parametrize("seed", range(3))
def test_nothing_slips_between_pages_while_the_server_changes(source, ehr, six, ignores, seed):
    ehr.ignores, dice, changes = ignores, random.Random(seed), [None] * 2

    def change(path):
        if "offset" in path and changes:
            changes.pop()
            key = dice.choice([key for key in ehr.held if key.startswith("Observation")])
            if dice.random() < 0.5:
                ehr.delete(key)
            else:
                result(ehr, key.partition("/")[2], value=9, after=5)

    ehr.interferes = change
    assert not poll(source)
    assert not poll(source)
    held = {b["id"]: b["valueQuantity"]["value"] for b in ehr.held.values() if "code" in b}
    assert {id_: int(fact.data["quantity"][0]) for id_, fact in charted().items()} == held


def test_after_an_outage_it_goes_on_from_the_page_that_it_had_reached(source, ehr, six):
    ehr.fails("offset=4", "hang up", (502,), (503,))
    assert "HTTP 503" in poll(source)
    assert charted().keys() == {"2", "3", "4", "5"}
    ehr.asked.clear()
    assert not poll(source)
    assert charted().keys() == six
    assert len(searches(ehr)) == 1


@pytest.mark.parametrize(("ignores", "is_bounded"), [([], True), (["_sort"], False)])
def test_an_expired_link_is_replaced_by_a_search(source, ehr, six, ignores, is_bounded):
    ehr.ignores = ignores
    ehr.fails("offset=4", (410,))
    assert not poll(source)
    assert charted().keys() == six
    assert ("_lastUpdated=le2026-03-01T03" in searches(ehr)[3]) is is_bounded


def test_a_short_retry_after_is_waited_and_a_long_one_is_scheduled(source, ehr, six, pauses):
    ehr.fails("Observation", (429, "", {"Retry-After": 3}), (429, "", {"Retry-After": HOUR}))
    assert "HTTP 429" in poll(source)
    assert pauses == [3]
    assert source.line.due_at > timezone.now() + timedelta(minutes=59)


def test_a_link_to_another_origin_is_not_followed(source, ehr, elsewhere):
    link = {"relation": "next", "url": f"{elsewhere.base}/Patient?page=2"}
    ehr.fails("Patient", (200, {"resourceType": "Bundle", "link": [link]}))
    assert f"a link to {elsewhere.origin}," in poll(source)
    assert not elsewhere.asked


def _outcome(severity):
    issue = {"severity": severity, "diagnostics": "王建国"}
    return {"resourceType": "OperationOutcome", "issue": [issue]}


def _bundle(*bodies, **more):
    return {"resourceType": "Bundle", "entry": [{"resource": body} for body in bodies], **more}


def test_included_resources_are_used_and_a_warning_is_passed_over(hospital, ehr):
    page = _bundle(result(ehr, "1"), patient(ehr), _outcome("warning"))
    ehr.held.clear()
    ehr.fails(r"Observation\?", (200, page))
    assert not poll(a_source(hospital, address=ehr.base, types=["Observation"]))
    assert charted().keys() == {"1"}
    assert not parked()


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (_bundle(_outcome("error")), "Observation: The FHIR server reported an error"),
        (_bundle(total=6), "found 6, but gave only 0"),
        (_bundle(link=[{"relation": "next", "url": "Observation?again"}]), "in a circle"),
        ("<html>王建国", "not FHIR in JSON"),
        (_bundle(link="next"), "not FHIR in JSON"),
    ],
)
def test_an_answer_that_may_lack_results_moves_no_mark(source, ehr, six, answer, said):
    ehr.interferes = lambda path: (200, answer) if path.startswith("Observation?") else None
    assert said in (fault := poll(source))
    assert "王" not in fault
    ehr.interferes = lambda path: None
    assert not poll(source)
    assert charted().keys() == six


def test_pages_that_are_too_large_are_asked_for_in_smaller_ones(source, ehr, six, monkeypatch):
    monkeypatch.setattr(wire, "MAX_REPLY", 1650)
    ehr.page_size = 100
    result(ehr, "6")
    assert not poll(source)
    assert len(charted()) == 7
    assert "_count=5&" in searches(ehr)[-1]


def test_a_type_that_is_refused_stops_no_other_and_one_that_is_lacking_is_no_fault(hospital, ehr):
    source = a_source(hospital, address=ehr.base)
    patient(ehr), result(ehr, "1")
    ehr.lacks = ["CareTeam"]
    ehr.fails("Condition", (403,))
    assert poll(source).startswith("Condition: The FHIR server does not allow")
    assert charted().keys() == {"1"}
    assert not poll(source)
    ehr.lacks = ["Observation"]  # It has worked, so this is a fault.
    assert poll(source).startswith("Observation:")


def test_a_wrong_address_or_release_is_named(source, ehr):
    ehr.statement = {"fhirVersion": "3.0.2"}
    assert "FHIR 3.0.2" in poll(source)
    ehr.statement, ehr.lacks = None, source.types
    assert "Check the address" in poll(source)


def test_one_types_backlog_lets_the_others_be_read_between_its_pages(source, ehr, six, monkeypatch):
    monkeypatch.setattr(turns, "SLICE", 0)
    assert not poll(source)
    types = [path.partition("?")[0] for path in ehr.asked if "_count" in path and "/" not in path]
    assert types == ["Patient", "Observation"] * 3


def test_a_first_day_leaves_out_old_results_but_no_allergy(hospital, ehr):
    patient(ehr), result(ehr, "old")
    ehr.put("AllergyIntolerance", "a", patient=to("Patient/p"), code={"text": "青霉素"})
    result(ehr, "new", after=72 * HOUR)
    assert not poll(a_source(hospital, address=ehr.base, since=date(2026, 3, 3)))
    assert (charted().keys(), charted("allergy").keys()) == ({"new"}, {"a"})
