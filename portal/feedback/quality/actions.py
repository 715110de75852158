from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.accounts.models import User
from governance.audit.models import Act
from governance.audit.refusals import Absent, Invalid, write
from knowledge.text.storing import storable
from portal.documents.actions.edits import LONGEST_SECTION
from portal.feedback.models import Objection, Sample, Score
from portal.feedback.models.quality import POINTS
from portal.feedback.opinions.actions import commented, note
from portal.feedback.quality.corrections import Output, read, written
from portal.feedback.quality.queries import sample_for


@dataclass(frozen=True, slots=True, kw_only=True)
class Marks:
    accuracy: int
    completeness: int
    is_harmful: bool = False
    comment: str = ""
    texts: Mapping[str, str] = field(default_factory=dict)  # By field, as they should have been.
    seen_at: datetime = field(default_factory=timezone.now)


@write
def score(sample_id: UUID, marks: Marks, *, by: User) -> Score:
    """The draft leaves the queue, unless a doctor has objected since the reviewer looked."""
    sample = sample_for(sample_id, by=by)
    run = sample.run
    if marks.accuracy not in POINTS or marks.completeness not in POINTS:
        raise Invalid(_("A score is from 1 to 5."), code="points", patient_id=run.grant.patient_id)
    corrections = _corrections(Output(sample), marks.texts)
    if not Sample.objects.select_for_update().filter(id=sample.id):
        raise Absent(patient_id=run.grant.patient_id)  # Its only objection has just been withdrawn.
    points = {name: getattr(marks, name) for name in ("accuracy", "completeness", "is_harmful")}
    comment = commented(marks.comment, run)
    made = sample.scores.create(
        by=by, comment=comment, corrections=corrections, seen_at=marks.seen_at, **points
    )
    unseen = Objection.objects.filter(run=run, skill=sample.skill, at__gt=marks.seen_at)
    sample.is_waiting = unseen.exists()
    sample.save(update_fields=["is_waiting"])
    note(Act.SCORED, run, sample.skill, by, edited=len(corrections), **points)
    return made


def _corrections(output: Output, texts: Mapping[str, str]) -> dict[str, str]:
    about: dict[str, Any] = {"code": "correction", "patient_id": output.sample.run.grant.patient_id}
    if texts.keys() - output.claims.keys():
        raise Invalid(_("This draft has no such paragraph."), **about)
    if any(len(text) > LONGEST_SECTION for text in texts.values()):
        raise Invalid(_("A section may hold %d characters.") % LONGEST_SECTION, **about)
    claims = {name: read(storable(text)) for name, text in texts.items()}
    changed = {name: new for name, new in claims.items() if new != output.claims[name]}
    cited = {handle for new in changed.values() for claim in new for handle in claim.handles}
    if unknown := cited - {fact.number for fact in output.facts}:
        raise Invalid(_("There is no fact F%d. Your text has been kept.") % min(unknown), **about)
    return {name: written(new) for name, new in changed.items()}
