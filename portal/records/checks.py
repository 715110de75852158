"""The record checks, on a text about to be signed and on those that already are."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.utils import timezone

from agents.teams.compute.record_quality.completeness import missing_sections
from agents.teams.compute.record_quality.contradictions import contradictions_in
from agents.teams.compute.record_quality.copy_forward import copied_forward_in
from agents.teams.definition import Assistant
from agents.teams.prose import Pen
from agents.teams.reading.chart import Chart
from agents.teams.record_quality.completeness_check import completeness_check
from agents.teams.record_quality.consistency_check import consistency_check
from agents.teams.record_quality.copy_forward_check import copy_forward_check
from agents.tools.sharing import sharing
from governance.access.rights import patient_for
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.sources import Source
from knowledge.facts import Fact, Finding, Kind, Moment, Severity, Status
from portal.documents.facts import KIND as DOCUMENT
from portal.documents.models import Version
from portal.records.reading import Reader

Check = Callable[[Chart, Fact, Pen], Iterable[Finding]]

# Each runs on what its assistant reads, and so finds what that assistant finds.
CHECKS: tuple[tuple[Assistant, Check], ...] = (
    (completeness_check, missing_sections),
    (consistency_check, contradictions_in),
    (copy_forward_check, copied_forward_in),
)


@sharing()
def before_signing(version: Version, *, by: User) -> list[Finding]:
    """What the record-quality assistants would find in it, worst first, in the active language.

    The caller records the read. Findings cite this version as a source of the kind `document`.
    """
    document, now = version.document, timezone.now()
    patient = patient_for(document.patient_id, by=by)
    reader = Reader(patient, document.encounter, now)
    note = _as_note(version, reader, by)
    findings: list[Finding] = []
    for assistant, check in CHECKS:
        # It speaks of the encounter's time, but is held to the rules of today.
        is_ruled = assistant is completeness_check
        dated = replace(note, at=Moment(now.astimezone(reader.as_of.tzinfo))) if is_ruled else note
        chart = reader.chart_for(assistant, instead=dated)
        findings += check(chart, dated, Pen(active_language(), chart.patient))
    return sorted(findings, key=lambda finding: -list(Severity).index(finding.severity))


def _as_note(version: Version, reader: Reader, by: User) -> Fact:
    document = version.document
    return Fact(
        source=Source(DOCUMENT, str(document.id), version.number),
        kind=Kind.NOTE,
        name=document.title,
        category=document.category,
        status=Status.DONE,
        text=version.text or " ",  # No text at all would mean that it is not ours to read.
        encounter=reader.encounter,
        at=Moment(reader.as_of),
        author=str(by),
    )
