from time import sleep
from types import SimpleNamespace

import pytest
from django.db import connection, connections, transaction

from agents.runs.engine import DATABASE_AWAY
from portal.config.celery import limit_transactions, spare_imports
from portal.config.database.base import DatabaseWrapper


@pytest.fixture
def in_a_worker(transactional_db, settings, monkeypatch):
    """Gives a function that has this thread start a task."""
    settings.RUN_LEASE_SECONDS = 0.3
    monkeypatch.setattr(DatabaseWrapper, "patience", None)
    monkeypatch.setitem(vars(connections["default"]), "patience", None)
    limit_transactions()
    yield lambda name: spare_imports(SimpleNamespace(name=name))
    monkeypatch.undo()


def stand_still():
    with transaction.atomic():
        connection.cursor().execute("SELECT pg_advisory_xact_lock(1)")
        sleep(0.4)
        connection.cursor().execute("SELECT 1")


def test_a_run_that_stands_still_in_a_transaction_is_cut_off_and_an_import_is_not(in_a_worker):
    in_a_worker("portal.chart.tasks.import_upload")
    stand_still()
    in_a_worker("agents.runs.tasks.execute")
    with pytest.raises(DATABASE_AWAY):
        stand_still()


def test_the_connection_that_was_used_last_is_used_next(transactional_db):
    connection.close()
    pool = connection.pool
    for each in [pool.getconn(), pool.getconn()]:
        pool.putconn(each)
    used = set()
    for _ in range(4):
        used.add(connection.cursor().execute("SELECT pg_backend_pid()").fetchone())
        connection.close()
    assert len(used) == 1
