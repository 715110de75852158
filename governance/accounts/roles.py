"""A role is withdrawn at once, and given only when a second person has confirmed it.

That holds for every role: an account with any of them could stand in for the second person.
"""

from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from governance.access.rights import Right, holds, require
from governance.accounts.models import Organisation, RoleRequest, User
from governance.accounts.signals import credentials_in_doubt
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write


def awaited_by(person: User) -> list[str]:
    return RoleRequest.objects.filter(person=person).values_list("roles", flat=True).first() or []


@write
def set_roles(person: User, roles: Collection[str], *, by: User | Organisation) -> None:
    """Withdraw those that are not listed, and ask for the new. A directory acts as the hospital."""
    _lock(person)
    held, awaited, wanted = set(person.roles), set(awaited_by(person)), set(roles)
    if withdrawn := sorted(held - wanted):
        if person == by:
            raise Refusal(_("Someone else must take away your own roles."), code="own_roles")
        person.roles = sorted(held & wanted)
        person.save()
    if wanted - held != awaited:
        _ask(person, wanted - held, by=by)
    if withdrawn or wanted - held != awaited:
        _record(person, by, withdrawn=withdrawn, asked=sorted(wanted - held))


@write
def suspend_roles(person: User, *, by: User) -> None:
    """After `by` has replaced what the person signs in with, and so could sign in as them."""
    _lock(person)
    held = person.roles
    _ask(person, {*held, *awaited_by(person)}, by=by, is_after_reset=True)
    if held:
        person.roles = []
        person.save()
        _record(person, by, withdrawn=held, asked=held)


def requests_before(by: User) -> QuerySet[RoleRequest]:
    require(by, Right.CONFIRM)
    ours = RoleRequest.objects.filter(person__organisation=by.organisation_id)
    return ours.filter(person__is_active=True).select_related("person__department", "asked_by")


def obstacle(request: RoleRequest, by: User | Organisation) -> Refusal | None:
    """What keeps this person from confirming it now."""
    if isinstance(by, User) and (
        by in (request.person, request.asked_by)
        or (request.asked_by is None and holds(by, Right.MANAGE))  # They run the directory.
    ):
        return Refusal(_("Someone else must be the second person."), code="second_person")
    if request.person.has_given_password:
        message = _("First, this person must sign in and choose a password of their own.")
        return Refusal(message, code="given_password")
    return None


@write
def decide(request_id: UUID, *, is_confirmed: bool, by: User | Organisation) -> None:
    """The hospital itself acts from the server's command line, where no second person is left."""
    requests = requests_before(by) if isinstance(by, User) else RoleRequest.objects.all()
    if request := requests.filter(id=request_id).first():
        _lock(request.person)
    if not request or not RoleRequest.objects.filter(id=request_id).delete()[0]:
        raise Absent
    person = request.person
    if not is_confirmed:
        return _record(person, by, declined=request.roles)
    if refusal := obstacle(request, by):
        raise refusal
    if not person.roles:  # Whoever knew the given password could have taken a token with it.
        credentials_in_doubt.send(User, person=person, by=by)
    person.roles = sorted({*person.roles, *request.roles})
    person.save()
    return _record(person, by, granted=request.roles)


def _lock(person: User) -> None:
    person.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))


def _ask(
    person: User, roles: Collection[str], *, by: User | Organisation, is_after_reset: bool = False
) -> None:
    RoleRequest.objects.filter(person=person).delete()
    if roles:
        RoleRequest.objects.create(
            person=person,
            roles=sorted(roles),
            asked_by=by if isinstance(by, User) else None,
            is_after_reset=is_after_reset,
        )


def _record(person: User, by: User | Organisation, **roles: list[str]) -> None:
    changed = {change: named for change, named in roles.items() if named}
    audit.record(
        Act.RIGHTS_CHANGED, person, by=by, patient_id=None, person=person.username, **changed
    )
