from typing import Any

from django.apps import apps
from django.contrib.auth import get_permission_codename
from django.contrib.auth.models import Permission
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
            elif not options["verbosity"] and _has_every_permission():
                return  # As at most starts. Django would take a second to find nothing to do.
            super().handle(*args, **options)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _has_every_permission() -> bool:
    """They and the content types are made after the migrations, which an interruption may stop."""
    wanted = {
        (meta.app_label, codename)
        for meta in (model._meta for model in apps.get_models())
        for codename in (
            *(get_permission_codename(action, meta) for action in meta.default_permissions),
            *dict(meta.permissions),
        )
    }
    return wanted <= set(Permission.objects.values_list("content_type__app_label", "codename"))
