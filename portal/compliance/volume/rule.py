"""Is this day's count unusual? A queue that fills on normal days would go unread."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

FEWEST_DAYS = 5  # With fewer, nothing is known of what is usual.
TIMES = 3
TIMES_THE_FLOOR = 4
ROOM = 1.5


@dataclass(frozen=True, slots=True)
class Usual:
    own: int | None  # On a busy day.
    peers: int | None
    justified: int = 0  # The most that an officer has lately found in order for this person.


def busy_day(counts: Sequence[int]) -> int | None:
    """The 90th percentile and not the median, so that a weekly clinic is part of what is usual."""
    return sorted(counts)[ceil(0.9 * len(counts)) - 1] if len(counts) >= FEWEST_DAYS else None


def is_unusual(count: int, usual: Usual, *, floor: int) -> bool:
    """Far above the peers; or far above oneself, and above the peers too."""
    if count < floor or count <= ROOM * usual.justified:
        return False
    own, peers = usual.own, usual.peers
    if own is None and peers is None:
        return count >= TIMES_THE_FLOOR * floor
    is_above_peers = peers is not None and count > TIMES * peers
    return is_above_peers or (own is not None and count > max(TIMES * own, ROOM * (peers or 0)))
