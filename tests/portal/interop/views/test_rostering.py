import pytest

from governance.access.models import CareTeam
from governance.access.rights import patients_open_to
from governance.accounts import roles
from governance.subjects.models import Encounter
from knowledge.facts import Kind
from portal.interop import parking, roster
from tests.people import hire


def test_staff_get_accounts_and_leavers_lose_them(vendor, link, poll, hospital):
    vendor.run(
        "CREATE TABLE staff (工号 text, 姓名 text, 科室 text, 职称 text, 在职状态 text)",
        "INSERT INTO staff VALUES ('D01', '张伟', '心内科', '主任医师', '在职'),"
        " ('P01', '刘敏', '药学部', '主管药师', '1'), ('X01', '赵强', '', '', '借调')",
    )
    assert poll(view := link("staff", "staff")) == ""
    people = [roster.person_called(hospital, number) for number in ("D01", "P01")]
    assert [(p.name, p.department.name, p.roles, [*roles.awaited_by(p)]) for p in people] == [
        ("张伟", "心内科", [], ["doctor"]),
        ("刘敏", "药学部", [], ["pharmacist"]),
    ]
    assert "借调" in parking.waiting().get().why
    vendor.run("UPDATE staff SET 在职状态 = '离职' WHERE 工号 = 'D01'")
    assert (poll(view), roster.person_called(hospital, "D01")) == ("", None)


def test_a_stay_opens_to_its_team_and_members_follow_their_view(vendor, link, poll, hospital):
    first, second, attending = (hire(hospital, name, "doctor") for name in ("d1", "d2", "d3"))
    vendor.run(
        "CREATE TABLE teams (医疗组 text, 科室 text, 工号 text)",
        "INSERT INTO teams VALUES ('一组', '心内科', 'D1'), ('二组', '心内科', 'D2')",
        "CREATE TABLE stays (病案号 text, 姓名 text, 就诊号 text, 入院时间 timestamp,"
        " 出院时间 timestamp, 科室 text, 医疗组 text, 主管医生工号 text)",
        "INSERT INTO stays VALUES"
        " ('1', '王堃', 'ZY0001', '2026-03-01', NULL, '心内科', '一组', 'D3'),"
        " ('2', '李华', 'ZY0002', '2020-03-01', '2020-03-09', '心内科', '一组', 'D3')",
    )
    teams, stays = link("teams", "teams"), link("stays")

    def seen():
        return [[p.name for p in patients_open_to(each)] for each in (first, second, attending)]

    assert (poll(teams), poll(stays), seen()) == ("", "", [["王堃"], [], ["王堃"]])
    vendor.run("DELETE FROM teams WHERE 工号 = 'D1'", "UPDATE stays SET 医疗组 = '二组'")
    assert (poll(teams), poll(stays), seen()) == ("", "", [[], ["王堃"], ["王堃"]])
    vendor.run("DELETE FROM teams")
    assert poll(teams)
    assert [*CareTeam.objects.get(name="二组").group.user_set.all()] == [second]


def test_a_merge_waits_for_its_patients(vendor, link, poll, charted):
    vendor.run(
        "CREATE TABLE merges (原病案号 int, 新病案号 int, 撤销标志 boolean)",
        "INSERT INTO merges VALUES (2, 1, false), (3, 1, true)",
        "CREATE TABLE zd (病案号 int, 姓名 text, 诊断名称 text)",
        "INSERT INTO zd VALUES (1, '王堃', '房颤'), (2, '王坤', '高血压'), (3, '王昆', '痛风')",
    )
    assert (poll(link("merges", "merges")), poll(link("zd"))) == ("", "")
    assert parking.try_again(parking.waiting().get(retry_at__isnull=False)) == ""
    assert {fact.name for fact in charted(Kind.CONDITION, "王堃")} == {"房颤", "高血压"}


def test_a_stay_that_was_the_wrong_patients_closes_their_chart_again(vendor, link, poll, hospital):
    doctor = hire(hospital, "d1", "doctor")
    vendor.run(
        "CREATE TABLE stays (id int, 病案号 text, 姓名 text, 入院时间 date, 主管医生工号 text)",
        "INSERT INTO stays VALUES (7, '1', '王堃', '2026-03-01', 'D1')",
    )
    poll(stays := link("stays", row_key=["id"]))
    vendor.run("UPDATE stays SET 病案号 = '2', 姓名 = '李华'")
    assert not poll(stays)
    roster.end_lapsed()
    assert [each.name for each in patients_open_to(doctor)] == ["李华"]


@pytest.mark.parametrize("number", ["NULL", "'ZY000007'"])
def test_a_corrected_stay_is_in_one_chart_and_on_one_day(vendor, link, poll, number):
    vendor.run(
        "CREATE TABLE stays (id int, 病案号 text, 姓名 text, 就诊号 text, 入院时间 date)",
        f"INSERT INTO stays VALUES (7, '1', '王堃', {number}, '2026-03-01')",
    )
    poll(view := link("stays", row_key=["id"]))
    for change, expected in (
        ("病案号 = '2', 姓名 = '李华'", ("李华", 1)),
        ("病案号 = '1', 姓名 = '王堃'", ("王堃", 1)),
        ("入院时间 = '2026-03-04'", ("王堃", 4)),
        ("就诊号 = 'ZY000007'", ("王堃", 4)),
    ):
        vendor.run(f"UPDATE stays SET {change}")
        assert (poll(view), parking.waiting().count()) == ("", 0)
        stay = Encounter.objects.get(is_withdrawn=False)
        assert (stay.patient.name, stay.start.astimezone(view.organisation.zone).day) == expected


def test_two_spellings_of_a_team_are_one_team(vendor, link, poll, hospital):
    people = [hire(hospital, number, "doctor") for number in ("1001", "1002", "1003")]
    vendor.run(
        "CREATE TABLE teams (医疗组 text, 科室 text, 工号 text, 停用标志 text)",
        "INSERT INTO teams VALUES ('A组', 'ICU', '1001.0', '0.0'),"
        " ('ａ组', 'icu', '１００２', '否'), ('A组', '', '1003', '1.0'), (NULL, NULL, NULL, NULL)",
    )
    assert poll(link("teams", "teams")) == ""
    assert {*CareTeam.objects.get(name="A组").group.user_set.all()} == {*people[:2]}
