from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from agents.catalog.models import Skill, Team
from agents.catalog.queries import Lineup
from agents.runs import tasks
from agents.runs.actions import store
from agents.runs.leases import term
from agents.runs.models import Run, Step
from agents.runs.repeats import Mark
from governance.access import grants
from governance.access.models import Grant
from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.audit.models import Act
from governance.audit.refusals import Absent, write
from governance.gateway.models import Deployment
from knowledge.facts import Language
from portal.trials.bench import Bench
from portal.trials.models import Trial, digest_of


@dataclass(frozen=True, slots=True)
class Ask:
    chart: str  # Its name.
    language: Language
    request: str = ""
    content: str = ""  # Of a chart that is not one of the demo's.


@write
def start_trial(item: Skill | Team, ask: Ask, *, by: User) -> Trial:
    """A worker takes it from here, as it would a doctor's run. A double click makes one."""
    lineup = _lineup(item, by)
    mark = Mark.of((item.id, digest_of(lineup.skills), ask), key="", by=by)
    if earlier := mark.earlier_run():
        return earlier.trial
    trial = queue_trial(lineup, ask, mark=mark.digest, by=by)
    audit.record(Act.TRIED, trial.run, by=by, purpose=item.slug, version=str(item), chart=ask.chart)
    transaction.on_commit(lambda: tasks.wake([trial.pk]))
    return trial


def queue_trial(
    lineup: Lineup,
    ask: Ask,
    *,
    mark: UUID | None = None,
    deployment: Deployment | None = None,
    is_batch: bool = False,
    by: User,
) -> Trial:
    """For an action that has checked the right, and will wake a worker."""
    now = timezone.now()
    run = Run(
        organisation=by.organisation,
        grant=_grant(lineup, by, is_batch=is_batch),
        team=lineup.team,
        digest=mark,
        request=ask.request,
        language=ask.language,
        as_of=now,
        created_at=now,
        due_at=now + term() / 3,
    )
    store(run, lineup, Step.Kind.REHEARSE)
    return Trial.objects.create(
        run_id=run.id,
        skill=next((skill for skill in lineup.skills if skill.slug == lineup.purpose), None),
        chart=ask.chart,
        content=ask.content,
        deployment=deployment,
        digest=digest_of(lineup.skills),
    )


@write
def begin_preview(skill: Skill, ask: Ask, *, by: User) -> Grant:
    (grant := _grant(_lineup(skill, by), by)).save(force_insert=True)
    audit.record(Act.PREVIEWED, skill, by=by, version=str(skill), chart=ask.chart)
    return grant


def _grant(lineup: Lineup, by: User, *, is_batch: bool = False) -> Grant:
    tools = (read.tool for skill in lineup.skills for read in skill.assistant.scope)
    return grants.make(
        purpose=lineup.purpose, tools=tools, patient=None, encounter=None, is_batch=is_batch, by=by
    )


def _lineup(item: Skill | Team, by: User) -> Lineup:
    require(by, Right.TRY)
    if item.organisation_id != by.organisation_id:
        raise Absent
    return Bench(item.organisation_id).lineup_of(item)
