"""Record numbers, and records that turn out to be one patient's."""

from collections.abc import Container
from contextlib import suppress

from django.utils.translation import gettext as _

from governance.audit.refusals import Refusal
from portal.chart.entries import Unreadable
from portal.chart.fhir.values import Node, many, string, terms, word
from portal.chart.merging import merge
from portal.interop.fhir.models import FhirSource
from portal.interop.fhir.taking import charted
from portal.interop.fhir.taking.sent import Sent

RECORD_NUMBER = {"coding": [{"code": "MR"}]}


def is_retired(sent: Sent) -> bool:
    return bool(sent.linked("replaced-by"))


def as_charted(patient: Sent, issuer: str, survivors: Container[str]) -> Node:
    """A survivor leaves out the numbers that it took over: the merge is what joins two charts.

    A retired record says nothing of its age, so that it never outranks its survivor.
    """
    body: Node = patient.body | ({"meta": {}} if is_retired(patient) else {})
    with suppress(Unreadable):  # The importer will name what is misshapen.
        numbers = many(body, "identifier")
        if patient.linked("replaces") or patient.key in survivors:
            numbers = [each for each in numbers if word(each, "use") != "old"]
        body["identifier"] = _ours_first(numbers, issuer)
    return body


def merge_linked(source: FhirSource, patient: Sent) -> None:
    """Either record may be the one that says so."""
    survivors = patient.keys_of(patient.linked("replaced-by"))
    retired = patient.keys_of(patient.linked("replaces"))
    if is_retired(patient) and len(set(survivors)) != 1:
        raise Unreadable(_("It does not name exactly one record of this server as its survivor."))
    pairs = [(old, patient.key) for old in retired] + [(patient.key, new) for new in survivors]
    for old, new in pairs:
        ids = charted.patients(source, [old, new])
        if new not in ids:
            raise Unreadable(_("The record that replaces it, %s, is not in the charts.") % new)
        if ids.get(old, ids[new]) == ids[new]:
            continue
        try:
            merge(ids[old], into=ids[new], by=source.organisation)
        except Refusal as refusal:
            raise Unreadable(str(refusal)) from None


def _ours_first(numbers: list[Node], issuer: str) -> list[Node]:
    """The link's issuer decides which is the record number, and is that of one that names none."""
    ours = [each for each in numbers if string(each, "system") == issuer] or [
        each for each in numbers if not string(each, "system") and "mr" in terms(each, "type")
    ]
    marked = [each | {"system": issuer, "type": RECORD_NUMBER} for each in ours]
    return marked + [each for each in numbers if each not in ours]
