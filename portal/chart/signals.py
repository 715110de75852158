"""What has just arrived in the charts, told to the apps that act on it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal

from governance.accounts.models import Organisation
from governance.sources import Source
from knowledge.facts import Kind, Moment

# Sent with `organisation` and `arrivals` after each transaction that changed a chart, which for
# an import is each batch. A receiver that fails is logged, and fails no import. An import of
# history comes this way too, so sift by kind and time before asking the database anything.
#
# A note that another replaces, and an order that a result answers, get no new version. Only the
# newcomer arrives, and `governance.sources` says which of the patient's sources are still current.
arrived = Signal()
# The same, but within the transaction and under the charts' lock, for a short note that must not
# be lost if the process dies after the commit. A receiver that fails undoes the write.
arriving = Signal()
# Sent with the patients `old` and `new`, in a merge's transaction and before anything is refiled,
# for an app whose rows would clash. A receiver that raises `Unreadable` stops the merge.
merging = Signal()


class How(StrEnum):
    CREATED = "created"
    CHANGED = "changed"
    WITHDRAWN = "withdrawn"  # Also moved to another patient, or an extract that was rejected.
    CONFIRMED = "confirmed"  # An extract, which says what it said before.


class Arrival(NamedTuple):
    patient_id: UUID
    source: Source  # The version that was written.
    how: How
    category: str = ""
    at: Moment | None = None
    is_extract: bool = False  # Read from a note, and not confirmed.

    @property
    def kind(self) -> Kind:
        return Kind(self.source.kind)


def announce(organisation: Organisation, arrivals: Iterable[Arrival]) -> None:
    if listed := list(arrivals):
        arriving.send(None, organisation=organisation, arrivals=listed)
        transaction.on_commit(
            lambda: arrived.send_robust(None, organisation=organisation, arrivals=listed)
        )
