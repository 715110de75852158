"""A round's patients, worst first, in the same few queries however many they are."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from agents.runs.merging import merged
from agents.runs.models import FailureStage, Run, Step
from agents.runs.outputs import Output
from agents.runs.queries import within_audience
from governance.access.rights import note_bases, patients_open_to
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act, Event
from knowledge.facts import Finding, Severity
from portal.review.presenters import retold
from portal.rounds.models import Bed, Round
from portal.rounds.reasons import reason_for


@dataclass(frozen=True, slots=True)
class Line:
    bed: Bed
    run: Run | None  # Its latest attempt, if there is one that the reader may open.
    risks: list[Finding]  # Worst first.
    is_checked: bool  # Until the whole chart has been read, no risk found is not no risk.

    @property
    def why(self) -> str:
        if self.run:
            return retold(self.run.failure, self.run.failure_code)
        return reason_for(self.bed.refusal)

    @property
    def gravity(self) -> tuple[int, bool, int]:
        serious = sum(risk.severity == Severity.CRITICAL for risk in self.risks)
        return serious, not self.is_checked, len(self.risks)


def read_board(round_: Round, *, by: User) -> list[Line]:
    """The patients who are open to this person now. The reading of each goes on record."""
    beds = list(round_.beds.filter(patient__in=patients_open_to(by)).select_related("patient"))
    latest = _latest_attempts(round_, beds)
    readable = within_audience(Run.objects.filter(id__in=latest.values()), by).in_bulk()
    steps = defaultdict(list)
    for step in Step.objects.filter(run__in=list(readable), part=0):
        steps[step.run_id].append(step)
    runs = [readable.get(latest[bed.run_id]) if bed.run_id else None for bed in beds]
    lines = [
        _line(bed, run, steps[run.id] if run and not run.is_void else [])
        for bed, run in zip(beds, runs, strict=True)
    ]
    note_bases([bed.patient_id for bed in beds], by=by)
    Event.objects.bulk_create(_reading(line, round_, by) for line in lines)
    return sorted(lines, key=lambda line: line.gravity, reverse=True)


def _latest_attempts(round_: Round, beds: Collection[Bed]) -> dict[UUID, UUID]:
    """By the id of the run that the round made."""
    later = Run.objects.filter(
        ~Q(attempt_of=None),
        grant__encounter__in=[bed.encounter_id for bed in beds],
        created_at__gte=round_.due_at,
    )
    first = {bed.run_id: bed.run_id for bed in beds if bed.run_id}
    for run_id, earlier in later.order_by("created_at").values_list("id", "attempt_of"):
        if earlier in first:
            first[run_id] = first[earlier]
    return {made: run_id for run_id, made in first.items()}


def _line(bed: Bed, run: Run | None, members: list[Step]) -> Line:
    done = [step for step in members if step.state == Step.State.DONE]
    findings = merged(f for step in done for f in Output.load(step.output).findings)
    risks = [finding for finding in findings if finding.severity != Severity.INFO]
    is_whole = len(done) == len(members) and all(s.failure_stage != FailureStage.TOOL for s in done)
    return Line(bed, run, risks, is_checked=bool(done) and is_whole)


def _reading(line: Line, round_: Round, by: User) -> Event:
    act = Act.RUN_READ if line.run else Act.PATIENTS_LISTED
    return audit.event(act, line.run or round_, by=by, patient_id=line.bed.patient_id)
