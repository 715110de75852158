from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from governance.accounts.models import Organisation
from portal.launcher import content
from portal.launcher.ports import LOOPBACK
from portal.launcher.supervisor import Supervisor


class Command(Supervisor):
    help = _("Start everything, with no demo content.")

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--host",
            default=LOOPBACK,
            help=_("The IP address to listen on. Default: this machine only."),
        )
        parser.add_argument(
            "--organisation",
            default=_("Hospital"),
            metavar="NAME",
            help=_("The hospital's name, on the first start."),
        )

    def prepare(self, **options: Any) -> dict[str, str]:
        content.refuse_demo()
        if not Organisation.objects.exists():
            content.found(options["organisation"], self.stdout)
        content.offer_shipped()
        return {}
