from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from governance.accounts.models import Organisation
from governance.gateway import local
from governance.gateway.jobs import Job
from portal.launcher import content
from portal.launcher.joining import join
from portal.launcher.turns import turn


class Command(BaseCommand):
    help = _("Create the hospital and its first accounts, and start nothing.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help=_("The hospital's name."))

    def handle(self, *, name: str, **options: Any) -> None:
        with turn():
            if existing := Organisation.objects.first():
                raise CommandError(_("This database holds %s already.") % existing)
            join()
            content.found(name, self.stdout)
            content.offer_shipped()
            for job in Job:  # The local models of machines that started before it.
                local.offer(Organisation.objects.get(), job)
