from uuid import UUID

from django.db.models import QuerySet

from agents.catalog.models import Skill, Team
from agents.runs.queries import is_closed_to
from governance.access.models import Grant
from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.audit.refusals import Absent
from governance.gateway.models import Deployment
from portal.trials.models import Trial


def trials_of(item: Skill | Team, *, by: User) -> QuerySet[Trial]:
    """Those that people asked for one by one, and not an evaluation's."""
    trials = _ours(by).filter(run__grant__is_batch=False).order_by("-run__created_at")
    return trials.filter(skill=item) if isinstance(item, Skill) else trials.filter(run__team=item)


def trial_for(run_id: UUID, *, by: User) -> Trial:
    """Closed to anyone outside the audience of a library document that it read."""
    trial = _ours(by).filter(run=run_id).first()
    if trial is None or is_closed_to(by, trial.run):
        raise Absent
    return trial


def version_for(item_id: UUID, *, by: User) -> Skill | Team:
    require(by, Right.TRY)
    ours = {"id": item_id, "organisation": by.organisation_id}
    if item := Skill.objects.filter(**ours).first() or Team.objects.filter(**ours).first():
        return item
    raise Absent


def deployment_on_trial(grant: Grant) -> Deployment | None:
    trials = Trial.objects.filter(run__grant=grant.id)
    return Deployment.objects.filter(id__in=trials.values("deployment")).first()


def _ours(by: User) -> QuerySet[Trial]:
    require(by, Right.TRY)
    trials = Trial.objects.filter(run__organisation=by.organisation_id)
    return trials.select_related("run__grant__operator")
