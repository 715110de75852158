from decimal import Decimal

import pytest
from django.utils import translation

from knowledge.facts import Kind
from portal.chart.actions import import_charts
from portal.chart.merging import merge
from portal.chart.models import FactVersion
from portal.chart.shelf import ChartShelf
from portal.interop import actions, parking
from portal.interop.models import Line
from portal.interop.views import polling, spool
from portal.interop.views.charting import Charting

both = pytest.mark.parametrize("vendor", ["postgresql", "mariadb"], indirect=True)
HEADERS = "id,病案号,姓名,检验项目,结果,单位,采样时间,作废标志,修改时间"
WHOLE = {"changed": "", "row_key": []}


@pytest.fixture(autouse=True)
def _in_english():
    with translation.override("en"):
        yield


@pytest.fixture
def lis(vendor):
    """Adds a row to the table behind `v_lis`, and gives it as a line of CSV."""
    vendor.run(
        "CREATE TABLE lis (id int, 病案号 varchar(9), 姓名 char(9), 检验项目 varchar(9),"
        " 结果 decimal(6, 2), 单位 varchar(9), 采样时间 timestamp, 作废标志 int,"
        " 修改时间 timestamp)",
        "CREATE VIEW v_lis AS SELECT * FROM lis",
    )

    def add(id_, item="钾", value="3.10", changed="09:00", who=("0100001", "王堃")):
        cells = id_, *who, item, value, "mmol/L", "2026-03-02 08:00:00", 0, f"2026-03-02 {changed}"
        vendor.run(f"INSERT INTO lis VALUES {cells}")
        return ",".join(map(str, cells))

    return add


@pytest.fixture
def results(charted):
    def results(name="王堃"):
        facts = charted(Kind.OBSERVATION, name)
        return sorted(f"{f.name} {f.quantity.value} v{f.source.version}" for f in facts)

    return results


def change(vendor, id_, what, at="10:00"):
    vendor.run(f"UPDATE lis SET {what}, 修改时间 = '2026-03-02 {at}' WHERE id = {id_}")


@both
@pytest.mark.parametrize("how", [{}, WHOLE], ids=["changes", "whole"])
def test_a_view_gives_the_chart_of_its_csv(
    lis, link, poll, results, charted, hospital, tmp_path, how
):
    rows = [lis(1), lis(2, "钠", "140.00")]
    view = link("v_lis", **how)
    assert (poll(view), results()) == ("", ["钠 140.00 v1", "钾 3.10 v1"])
    assert str(charted(Kind.OBSERVATION, "王堃")[0].at) == "2026-03-02 08:00"
    rows += [lis(3, value="3.40"), lis(4, "钠", "140.00")]  # Another with its key, and a repeat.
    assert (poll(view), results()) == ("", ["钠 140.00 v1", "钾 3.10 v1", "钾 3.40 v1"])
    (path := tmp_path / "lis.csv").write_text("\n".join([HEADERS, *rows]), "gbk")
    report = import_charts([path], by=hospital)
    assert (report.created, report.updated, report.unchanged, report.rejected) == (0, 0, 4, [])


@pytest.mark.parametrize("how", [{}, WHOLE], ids=["changes", "whole"])
def test_corrections_and_voids_are_versions(vendor, lis, link, poll, results, charted, how):
    lis(1), lis(2, value="3.40")
    poll(view := link("v_lis", **how))
    cited = charted(Kind.OBSERVATION, "王堃")[1].source
    change(vendor, 2, "结果 = 4.4")
    assert (poll(view), results()) == ("", ["钾 3.10 v1", "钾 4.40 v2"])
    assert ChartShelf().latest([cited]) == {cited: 2}
    change(vendor, 2, "作废标志 = 1", "10:01")
    assert (poll(view), results()) == ("", ["钾 3.10 v1"])
    change(vendor, 2, "作废标志 = 0", "10:02")
    assert (poll(view), results()) == ("", ["钾 3.10 v1", "钾 4.40 v4"])


def test_a_row_is_followed_to_another_time_and_patient(vendor, lis, link, poll, results, charted):
    lis(1)
    poll(view := link("v_lis"))
    change(vendor, 1, "采样时间 = '2026-03-02 07:30'")
    poll(view)
    assert [str(fact.at) for fact in charted(Kind.OBSERVATION, "王堃")] == ["2026-03-02 07:30"]
    change(vendor, 1, "病案号 = '0100002', 姓名 = '李华'", "10:01")
    assert (poll(view), results(), results("李华")) == ("", [], ["钾 3.10 v1"])


def test_voiding_one_of_two_equal_rows_leaves_the_result(vendor, lis, link, poll, results):
    lis(1), lis(2)
    poll(view := link("v_lis"))
    change(vendor, 1, "作废标志 = 1")
    assert (poll(view), results()) == ("", ["钾 3.10 v1"])


@both
def test_ties_late_commits_and_wild_dates_are_not_missed(vendor, lis, link, poll, results):
    lis(1, changed="09:30")
    poll(view := link("v_lis"))
    lis(2, "钠", changed="09:30"), lis(3, "氯", changed="09:21"), lis(4, "钙", changed="06:00")
    lis(5, "镁"), vendor.run("UPDATE lis SET 修改时间 = NULL WHERE id = 5")
    assert (poll(view), [each[0] for each in results()]) == ("", sorted("钾钠氯镁"))
    line = Line.objects.get(id=view.line.id)
    Line.objects.update(place=line.place | {"looked": line.place["looked"] - 3601})
    vendor.run("UPDATE lis SET 修改时间 = '2099-01-01' WHERE id = 1")
    assert (poll(view), len(results())) == ("", 5)
    lis(6, "磷", changed="09:31")
    assert (poll(view), len(results())) == ("", 6)


def test_a_poll_that_broke_off_goes_on_and_none_takes_a_row_twice(
    lis, link, poll, results, monkeypatch, it
):
    for number, item in enumerate("钾钠氯钙镁", 1):
        lis(number, item, changed=f"0{number}:00")
    view, taken, take = link("v_lis"), [], Charting.take

    def failing_once(self, records):
        taken.append(len(records))
        return take(self, records) if len(taken) != 2 else 1 / 0

    monkeypatch.setattr(spool, "BATCH", 2)
    monkeypatch.setattr(Charting, "take", failing_once)
    assert (bool(poll(view)), len(results())) == (True, 2)
    assert (poll(view), poll(view), len(results()), taken) == ("", "", 5, [2, 2, 1, 2])
    versions = FactVersion.objects.count()
    actions.ask_now(view, is_from_start=True, by=it)
    assert (poll(view), sum(taken), FactVersion.objects.count()) == ("", 12, versions)


def test_what_changed_before_the_first_day_is_left_out(vendor, lis, link, poll, results):
    lis(1), lis(2, "钠"), vendor.run("UPDATE lis SET 修改时间 = '2026-03-01 23:59' WHERE id = 2")
    view = link("v_lis", since="2026-03-02")
    assert (poll(view), poll(view), results()) == ("", "", ["钾 3.10 v1"])


@both
def test_a_renamed_column_stops_the_link_and_says_so(vendor, lis, link, poll):
    lis(1)
    view = link("v_lis")
    vendor.run("DROP VIEW v_lis")
    assert "v_lis" in poll(view)
    vendor.run(
        f"CREATE VIEW v_lis AS SELECT {HEADERS.replace('作废标志', '作废标志 AS zf')} FROM lis"
    )
    assert "no longer has the column “作废标志”" in poll(view)
    assert not FactVersion.objects.exists()


def test_rows_that_cannot_be_used_wait_and_are_mended(vendor, lis, link, poll, results, it):
    lis(1, who=("0100001", "")), lis(2, "钠", who=("", "王堃")), lis(3, "氯", who=("", "王堃"))
    poll(view := link("v_lis")), poll(view)
    early, mended, _resent = (parking.waiting().get(body__contains=item) for item in "钾钠氯")
    assert (bool(early.retry_at), mended.retry_at) == (True, None)
    assert "quotation marks" in actions.replay(mended.id, text="{", by=it)
    text = mended.body.replace('"病案号": ""', '"病案号": "0100001"')
    assert (actions.replay(mended.id, text=text, by=it), parking.try_again(early)) == ("", "")
    change(vendor, 3, "病案号 = '0100001'")
    assert (poll(view), len(results()), parking.waiting().count()) == ("", 3, 0)


def test_a_wrong_choice_of_columns_or_a_flood_of_faults_stops_it(lis, link, poll, monkeypatch):
    lis(1), lis(1, "钠")
    poll(view := link("v_lis"))
    assert parking.waiting().get().why == "Two rows that differ have the same id."
    monkeypatch.setattr(polling, "MOST_WAITING", 0)
    lis(1, "氯")
    assert "wait in the admin" in poll(view)
    monkeypatch.setattr(spool, "MOST_CLASHES", 1)
    assert "tell every row" in poll(view)


def test_a_merge_doubles_no_row(vendor, lis, link, poll, results, hospital):
    lis(1), lis(2, "钠", who=("0100002", "王坤"))
    poll(view := link("v_lis", **WHOLE))
    old, new = (hospital.patients.get(name=name).id for name in ("王坤", "王堃"))
    merge(old, into=new, by=hospital)
    change(vendor, 2, "病案号 = '0100001', 姓名 = '王堃', 结果 = 141")
    assert (poll(view), results()) == ("", ["钠 141.00 v2", "钾 3.10 v1"])


def test_no_view_can_write_and_no_fault_quotes_a_row(vendor, lis, link, poll):
    lis(1)
    view = link("v_lis")
    vendor.run("CREATE SEQUENCE IF NOT EXISTS s")
    for condition, code in (("nextval('s') > 0", "25006"), ("姓名::int > 0", "22P02")):
        vendor.run(f"CREATE OR REPLACE VIEW v_lis AS SELECT * FROM lis WHERE {condition}")
        assert code in (fault := poll(view))
        assert "王堃" not in fault


@both
def test_odd_names_and_typed_cells(vendor, link, poll, charted):
    never = "'infinity'" if vendor.engine.name == "postgresql" else "'0000-00-00'"
    vendor.run(
        'CREATE TABLE "Select" (病案号 decimal(9, 1), 姓名 text, "医嘱名称;--" text,'
        ' "剂量(mg)" float4,'
        ' 开始日期 date, 开始时间 time, 停止时间 timestamp, "作废%%" bit(1), 修改时间 char(14))',
        "INSERT INTO \"Select\" VALUES (100001, '王堃', '地高辛', 0.1, '2026-03-02', '08:30',"
        f" {never}, b'0', '20260302083000')",
    )
    void = {"columns-role_7": "void"}
    view = link("Select", changed="修改时间", row_key=["医嘱名称;--"], **void)
    assert (poll(view), poll(view)) == ("", "")
    (order,) = charted(Kind.MEDICINE, "王堃")
    assert (order.quantity.value, str(order.at)) == (Decimal("0.1"), "2026-03-02 08:30")
    assert (order.until, FactVersion.objects.first().patient.record_number) == (None, "100001")
