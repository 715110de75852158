from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import getrandbits
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from agents.runs.models import Citation, Sentence, Step
from governance import statements
from governance.sources import Source


def citing(sources: Iterable[Source], **fields: object) -> Sentence:
    """A sentence that is not stored yet."""
    # Not `uuid4`, which lets other threads in each time, and a draft has a hundred of these.
    sentence = Sentence(id=UUID(int=getrandbits(128), version=4), **fields)
    sentence.sources = list(dict.fromkeys(sources))
    return sentence


def rows(sentences: Sequence[Sentence]) -> list[Sentence | Citation]:
    return [*sentences, *(_citation(s.id, source) for s in sentences for source in s.sources)]


def _citation(sentence_id: UUID, source: Source) -> Citation:
    cited = {"kind": source.kind, "source_id": source.id, "version": source.version}
    return statements.unsaved(Citation, id=None, sentence_id=sentence_id, span=source.span, **cited)


def with_citations() -> QuerySet[Sentence]:
    return Sentence.objects.prefetch_related("citations")


def of_run(run_id: UUID) -> list[Sentence]:
    """With their sources."""
    add_sources(found := statements.every(_of_run, run_id))
    return found


def add_sources(sentences: Sequence[Sentence]) -> None:
    cited = defaultdict(list)
    for sentence_id, kind, id_, version, span in statements.rows(_cited, [s.id for s in sentences]):
        cited[sentence_id].append(Source(kind, id_, version, tuple(span) if span else None))
    for sentence in sentences:
        sentence.sources = cited[sentence.id]


def trace(sentences: Iterable[Sentence]) -> None:
    """Give each its sources, and its step with that step's run and grant, unless it has them."""
    if not (bare := [each for each in sentences if "sources" not in vars(each)]):
        return
    steps = {s.id: s for s in statements.every(_steps, list({each.step_id for each in bare}))}
    for each in bare:
        each.step = steps[each.step_id]
    add_sources(bare)


def _of_run(run_id: UUID) -> QuerySet[Sentence]:
    return Sentence.objects.filter(step__run=run_id)


def _steps(ids: list[UUID]) -> QuerySet[Step]:
    return Step.objects.filter(id__in=statements.any_id(ids)).select_related("run__grant")


def _cited(sentence_ids: list[UUID]) -> QuerySet[Citation, Any]:
    citations = Citation.objects.filter(sentence__in=statements.any_id(sentence_ids))
    return citations.values_list("sentence", "kind", "source_id", "version", "span")
