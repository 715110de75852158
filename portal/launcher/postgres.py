"""The embedded PostgreSQL, with pgvector."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import psycopg
from django.core.management import CommandError
from django.utils.translation import gettext as _

from portal.config.home import home, secret
from portal.launcher.crew import Program
from portal.launcher.installs import POSTGRESQL, installed
from portal.launcher.ports import LOOPBACK

NAME = "countersign"  # Of the role and of the database.
SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",  # A long data folder would pass the limit of a socket's path.
    "max_connections": "200",
    "shared_buffers": "512MB",  # Taken only as it is filled.
    # Errors and statements quote values, which may be a patient's. `log` ranks above `error`.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}
THROWAWAY = {"fsync": "off", "full_page_writes": "off", "synchronous_commit": "off"}
ENV = {"PATH": os.defpath, "LC_ALL": "C"}


def url(port: int) -> str:
    return f"postgres://{NAME}:{secret('postgres')}@{LOOPBACK}:{port}/{NAME}"


def program(port: int, *, durable: bool = True) -> Program:
    binaries = installed(POSTGRESQL)
    data = home() / "postgres"
    settings = {**SETTINGS, "port": port, **({} if durable else THROWAWAY)}
    options = [f"--{name}={value}" for name, value in settings.items()]

    def prepare() -> None:
        if not data.exists():
            _create_cluster(binaries, data, durable=durable)
        _hand_over(data)
        # After a crash it may name a process id that has since gone to another program.
        (data / "postmaster.pid").unlink(missing_ok=True)

    return Program(
        "postgres",
        [binaries / "postgres", "-D", _way_into(data), *options],
        answers=lambda: _answers(url(port)),
        env=ENV,
        stop_signal=signal.SIGINT,  # A "fast" shutdown, which does not wait for clients.
        popen={"cwd": data, **_account()},
        prepare=prepare,
    )


def _create_cluster(binaries: Path, data: Path, *, durable: bool) -> None:
    """Build it aside and then rename it, so that an interrupted start leaves no half of one."""
    for leftover in home().glob("postgres-new-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="postgres-new-", dir=home()) as name:
        scratch = Path(name)
        new = scratch / "data"
        new.mkdir(mode=0o700)
        (scratch / "password").write_text(secret("postgres"))
        _hand_over(scratch)
        initdb = [
            *(binaries / "initdb", "-D", _way_into(new), "-U", NAME, "--pwfile=../password"),
            *("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"),
            "--lc-ctype=C.UTF-8",  # Or pg_trgm sees no Chinese.
            *(() if durable else ("--no-sync",)),
        ]
        _run(initdb, new)
        single = [binaries / "postgres", "--single", "-D", _way_into(new), "postgres"]
        _run(single, new, f"CREATE DATABASE {NAME}")
        new.rename(data)


def _run(command: list[Any], folder: Path, sql: str = "") -> None:
    try:
        options = {"cwd": folder, "env": ENV, "capture_output": True, **_account()}
        subprocess.run(command, input=sql, text=True, check=True, **options)
    except (subprocess.CalledProcessError, OSError) as error:
        why = " ".join(str(getattr(error, "stderr", error)).split())
        raise CommandError(_("The database could not be created: %s") % why) from error


def _account() -> dict[str, Any]:
    """PostgreSQL refuses to run as root."""
    if os.geteuid():
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _way_into(folder: Path) -> str:
    """A process that starts in a folder reaches it this way, though its parents are closed."""
    return "/proc/self/cwd" if _account() else str(folder)


def _hand_over(folder: Path) -> None:
    if (account := _account()) and folder.stat().st_uid != account["user"]:
        for path in (*folder.rglob("*"), folder):
            os.lchown(path, account["user"], account["group"])


def _answers(address: str) -> bool:
    try:
        psycopg.connect(address, connect_timeout=2, sslmode="disable").close()
    except psycopg.OperationalError:
        return False
    return True
