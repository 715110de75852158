"""Accounts for the hospital's staff. A feed gives no password, and only asks for a role."""

from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from governance.accounts import roles
from governance.accounts.models import Organisation, Role, User
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.chart.entries import Unreadable
from portal.interop.models import Link, Member, Unit
from portal.interop.roster import teams
from portal.signin.models import Way
from portal.signin.names import folded, person_named, tidy

CLINICAL = (Role.DOCTOR, Role.NURSE, Role.PHARMACIST)
GOVERNING = (Role.IT, Role.REVIEWER, Role.COMPLIANCE)


class Staff(NamedTuple):
    number: str
    name: str
    department: str = ""
    role: Role | None = None  # Not said, which takes none away.
    is_active: bool = True


def person_called(organisation: Organisation, number: str) -> User | None:
    return teams.accounts(organisation, [number]).filter(is_active=True).first()


@transaction.atomic
def enrol(link: Link, staff: Iterable[Staff]) -> list[tuple[Staff, Unreadable]]:
    """Gives back those who could not be enrolled, each with the cause."""
    teams.lock(link.organisation)
    refused = []
    for each in staff:
        try:
            with transaction.atomic():
                _enrol(link.organisation, each)
        except Unreadable as fault:
            refused.append((each, fault))
    return refused


def _enrol(hospital: Organisation, told: Staff) -> None:
    person = person_named(told.number)
    if person and person.organisation_id != hospital.id:
        raise Unreadable(_("This staff number is the user name of another hospital's account."))
    if not person and not told.is_active:
        return
    person = person or _new_account(hospital, told)
    if person.is_superuser or set(person.roles) & set(GOVERNING):
        return  # No feed can lock out those who govern it.
    member = Member.objects.get_or_create(person=person)[0]
    _describe(person, member, told)
    if told.role in CLINICAL and told.role != member.role:
        others = {*person.roles, *roles.awaited_by(person)} - {member.role}
        roles.set_roles(person, {*others, told.role}, by=hospital)
        member.role = told.role
    member.is_active = told.is_active
    member.save()


def _describe(person: User, member: Member, told: Staff) -> None:
    """An account that the admin closed stays closed while the feed says what it said before."""
    before = person.name, person.department_id, person.is_active
    person.name = _printable(told.name) or person.name
    home = teams.department_called(person.organisation, told.department)
    person.department = home or person.department
    if not told.is_active or not member.is_active:
        person.is_active = told.is_active
    if (person.department_id, person.is_active) != before[1:]:
        teams.refuse_own_access([person])
        state = {"department": str(person.department or ""), "active": person.is_active}
        about = {"person": person.username, **state}
        audit.record(Act.RIGHTS_CHANGED, person, by=person.organisation, patient_id=None, **about)
    if (person.name, person.department_id, person.is_active) != before:
        person.save()


def _new_account(hospital: Organisation, told: Staff) -> User:
    try:
        username = User._meta.get_field("username").clean(tidy(told.number), None)
    except ValidationError:
        raise Unreadable(_("This staff number cannot be a user name.")) from None
    person = User.objects.create_user(username, name=_printable(told.name), organisation=hospital)
    for way, is_set_up in ((Way.LDAP, settings.LDAP["URL"]), (Way.OIDC, settings.OIDC["ISSUER"])):
        if is_set_up:
            person.identities.create(way=way, subject="")  # Theirs at their first sign-in.
    audit.record(Act.RIGHTS_CHANGED, person, by=hospital, created=username)
    for unit in Unit.objects.filter(organisation=hospital, numbers__contains=[folded(username)]):
        teams.set_numbers(unit, unit.numbers)
    return person


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, tidy(name)))[:100]
