"""What the patient may have: the chart with its corrections, and the signed documents.

An entry or a document that was withdrawn or refiled may be about someone else, so it is sealed
with the hospital's own files.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from governance import sources
from governance.sources import Source
from knowledge.facts import Moment
from portal.chart.labels import KINDS
from portal.chart.models import FactVersion
from portal.documents.models import Version
from portal.inquiries.cases.files import HOSPITAL, RECORD, File, data, readable
from portal.inquiries.models import Seal
from portal.inquiries.queries import signatures_of, signed_versions

Row = dict[str, Any]

CLINICAL = (
    *("fact_id", "version", "kind", "category", "status", "name", "text", "at", "until"),
    *("encounter", "identifier", "data", "is_confirmed", "recorded_at"),
)


def files(seal: Seal) -> Iterator[File]:
    versions = FactVersion.objects.filter(patient=seal.case.patient_id)
    heads = FactVersion.objects.filter(fact_id__in=versions.values("fact_id")).current()
    standing = dict(heads.filter(patient=seal.case.patient_id).values_list("fact_id", "version"))
    by_kind: dict[str, list[Row]] = defaultdict(list)
    withdrawn, filing = [], []
    for row in versions.order_by("at", "fact_id", "version").values():
        if row["fact_id"] in standing and not row["is_withdrawn"]:
            by_kind[row["kind"]].append({name: row[name] for name in CLINICAL})
            filing.append({k: v for k, v in row.items() if k not in CLINICAL[2:]})
        else:
            withdrawn.append(row)
    signed = signed_versions().filter(document__patient=seal.case.patient_id).defer(None)
    documents = [version for version in signed[::-1] if not version.document.is_misfiled]
    left_out = len({row["fact_id"] for row in withdrawn} - standing.keys())
    left_out += len(signed) - len(documents)

    yield from (data(f"{RECORD}/chart/{kind}", rows) for kind, rows in by_kind.items())
    for version in documents:
        yield data(f"{RECORD}/documents/{version.document_id}-v{version.number}", _plain(version))
    yield data(f"{HOSPITAL}/withdrawn-entries", withdrawn)
    yield data(f"{HOSPITAL}/where-entries-came-from", filing)
    context = {"seal": seal, "documents": documents, "left_out": left_out}
    yield from readable(
        f"{RECORD}/record", "record", lambda: context | {"chart": _chart(by_kind, standing, seal)}
    )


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


def _chart(
    by_kind: dict[str, list[Row]], standing: dict[UUID, int], seal: Seal
) -> list[tuple[object, Sequence[Row]]]:
    """Each kind's entries, as their cards read."""
    rows = {
        Source(kind, str(row["fact_id"]), row["version"]): row
        for kind, of_kind in by_kind.items()
        for row in of_kind
    }
    cards, entries = sources.cards(rows, by=seal.case.opened_by), defaultdict(list)
    zone = seal.case.organisation.zone
    for source, row in rows.items():
        card = cards[source]
        details = " · ".join(f"{label}: {value}" for label, value in card.details)
        is_replaced = source.version != standing[row["fact_id"]]
        filing = f"v{source.version} · {Moment(row['recorded_at'].astimezone(zone))}"
        entries[source.kind].append(
            {"card": card, "details": details, "filing": filing, "is_replaced": is_replaced}
        )
    return [(label, entries[kind]) for kind, label in KINDS.items() if entries[kind]]
