"""What the patient may have: the chart with its corrections, and the signed documents.

An entry or a document that was withdrawn or refiled may be about someone else, so it is sealed
with the hospital's own files.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Set
from typing import Any

from governance import sources
from governance.sources import Source
from knowledge.facts import Moment
from portal.chart.current import CLOSABLE
from portal.chart.labels import KINDS
from portal.chart.models import FactVersion
from portal.documents.models import Version
from portal.inquiries.cases.files import HOSPITAL, RECORD, File, data, readable
from portal.inquiries.models import Seal
from portal.inquiries.queries import signatures_of, signed_versions

Row = Mapping[str, Any]

KEY = ("fact_id", "version")
CLINICAL = (
    *KEY,
    *("kind", "category", "status", "name", "text", "at", "until"),
    *("encounter", "identifier", "data", "is_confirmed", "recorded_at"),
)


def files(seal: Seal) -> Iterator[File]:
    patient_id = seal.case.patient_id
    versions = FactVersion.objects.filter(patient=patient_id)
    heads = FactVersion.objects.filter(fact_id__in=versions.values("fact_id")).current()
    standing = dict(heads.filter(patient=patient_id).values_list("fact_id", "version"))
    rows: dict[Source, Row] = {}
    withdrawn: list[Row] = []
    for row in versions.order_by("at", "fact_id", "version").values():
        if row["fact_id"] in standing and not row["is_withdrawn"]:
            rows[Source(row["kind"], str(row["fact_id"]), row["version"])] = row
        else:
            withdrawn.append(row)
    yield from _entries(rows.values())
    yield data(f"{HOSPITAL}/withdrawn-entries", withdrawn)

    signed = list(signed_versions().filter(document__patient=patient_id).defer(None))
    documents = [version for version in signed[::-1] if not version.document.is_misfiled]
    for version in documents:
        yield data(f"{RECORD}/documents/{version.document_id}-v{version.number}", _plain(version))

    gone = {row["fact_id"] for row in withdrawn} - standing.keys()
    about = {
        "seal": seal,
        "documents": documents,
        "left_out": len(gone) + len(signed) - len(documents),
    }
    replaced = {
        source for source, row in rows.items() if source.version != standing[row["fact_id"]]
    }
    replaced.update(sources.superseded(source for source in rows if source.kind in CLOSABLE))
    yield from readable(
        f"{RECORD}/record", "record", lambda: about | {"chart": _chart(rows, replaced, seal)}
    )


def _entries(rows: Collection[Row]) -> Iterator[File]:
    for kind in sorted({row["kind"] for row in rows}):
        clinical = [{name: row[name] for name in CLINICAL} for row in rows if row["kind"] == kind]
        yield data(f"{RECORD}/chart/{kind}", clinical)
    filing = [{k: v for k, v in row.items() if k in KEY or k not in CLINICAL} for row in rows]
    yield data(f"{HOSPITAL}/where-entries-came-from", filing)


def _plain(version: Version) -> Row:
    document = version.document
    return {
        "document": document.id,
        "encounter": document.encounter_id,
        "title": document.title,
        "version": version.number,
        "amendment": version.amendment,
        "sections": version.sections,
        "signatures": [
            {"signer": str(each.signer), "signed_at": each.signed_at}
            for each in signatures_of(version)
        ],
    }


def _chart(rows: dict[Source, Row], replaced: Set[Source], seal: Seal) -> dict[object, list[Row]]:
    """Each kind's entries, as their cards read."""
    cards, zone = sources.cards(rows, by=seal.case.opened_by), seal.case.organisation.zone
    entries: dict[str, list[Row]] = defaultdict(list)
    for source, row in rows.items():
        card, added = cards[source], Moment(row["recorded_at"].astimezone(zone))
        entry = {
            "card": card,
            "filing": f"{card.label} · v{source.version} · {added}",
            "details": " · ".join(f"{label}: {value}" for label, value in card.details),
            "is_replaced": source in replaced,
        }
        entries[source.kind].append(entry)
    return {label: entries[kind] for kind, label in KINDS.items() if entries[kind]}
