"""One hospital's metrics. All come from PostgreSQL, so every web process gives the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import inf
from uuid import UUID

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.metrics_core import Metric
from prometheus_client.registry import Collector

from governance.accounts.models import Organisation
from governance.approval.queries import approved
from governance.audit.chain.state import state as state_of_trail
from governance.gateway.models import Circuit, Deployment
from knowledge.library.index.upkeep import state_of
from portal.monitoring import counting, series, workers
from portal.monitoring.load import STANDINGS, load_of
from portal.monitoring.series import Labels

PREFIX = "countersign_"


@dataclass(frozen=True)
class Metrics(Collector):
    organisation: Organisation

    def collect(self) -> Iterator[Metric]:
        yield from _totals(self.organisation.id)
        yield from _queue(self.organisation.id)
        yield _breakers(self.organisation.id)
        yield from _upkeep(self.organisation)


def _totals(organisation_id: UUID) -> Iterator[Metric]:
    held: dict[str, dict[Labels, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for (name, labels, part), value in sorted(counting.totals(organisation_id).items()):
        held[name][labels][part] = value
    for each in series.ALL:
        yield (_histogram if each.is_histogram else _counter)(each, held[each.name])


def _counter(of: series.Series, held: Mapping[Labels, dict[str, float]]) -> Metric:
    family = CounterMetricFamily(PREFIX + of.name, of.meaning, labels=of.labels)
    for labels, parts in held.items():
        family.add_metric(labels, parts[""])
    return family


def _histogram(of: series.Series, held: Mapping[Labels, dict[str, float]]) -> Metric:
    family = HistogramMetricFamily(PREFIX + of.name, of.meaning, labels=of.labels)
    for labels, parts in held.items():
        counts = accumulate(parts.get(bound, 0) for bound in series.BUCKETS)
        family.add_metric(labels, list(zip(series.BUCKETS, counts, strict=True)), parts["sum"])
    return family


def _queue(organisation_id: UUID) -> Iterator[Metric]:
    loads = {series.priority(batch): load for batch, load in load_of(organisation_id).items()}
    counts = [
        ((state, priority), load.counts[state])
        for state in STANDINGS
        for priority, load in loads.items()
    ]
    yield _gauge("runs_unfinished", "Runs that have not ended.", ("state", "priority"), counts)
    waits = [((name,), load.longest_wait.total_seconds()) for name, load in loads.items()]
    yield _gauge("queue_oldest_seconds", "The age of the oldest waiting run.", ("priority",), waits)


def _breakers(organisation_id: UUID) -> Metric:
    failures = approved(Deployment, organisation_id).values_list("slug", "circuit__failures")
    states = [((slug,), (count or 0) >= Circuit.OPENS_AT) for slug, count in failures]
    return _gauge("model_breaker_open", "1 until it answers again.", ("deployment",), states)


def _upkeep(organisation: Organisation) -> Iterator[Metric]:
    index, trail = state_of(organisation.id), state_of_trail()
    age = inf if trail.checkpoint_age is None else trail.checkpoint_age.total_seconds()
    unembedded = index.passages - index.embedded if index.model else 0
    for name, meaning, value in (
        ("workers", "Workers that are sweeping.", workers.living()),
        ("library_unembedded_passages", "Approved, and found by words only.", unembedded),
        ("library_index_failing", "1 while embedding fails.", bool(index.fault)),
        ("audit_unsealed_events", "Events that wait for the chain.", trail.waiting),
        ("audit_sealing_lag_seconds", "The age of the oldest of them.", trail.lag.total_seconds()),
        ("audit_checkpoint_age_seconds", "The age of the last checkpoint.", age),
        ("audit_damaged", "1 if the last verification found damage.", trail.is_damaged),
    ):
        yield GaugeMetricFamily(PREFIX + name, meaning, value)


def _gauge(
    name: str, meaning: str, labels: Labels, values: Iterable[tuple[Sequence[str], float]]
) -> Metric:
    family = GaugeMetricFamily(PREFIX + name, meaning, labels=labels)
    for each in values:
        family.add_metric(*each)
    return family
