"""A large table of drugs takes seconds to load, so no call may be the one that loads it."""

import logging
from threading import Event, Thread
from time import sleep

from django.db import connection
from django.utils import translation

from governance.accounts.languages import LOCALES
from knowledge.drugs.context import Context
from portal.interop.hooks.models import Caller
from portal.pharmacy.checking import Checker

logger = logging.getLogger(__name__)

SECONDS = 5
LONGEST_START_SECONDS = 20
REHEARSAL = ["华法林钠片 3mg po qd", "Amiodarone 200 mg po bid", "unlistedmab"]


def warm_up() -> None:
    """Before the first request, and then as links and rules are approved."""
    is_ready = Event()

    def watch() -> None:
        while True:
            try:
                load()
            except Exception:
                logger.exception("The drug rules could not be loaded, and will be tried again.")
            finally:
                connection.close()
                is_ready.set()
            sleep(SECONDS)

    Thread(target=watch, name="hooks", daemon=True).start()
    is_ready.wait(LONGEST_START_SECONDS)


def load() -> None:
    """One statement where no record system calls."""
    for caller in Caller.in_force():
        from portal.interop.launch.keys import public_keys

        public_keys(caller.public_keys)
        with translation.override(LOCALES[caller.language]):
            Checker(caller.organisation).typed(REHEARSAL, [], Context())
