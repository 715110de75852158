from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from portal.launcher.joining import join, require_same_redis
from portal.launcher.turns import turn


class Command(BaseCommand):
    help = _("Check that this machine has the installation's keys, file store and Redis.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--anew",
            action="store_true",
            help=_("Accept this machine's keys and file store in place of ones that are lost."),
        )

    def handle(self, *, anew: bool, **options: Any) -> str:
        with turn():
            roll = join(anew=anew)
        require_same_redis(roll)
        return _("This machine has the installation's keys, file store and Redis.")
