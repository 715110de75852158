"""Adding up counts, in the database and then here."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Aggregate, BinaryField, QuerySet, Sum

from portal.feedback.models import COUNTS

DURATIONS = ("latencies", "reviews")


class Joined(Aggregate):
    template = "string_agg(%(expressions)s, ''::bytea)"
    output_field = BinaryField()


def summed(rows: QuerySet[Any], *keys: str) -> Iterator[dict[str, Any]]:
    """The keys and the columns of `Counts`, for each group."""
    sums: list[Aggregate] = [Sum(name) for name in COUNTS]
    sums += map(Joined, DURATIONS)
    groups = rows.values(*keys).annotate(**{f"sum_{n}": each for n, each in enumerate(sums)})
    for group in groups:
        yield dict(zip((*keys, *COUNTS, *DURATIONS), group.values(), strict=True))


@dataclass(slots=True)
class Sums:
    counts: Counter[str] = field(default_factory=Counter)
    latencies: Counter[int] = field(default_factory=Counter)
    reviews: Counter[int] = field(default_factory=Counter)

    @staticmethod
    def of(columns: dict[str, Any]) -> "Sums":
        counts = Counter({name: columns[name] for name in COUNTS})
        return Sums(counts, *(Counter(columns[name]) for name in DURATIONS))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.counts + other.counts,
            self.latencies + other.latencies,
            self.reviews + other.reviews,
        )
