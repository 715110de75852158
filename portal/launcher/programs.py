"""The product's own programs. They read their settings from this process's environment."""

import os
import secrets
import socket
import sys
from http.client import HTTPConnection
from itertools import chain

import psutil

from portal.launcher.crew import Program
from portal.launcher.health import worker_answers
from portal.launcher.ports import LOOPBACK

WORKER_THREADS = 256  # A run spends its time waiting for a model.
PYTHON = (sys.executable, "-P", "-m")
FRUGAL = {"MALLOC_ARENA_MAX": "2"}  # Or glibc keeps freed memory in eight pools a core.


def web(host: str, port: int) -> Program:
    options = ["--interface=asginl", "--no-ws", "--workers-kill-timeout=2"]
    address = [f"--host={host}", f"--port={port}"]
    command = [*PYTHON, "granian", *options, *address, "portal.config.asgi:application"]
    hosts = os.environ.get("COUNTERSIGN_HOSTS") or _names(host)
    env = {**FRUGAL, **os.environ, "COUNTERSIGN_HOSTS": hosts}
    return Program("web", command, answers=lambda: _serves(reachable(host), port), env=env)


def worker() -> Program:
    node = f"{secrets.token_hex(4)}@countersign"
    command = [
        *(*PYTHON, "celery", "--app=portal.config.celery", "--quiet", "worker"),
        *("--pool=threads", f"--concurrency={WORKER_THREADS}", f"--hostname={node}"),
        *("--without-mingle", "--without-gossip", "--without-heartbeat"),
    ]
    # Celery's warning about root concerns pickled tasks, which it does not accept here.
    warnings = "ignore:You're running the worker with superuser"
    env = {**FRUGAL, **os.environ, "PYTHONWARNINGS": warnings}
    return Program("worker", command, answers=lambda: worker_answers(node, seconds=0.3), env=env)


def reachable(host: str) -> str:
    """Where this machine reaches a server that listens on `host`."""
    return {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)


def _names(host: str) -> str:
    """What a browser may call a server on `host`, where the operator has not said."""
    names = [host]
    if reachable(host) != host:
        cards = chain.from_iterable(psutil.net_if_addrs().values())
        names = [card.address for card in cards if card.family in (socket.AF_INET, socket.AF_INET6)]
        names.append(socket.gethostname())
    return ",".join(f"[{name}]" if ":" in name else name for name in names)


def _serves(host: str, port: int) -> bool:
    connection = HTTPConnection(host, port, timeout=10)
    try:
        connection.request("HEAD", "/static/icon.svg")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
