"""A second database in the tests' PostgreSQL, and Debian's MariaDB on a loopback port."""

import os
import secrets
import shutil
import subprocess
import time
from datetime import timedelta

import pytest
import sqlalchemy as sa
from django.db import connection
from django.db.models.functions import Now

from governance.access.actions import entrust
from governance.approval.actions import approve
from portal.interop.models import Line
from portal.interop.polling import take_turn
from portal.interop.views.models import View
from tests.admin_pages import Visitor, errors_of, page_of
from tests.browser import unavailable
from tests.portal.chart.conftest import charted  # noqa: F401
from tests.portal.interop.views.vendors import ISSUER, Vendor
from tests.portal.signin.outside.conftest import free_port

PASSWORD = "the-vendor's-p@ss/word"
ADD = "/admin/interop_views/view/add/"


@pytest.fixture(scope="session")
def postgresql(django_db_setup):
    own, name = connection.settings_dict, f"vendor_{secrets.token_hex(4)}"
    url = sa.URL.create(
        "postgresql", own["USER"], own["PASSWORD"], own["HOST"], own["PORT"] or None
    )
    server = sa.create_engine(url.set(database=own["NAME"]), isolation_level="AUTOCOMMIT")
    with server.connect() as admin:
        admin.exec_driver_sql(f"CREATE ROLE {name} LOGIN PASSWORD $${PASSWORD}$$")
        admin.exec_driver_sql(f"CREATE DATABASE {name} OWNER {name}")
        engine = sa.create_engine(url.set(username=name, password=PASSWORD, database=name))
        yield Vendor(engine, f"postgresql://{name}@{url.host}:{url.port or 5432}/{name}")
        engine.dispose()
        admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
        admin.exec_driver_sql(f"DROP ROLE {name}")
    server.dispose()


@pytest.fixture(scope="session")
def mariadb(tmp_path_factory):
    if not (program := shutil.which("mariadbd", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")):
        unavailable("The tests of views need Debian's mariadb-server-core.")
    folder, port = tmp_path_factory.mktemp("mariadb"), free_port()
    (folder / "his").mkdir()
    options = [f"--datadir={folder}", f"--port={port}", "--bind-address=127.0.0.1", "--socket="]
    options += ["--skip-grant-tables", "--innodb-log-file-size=4M", "--sql-mode=ANSI_QUOTES"]
    options += ["--innodb-flush-log-at-trx-commit=0", "--debug-no-sync"]
    options += ["--user=root"] * (os.geteuid() == 0)
    engine = sa.create_engine(f"mariadb+pymysql://reader@127.0.0.1:{port}/his")
    with subprocess.Popen(
        [program, "--no-defaults", *options], stderr=subprocess.DEVNULL
    ) as server:
        while server.poll() is None and not _answers(engine):
            time.sleep(0.05)
        yield Vendor(engine, f"mariadb://reader@127.0.0.1:{port}/his")
        engine.dispose()
        server.kill()


def _answers(engine):
    try:
        engine.connect().close()
    except sa.exc.OperationalError:
        return False
    return True


@pytest.fixture
def vendor(request, monkeypatch):
    """PostgreSQL, unless the test names the other."""
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY_HIS", PASSWORD)
    vendor = request.getfixturevalue(getattr(request, "param", "postgresql"))
    yield vendor
    found = sa.inspect(vendor.engine)
    vendor.run(*(f'DROP VIEW "{name}"' for name in found.get_view_names()))
    vendor.run(*(f'DROP TABLE "{name}"' for name in found.get_table_names()))


@pytest.fixture
def visitor(it):
    return Visitor(it)


@pytest.fixture
def begin(vendor, visitor):
    """The first page of a new view's form."""

    def begin(relation, slug="v", **more):
        where = {"address": vendor.address, "key": "his", "relation": relation, "issuer": ISSUER}
        return visitor.fill(ADD, "_draft", slug=slug, title=slug, **where | more)

    return begin


@pytest.fixture
def link(begin, visitor, reviewer):
    """Sets a view up in the admin, leaving what was guessed but for `changes`, and approves it."""

    def link(relation, holds="charts", issuer=ISSUER, **changes):
        begun = begin(relation, relation, holds=holds, issuer=issuer)
        assert begun.redirect_chain, errors_of(begun)
        view = View.objects.get(slug=relation)
        form = begun.context["adminform"].form
        shown = {f.html_name: f.value() or "" for f in (*form.parts, *(form.columns or ()))}
        sent = visitor.fill(page_of(view), **shown | changes)
        assert sent.redirect_chain, errors_of(sent)
        view.refresh_from_db()
        approve(view, by=reviewer)
        return View.objects.get(id=view.id)

    return link


@pytest.fixture
def poll(hospital, care_team):
    """Takes a turn, and gives the fault if there was one."""

    def poll(view):
        Line.objects.update(due_at=Now() - timedelta(days=1))
        take_turn(view.line.id)
        entrust(care_team, list(hospital.patients.values_list("id", flat=True)), by=hospital)
        return Line.objects.get(id=view.line.id).fault

    return poll
