import gzip
from datetime import datetime
from io import BytesIO

import openpyxl
import pytest

from governance.audit.models import Act, Event
from governance.subjects.models import Patient
from knowledge.facts import Kind
from portal.chart.actions import import_charts
from portal.chart.models import FactVersion
from tests.portal.chart import resources as r

LIS = "住院号,姓名,检验项目,结果,单位,采样时间\n"
POTASSIUM = "100001,王建国,钾,3.10,mmol/L,2026-03-02 08:00\n"
SODIUM = "100001,王建国,钠,140,mmol/L,2026-03-02 08:00\n"


def counts(report):
    return report.created, report.updated, report.unchanged, len(report.rejected)


def values(charted, name="王建国"):
    return [str(fact.quantity.value) for fact in charted(Kind.OBSERVATION, name)]


def test_a_repeat_changes_nothing_and_a_correction_makes_a_version(admitted, load, charted):
    assert counts(load(LIS + POTASSIUM + SODIUM)) == (2, 0, 0, 0)
    assert counts(load(LIS + SODIUM + POTASSIUM + POTASSIUM)) == (0, 0, 3, 0)
    assert counts(load(LIS + POTASSIUM.replace("3.10", "4.1"))) == (0, 1, 0, 0)
    fact = next(f for f in charted(Kind.OBSERVATION) if f.name == "钾")
    assert (fact.source.version, fact.encounter) == (2, str(admitted.encounters.get().id))


def test_two_results_with_one_key_are_both_kept(admitted, load, charted):
    table = LIS + POTASSIUM + POTASSIUM.replace("3.10", "3.4")
    assert [counts(load(table)) for _ in range(2)] == [(2, 0, 0, 0), (0, 0, 2, 0)]


def test_of_two_tables_that_differ_the_later_is_kept_each_time(admitted, load, charted):
    tables = LIS + POTASSIUM, LIS + POTASSIUM.replace("3.10", "4.1")
    assert [counts(load(*tables)) for _ in range(2)] == [(1, 0, 0, 1), (0, 0, 1, 1)]
    assert values(charted) == ["4.1"]


def test_a_numbered_row_can_be_voided_and_an_older_one_cannot_return(admitted, load, charted):
    row = (
        "住院号,报告单号,检验项目,结果,报告时间,状态\n100001,R2603001,钾,{},2026-03-02 {},{}".format
    )
    load(row("3.1", "09:00", "已审核"))
    assert counts(load(row("3.3", "10:00", "已审核"))) == (0, 1, 0, 0)
    assert counts(load(row("3.1", "09:00", "已审核"))) == (0, 0, 0, 1)
    load(row("3.3", "10:00", "作废"))
    assert values(charted) == []


def test_a_void_row_does_not_take_its_repeat_with_it(admitted, load, charted):
    rows = POTASSIUM.replace("\n", ",作废\n") + POTASSIUM.replace("3.10", "4.1")
    load(LIS.replace("\n", ",状态\n") + rows)
    assert values(charted) == ["4.1"]


def test_a_stay_that_comes_later_changes_no_row(load, charted):
    diagnosis = "住院号,姓名,就诊号,诊断名称\n1,王建国,V1,肺炎"
    load(diagnosis)
    load("住院号,就诊号,入院时间\n1,V1,2026-03-01")
    assert counts(load(diagnosis)) == (0, 0, 1, 0)
    assert charted(Kind.CONDITION)[0].encounter


def test_like_rows_of_two_patients_stay_with_each(load, charted):
    load(LIS + POTASSIUM)
    load(LIS + POTASSIUM.replace("100001", "100002").replace("王建国", "李梅"))
    assert (values(charted), values(charted, "李梅")) == (["3.10"], ["3.10"])


@pytest.mark.parametrize(
    ("who", "outcome"),
    [
        ("住院号,姓名\n100001,王**", "joins"),
        ("住院号,姓名\n00100001,王建国", "joins"),
        ("门诊号,姓名\n100001,王建国", "joins"),
        ("住院号,姓名\n100002,王建华", "new"),
        ("门诊号,姓名\n100001,李梅", "new"),
        ("住院号,姓名\n100001,李梅", "another name"),
        ("住院号,性别\n100001,女", "another name, sex"),
        ("住院号,床号\n00100001,1", "leading zeros"),
        ("门诊号,床号\n100001,1", "like number"),
        ("住院号,床号\n100002,1", "neither in this import"),
    ],
)
def test_whose_row_it_is(admitted, load, charted, who, outcome):
    headers, cells = who.splitlines()
    report = load(f"{headers},检验项目,结果,报告时间\n{cells},钾,4,2026-03-02")
    assert values(charted) == (["4"] if outcome == "joins" else [])
    assert Patient.objects.count() == 1 + (outcome == "new")
    assert outcome in ("joins", "new") or outcome in report.rejected[0].why


def test_a_name_or_a_placeholder_never_joins_two_patients(load):
    rows = "1,Ann Lee,0,K,4,2026-03-02\n2,Ann Lee,0,K,5,2026-03-02"
    assert len(load("MRN,Patient,门诊号,Test,Result,Date\n" + rows).patients) == 2
    rows = "3,Bo Li,999,K,4,2026-03-02\n4,Bo Li,999,K,5,2026-03-02"
    assert "one and the same" in load("MRN,Name,门诊号,Test,Result,Date\n" + rows).rejected[0].why


def test_a_number_from_two_issuers_is_refused(admitted, send, load):
    send(r.patient("p2", "李梅", system="http://other.example/mrn"))
    assert "more than one patient" in load(LIS + POTASSIUM).rejected[0].why


def test_fhir_that_comes_later_joins_the_patient(load, send):
    load(LIS + POTASSIUM)
    send(r.patient())
    assert counts(load(LIS + POTASSIUM)) == (0, 0, 1, 0)
    assert Patient.objects.get().born == "1958-04-12"


def test_a_closed_chart_tells_nothing(admitted, load, stranger):
    report = load(LIS + POTASSIUM + POTASSIUM.replace("王建国", "李梅"), by=stranger)
    assert {each.why for each in report.rejected} == {
        "It belongs to a chart that is not open to you."
    }
    assert Event.objects.filter(act=Act.REFUSED, patient=admitted).exists()


def test_a_hospitals_tables_in_any_order(load, charted):
    tables = (
        "病人ID,住院次数,诊断类型,诊断名称,诊断序号\nP1,2,出院诊断,肺炎,1",
        "住院号,检验项目,结果,报告时间\nZ2,钾,4,2026-03-02 08:00",
        "病人ID,住院号,姓名,住院次数,入院时间,出院时间\n"
        "P1,Z1,王建国,1,2025-01-01,2025-01-05\nP1,Z2,王建国,2,2026-03-01 10:00,",
        "病人ID,姓名,性别,出生日期,联系电话\nP1,王建国,男,1958/4/12,13800000000",
    )
    assert load(*tables).rejected == []
    stay = Patient.objects.get(born="1958-04-12").encounters.get(is_open=True)
    assert {charted(k)[0].encounter for k in (Kind.CONDITION, Kind.OBSERVATION)} == {str(stay.id)}
    versions = FactVersion.objects.count()
    load(*tables)
    assert FactVersion.objects.count() == versions
    assert counts(load(tables[2] + "2026-03-08")) == (0, 1, 1, 0)
    assert counts(load(tables[3].replace("4/12", "4/21"))) == (0, 1, 0, 0)
    assert counts(load(tables[3].replace("王建国,男,1958", "李梅,男,1960"))) == (0, 0, 0, 1)


def test_a_row_with_another_patients_visit_is_refused(load):
    load("住院号,姓名,就诊号,入院时间\n1,甲,V000000001x,2026-03-01\n2,乙,V000000002x,2026-03-01")
    report = load("住院号,就诊号,检验项目,结果,报告时间\n1,V000000002x,钾,4,2026-03-02")
    assert "another patient's" in report.rejected[0].why


def test_what_fhir_holds_is_not_doubled(admitted, send, load, charted):
    held = {"code": {"text": "钾"}, "valueQuantity": {"value": 3.1, "unit": "mmol/L"}}
    at = {"effectiveDateTime": "2026-03-02T00:00:00Z", "subject": r.ref("Patient/p1")}
    send({"resourceType": "Observation", "id": "k", "status": "final"} | held | at)
    assert counts(load(LIS + POTASSIUM + SODIUM)) == (1, 0, 1, 0)
    assert counts(load("住院号,入院日期,科室\n100001,2026-03-01,心内科")) == (0, 0, 1, 0)


def workbook():
    book = openpyxl.Workbook()
    sheet = book.create_sheet("检验")
    at = datetime(2026, 3, 2, 8)  # noqa: DTZ001
    for row in (["某医院检验结果"], [], LIS.strip().split(",")):
        sheet.append(row)
    sheet.append([100001, "王建国", "钾", 3.1, "mmol/L", at])
    sheet.append([None, None, "钠", 140, "mmol/L", at])
    sheet["D4"].number_format, sheet["D5"].number_format = "0.00", "0.E+0"
    for area in ("A1:F1", "A4:A5", "B4:B5"):
        sheet.merge_cells(area)
    book.save(content := BytesIO())
    return content.getvalue()


def test_a_file_as_people_save_it_is_the_same_file(admitted, load):
    clean = LIS + POTASSIUM + SODIUM
    load(clean)
    titled = f"检验结果导出\n\n{LIS}\n,,,,,\n{POTASSIUM}{LIS}{SODIUM}合计,2\n"
    for name, content in [
        ("t.csv", titled.replace("\n", "\r\n").encode("gbk")),
        ("t.csv.gz", gzip.compress(clean.replace(",", ";").encode("utf-8-sig"))),
        ("t.txt", clean.replace(",", "\t").encode("utf-16")),
        (
            "t.xls",
            clean.replace("100001", '="１００００１"').replace("2026-03-02 08:00", "46083.33333"),
        ),
        ("t.xlsx", workbook()),
        ("page.xls", "<table><tr><td>" + clean.replace(",", "<td>").replace("\n", "<tr><td>")),
        ("t.csv", clean.replace("100001", '"100,001"').replace("mmol", "ｍｍｏｌ")),
    ]:
        assert counts(load(content, name=name)) == (0, 0, 2, 0), name


def test_a_fault_costs_its_row_or_the_rest_of_its_file(admitted, load):
    report = load(LIS + POTASSIUM.replace("03-02", "13-02") + SODIUM + '1,"x\n', b"PK\x03\x04 no")
    told = " ".join(f"{each.where[-8:]} {each.why}" for each in report.rejected)
    assert "XLSX file is damaged" in told
    assert "line 4 is never closed" in told


def test_mimics_results_join_their_stay(shared_data, hospital, care_team, charted):
    folder = shared_data / "fhir" / "mimic-iv-demo"
    files = [folder / "10019568.labevents.csv.gz", folder / "10019568.json.gz"]
    assert import_charts(files, by=hospital, care_team=care_team).rejected == []
    results = [f for f in charted(Kind.OBSERVATION, "Patient_10019568") if f.site == "Blood"]
    stay = Patient.objects.get().encounters.get(part_of=None, kind="inpatient")
    sodium = [f for f in results if f.name == "Sodium" and f.encounter == str(stay.id)]
    assert sodium
    assert {(f.low, f.high, f.quantity.unit) for f in sodium} <= {(133, 145, "mEq/L")}


@pytest.mark.parametrize("name", ["陆", "陆**", "魏*", "茅", "路*"])
def test_a_surname_whose_gbk_is_a_sign_in_utf8_is_refused_with_the_cause(load, name):
    table = f"MRN,Name,Sex,Birth date\n1,{name},M,1958-04-02\n2,Ann Lee,F,1958-04-02"
    assert "GBK" in load(table.encode("gbk")).rejected[0].why
    assert not load(table + "\n3,José Müller,M,1960-01-01").rejected
    assert {each.name for each in Patient.objects.all()} == {name, "Ann Lee", "José Müller"}


def test_new_patients_are_admitted_together_and_a_later_row_still_objects(
    load, django_assert_max_num_queries
):
    rows = [POTASSIUM.replace("100001", str(100001 + n)) for n in range(40)]
    rows += [POTASSIUM.replace("王建国", "李华"), SODIUM.replace("100001", "0100002")]
    with django_assert_max_num_queries(100):
        report = load(LIS + "".join(rows))
    assert (counts(report), len(report.patients)) == ((81, 0, 0, 1), 40)


def test_a_void_mark_is_never_taken_for_none(admitted, load, charted):
    marks = ["0", "0.0", "否", "", "-", "1", "1.0", "t", "已作废", "2"]
    rows = (POTASSIUM.replace("08:00\n", f"08:0{n},{mark}\n") for n, mark in enumerate(marks))
    [(_where, why)] = load(LIS.replace("\n", ",作废标志\n") + "".join(rows)).rejected
    assert ("“2”" in why, values(charted)) == (True, ["3.10"] * 5)
