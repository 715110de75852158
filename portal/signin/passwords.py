"""A user name and a password: the account's own, or else the directory's."""

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import write
from portal.signin import lockout
from portal.signin.lockout import Failure
from portal.signin.models import Way
from portal.signin.names import person_named
from portal.signin.outside import identities


def prove(name: str, password: str) -> tuple[User, Way]:
    return lockout.attempt(name, lambda: _prove(name, password))


def confirm(password: str, *, by: User) -> None:
    """Someone at an unattended screen gets no more guesses than at the sign-in page."""

    def compare() -> None:
        if not by.check_password(password):
            raise Failure(_("That is not your current password."), code="password")

    lockout.attempt(by.username, compare)


@write
def change(password: str, *, by: User) -> None:
    by.set_password(password)
    by.save(update_fields=["password", "has_given_password"])
    audit.record(Act.CREDENTIALS_CHANGED, by, by=by, change="password")


def _prove(name: str, password: str) -> tuple[User, Way]:
    person = person_named(name)
    has_own = person is not None and person.has_usable_password()
    if person is None or not has_own:
        make_password(password)  # As slow as a comparison, or the time would tell.
    elif person.check_password(password) and person.is_active:
        return person, Way.PASSWORD
    if settings.LDAP["URL"]:
        from portal.signin.outside import directory

        try:
            vouched = directory.vouch(name, password)
        except Failure as failure:
            failure.counts = has_own  # An outage locks nobody out, and opens no way to guess.
            raise
        if vouched:
            return identities.admit(vouched), Way.LDAP
    raise Failure(_("The user name or the password is wrong."), code="password")
