"""What a version used is noted in its signature's transaction, so no recall can miss it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from agents.runs.models import Run
from governance import statements
from portal.documents.models import Line, Signature, Version
from portal.inquiries.models import Use
from portal.inquiries.recall.kinds import KINDS
from portal.inquiries.replay.origins import Origins


def on_signature(instance: Signature, **_: Any) -> None:
    version = instance.version
    uses: dict[tuple[str, str, str], tuple[set[int], dict[str, None]]] = {}
    for origins in _drafts_of(version):
        resting = _lines_resting_on(origins, version)
        for kind in KINDS.values():
            for used in kind.used_in(origins):
                key = (kind.name, used.name, str(used.edition))
                lines, findings = uses.setdefault(key, (set(), {}))
                lines.update(line for sentence in used.sentences for line in resting[sentence.id])
                findings.update(dict.fromkeys(used.findings))
    rows = (
        Use(
            organisation_id=version.document.organisation_id,
            version=version,
            kind=kind_name,
            name=name,
            edition=edition,
            lines=sorted(lines),
            findings=list(findings),
        )
        for (kind_name, name, edition), (lines, findings) in uses.items()
    )
    statements.insert(*rows)


def _drafts_of(version: Version) -> Iterator[Origins]:
    """Those of earlier versions too: a doctor who rewrote a draft had still read it."""
    so_far = Version.objects.filter(document=version.document_id, number__lte=version.number)
    adopted = Line.objects.filter(version__in=so_far).values_list("origin__step__run", flat=True)
    ids = {*so_far.values_list("run", flat=True), *adopted.order_by().distinct()}
    return map(Origins, Run.objects.filter(id__in=ids).select_related("grant", "team"))


def _lines_resting_on(origins: Origins, version: Version) -> dict[UUID, set[int]]:
    """By the id of each sentence that is behind any."""
    resting = defaultdict(set)
    for line_id, origin_id in version.lines.values_list("id", "origin"):
        if origin := origins.sentences.get(origin_id):
            for sentence in origins.behind(origin):
                resting[sentence.id].add(line_id)
    return resting
