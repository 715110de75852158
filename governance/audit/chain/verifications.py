"""The outcome of the last whole verification, kept outside the database as the checkpoints are.

It lies beside them, or in the file store where machines share one, so that all of them show it.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import Storage, default_storage
from django.utils import timezone

from governance.audit.chain import checkpoints
from governance.audit.chain.damage import Damage, Kind
from governance.files.folder import Folder

NAME = "verified.json"


def _first_checkpoint() -> datetime:
    return min((each.at for each in checkpoints.kept()), default=timezone.now())


@dataclass(frozen=True, slots=True)
class Verification:
    at: datetime
    sealed: int
    damage: Damage | None
    since: datetime = field(default_factory=_first_checkpoint)  # Of the machine that verified.


def keep(new: Verification) -> None:
    """Only checkpoints show a cut, so a machine whose own are younger cannot clear another's."""
    old = last() if settings.FILES_ARE_SHARED else None
    if old and old.damage and old.damage.kind == Kind.CUT_OFF and new.since > old.since:
        new = replace(old, at=new.at)
    _place().save(NAME, ContentFile(json.dumps(asdict(new), default=str).encode()))


def last() -> Verification | None:
    try:
        with _place().open(NAME) as file:
            kept = json.load(file)
    except (OSError, ValueError):
        return None
    damage = kept["damage"] and Damage(**kept["damage"] | {"kind": Kind(kept["damage"]["kind"])})
    at, since = (datetime.fromisoformat(kept[name]) for name in ("at", "since"))
    return Verification(at, kept["sealed"], damage, since)


def _place() -> Storage:
    if settings.FILES_ARE_SHARED:
        return default_storage
    return Folder(location=settings.AUDIT_CHECKPOINTS)
