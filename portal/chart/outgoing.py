"""What the product itself has sent to the record system. Whoever sends says how to know it."""

from collections.abc import Callable
from uuid import UUID

from portal.chart.fhir.values import Node

Check = Callable[[Node, UUID], bool]

_checks: list[Check] = []


def register(check: Check) -> None:
    _checks.append(check)


def is_our_own(resource: Node, organisation_id: UUID) -> bool:
    is_document = resource["resourceType"] == "DocumentReference"
    return is_document and any(check(resource, organisation_id) for check in _checks)
