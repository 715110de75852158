"""What a view is about, and the columns that no table's mapping has a role for."""

from collections.abc import Iterable, Mapping

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from portal.chart.entries import Unreadable
from portal.chart.tables.headers import spellings, words
from portal.chart.tables.rows import BLANKS, NULLS, Line, identifier_in


class Holds(TextChoices):
    CHARTS = "charts", _("Patients, stays, results, orders or other chart entries")
    STAFF = "staff", _("Staff")
    TEAMS = "teams", _("The members of wards and care teams")
    MERGES = "merges", _("Merged records")


class Part(TextChoices):
    NUMBER = "number", _("Staff number")
    NAME = "name", _("Name of the member of staff")
    ROLE = "role", _("Profession or title")
    IN_POST = "in_post", _("Still in post")
    LEFT = "left", _("Marked as left or void")
    DEPARTMENT = "department", _("Department")
    WARD = "ward", _("Ward")
    TEAM = "team", _("Care team")
    ATTENDING = "attending", _("Staff numbers of the attending doctors")
    MERGED = "merged", _("Record number that was given up")
    KEPT = "kept", _("Record number that was kept")


OF: dict[str, tuple[Part, ...]] = {
    Holds.CHARTS: (Part.DEPARTMENT, Part.WARD, Part.TEAM, Part.ATTENDING),  # For a view of stays.
    Holds.STAFF: (Part.NUMBER, Part.NAME, Part.DEPARTMENT, Part.ROLE, Part.IN_POST, Part.LEFT),
    Holds.TEAMS: (Part.TEAM, Part.DEPARTMENT, Part.NUMBER, Part.LEFT),
    Holds.MERGES: (Part.MERGED, Part.KEPT, Part.LEFT),
}
NEEDED: dict[str, tuple[Part, ...]] = {
    Holds.STAFF: (Part.NUMBER, Part.NAME),
    Holds.TEAMS: (Part.TEAM, Part.NUMBER),
    Holds.MERGES: (Part.MERGED, Part.KEPT),
}
CHANGED = (
    "最后修改时间 最后更新时间 修改时间 更新时间 变更时间 时间戳 last_updated last_modified"
    " updated_at modified_at changed_at update_time modify_time last_update_time xgsj gxsj"
)
ROW_NUMBER = "主键 记录id 明细id 流水号 id row_id pk uuid guid 结果id result_id 医嘱id order_id"
_HEADERS = {
    Part.NUMBER: "工号 员工工号 职工工号 员工编号 人员编号 staff_number staff_no emp_no gh",
    Part.NAME: "姓名 员工姓名 职工姓名 name staff_name emp_name xm",
    Part.ROLE: "人员类别 人员类型 岗位 职务 职称 角色 role profession job_title",
    Part.IN_POST: "在职状态 是否在职 在职 是否有效 有效标志 状态 active is_active status",
    Part.LEFT: "停用标志 离职标志 作废标志 删除标志 撤销标志 is_deleted disabled is_void",
    Part.DEPARTMENT: "当前科室 科室名称 科室 住院科室 就诊科室 department dept dept_name ksmc",
    Part.WARD: "当前病区 病区名称 病区 所在病区 ward ward_name bqmc",
    Part.TEAM: "医疗组 医疗组名称 诊疗组 治疗组 team team_name care_team",
    Part.ATTENDING: "主管医生工号 主治医生工号 主治医师工号 接诊医生工号 attending_no",
    Part.MERGED: "原病案号 旧病案号 被合并病案号 old_mrn prior_mrn merged_mrn",
    Part.KEPT: "新病案号 保留病案号 合并后病案号 new_mrn surviving_mrn",
}


def guessed(holds: str, headers: list[str]) -> dict[str, str]:
    known = _HEADERS | {Part.TEAM: f"{_HEADERS[Part.TEAM]} {_HEADERS[Part.WARD]}"}
    known = known if holds == Holds.TEAMS else _HEADERS
    return {part.value: found for part in OF[holds] if (found := among(headers, known[part]))}


def among(headers: Iterable[str], listed: str) -> str:
    """The header with the first of these names that any has."""
    by_word = {word: header for header in headers for word in spellings(header)}
    return next((by_word[word] for word in words(listed) if word in by_word), "")


def parts_in(parts: Mapping[str, str], headers: list[str], line: Line) -> dict[str, str]:
    """What a row says of each part. Empty for one that has no column."""
    if line.fault:
        raise Unreadable(line.fault)
    cells = {part: line.cells[headers.index(header)] for part, header in parts.items()}
    blank = NULLS | BLANKS
    said = {part.value: "" if (cell := cells.get(part, "")) in blank else cell for part in Part}
    return said | {
        part: identifier_in(said[part]) for part in (Part.NUMBER, Part.MERGED, Part.KEPT)
    }
