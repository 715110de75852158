"""Resources that cannot be used, on their way to the waiting messages."""

import json

from knowledge.text.storing import storable
from portal.chart.fhir.values import Node
from portal.interop import parking
from portal.interop.fhir.kinds import TYPES
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking.sent import type_of


def park(source: FhirSource, key: str, body: Node, why: object, *, is_early: bool = False) -> None:
    label = type_of(key) if type_of(key) in TYPES else "FHIR"  # An id may be a record number.
    parking.park(source, text_of(body), why, key=key, label=label, is_early=is_early)


def text_of(body: Node) -> str:
    return storable(json.dumps(body, ensure_ascii=False, indent=2))
