"""One question, put to the library as it stands at that moment."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from governance.access.models import Grant
from governance.access.rights import Right, require
from governance.accounts.models import User
from governance.audit.refusals import Refusal
from governance.gateway.failures import ModelFailure
from knowledge.library.index import spaces
from knowledge.library.index.bm25 import Parts, Scores, scores_for
from knowledge.library.index.catalogue import Audience, catalogue_of
from knowledge.library.index.nominating import everyone, nominate
from knowledge.library.index.ranking import Scored, rank
from knowledge.library.index.spaces import Vectors
from knowledge.library.models import Document

MAX_QUESTION = 2000  # Characters.
MOST_TRIES = 4

_teams: dict[int, tuple[int, ...]] = {}  # Each person's when last seen, which every search checks.


@dataclass(frozen=True, slots=True)
class Found:
    question: str
    best: list[Scored]
    scores: Scores
    parts: Parts
    by_meaning: bool


class Asking:
    def __init__(
        self,
        question: str,
        by: User,
        admits: Callable[[Document], bool],
        *,
        grant: Grant | None = None,
        vector: Vectors | None = None,
        is_exact: bool = False,
    ) -> None:
        require(by, Right.SEARCH)
        if len(question) > MAX_QUESTION:
            message = _("A question can have up to %(limit)d characters.")
            raise Refusal(message % {"limit": MAX_QUESTION}, code="too_long")
        self.question, self.by, self.admits, self.grant = question, by, admits, grant
        self.is_exact = is_exact
        self.catalogue = catalogue_of(by.organisation_id)
        self._given = vector
        self._vectors: dict[UUID, Vectors | None] = {}

    def best(self, count: int) -> Found:
        """Work from what was last known, and again if the database says that it has changed.

        From the second try on, all that it works from was read after the question was asked.
        """
        for _try in range(MOST_TRIES):
            catalogue, teams, vector = self.catalogue, _teams.get(self.by.pk, ()), self._vector()
            scopes = catalogue.scopes_of(Audience(tuple(self.by.roles), teams), self.admits)
            scores = scores_for(self.question, catalogue.parts)
            if self.is_exact:
                nominees = everyone(catalogue, scopes, scores)
            else:
                nominees = nominate(catalogue, scopes, scores, vector, count)
            stamp, ours, best = rank(catalogue, nominees, vector, count, self.by)
            if (stamp, ours) == (catalogue.stamp, teams):
                break
            self.catalogue, _teams[self.by.pk] = catalogue_of(self.by.organisation_id, stamp), ours
        return Found(self.question, best, scores, catalogue.parts, by_meaning=vector is not None)

    def _vector(self) -> Vectors | None:
        space, embedder = self.catalogue.space, self.catalogue.embedder
        if not (space and embedder and any(map(str.isalnum, self.question))):
            return None
        if self._given is not None:
            return spaces.centred(self._given, space)
        if space.id not in self._vectors:
            self._vectors[space.id] = None
            try:
                vector = spaces.question_vector(
                    self.question, space, embedder, by=self.by, grant=self.grant
                )
                self._vectors[space.id] = spaces.centred(vector, space)
            except spaces.ModelChanged:
                if space.is_built:
                    spaces.mark_built(space, is_built=False)  # So that a worker looks into it.
            except ModelFailure:
                pass
        return self._vectors[space.id]
