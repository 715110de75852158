"""What the roles' steps have in common."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from agents.checking.checker import Verdict
from agents.diagnosis import replies
from agents.diagnosis.prompts import Brief
from agents.runs import sentences
from agents.runs.failures import Failure
from agents.runs.leases import Lease
from agents.runs.models import FailureStage, Sentence, Step
from agents.runs.outputs import Output
from agents.teams.definition import Assistant, Field
from governance.gateway import chat
from governance.gateway.models import Deployment
from governance.gateway.tiers import Tier
from governance.sources import Source


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    deployment: Deployment


def asked_of(assistant: Assistant) -> Field | None:
    """The field whose task is put to the model. Without one, code works alone."""
    return next((field for field in assistant.fields if field.task), None)


def following(step: Step, kind: str, output: Output, *, like: Step | None = None) -> Step:
    """The next part of this step's role or, in this step's stage, of the role of `like`."""
    last = like or step
    field = asked_of(last.skill.assistant)
    return Step(
        run_id=step.run_id,
        skill=last.skill,
        stage=step.stage,
        position=last.position,
        part=last.part + 1,
        kind=kind,
        field=field.name if field else "",
        is_critical=False,  # Whatever becomes of it, code's part of the report stands.
        output=output.dump(),
    )


def by_code(step: Step, lines: Iterable[tuple[str, str, Sequence[Source]]]) -> list[Sentence]:
    """Unsaved, from each one's field, text and sources."""
    return [
        sentences.citing(
            sources, step_id=step.id, number=n, field=field, text=text, verdict=Verdict.FROM_RECORD
        )
        for n, (field, text, sources) in enumerate(lines, 1)
    ]


def ask(step: Step, lease: Lease, prompt_for: Callable[[Deployment], chat.Prompt]) -> Reply:
    """A short reply, whole. Raises `ModelFailure`."""
    text, tier = "", Tier(step.skill.assistant.tier)
    for piece in chat.answer(
        prompt_for, grant=lease.run.grant, step_id=step.id, round=0, tier=tier, halt=lease.halt
    ):
        if isinstance(piece, chat.Attempt):
            text, deployment = "", piece.deployment
        else:
            text += piece
    return Reply(text, deployment)


def phrases_from(
    step: Step, lease: Lease, brief: Brief, *, trusts_a_stand_in: bool = True
) -> list[str]:
    """For a call that only adds to what code has done, so that its failure costs nothing."""
    try:
        reply = ask(step, lease, brief.for_model)
    except chat.ModelFailure:
        lease.halt.check()
        return []
    if reply.deployment.is_stand_in and not trusts_a_stand_in:
        return []
    return list(map(replies.phrase, replies.list_in(reply.text) or []))[: brief.field.max_sentences]


def do_without(step: Step, lease: Lease, failure: Exception) -> None:
    """The step goes on and says what it lacked, unless the whole run is being stopped."""
    lease.halt.check()
    Failure.of(failure, FailureStage.MODEL).mark(step)
