"""From a finding to its reminder."""

from collections.abc import Mapping
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from agents.runs.candidates import candidate_of
from agents.runs.models import Run
from agents.runs.queries import run_for, skill_of
from governance.access.rights import encounter_for, patient_for
from governance.accounts.models import Organisation, User
from governance.audit.refusals import Absent, write
from governance.subjects.models import Encounter, Patient
from knowledge.facts import Finding, Shown, Text
from knowledge.text.sentences import language_of
from portal.worklist.actions import guards
from portal.worklist.actions.guards import Stale
from portal.worklist.models import Item, Move, Rank, State
from portal.worklist.moving import fall_due, lock, move
from portal.worklist.occurrences import adds_to, evidence_in, has_recurred, key_of
from portal.worklist.people import policy_for
from portal.worklist.settling import settle

__all__ = ["Stale", "findings_in", "item_of", "put_forward", "remind", "remind_from"]


@write
def remind(
    finding: Finding,
    *,
    patient: Patient,
    encounter: Encounter | UUID | str | None,
    text: Text | None = None,
    owner: User | None = None,
    run: Run | None = None,
    recurs: bool = False,
    by: User | Organisation,
) -> Item:
    """The finding's item: a new reminder, or the one that it has already, open or closed.

    A rule acts as the organisation, and gives `text` so that each reader has their own language.
    A caller that knows that it `recurs` gets a new item in place of a closed one.
    """
    if isinstance(by, User):
        patient_for(patient.id, by=by)
    elif patient.organisation_id != by.id:
        raise Absent
    if run and run.grant.patient_id != patient.id:
        raise Absent(patient_id=patient.id)
    if run and run.is_void:
        raise Stale(_("This draft failed or was cancelled. Ask for a new one."), patient.id)
    lock(patient.id)
    guards.require_own_and_current(finding.sources, patient.id)
    guards.require_unrestricted(finding.sources, patient.id)
    guards.require_owner(owner, patient.id)
    found = item_of(finding, patient, text)
    found.encounter = _stay(patient, UUID(str(encounter)), by) if encounter else None
    found.owner, found.run = owner, run
    found.found_at = run.created_at if run else found.found_at
    return put_forward(found, recurs=recurs, by=by)


@write
def remind_from(
    run_id: UUID, key: UUID, *, assistant: str | None = None, patient_id: UUID | None, by: User
) -> Item:
    """Remind the care team of the finding of a run that has this `key_of`."""
    run = run_for(run_id, patient_id=patient_id, by=by)
    if run.grant.patient_id is None:
        raise Absent
    patient = patient_for(run.grant.patient_id, by=by)
    if not (finding := findings_in(run, assistant).get(key)):
        raise Stale(_("The draft no longer has this finding. Ask for a new one."), patient.id)
    return remind(finding, patient=patient, encounter=run.grant.encounter_id, run=run, by=by)


def findings_in(run: Run, assistant: str | None) -> Mapping[UUID, Finding]:
    """Worst first, by key. A run that failed or was cancelled has none."""
    found: dict[UUID, Finding] = {}
    if candidate := candidate_of(run, only=skill_of(run, assistant), cited=False):
        for finding in (*candidate.risks, *candidate.findings):
            found.setdefault(key_of(finding), finding)
    return found


def item_of(finding: Finding, patient: Patient, text: Text | None = None) -> Item:
    """Unsaved, and with no due time unless the finding has one."""
    item = Item(
        organisation_id=patient.organisation_id,
        patient=patient,
        kind=finding.kind,
        key=key_of(finding),
        rank=Rank[finding.severity.name],
        texts={"zh": text.zh, "en": text.en} if text else {language_of(finding.text): finding.text},
        proof=finding.proof.shown if finding.proof else "",
        proof_name=finding.proof.name if finding.proof else "",
        found_at=timezone.now(),
        escalates_at=finding.due,
    )
    item.sources = list(finding.sources)
    return item


def put_forward(found: Item, *, recurs: bool = False, by: User | Organisation) -> Item:
    """The caller has made its checks, and holds the patient's lock."""
    earlier = list(Item.objects.filter(patient=found.patient, key=found.key).order_by("occurrence"))
    last = earlier[-1] if earlier else None
    if last and last.is_open and not settle(last):
        if adds_to(found, earlier):
            _renew(last, found, by)
        return last
    if last and not (recurs or has_recurred(found, earlier)):
        return last
    if covering := _covering(found):
        return covering
    found.occurrence = len(earlier) + 1
    _set_clock(found)
    move(found, Move.RAISED, by=by)
    settle(found)
    return found


def _stay(patient: Patient, encounter_id: UUID, by: User | Organisation) -> Encounter | None:
    """A rule must still be heard when the stay has been cancelled, or given to another patient."""
    try:
        return encounter_for(patient, encounter_id)
    except Absent:
        if isinstance(by, User):
            raise
        return None


def _covering(found: Item) -> Item | None:
    """An open item, where those of other kinds already ask the same of all the same results."""
    if found.proof not in (Shown.ACKNOWLEDGED, Shown.RESULTED):
        return None
    wanted = set(evidence_in(found.sources))
    alike = Item.objects.filter(patient=found.patient, proof=found.proof, closed_at=None)
    sharing = [i for i in alike.filter(rank__lte=found.rank) if wanted.intersection(i.sources)]
    is_whole = wanted <= {source for item in sharing for source in item.sources}
    return sharing[0] if sharing and is_whole else None


def _set_clock(found: Item) -> None:
    allowed = timezone.now() + policy_for(found.patient).allowance(found.rank)
    fall_due(found, found.escalates_at or allowed)


def _renew(item: Item, found: Item, by: User | Organisation) -> None:
    """It keeps its owner and its earlier evidence, and never becomes less pressing."""
    _set_clock(found)
    if found.due_at < item.due_at:
        fall_due(item, found.due_at)
    item.escalates_at = min(item.escalates_at or found.due_at, found.due_at)
    newer = {source.id for source in found.sources}
    item.sources = [*found.sources, *(s for s in item.sources if s.id not in newer)]
    item.found_at = max(item.found_at, found.found_at)
    if found.rank <= item.rank:
        item.rank, item.texts = found.rank, found.texts
    if found.proof:
        item.proof, item.proof_name = found.proof, found.proof_name
    move(item, Move.RENEWED, State.CLAIMED if item.state == State.DONE else None, by=by)
