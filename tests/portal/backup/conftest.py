import os
import secrets

import psycopg
import pytest
from django.db import connection

from tests.portal.launcher.installation import Installation
from tests.portal.launcher.test_packaging import ROOT
from tests.services import with_database


def on_request(why):
    is_asked = os.environ.get("COUNTERSIGN_TEST_SLOW")
    return pytest.mark.skipif(not is_asked, reason=f"{why} Set COUNTERSIGN_TEST_SLOW=1.")


@pytest.fixture
def elsewhere(tmp_path):
    """Another machine: a data folder of its own, and embedded services."""
    installation = Installation(tmp_path)
    installation.env["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    installation.env["PYTHONPATH"] = os.pathsep.join([str(tmp_path), str(ROOT)])
    yield installation
    installation.close()


@pytest.fixture
def own_server(elsewhere, transactional_db):
    """Its database is on the hospital's server instead, with an owner who is no superuser."""
    name, ours = f"owner_{secrets.token_hex(4)}", os.environ["DATABASE_URL"]
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE ROLE {name} LOGIN PASSWORD 'x'")
        cursor.execute(f"CREATE DATABASE {name} OWNER {name}")
    with psycopg.connect(with_database(ours, name)) as administrator:
        administrator.execute("CREATE EXTENSION vector")
    url = with_database(f"postgres://{name}:x@{ours.rpartition('@')[2]}", name)
    elsewhere.env["DATABASE_URL"] = url
    yield url
    with connection.cursor() as cursor:
        cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")
        cursor.execute(f"DROP ROLE {name}")


@pytest.fixture
def here(transactional_db, hospital, checkpoint_folder, settings, tmp_path):
    """This process is an installation with folders of its own."""
    settings.MEDIA_ROOT, settings.MODEL_KEYS = tmp_path / "our-files", tmp_path / "our-keys"
    return hospital


def ask(url, statement):
    with psycopg.connect(url) as other:
        cursor = other.execute(statement)
        return cursor.fetchall() if cursor.description else None


def everything_in(url):
    """Each table's rows, and every index, constraint and trigger, by PostgreSQL's own account."""
    listed = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    rows = [f"SELECT '{name}', t::text FROM {name} t" for (name,) in ask(url, listed)]
    rules = [
        "SELECT 'index', indexdef FROM pg_indexes WHERE schemaname = 'public'",
        "SELECT 'constraint', conname FROM pg_constraint"
        " WHERE connamespace = 'public'::regnamespace AND convalidated AND contype <> 'n'",
        "SELECT 'trigger', concat(tgname, tgenabled) FROM pg_trigger WHERE NOT tgisinternal",
    ]
    with psycopg.connect(url, options="-c TimeZone=UTC") as other:
        return set(other.execute(" UNION ALL ".join(rows + rules)))
