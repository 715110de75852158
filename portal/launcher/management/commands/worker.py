from typing import Any

from django.utils.translation import gettext as _

from portal.launcher import programs
from portal.launcher.crew import Program
from portal.launcher.service import Service


class Command(Service):
    help = _("Run one worker, of an installation on several machines.")

    def program(self, **options: Any) -> Program:
        return programs.worker()
