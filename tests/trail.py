"""A trail with checkpoints of its own, and the database's owner to tamper with it."""

import pgtrigger
import pytest
from django.db import connection, transaction


@pytest.fixture(scope="session", autouse=True)
def _trail_is_emptied_between_tests():
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def flush_trail_too(*args):
        with pgtrigger.ignore("audit.Event:never_emptied", "audit.Link:never_emptied"):
            return flush(*args)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", flush_trail_too)
        yield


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
