"""What a process knows of an organisation's library, as it stood under one stamp."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from governance.approval.queries import approved
from governance.gateway.jobs import Job
from governance.gateway.models import Deployment
from governance.gateway.queries import in_order_of_use
from knowledge.library.index import store
from knowledge.library.index.sketches import NONE, sketches_of
from knowledge.library.models import Document, Space
from knowledge.library.queries import addressed_to

# It changes with every approval or retirement of a document or a model, and with new vectors.
STAMP = """concat(
    (SELECT token FROM library_revision WHERE organisation_id = %(organisation)s),
    ARRAY(SELECT id FROM gateway_deployment
          WHERE organisation_id = %(organisation)s AND state = 'approved' ORDER BY id))"""
SCOPES = 256  # Audiences and filters whose rows are remembered.

Rows = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Audience:
    roles: tuple[str, ...]
    teams: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Scope:
    """The documents of one segment that one audience may find under one filter."""

    ranges: Rows  # Each one's first row, and the row after its last.
    is_chinese: NDArray[np.bool_]


class Catalogue:
    """It never changes: a new stamp gets a new one."""

    def __init__(self, organisation_id: UUID, before: "Catalogue | None") -> None:
        self.organisation_id = organisation_id
        self.stamp = stamp_of(organisation_id)  # First: what follows is then no older than it.
        self.documents: dict[UUID, Document] = self._documents(before.documents if before else {})
        self.has_restricted = any(each.is_restricted for each in self.documents.values())
        self.space, self.embedder = self._meaning()
        self.reranker = in_order_of_use(organisation_id, Job.RERANKING).first()
        with store.locked(organisation_id) as folder:
            self.held: store.Held = store.cover(
                self.documents, folder, before.held if before else ()
            )
            self.sketches = [
                sketches_of(*part, self.space) if self.space else NONE for part in self.held.items()
            ]
        self.parts = [(segment.postings, len(segment)) for segment in self.held]
        self._open_to = lru_cache(SCOPES)(self._open_to)  # type: ignore[method-assign]
        self.scopes_of = lru_cache(SCOPES)(self._scopes_of)

    def _scopes_of(self, audience: Audience, admits: Callable[[Document], bool]) -> list[Scope]:
        allowed, scopes = self._open_to(audience), []
        for documents in self.held.values():
            ours = [i for i in documents if i in allowed and admits(self.documents[i])]
            ranges = np.array([(documents[i].start, documents[i].stop) for i in ours], np.int64)
            is_chinese = np.array([self.documents[i].language == "zh" for i in ours], bool)
            scopes.append(Scope(ranges.reshape(-1, 2), is_chinese))
        return scopes

    def _open_to(self, audience: Audience) -> frozenset[UUID]:
        if not self.has_restricted:
            return frozenset(self.documents)
        ours = approved(Document, self.organisation_id)
        allowed = ours.filter(addressed_to(audience.roles, audience.teams))
        return frozenset(allowed.values_list("id", flat=True))

    def _documents(self, known: dict[UUID, Document]) -> dict[UUID, Document]:
        ids = list(approved(Document, self.organisation_id).order_by().values_list("id", flat=True))
        known = known | Document.objects.in_bulk([i for i in ids if i not in known])
        return {i: known[i] for i in ids}

    def _meaning(self) -> tuple[Space | None, Deployment | None]:
        """The first approved model whose vectors are complete; or else the first with any."""
        spaces = {s.identity: s for s in Space.objects.filter(organisation=self.organisation_id)}
        for space in spaces.values():
            space.centre = np.asarray(space.centre, np.float32)  # Once, not for each question.
        embedders = in_order_of_use(self.organisation_id, Job.EMBEDDING)
        usable = [(spaces[each.identity], each) for each in embedders if each.identity in spaces]
        return min(usable, key=lambda pair: not pair[0].is_built) if usable else (None, None)


_catalogues: dict[UUID, Catalogue] = {}


def catalogue_of(organisation_id: UUID, stamp: str | None = None) -> Catalogue:
    """The last one made, unless a stamp that has just been read shows it to be out of date."""
    last = _catalogues.get(organisation_id)
    if last is None or stamp not in (None, last.stamp):
        last = _catalogues[organisation_id] = Catalogue(organisation_id, last)
    return last


def is_current(organisation_id: UUID) -> bool:
    last = _catalogues.get(organisation_id)
    return last is not None and last.stamp == stamp_of(organisation_id)


def stamp_of(organisation_id: UUID) -> str:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {STAMP}", {"organisation": organisation_id})
        return str(cursor.fetchone()[0])
