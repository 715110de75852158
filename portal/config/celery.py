import os
from typing import Any

from celery import Celery, Task
from celery.signals import task_prerun, worker_init, worker_ready
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.config.settings")

app = Celery("countersign")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.autodiscover_tasks(["knowledge.library.index"], "upkeep")
app.set_default()


@worker_init.connect
def prepare(**_: Any) -> None:
    from governance.audit import context
    from governance.gateway import chat  # Celery loads this module before Django's apps.
    from portal.config.warming import warm_up

    context.process.channel = context.Channel.WORKER
    chat.warm_up()
    warm_up()


@worker_init.connect
def limit_transactions(**_: Any) -> None:
    """A worker that is paused while it holds a lock must not stop the others."""
    from agents.runs.leases import term
    from portal.config.database.base import DatabaseWrapper

    DatabaseWrapper.patience = term().total_seconds() / 3


@task_prerun.connect
def spare_imports(task: "Task[Any, Any]", **_: Any) -> None:
    """They may compute for long in one transaction, and hold no lock that a run waits for."""
    from portal.config.database.base import DatabaseWrapper

    is_run = task.name.startswith("agents.runs.")
    vars(connections["default"])["patience"] = DatabaseWrapper.patience if is_run else None


@worker_ready.connect
def start_sweeping(**_: Any) -> None:
    from portal.config import sweeper
    from portal.launcher import chores, roll_call

    roll_call.attend("worker")
    sweeper.start()
    chores.start()
