from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from portal.signin import actions
from portal.signin.names import named_in_command


class Command(BaseCommand):
    help = _("Lift the lock that failed sign-ins have put on an account.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USER")
        parser.add_argument(
            "--second-factor", action="store_true", help=_("Reset two-step verification")
        )

    def handle(self, *, username: str, second_factor: bool, **options: Any) -> None:
        person = named_in_command(username)
        actions.unlock(person.id, by=person.organisation)
        if second_factor:
            actions.reset_second_factor(person.id, by=person.organisation)
