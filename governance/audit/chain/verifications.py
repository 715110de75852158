"""The outcome of the last whole verification, kept beside the checkpoints for the same reason."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings

from governance.audit.chain.damage import Damage, Kind


@dataclass(frozen=True, slots=True)
class Verification:
    at: datetime
    sealed: int
    damage: Damage | None


def keep(verification: Verification) -> None:
    path = _path()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
        json.dump(asdict(verification), file, default=str)
    Path(file.name).replace(path)


def last() -> Verification | None:
    try:
        kept = json.loads(_path().read_bytes())
    except (OSError, ValueError):
        return None
    damage = kept["damage"] and Damage(**kept["damage"] | {"kind": Kind(kept["damage"]["kind"])})
    return Verification(datetime.fromisoformat(kept["at"]), kept["sealed"], damage)


def _path() -> Path:
    return Path(settings.AUDIT_CHECKPOINTS) / "verified.json"
