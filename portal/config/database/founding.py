"""An empty database gets today's tables directly, many times sooner than from the migrations.

A test holds the two ways to the same schema.
"""

import pgtrigger
from django.apps import apps
from django.contrib.postgres.operations import CreateExtension
from django.db import connection
from django.db.migrations import RunSQL
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


def found_if_empty() -> None:
    if not connection.introspection.table_names():
        found()


def found() -> None:
    """In one transaction, so that an interruption leaves it empty."""
    executor, state = MigrationExecutor(connection), ProjectState()
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)

    with connection.schema_editor() as editor:

        def apply_each(kind: type[Operation]) -> None:
            for migration, _ in plan:
                for operation in migration.operations:
                    if isinstance(operation, kind):
                        operation.database_forwards(migration.app_label, editor, state, state)

        apply_each(CreateExtension)
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)  # With its triggers.
        for owner, trigger in pgtrigger.registered():
            if owner._meta.proxy:
                trigger.install(owner)
        apply_each(RunSQL)
        for migration, _ in plan:
            executor.record_migration(migration)  # type: ignore[arg-type, call-arg]
