"""Resources that cannot be used, on their way to the waiting messages."""

import json
from collections.abc import Collection
from functools import cached_property
from hashlib import md5

from django.db.models import Q
from django.db.models.functions import MD5

from knowledge.text.storing import storable
from portal.chart.fhir.values import Node
from portal.interop import parking
from portal.interop.fhir.kinds import TYPES
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking.sent import type_of
from portal.interop.models import Parked


class Rejects:
    """For one turn."""

    def __init__(self, source: FhirSource) -> None:
        self._source = source

    def park(self, key: str, body: Node, why: object, *, is_early: bool = False) -> None:
        """Polls overlap, so what a person has dealt with comes again, and is not put back."""
        text = text_of(body)
        label = type_of(key) if type_of(key) in TYPES else "FHIR"  # An id may be a record number.
        if md5(text.encode(), usedforsecurity=False).hexdigest() not in self._dealt_with:
            parking.park(self._source, text, why, key=key, label=label, is_early=is_early)

    def settle(self, keys: Collection[str]) -> None:
        if parking.waiting().filter(line=self._source.line).exists():
            parking.settle(self._source, keys)

    @cached_property
    def _dealt_with(self) -> set[str]:
        mended = Q(state=Parked.State.SETTLED) & ~Q(mended="")
        rows = self._source.line.parked.filter(mended | Q(state=Parked.State.DISCARDED))
        return set(rows.values_list(MD5("body"), flat=True))


def text_of(body: Node) -> str:
    return storable(json.dumps(body, ensure_ascii=False, indent=2))
