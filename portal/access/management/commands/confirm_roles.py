from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from governance.accounts.models import RoleRequest
from governance.accounts.roles import decide
from governance.audit.refusals import Refusal
from portal.signin.names import person_named


class Command(BaseCommand):
    help = _("Confirm a person's roles, where nobody is left who could be the second person.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USER")

    def handle(self, *, username: str, **options: Any) -> str:
        request = RoleRequest.objects.filter(person=person_named(username)).first()
        if request is None:
            raise CommandError(_("No roles await confirmation for “%s”.") % username)
        try:
            decide(request.id, is_confirmed=True, by=request.person.organisation)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        return _("The roles are in force.")
