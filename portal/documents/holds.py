"""Is this text allowed now? What stops a save or a signature until the clinician answers it."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from agents.checking.checker import Verdict
from agents.runs import sentences
from agents.runs.models import Sentence
from governance import sources
from governance.audit.refusals import Refusal
from governance.sources import Source
from knowledge.facts import Kind
from knowledge.library.models import Passage
from portal.documents.models import Line


@dataclass(slots=True, kw_only=True)
class Hold:
    """Lifted by removing its sentences, or by giving a reason under its key."""

    key: str
    code: str
    text: str
    cited: Source | None = None
    current: Source | None = None  # What has replaced a changed source, unless it was withdrawn.
    lines: list[Line] = field(default_factory=list)


class Held(Refusal):
    def __init__(self, holds: Sequence[Hold], patient_id: UUID) -> None:
        message = _("Some sentences need your attention first. Your text has been kept.")
        super().__init__(message, code=holds[0].code, patient_id=patient_id)
        self.holds = holds

    def particulars(self) -> dict[str, Any]:
        return {
            "holds": [
                {"key": h.key, "code": h.code, "text": h.text, "lines": [s.text for s in h.lines]}
                for h in self.holds
            ]
        }


def holds_on(lines: Sequence[Line]) -> list[Hold]:
    """The holds that have no reason yet."""
    sentences.trace(line.origin for line in lines if line.origin)
    rests_on = [(line, _sources(line.origin) if line.origin else set()) for line in lines]
    every = {source for _line, cited in rests_on for source in cited}
    stale, restricted = sources.superseded(every), _restricted(every)
    holds: dict[str, Hold] = {}
    for line, cited in rests_on:
        changed = {source: stale[source] for source in cited if source in stale}
        for hold in _holds(line, changed, cited & restricted):
            if hold.key not in line.reasons:
                holds.setdefault(hold.key, hold).lines.append(line)
    return list(holds.values())


def holds_on_void(lines: Sequence[Line], saved: Sequence[Line]) -> list[Hold]:
    """On words of a failed or cancelled draft, pasted in. What was saved earlier stays."""
    kept = {line.origin_id for line in saved}
    new = [(line, line.origin) for line in lines if line.origin and line.origin_id not in kept]
    void = [line for line, origin in new if line.verbatim and origin.step.run.is_void]
    text = _(
        "This comes from a draft that failed or was cancelled. Remove it, or say why it stands."
    )
    return [Hold(key="void", code="void_draft", text=text, lines=void)] if void else []


def lift(holds: Sequence[Hold], reasons: Mapping[str, str]) -> list[Hold]:
    """Keep each reason with the sentences that it answers for. Returns the holds that remain."""
    answered = {key: reason.strip() for key, reason in reasons.items() if reason.strip()}
    for hold in holds:
        if hold.key in answered:
            for line in hold.lines:
                line.reasons[hold.key] = answered[hold.key]
    return [hold for hold in holds if hold.key not in answered]


def _sources(origin: Sentence) -> set[Source]:
    """What a sentence cites, and the patient and the encounter as its run saw them."""
    cited, grant = {replace(source, span=None) for source in origin.sources}, origin.step.run.grant
    if grant.patient_version:
        cited.add(Source(Kind.PATIENT, str(grant.patient_id), grant.patient_version))
    if grant.encounter_version:
        cited.add(Source(Kind.ENCOUNTER, str(grant.encounter_id), grant.encounter_version))
    return cited


def _restricted(cited: Set[Source]) -> set[Source]:
    if not (ids := [source.id for source in cited if source.kind == Kind.PASSAGE]):
        return set()
    passages = Passage.objects.filter(id__in=ids).select_related("document")
    return {passage.source for passage in passages if passage.document.is_restricted}


def _holds(
    line: Line, stale: Mapping[Source, int | None], restricted: Set[Source]
) -> Iterator[Hold]:
    if line.origin and line.origin.verdict == Verdict.UNSUPPORTED and line.verbatim:
        text = _(
            "The record does not support this sentence. Edit it, remove it, or say why it stands."
        )
        yield Hold(key=str(line.origin.id), code="unsupported", text=text)
    for source, latest in stale.items():
        current = replace(source, version=latest) if latest else None
        yield Hold(
            key=f"{source.id}@{latest or 0}",  # So a reason does not answer for a later change.
            code="source_changed",
            text=_changed(source, withdrawn=current is None),
            cited=source,
            current=current,
        )
    for source in restricted:
        text = _(
            "This comes from a restricted library document, and everyone who opens the chart "
            "will see it. Remove it, or say why it may stand."
        )
        yield Hold(key=f"{source.id}@restricted", code="restricted", text=text, cited=source)


def _changed(source: Source, *, withdrawn: bool) -> str:
    if source.kind == Kind.PASSAGE:
        return _("A library document that the draft cites has been superseded or withdrawn.")
    if withdrawn:
        return _("A source has been withdrawn from the chart since the draft was made.")
    if source.kind == Kind.PATIENT:
        return _("The patient's details have changed since the draft was made.")
    if source.kind == Kind.ENCOUNTER:
        return _("The encounter has changed since the draft was made.")
    return _("A source has changed since the draft was made.")
