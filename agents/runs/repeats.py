"""Telling a repeated request from a new one, so that a double click makes one run."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.runs.models import UNFINISHED, Run
from governance import statements
from governance.accounts.models import User
from governance.audit.refusals import Refusal

DOUBLE_CLICK = timedelta(seconds=5)
LOCK = "SELECT pg_advisory_xact_lock(%(number)s::bigint)"


class KeyReused(Refusal):
    status = 422


@dataclass(frozen=True, slots=True)
class Mark:
    digest: UUID
    key: UUID | None

    @staticmethod
    def of(asked: tuple[object, ...], *, key: str, by: User) -> "Mark":
        def digest(*parts: object) -> UUID:
            return uuid5(NAMESPACE_OID, repr([str(part) for part in (by.pk, *parts)]))

        return Mark(digest(*asked), digest(key) if key else None)

    def earlier_run(self) -> Run | None:
        """Waits for a twin that is being made at this moment, and holds up any that follow."""
        statements.execute(LOCK, {"number": (self.key or self.digest).int >> 65})
        if self.key is None:
            return statements.first(_under_way, self.digest, timezone.now() - DOUBLE_CLICK)
        run = statements.first(_with_key, self.key)
        if run and run.digest != self.digest:
            raise KeyReused(_("This key was used for a different request."), code="key_reused")
        return run


def _under_way(digest: UUID, since: datetime) -> QuerySet[Run]:
    return Run.objects.filter(state__in=UNFINISHED, created_at__gt=since, digest=digest)


def _with_key(key: UUID) -> QuerySet[Run]:
    return Run.objects.filter(key=key)
