"""The queue opens no chart: a reviewer sees the drafts of patients whom they are in charge of."""

from uuid import UUID

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from agents.runs.models import Run, State
from agents.runs.queries import run_for, within_audience
from governance.access.rights import Right, holds, patient_for, patients_open_to
from governance.accounts.models import User
from governance.audit.refusals import Absent, Forbidden
from portal.feedback.models import Example, Objection, Reason, Sample

IN_CHARGE = Right.COUNTERSIGN  # A doctor who is no trainee, and no guest in the chart.
READY = (State.SUCCEEDED, State.PARTIAL)


def reviews_quality(by: User) -> bool:
    return holds(by, IN_CHARGE) and holds(by, Right.APPROVE) and not holds(by, Right.MANAGE)


def samples_open_to(by: User) -> QuerySet[Sample]:
    if not reviews_quality(by):
        raise Forbidden
    runs = Run.objects.filter(grant__patient__in=patients_open_to(by, IN_CHARGE), state__in=READY)
    return Sample.objects.filter(run__in=within_audience(runs, by))


def queues_of(by: User) -> dict[str, QuerySet[Sample]]:
    """What may harm comes first, then other objections, then the oldest."""
    against = Objection.objects.filter(run=OuterRef("run"), skill=OuterRef("skill")).order_by()
    samples = samples_open_to(by).annotate(
        objections=Subquery(against.values("run").annotate(n=Count("id")).values("n")),
        is_disputed=Exists(against),
        is_vetoed=Exists(against.filter(field="")),
        is_unsafe=Exists(against.filter(reason=Reason.UNSAFE)),
    )
    proposed = Example.objects.filter(sample=OuterRef("id"), state=Example.State.IN_REVIEW)
    urgent_first = ("-is_unsafe", "-is_disputed", "created_at", "id")
    return {
        "waiting": samples.filter(is_waiting=True).order_by(*urgent_first),
        "examples": samples.filter(Exists(proposed.exclude(author=by))).order_by(
            "created_at", "id"
        ),
        "scored": samples.filter(is_waiting=False).order_by("-created_at", "id"),
    }


def sample_for(sample_id: UUID, *, by: User) -> Sample:
    if not reviews_quality(by):
        raise Forbidden
    ready = Sample.objects.filter(id=sample_id, run__state__in=READY)
    if (sample := ready.select_related("skill").first()) is None:
        raise Absent
    sample.run = run_for(sample.run_id, by=by)
    assert sample.run.grant.patient_id, "Only drafts about a patient are queued."
    patient_for(sample.run.grant.patient_id, IN_CHARGE, by=by)
    return sample
