"""A run as the ledger holds it: every step, call and sentence, in the order that they happened."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar
from uuid import UUID

from agents.runs import sentences
from agents.runs.ledger import marks_of
from agents.runs.models import PassageRead, Run, Sentence, State, Step
from agents.runs.outputs import Output, Rule
from agents.tools.models import ToolCall
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.audit.models import Act, Event
from governance.gateway.models import ModelCall
from governance.sources import Source
from governance.subjects.models import records_of
from knowledge.facts import Finding
from knowledge.library.models import Document, Passage


class OfAStep(Protocol):
    @property
    def step_id(self) -> UUID: ...


T = TypeVar("T", bound=OfAStep)


@dataclass(frozen=True, slots=True)
class Lookup:
    call: ToolCall

    @property
    def arguments(self) -> str:
        given = {
            k: v for k, v in self.call.arguments.items() if v and k not in ("tool", "critical")
        }
        return json.dumps(given, ensure_ascii=False)

    @property
    def milliseconds(self) -> int:
        return round(self.call.duration.total_seconds() * 1000)

    @property
    def sources(self) -> list[Source]:
        return [Source(*source) for source in self.call.sources]


@dataclass(frozen=True, slots=True)
class Exchange:
    call: ModelCall
    marks: tuple[str, ...]

    @property
    def messages(self) -> list[dict[str, Any]]:
        return list(self.call.request.get("messages", ()))

    @property
    def request(self) -> str:
        return json.dumps(self.call.request, ensure_ascii=False, indent=2)


@dataclass(frozen=True, slots=True, kw_only=True)
class Replayed:
    step: Step
    lookups: list[Lookup]
    exchanges: list[Exchange]
    sentences: list[Sentence]

    @property
    def title(self) -> str:
        assistant = self.step.skill.assistant
        titles = {field.name: field.title for field in assistant.fields}
        return titles.get(self.step.field, assistant.title)[active_language()]

    @property
    def findings(self) -> list[Finding]:
        return Output.load(self.step.output).findings

    @property
    def rules(self) -> dict[str, Rule]:
        return Output.load(self.step.output).rules


def replay(run: Run) -> list[Replayed]:
    tool_calls = _by_step(run.grant.tool_calls.all())
    model_calls = _by_step(run.grant.model_calls.select_related("deployment", "policy"))
    written = _by_step(sentences.with_citations().filter(step__run=run))
    return [
        Replayed(
            step=step,
            lookups=[Lookup(call) for call in tool_calls[step.id]],
            exchanges=exchanges_of(model_calls[step.id]),
            sentences=written[step.id],
        )
        for step in run.steps.prefetch_related("skill")
    ]


def documents_read(run: Run) -> dict[Document, list[Passage]]:
    """The versions of library documents, each with the passages that were read."""
    read = PassageRead.objects.filter(step__run=run).values("passage")
    documents = defaultdict(list)
    for passage in Passage.objects.filter(id__in=read).select_related("document"):
        documents[passage.document].append(passage)
    return dict(documents)


def canceller(run: Run) -> User | None:
    if run.state != State.CANCELLED:
        return None
    endings = Event.objects.filter(organisation=run.organisation_id, act=Act.RUN_ENDED)
    whose = run.grant.patient_id
    about = endings.filter(patient__in=records_of(whose)) if whose else endings.filter(patient=None)
    event = about.filter(target_id=run.id).last()
    return event.actor if event else None


def exchanges_of(calls: list[ModelCall]) -> list[Exchange]:
    """Of one step's calls."""
    return [Exchange(call, marks_of(call, calls[:at])) for at, call in enumerate(calls)]


def _by_step(rows: Iterable[T]) -> dict[UUID, list[T]]:
    held = defaultdict(list)
    for row in rows:
        held[row.step_id].append(row)
    return held
