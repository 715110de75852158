"""Which systems have written to each chart, and at what times their facts lie.

Most charts have one sender, and then an import pays one look at each row that it has just written.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from portal.chart.entries import Address
from portal.chart.models import FactVersion

_TABLE = FactVersion._meta.db_table
_START = "split_part(split_part(identifier, '/', 1), '|', 1)"
_SENT = "found_in IS NULL AND kind <> 'patient' AND NOT is_withdrawn"
_SENDERS = f"""
    SELECT DISTINCT patient_id, issuer, {_START} FROM {_TABLE} WHERE {_SENT} AND id > %s
    UNION SELECT patient_id, issuer, {_START} FROM {_TABLE} WHERE {_SENT} AND patient_id = ANY (%s)
"""
# A stay is known by its number, whenever it began, so all are filed under minute 0.
_TIMES = f"""
    SELECT patient_id, issuer, {_START}, id,
        CASE kind WHEN 'encounter' THEN 0 ELSE floor(date_part('epoch', at) / 60)::bigint END
    FROM {_TABLE} WHERE {_SENT} AND patient_id = ANY (%s) AND (at IS NOT NULL OR kind = 'encounter')
    ORDER BY 5
"""
ROWS = ("Row", "Row#")  # Of tables without a number for each row, and with one.


class Sender(NamedTuple):
    """One system, by one way. It never gives the same thing two identifiers."""

    issuer: str
    way: str


def sender_of(address: Address) -> Sender:
    return _sender(address.issuer, address.identifier.partition("/")[0].partition("|")[0])


@lru_cache(maxsize=1024)
def _sender(issuer: str, start: str) -> Sender:
    """The way is empty for what was typed here, such as a value supplied to a score."""
    if "?" in start:
        return Sender(issuer, "identifier")
    is_a_type = start.isalpha() and not start.isupper() and start not in ROWS
    return Sender(issuer, "" if ":" in start else "resource" if is_a_type else start)


class Senders:
    """For one import. Use it only while holding the charts' lock."""

    def __init__(self) -> None:
        self._last = 0
        self._of: dict[UUID, set[Sender]] = {}
        self._times: dict[UUID, dict[Sender, tuple[array[int], array[int]]]] = {}

    def catch_up(self, patient_ids: Collection[UUID]) -> None:
        """With these charts, and with whatever anybody has written since the last time."""
        new = [id_ for id_ in patient_ids if id_ not in self._of]
        self._of |= {id_: set() for id_ in new}
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT coalesce(max(id), 0) FROM {_TABLE}")
            (newest,) = cursor.fetchone()
            cursor.execute(_SENDERS, [self._last or newest, new])
            for patient_id, issuer, start in cursor.fetchall():
                if patient_id in self._of and (sender := _sender(issuer, start)).way:
                    self._of[patient_id].add(sender)
                    self._times.get(patient_id, {}).pop(sender, None)
        self._last = newest

    def besides(self, address: Address, patient_id: UUID) -> set[Sender]:
        sender = sender_of(address)
        return self._of[patient_id] - {sender} if sender.way else set()

    def fetch_times(self, wanted: Collection[tuple[UUID, Sender]]) -> None:
        """Once for each chart, and kept in 16 bytes a fact."""
        lacking = {(id_, each) for id_, each in wanted if each not in self._times.get(id_, ())}
        if not lacking:
            return
        found: dict[tuple[UUID, Sender], tuple[array[int], array[int]]]
        found = defaultdict(lambda: (array("q"), array("q")))
        with connection.cursor() as cursor:
            for patient_id, issuer, start, id_, minute in cursor.stream(
                _TIMES, [list({id_ for id_, _each in lacking})], size=5000
            ):
                if (key := (patient_id, _sender(issuer, start))) in lacking:
                    found[key][0].append(minute)
                    found[key][1].append(id_)
        for patient_id, sender in lacking:
            self._times.setdefault(patient_id, {})[sender] = found[patient_id, sender]

    def versions_at(self, minute: int, patient_id: UUID, sender: Sender) -> Iterator[int]:
        minutes, ids = self._times[patient_id][sender]
        yield from ids[bisect_left(minutes, minute) : bisect_right(minutes, minute)]
