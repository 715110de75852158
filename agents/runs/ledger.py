"""A run's steps and calls as states, codes, timings and cost. No patient text is even loaded."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

from django.utils.translation import gettext as _

from agents.runs.models import PassageRead, Run, Step
from agents.tools.models import ToolCall
from governance.gateway.models import ModelCall
from governance.gateway.tiers import Tier


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    shape: Literal["wait", "step", "tool", "model", "passages"]
    kind: str
    name: str = ""
    outcome: str = ""
    marks: tuple[str, ...] = ()
    start: datetime | None = None
    end: datetime | None = None
    is_open: bool = False  # It is still going on.
    has_failed: bool = False
    call: ModelCall | None = None


def ledger_of(run: Run) -> list[Entry]:
    """The wait for a worker, and then each step, followed by the calls that it made."""
    calls = defaultdict(list)
    for step_id, entry in (*_tool_calls(run), *_passages(run), *_model_calls(run)):
        calls[step_id].append(entry)
    steps = run.steps.defer("output", "failure").select_related("skill")
    end = run.started_at or run.ended_at
    wait = Entry(
        shape="wait", kind=_("Waiting for a worker"), start=run.created_at, end=end, is_open=not end
    )
    return [
        wait,
        *(each for step in steps for each in (_step(step, calls[step.id]), *calls[step.id])),
    ]


def purpose_of(call: ModelCall) -> str:
    if call.tier == Tier.ENTAILMENT:
        return _("Second opinion")
    return _("Repair") if call.round else _("Model call")


def marks_of(call: ModelCall, earlier: list[ModelCall]) -> tuple[str, ...]:
    """Why a step called again. `earlier` holds its calls before this one."""
    before = [each.deployment_id for each in earlier if each.round == call.round]
    marks = [purpose_of(call)] if call.round else []
    if before:
        marks.append(_("Retry") if before[-1] == call.deployment_id else _("Fallback"))
    return tuple(marks)


def _step(step: Step, calls: list[Entry]) -> Entry:
    """Its own times are saved only with its checkpoints, so its calls may show more."""
    starts = [each for each in (step.started_at, *(call.start for call in calls)) if each]
    is_open = bool(starts) and step.state == Step.State.PENDING
    state = _("Working") if is_open else step.get_state_display()
    failure = " ".join(filter(None, (step.get_failure_stage_display(), step.failure_code)))
    return Entry(
        shape="step",
        kind=step.get_kind_display(),
        name=f"{step.skill} {step.field}",
        outcome=" · ".join(filter(None, (state, failure))),
        marks=(_("Not critical"),) if step.failure_code and not step.is_critical else (),
        start=min(starts, default=None),
        end=step.ended_at,
        is_open=is_open,
        has_failed=step.state == Step.State.FAILED,
    )


def _tool_calls(run: Run) -> Iterator[tuple[UUID, Entry]]:
    for call in ToolCall.objects.filter(grant=run.grant_id).defer("arguments", "sources"):
        entry = Entry(
            shape="tool",
            kind=_("Tool call"),
            name=str(call),
            outcome=call.failure_code or (_("Failed") if call.failed else _("Done")),
            start=call.started_at,
            end=call.started_at + call.duration,
            has_failed=call.failed,
        )
        yield call.step_id, entry


def _passages(run: Run) -> Iterator[tuple[UUID, Entry]]:
    numbers = defaultdict(list)
    reads = PassageRead.objects.filter(step__run=run).order_by("passage__number")
    for read in reads.select_related("passage__document").defer("passage__text"):
        numbers[read.step_id, read.passage.document].append(str(read.passage.number + 1))
    for (step_id, document), held in numbers.items():
        outcome = _("Passages read: %(numbers)s") % {"numbers": ", ".join(held)}
        kind = _("Library document")
        yield step_id, Entry(shape="passages", kind=kind, name=str(document), outcome=outcome)


def _model_calls(run: Run) -> Iterator[tuple[UUID, Entry]]:
    calls = ModelCall.objects.filter(grant=run.grant_id).defer("request", "reply", "placeholders")
    earlier: dict[UUID, list[ModelCall]] = defaultdict(list)
    for call in calls.select_related("deployment"):
        took = None if call.duration_ms is None else timedelta(milliseconds=call.duration_ms)
        entry = Entry(
            shape="model",
            kind=_("Model call, outside") if call.deployment.is_outside else _("Model call"),
            name=str(call.deployment),
            outcome=_outcome(call),
            marks=marks_of(call, earlier[call.step_id]),
            start=call.started_at,
            end=None if took is None else call.started_at + took,
            is_open=call.outcome == ModelCall.SENT,
            has_failed=call.outcome not in (ModelCall.SENT, ModelCall.OK),
            call=call,
        )
        earlier[call.step_id].append(call)
        yield call.step_id, entry


def _outcome(call: ModelCall) -> str:
    plain = {ModelCall.SENT: _("Working"), ModelCall.OK: _("Done")}.get(call.outcome, call.outcome)
    return f"{plain} (HTTP {call.status})" if call.status else plain
