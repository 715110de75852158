"""Care teams for the record system's teams and wards. Members added in the admin stay."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from governance import locks
from governance.access.actions import create_care_team, set_members
from governance.access.models import CareTeam
from governance.accounts.models import Department, Organisation, User
from portal.chart.entries import Unreadable
from portal.interop.feeding import current_mender
from portal.interop.models import Link, Unit
from portal.signin.names import folded, tidy


class Team(NamedTuple):
    """A team of doctors, or a ward's staff."""

    name: str
    department: str = ""
    members: Collection[str] = ()  # All their staff numbers.


@transaction.atomic
def staff(link: Link, teams: Iterable[Team]) -> None:
    """Two spellings of one team's name give it the members of both."""
    lock(link.organisation)
    members: dict[Unit, list[str]] = defaultdict(list)
    for team in teams:
        if tidy(team.name):
            members[unit_for(link.organisation, team.name, team.department)] += team.members
    for unit, numbers in members.items():
        set_numbers(unit, numbers)


def lock(organisation: Organisation) -> None:
    locks.wait_for(f"roster {organisation.id}")


def unit_for(organisation: Organisation, name: str, department: str) -> Unit:
    """Two departments may each have a 一组. A care team of that name in the admin is taken up."""
    name, home = tidy(name)[:100], department_called(organisation, department)
    units = Unit.objects.filter(organisation=organisation).select_related("team")
    key = f"team|{folded(name)}|"
    alike = list(units.filter(key__startswith=key))
    exact = key + (folded(home.name) if home else "")
    if unit := next((each for each in alike if each.key == exact), None):
        return unit
    if len(alike) == 1 and (not home or alike[0].key == key):  # One system names no department.
        if home:
            units.filter(id=alike[0].id).update(key=exact)
        return alike[0]
    made = organisation.care_teams.filter(name__iexact=name).exclude(id__in=units.values("team"))
    fitting = [team for team in made if not home or team.department_id in (None, home.id)]
    team = fitting[0] if len(fitting) == 1 else _new_team(organisation, name, home)
    return units.create(organisation=organisation, key=exact, team=team)


def unit_of_one(organisation: Organisation, number: str) -> Unit:
    """An attending doctor's own, so that the chart opens to none of their other teams."""
    key = f"person|{folded(number)}"
    units = Unit.objects.filter(organisation=organisation).select_related("team")
    if not (unit := units.filter(key=key).first()):
        person = accounts(organisation, [number]).first()
        name = f"{person.name} {tidy(number)}" if person else tidy(number)
        team = _new_team(organisation, name.strip()[:100], None)
        unit = units.create(organisation=organisation, key=key, team=team)
        set_numbers(unit, [number])
    return unit


def set_numbers(unit: Unit, numbers: Collection[str]) -> None:
    listed = sorted({folded(number) for number in numbers} - {""})
    gone = set(accounts(unit.organisation, set(unit.numbers) - set(listed)))
    before = set(User.objects.filter(groups=unit.team.group_id))
    members = before - gone | set(accounts(unit.organisation, listed))
    refuse_own_access(members - before)
    set_members(unit.team, members, by=unit.organisation)
    if listed != unit.numbers:
        unit.numbers = listed
        unit.save(update_fields=["numbers"])


def refuse_own_access(gainers: Collection[User]) -> None:
    if current_mender() in gainers:
        raise Unreadable(_("It would open a chart to you. Someone else must correct it."))


def accounts(organisation: Organisation, numbers: Iterable[str]) -> QuerySet[User]:
    named = organisation.people.alias(number=Lower("username"))
    return named.filter(number__in=[folded(number) for number in numbers])


def department_called(organisation: Organisation, name: str) -> Department | None:
    if not (name := tidy(name)[:100]):
        return None
    departments = organisation.departments
    return departments.filter(name__iexact=name).first() or departments.create(name=name)


def _new_team(organisation: Organisation, name: str, home: Department | None) -> CareTeam:
    team = create_care_team(name, members=[], by=organisation)
    if home:
        team.department = home
        team.save()
    return team
