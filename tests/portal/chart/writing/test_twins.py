from itertools import count, permutations

import pytest

from governance.subjects.models import Encounter
from knowledge.facts import Flag, Kind, Status
from portal.chart.actions import import_charts
from portal.chart.models import FactVersion, Twin
from portal.chart.shelf import ChartShelf
from tests.people import hire
from tests.portal.chart import resources as r

AT = "2026-03-02T08:00:00+08:00"
ORU = """MSH|^~\\&|LIS|H|||2026030209{0:02}||ORU^R01|{0}|P|2.5
PID|||100001^^^&{1}&URI^MR||王建国||19580412|M
OBR|1||R2603001|E^电解质|||202603020800
OBX|1|NM|K^钾||{2}|mmol/L|||||{3}
"""


@pytest.fixture
def by_way(admitted, tmp_path, hospital, care_team):
    """Sends one potassium as a table, with numbers or without; by HL7; or by a FHIR server."""
    sent = count(1)

    def by_way(way, value="3.1", *, is_void=False):
        path = tmp_path / ("lis.csv" if "table" in way else "lis.json")
        if "table" in way:
            number = "R2603001" * (way == "numbered table")
            path.write_text(
                "住院号,报告单号,检验项目,结果,单位,采样时间,状态\n"
                f"100001,{number},钾,{value},mmol/L,2026-03-02 08:00,{'作废' * is_void}",
                "utf-8",
            )
        elif way == "hl7":
            (path := tmp_path / "lis.hl7").write_text(
                ORU.format(next(sent), r.RECORDS, value, "W" if is_void else "F"), "utf-8"
            )
        else:
            status = "entered-in-error" if is_void else "final"
            result = r.observation(way, "Potassium", float(value), at=AT, status=status)
            result["subject"] = {"reference": f"Patient?identifier={r.RECORDS}|100001"}
            r.write(path, r.bundle(result, base=f"https://{way}.example/fhir"))
        stored = FactVersion.objects.filter(kind=Kind.OBSERVATION)
        before = list(stored.values_list("id", flat=True))
        assert not import_charts([path], by=hospital, care_team=care_team).rejected
        written = stored.exclude(id__in=before)
        return ["a new fact" if each.version == 1 else "a new version" for each in written]

    return by_way


NEW, VERSION, SAME = ["a new fact"], ["a new version"], []


def values(charted):
    return [str(fact.quantity.value) for fact in charted(Kind.OBSERVATION)]


@pytest.mark.parametrize(
    ("first", "second"),
    [*permutations(["table", "lis", "hl7"], 2), ("table", "numbered table"), ("lis", "ward")],
)
def test_one_result_by_two_ways_is_one_fact_that_either_corrects(by_way, charted, first, second):
    assert [by_way(first), by_way(second), by_way(second)] == [NEW, SAME, SAME]
    (cited,) = (fact.source for fact in charted(Kind.OBSERVATION))
    assert (by_way(second, "4.1"), ChartShelf().latest([cited])) == (VERSION, {cited: 2})
    assert (by_way(first), values(charted)) == (SAME, ["4.1"])
    assert [by_way(first, "4.1"), by_way(first, "4.4"), values(charted)] == [SAME, VERSION, ["4.4"]]
    assert (by_way(second, "4.1", is_void=True), by_way(first, "4.4")) == (VERSION, SAME)
    assert values(charted) == []


def test_a_late_copy_of_what_was_corrected_does_not_bring_it_back(by_way, charted):
    assert [by_way("table"), by_way("table", "4.1"), by_way("lis")] == [NEW, VERSION, SAME]
    assert (by_way("ward", "4.1"), values(charted)) == (SAME, ["4.1"])


def test_another_value_is_another_result(by_way, charted):
    assert [by_way("table"), by_way("lis", "3.4"), values(charted)] == [NEW, NEW, ["3.1", "3.4"]]


@pytest.fixture
def table(tmp_path, hospital, care_team):
    def table(text):
        (path := tmp_path / "t.csv").write_text(text, "utf-8")
        assert not import_charts([path], by=hospital, care_team=care_team).rejected

    return table


POTASSIUM = (
    "住院号,检验项目,结果,单位,提示,状态,采样时间\n100001,血钾,{},mmol/L,{},{},2026-03-02 08:00"
)


def test_each_is_the_twin_of_one_at_most(admitted, table, send, charted):
    table(POTASSIUM.format("3.1", "", ""))
    send(r.observation("a", at=AT), r.observation("b", at=AT))
    assert values(charted) == ["3.1", "3.1"]


def test_the_second_adds_what_it_answers_and_weakens_no_warning(admitted, table, send, charted):
    send(r.service_request())
    table(POTASSIUM.format("3.1", "危急低", ""))
    send(r.observation(at=AT, flag="L", basedOn=[r.ref("ServiceRequest/s1")]))
    assert [fact.flag for fact in charted(Kind.OBSERVATION)] == [Flag.CRITICAL_LOW]
    assert charted(Kind.REPORT) == []


def test_the_final_result_takes_the_place_of_the_preliminary(admitted, table, send, charted):
    table(POTASSIUM.format("2.9", "", "初步"))
    send(r.observation(at=AT))
    assert (values(charted), charted(Kind.OBSERVATION)[0].status) == (["3.1"], Status.DONE)


@pytest.mark.parametrize(
    ("unit", "often", "facts"), [("mg", "每日一次", 1), ("g", "qd", 2), ("mg", "bid", 2)]
)
def test_orders_are_twins_only_in_the_same_use(admitted, table, send, charted, unit, often, facts):
    row = f"100001,阿司匹林,100,{unit},{often},2026-03-02 08:00"
    table(f"住院号,医嘱名称,剂量,单位,频次,开始时间\n{row}")
    send(r.medicine(authoredOn=AT))
    assert len(charted(Kind.MEDICINE)) == facts


def test_a_stay_that_a_table_brought_is_joined_by_its_number(table, send, charted):
    send(r.patient())
    table(
        "住院号,就诊号,入院时间,检验项目,结果,采样时间\n100001,ZY260301,2026-03-01,钠,140,2026-02-20"
    )
    stay = r.encounter(identifier=[{"system": "urn:visits", "value": "ZY260301"}])
    assert (send(stay, r.observation()).updated, send(stay).unchanged) == (1, 1)
    only = str(Encounter.objects.get().id)
    assert [fact.encounter for fact in charted(Kind.OBSERVATION)] == [only, only]


def test_nothing_is_paired_in_a_chart_that_is_closed_to_the_sender(admitted, table, send, hospital):
    table(POTASSIUM.format("3.1", "", ""))
    assert send(r.observation(at=AT), by=hire(hospital, "stranger", "doctor")).rejected
    assert not Twin.objects.exists()
