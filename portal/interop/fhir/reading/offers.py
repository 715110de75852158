"""What a server's CapabilityStatement offers."""

from http import HTTPStatus

from django.utils import timezone
from django.utils.translation import gettext as _

from portal.chart.fhir.values import Node, many, string, word
from portal.interop.fhir.client import Server
from portal.interop.fhir.faults import FhirFault, Refusal
from portal.interop.fhir.kinds import TYPES
from portal.interop.fhir.reading.progress import Offer

ABSENT = (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.NOT_IMPLEMENTED)


def statement_of(server: Server) -> Node:
    """Empty where a vendor's facade has none."""
    try:
        statement = server.get("metadata").json()
    except Refusal as refusal:
        if refusal.status not in (*ABSENT, HTTPStatus.FORBIDDEN):
            raise
        return {}
    if (version := string(statement, "fhirVersion")) and not version.startswith("4."):
        raise FhirFault(_("The server speaks FHIR %s. Only R4 can be read.") % version[:10])
    return statement


def offer_of(statement: Node) -> Offer:
    resources = [each for rest in many(statement, "rest") for each in many(rest, "resource")]

    def offering(interaction: str) -> list[str] | None:
        types = {
            string(resource, "type")
            for resource in resources
            if interaction in (word(each, "code") for each in many(resource, "interaction"))
        }
        return [type_ for type_ in TYPES if type_ in types]

    is_told = any(resource.get("interaction") for resource in resources)
    return Offer(
        asked_at=timezone.now(),
        searches=offering("search-type") if is_told else None,
        histories=offering("history-type") if is_told else None,
    )
