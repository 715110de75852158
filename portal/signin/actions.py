"""What information staff do to a colleague's account, or the operator from the command line."""

from django.conf import settings
from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import Organisation, User
from governance.accounts.roles import suspend_roles
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, Refusal, write
from portal.signin import lockout, sessions, tokens
from portal.signin.models import Identity, SecondFactor, Way

Actor = User | Organisation


@write
def unlock(person_id: int, *, by: Actor) -> None:
    person = _colleague(person_id, by)
    if lockout.locks([person.username]):
        audit.record(Act.UNLOCKED, person, by=by, person=person.username)
    lockout.forget(person.username)


@write
def reset_second_factor(person_id: int, *, by: Actor) -> None:
    """For a lost phone, which someone else may now hold, with the person's sessions on it."""
    person = _colleague(person_id, by)
    if SecondFactor.objects.filter(person=person).delete()[0]:
        _record(person, "second_factor_reset", by)
        sessions.end_all(person)
        if not person.has_usable_password():
            _suspend(person, by)


@write
def sign_out_everywhere(person_id: int, *, by: Actor) -> None:
    person = _colleague(person_id, by)
    _record(person, "signed_out_everywhere", by)
    tokens.revoke_all(person, by=by)
    sessions.end_all(person)


@write
def hand_over(person_id: int, way: Way, *, by: Actor) -> None:
    """Give the account to whoever next signs in that way under its name, and drop its password."""
    person = _colleague(person_id, by)
    if way not in outside_ways():
        raise Absent
    if person.has_usable_password():
        person.identities.all().delete()
    Identity.objects.update_or_create(person=person, way=way, defaults={"subject": ""})
    person.set_unusable_password()
    person.has_given_password = False
    person.save()
    _record(person, f"handed_to_{way}", by)
    sessions.end_all(person)
    _suspend(person, by)


def outside_ways() -> list[Way]:
    given = {Way.LDAP: settings.LDAP["URL"], Way.OIDC: settings.OIDC["ISSUER"]}
    return [way for way, address in given.items() if address]


def _suspend(person: User, by: Actor) -> None:
    """Information staff run the directory too, and so could now sign in as this person."""
    if isinstance(by, User):
        suspend_roles(person, by=by)


def _record(person: User, change: str, by: Actor) -> None:
    audit.record(Act.CREDENTIALS_CHANGED, person, by=by, person=person.username, change=change)


def _colleague(person_id: int, by: Actor) -> User:
    if isinstance(by, User):
        require(by, Right.MANAGE)
        if person_id == by.id:
            raise Refusal(_("Someone else must do this to your own account."), code="own_account")
    organisation = by.organisation if isinstance(by, User) else by
    if person := organisation.people.select_for_update(no_key=True).filter(id=person_id).first():
        return person
    raise Absent
