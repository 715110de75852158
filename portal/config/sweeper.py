"""Every worker looks for abandoned work, so recovery needs no scheduler and nothing from Redis."""

import logging
from collections.abc import Callable, Sequence
from threading import Thread
from time import sleep

from django.db import OperationalError, connection

from agents.runs import tasks as runs
from agents.runs.leases import term
from governance.audit import chain
from governance.gateway import calls as model_calls
from knowledge.library import tasks as library_files
from knowledge.library.index import upkeep
from portal.board import upkeep as board
from portal.chart import uploads
from portal.compliance import tasks as compliance
from portal.consult import settling as turns
from portal.feedback.usage import counting as usage
from portal.inquiries import tasks as cases
from portal.interop import tasks as links
from portal.interop.hl7 import receipts
from portal.interop.launch import spending as launches
from portal.interop.outbox import tasks as outbox
from portal.monitoring import counting, workers
from portal.pharmacy import tasks as orders
from portal.printing import jobs as prints
from portal.records import upkeep as records
from portal.releases import tasks as evaluations
from portal.rounds import firing as rounds
from portal.signin import sessions
from portal.watch import tasks as watch
from portal.worklist import escalating
from portal.worklist import tasks as corrections

logger = logging.getLogger(__name__)

Sweeps = Sequence[Callable[[], object]]

SECONDS = 5
SWEEPS = (
    workers.check_in,
    watch.sweep,
    runs.sweep,
    orders.sweep,
    model_calls.sweep,
    escalating.sweep,
    turns.sweep,
    rounds.sweep,
    evaluations.sweep,
    uploads.sweep,
    uploads.sweep_leftovers,
    cases.sweep,
    library_files.sweep,
    upkeep.sweep,
    counting.sweep,
    usage.sweep,
    sessions.sweep,
    compliance.sweep,
    corrections.sweep,
    records.sweep,
    board.sweep,
    prints.sweep,
    links.sweep,
    outbox.sweep,
    receipts.sweep,
    launches.sweep,
)


def start() -> None:
    """The chain has a thread to itself, so that no slow sweep can delay a checkpoint."""
    for name, sweeps in {"sweeper": SWEEPS, "sealer": [chain.seal]}.items():
        Thread(target=sweep_for_ever, args=[sweeps], name=name, daemon=True).start()


def sweep_for_ever(sweeps: Sweeps) -> None:
    while True:
        sweep(sweeps)
        sleep(min(SECONDS, term().total_seconds() / 3))


def sweep(sweeps: Sweeps) -> None:
    """One that fails keeps no other from its turn, unless it is the database that is away."""
    try:
        for each in sweeps:
            try:
                each()
            except Exception as error:
                logger.exception("%s failed, and will be tried again.", each.__module__)
                if isinstance(error, OperationalError):
                    break
    finally:
        connection.close()
