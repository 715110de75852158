"""Answers that anyone with the same rights would get.

Redis holds no text: only which run answered, under a keyed digest of all that shaped the answer.
Which run is filling a key is PostgreSQL's to say, so that holds while Redis is away.
"""

from contextlib import suppress
from random import uniform
from uuid import UUID

from django.core.cache import cache
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.crypto import salted_hmac
from redis import RedisError

from agents.catalog.queries import Lineup
from agents.runs.models import Run, Sentence, State
from agents.teams.fingerprints import version_of_checker
from agents.tools.models import PlugIn, ToolServer
from agents.tools.registry import BUILT_IN
from governance import locks
from governance.accounts.models import User
from governance.approval.queries import approved
from governance.gateway.models import DataPolicy
from knowledge.library.index.catalogue import stamp_of
from knowledge.library.queries import documents_open_to
from knowledge.relations.models import DocumentLink
from knowledge.text.folding import narrow
from portal.consult.audience import is_withheld
from portal.consult.models import Turn

SECONDS = 6 * 60 * 60
EMPTY_SECONDS = 10 * 60  # For an answer that cites nothing.
JITTER = 0.2


def key_for(turn: Turn, lineup: Lineup, *, by: User) -> str:
    """Letter case counts, since Mg is not mg."""
    ours = by.organisation_id
    question = " ".join(narrow(turn.text).split()).rstrip("?.。 ")
    audience = documents_open_to(by).exclude(roles=[], teams=[]).order_by("id")
    tools = sorted({read.tool for skill in lineup.skills for read in skill.assistant.scope})
    first, *others = (
        approved(model, ours).order_by().values_list("id", flat=True)
        for model in (PlugIn, ToolServer, DataPolicy, DocumentLink)
    )
    shaped_by = (
        ours,
        list(audience.values_list("id", flat=True)),
        (turn.language, question),
        (lineup.purpose, lineup.team and lineup.team.id, [skill.id for skill in lineup.skills]),
        [(name, BUILT_IN[name].version) for name in tools if name in BUILT_IN],
        sorted(first.union(*others, all=True)),
        stamp_of(ours),  # The library's documents and vectors, and every model.
        version_of_checker(),
    )
    return salted_hmac(__name__, repr(shaped_by), algorithm="sha256").hexdigest()


def find(key: str, *, by: User) -> Run | None:
    """The run that has answered or is answering. With none, the caller is the one to fill the key.

    Those who ask meanwhile wait for the end of the caller's transaction, and then find its run.
    """
    if run := _kept(key, by) or _filling(key, by):
        return run
    locks.wait_for(f"answer {key}")
    return _filling(key, by) or _kept(key, by)  # A fill is kept before it stops being pending.


def watching(run: Run | OuterRef) -> QuerySet[Turn]:
    return Turn.objects.filter(run=run, is_pending=True, stopped_at=None)


def is_spoilt(run: Run) -> bool:
    """It fell short, as another attempt might not. A hospital with no model is in the key."""
    return run.is_void or (run.state == State.PARTIAL and run.failure_code != "no_model")


def keep(key: str, run: Run) -> None:
    if not is_spoilt(run):
        with suppress(RedisError):
            cache.set(f"answer:{key}", str(run.id), seconds_for(run))


def drop(key: str) -> None:
    with suppress(RedisError):
        cache.delete(f"answer:{key}")


def seconds_for(run: Run) -> int:
    """Spread out, so that what was asked together does not expire together."""
    cites = Sentence.objects.filter(step__run=run, citations__isnull=False).exists()
    return round((SECONDS if cites else EMPTY_SECONDS) * uniform(1 - JITTER, 1 + JITTER))


def _kept(key: str, by: User) -> Run | None:
    try:
        run_id = cache.get(f"answer:{key}")
    except RedisError:
        return None
    run = Run.objects.filter(id=UUID(run_id)).first() if run_id else None
    return run if run and not is_withheld(run, by=by) else None


def _filling(key: str, by: User) -> Run | None:
    fills = Run.objects.filter(Exists(watching(OuterRef("id")).filter(cache_key=key)))
    return next((run for run in fills if not (is_spoilt(run) or is_withheld(run, by=by))), None)
