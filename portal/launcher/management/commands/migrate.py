from typing import Any

from django.core.management.commands import migrate

from portal.config.database.founding import found_if_empty

NARROWING = ("app_label", "fake", "plan", "check_unapplied", "prune")


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not any(options[name] for name in NARROWING):
            found_if_empty()
        super().handle(*args, **options)
