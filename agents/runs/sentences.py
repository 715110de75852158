from collections.abc import Iterable, Sequence
from random import getrandbits
from uuid import UUID

from django.db.models import QuerySet

from agents.runs.models import Citation, Sentence
from governance.sources import Source


def citing(sources: Iterable[Source], **fields: object) -> Sentence:
    """A sentence that is not stored yet."""
    # Not `uuid4`, which lets other threads in each time, and a draft has a hundred of these.
    sentence = Sentence(id=UUID(int=getrandbits(128), version=4), **fields)
    sentence.sources = list(dict.fromkeys(sources))
    return sentence


def rows(sentences: Sequence[Sentence]) -> list[Sentence | Citation]:
    citations = (
        Citation(sentence_id=s.id, kind=c.kind, source_id=c.id, version=c.version, span=c.span)
        for s in sentences
        for c in s.sources
    )
    return [*sentences, *citations]


def with_citations() -> QuerySet[Sentence]:
    return Sentence.objects.prefetch_related("citations")
