from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from portal.signin import tokens
from portal.signin.models import Scope
from portal.signin.names import named_in_command


class Command(BaseCommand):
    help = _("Print a new API token for a person.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USER")
        parser.add_argument(
            "--days",
            type=int,
            default=tokens.USUAL_DAYS,
            help=_("How long it is valid. Default: 90."),
        )
        parser.add_argument(
            "--scope",
            action="append",
            choices=Scope.values,
            help=_("What it may do; repeat for several. Default: all that the person may."),
        )

    def handle(self, *, username: str, days: int, scope: list[str] | None, **options: Any) -> str:
        person = named_in_command(username)
        scopes = scope or [Scope.ALL]
        return tokens.issue(
            person, name="countersign token", scopes=scopes, days=days, by=person.organisation
        )
