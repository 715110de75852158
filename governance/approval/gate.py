"""What a version must have shown before it is approved. An upper layer says, for each kind."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from governance.approval.models import Approvable

LONGEST_REASON = 1000


@dataclass(frozen=True, slots=True)
class Objection:
    """Unlike a blocker, it gives way to a reason from someone other than the author."""

    code: str
    text: str
    evidence: str = ""  # The id of what it rests on.


Gate = Callable[[Any], Objection | None]

_gates: dict[type[Approvable], Gate] = {}


def register(model: type[Approvable], gate: Gate) -> None:
    _gates[model] = gate


def is_gated(item: Approvable) -> bool:
    return type(item) in _gates


def objection_to(item: Approvable) -> Objection | None:
    return _gates[type(item)](item) if is_gated(item) else None
