"""Every command begins with a quiet `migrate`, which must cost little where nothing is new."""

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.db.migrations.executor import MigrationExecutor


def test_a_database_that_is_up_to_date_is_left_alone(db, monkeypatch):
    monkeypatch.setattr(MigrationExecutor, "migrate", lambda *_, **__: pytest.fail("It migrated."))
    call_command("migrate", verbosity=0)


def test_permissions_that_an_interrupted_start_did_not_make_are_made_by_the_next(db):
    Permission.objects.filter(codename="view_group").delete()
    call_command("migrate", verbosity=0)
    assert Permission.objects.filter(codename="view_group").exists()
