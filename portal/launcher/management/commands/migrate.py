from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from portal.backup import others, upgrading
from portal.config.database.founding import found_if_empty

ONLY_LOOKING = ("plan", "check_unapplied")
NARROWING = ("app_label", "fake", "prune")


class Command(migrate.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--without-backup",
            action="store_true",
            help=_("Make no backup first, because you have just made one of your own."),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if any(options[name] for name in ONLY_LOOKING):
            super().handle(*args, **options)
            return
        with others.kept_out():
            is_narrowed = any(options[name] for name in NARROWING)
            if not options["prune"]:  # Which is how to forget a migration that no longer exists.
                upgrading.require_usable()
            if not is_narrowed:
                found_if_empty()
            if is_narrowed or _is_behind():
                upgrading.prepare(with_backup=not options["without_backup"])
            super().handle(*args, **options)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
