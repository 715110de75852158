"""Rows of staff, of teams' members and of merged records."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from uuid import UUID

from django.utils.translation import gettext as _

from governance.accounts.models import Role
from knowledge.text.folding import fold
from portal.chart.entries import Unreadable
from portal.chart.merging import merge
from portal.chart.tables import layouts
from portal.chart.tables.patients import Patients
from portal.chart.tables.reading import Who
from portal.chart.tables.values import is_no, is_yes, neither
from portal.chart.writing.writer import Writer
from portal.interop import roster
from portal.interop.models import LinkFault
from portal.interop.views.charting import Faults
from portal.interop.views.models import View
from portal.interop.views.parts import Holds, Part, parts_in
from portal.interop.views.spool import Record
from portal.rounds.places import ward_of

_ROLES = {  # In this order, as 药剂师 and 护师 are no doctors. Nor are 医技 and 护工 any of these.
    Role.PHARMACIST: re.compile(r"药剂?[师士]|药[剂学]|pharmacist"),
    Role.NURSE: re.compile(r"护[士师]|^护理$|护理人员|助产士|nurse|midwife"),
    Role.DOCTOR: re.compile(r"医[生师]|doctor|physician|surgeon"),
}
_IN_POST = {"在职", "在岗", "正常", "有效", "启用", "返聘", "active", "enabled"}
_GONE = {"离职", "退休", "停用", "无效", "注销", "调离", "作废", "辞职", "禁用", "撤销", "删除"}
_GONE |= {"inactive", "disabled", "left"}


class Rostering:
    """For one poll of a view of staff or of merges, where each row stands by itself."""

    def __init__(self, view: View) -> None:
        self._view = view

    def take(self, records: list[Record]) -> Faults:
        view, faults = self._view, {}
        for record in records:
            try:
                said = parts_in(view.parts, view.selected, record.line)
                (self._enrol if view.holds == Holds.STAFF else self._merge)(said)
            except Unreadable as fault:
                faults[record.key] = fault
        return faults

    def finish(self) -> None:
        """Each row is finished as it is taken."""

    def _enrol(self, said: Mapping[str, str]) -> None:
        if not said[Part.NUMBER]:
            raise Unreadable(_("It has no staff number."))
        profession = fold(said[Part.ROLE])
        role = next((role for role, words in _ROLES.items() if words.search(profession)), None)
        who = said[Part.NUMBER], said[Part.NAME], said[Part.DEPARTMENT]
        for _staff, fault in roster.enrol(self._view, [roster.Staff(*who, role, _stands(said))]):
            raise fault

    def _merge(self, said: Mapping[str, str]) -> None:
        if not _stands(said):
            return
        if not (said[Part.MERGED] and said[Part.KEPT]):
            raise Unreadable(_("A merge needs both record numbers."))
        merged, kept = (self._patient(said[part]) for part in (Part.MERGED, Part.KEPT))
        merge(merged, into=kept, by=self._view.organisation)

    def _patient(self, number: str) -> UUID:
        who = Who(((layouts.Role.RECORD, number),), self._view.issuer, "", "", None, None, ())
        return Patients(Writer(self._view.organisation)).id_of(who, "", self._view.relation)


def staff_teams(view: View, records: Iterable[Record], before: list[list[str]]) -> list[list[str]]:
    """From the whole view, where a missing row is a member who has left. Gives the teams."""
    members: dict[tuple[str, str], list[str]] = defaultdict(list)
    try:
        for said in (parts_in(view.parts, view.selected, each.line) for each in records):
            listed = members[ward_of(said[Part.TEAM]), said[Part.DEPARTMENT]]
            listed += [said[Part.NUMBER]] * _stands(said)
    except Unreadable as fault:
        raise LinkFault(str(fault)) from None
    if before and not members:  # As while the vendor fills it anew.
        raise LinkFault(_("The view is empty, so the teams were left as they are."))
    gone = [roster.Team(*team) for team in map(tuple, before) if team not in members]
    roster.staff(view, [*gone, *(roster.Team(*team, each) for team, each in members.items())])
    return [list(team) for team in members]


def _stands(said: Mapping[str, str]) -> bool:
    """A word that is not known opens no account and merges no charts."""
    state, left = fold(said[Part.IN_POST]), fold(said[Part.LEFT])
    if (state and is_no(state)) or is_yes(left) or _GONE & {state, left}:
        return False
    is_clear = is_no(left) or left in _IN_POST
    if is_clear and (not state or is_yes(state) or state in _IN_POST):
        return True
    raise neither(state if is_clear else left)
