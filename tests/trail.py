"""A trail with checkpoints of its own, and the database's owner to tamper with it."""

import pytest
from django.db import connection, transaction


@pytest.fixture
def checkpoint_folder(settings, tmp_path):
    settings.AUDIT_CHECKPOINTS = tmp_path / "checkpoints"
    return settings.AUDIT_CHECKPOINTS


def tamper(*statements, triggers=False, **values):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            f"SET LOCAL session_replication_role = {'origin' if triggers else 'replica'}"
        )
        for statement in statements:
            cursor.execute(statement, values)
        cursor.execute("SET LOCAL session_replication_role = origin")
