"""User names as people type them: in any case, full-width, or with stray spaces."""

from unicodedata import normalize

from django.core.management import CommandError
from django.utils.translation import gettext as _

from governance.accounts.models import User


def tidy(typed: str) -> str:
    return normalize("NFKC", typed).strip()


def folded(typed: str) -> str:
    return tidy(typed).casefold()


def person_named(typed: str) -> User | None:
    """Only a spelling that shares the account's tally of failures may reach the account."""
    found = User.objects.filter(username__iexact=tidy(typed)).order_by("id")
    alike = [person for person in found if folded(person.username) == folded(typed)]
    return min(alike, key=lambda person: person.username != tidy(typed), default=None)


def named_in_command(typed: str) -> User:
    if (person := person_named(typed)) and person.is_active:
        return person
    raise CommandError(_("There is no active account “%s”.") % typed)
