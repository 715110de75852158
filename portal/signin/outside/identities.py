"""From someone whom the directory or the provider vouches for, to an account of ours.

A name alone never claims an account: information staff must have handed it over. Groups take roles
away at once, and only ask for new ones, which a second person confirms.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from governance.accounts import roles
from governance.accounts.models import Organisation, User
from governance.audit import actions as audit
from governance.audit.models import Act
from portal.signin.lockout import Failure
from portal.signin.models import Identity, Way
from portal.signin.names import folded, person_named, tidy


@dataclass(frozen=True, slots=True)
class Vouched:
    way: Way
    subject: str  # Never changes, and is never given to someone else.
    username: str
    name: str
    groups: Collection[str]


def is_loopback(host: str | None) -> bool:
    return host in ("localhost", "127.0.0.1", "::1")


@transaction.atomic
def admit(vouched: Vouched) -> User:
    hospital = Organisation.objects.select_for_update(no_key=True).earliest("created_at")
    known = Identity.objects.filter(way=vouched.way, subject=vouched.subject).first()
    person = known.person if known else _first_time(vouched, hospital)
    if person.has_usable_password():
        raise _not_theirs()
    if not person.is_active:
        raise Failure(_("This account is closed."), code="account_closed", counts=False)
    if vouched.way == Way.LDAP and not person_named(vouched.username):
        person.username = _valid(vouched.username)  # Failures are counted under what is typed.
        person.save()
    _follow_groups(person, vouched)
    return person


def _first_time(vouched: Vouched, hospital: Organisation) -> User:
    username = _valid(vouched.username)
    if person := person_named(username):
        if not person.identities.filter(way=vouched.way, subject="").update(
            subject=vouched.subject
        ):
            raise _not_theirs()
        return person
    name = "".join(filter(str.isprintable, vouched.name))[:100]
    person = User.objects.create_user(username, name=name, organisation=hospital)
    person.identities.create(way=vouched.way, subject=vouched.subject)
    audit.record(Act.RIGHTS_CHANGED, person, by=hospital, created=username, way=vouched.way)
    return person


def _follow_groups(person: User, vouched: Vouched) -> None:
    """Roles for which no group is named are left to the admin."""
    named = (settings.LDAP if vouched.way == Way.LDAP else settings.OIDC)["GROUPS"]
    theirs = set(map(_comparable, vouched.groups))
    earned = {role for role, groups in named.items() if theirs & set(map(_comparable, groups))}
    others = {*person.roles, *roles.awaited_by(person)}.difference(named)
    roles.set_roles(person, earned | others, by=person.organisation)


def _comparable(group: str) -> str:
    return re.sub(r"\s*([,=])\s*", r"\1", folded(group))


def _valid(username: str) -> str:
    try:
        return str(User._meta.get_field("username").clean(tidy(username), None))
    except ValidationError:
        message = _("No usable user name came with your sign-in. Tell the information staff.")
        raise Failure(message, code="no_user_name", counts=False) from None


def _not_theirs() -> Failure:
    message = _(
        "An account of this name already signs in another way. Ask the information staff to hand "
        "it over."
    )
    return Failure(message, code="name_taken")
