"""The mean flow of urine over some hours, wherever the chart covers them without a break."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import groupby

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.flowsheet.volumes import HOUR, URINE, Volume, volumes_of
from knowledge.facts import Cited, Moment

BREAK = timedelta(hours=12)  # After a longer silence, nobody knows what an entry covers.


@dataclass(frozen=True, slots=True)
class Flow:
    at: Moment
    hourly: Decimal  # mL.
    over: timedelta  # Whole entries only, so it may be longer than was asked.
    cited: tuple[Cited, ...]


@once
def flows_over(chart: Chart, hours: int) -> list[Flow]:
    """Oldest first. A total serves only where the entries under it are not charted."""
    found: list[Flow] = []
    for stream in _streams(chart):
        times = [flow.at.time for flow in found]
        coarser = (flow for flow in _flows(stream, HOUR * hours) if not _is_told(flow, times))
        found = sorted([*found, *coarser], key=lambda flow: flow.at.time)
    return found


def _is_told(flow: Flow, times: list[datetime]) -> bool:
    before = bisect_right(times, flow.at.time)
    return bool(before) and flow.at.time - times[before - 1] < flow.over / 4


@once
def _streams(chart: Chart) -> list[list[Volume]]:
    """Entries, then shifts, then days; and what is charted before what a note retells."""
    urine = [volume for volume in volumes_of(chart) if volume.route == URINE]
    single = [v for v in urine if not v.covers and not v.is_summed and not v.is_written]
    timed = [v for v in urine if v.covers]
    return [
        _since_the_last(single),
        *(
            [v for v in timed if (v.is_daily, v.is_written) == (is_daily, is_written)]
            for is_daily in (False, True)
            for is_written in (False, True)
        ),
    ]


def _since_the_last(entries: list[Volume]) -> list[Volume]:
    """Two routes at one time are one entry, and one entry from two feeds is too."""
    found, last = [], None
    for at, together in groupby(entries, key=lambda volume: volume.at):
        distinct = list({(v.name, v.millilitres): v for v in together}.values())
        if last and at - last <= BREAK:
            total = sum((volume.millilitres for volume in distinct), Decimal())
            found.append(replace(distinct[0], millilitres=total, covers=at - last))
        last = at
    return found


def _flows(stream: list[Volume], least: timedelta) -> Iterator[Flow]:
    """At each entry, over the fewest entries before it that cover the time."""
    first, total, covered = 0, Decimal(), timedelta()
    for index, entry in enumerate(stream):
        assert entry.covers
        if index and abs(entry.at - entry.covers - stream[index - 1].at) > HOUR:
            first, total, covered = index, Decimal(), timedelta()
        total, covered = total + entry.millilitres, covered + entry.covers
        while (oldest := stream[first]).covers and covered - oldest.covers >= least:
            first, total, covered = first + 1, total - oldest.millilitres, covered - oldest.covers
        if covered >= least:
            cited = tuple(volume.cited for volume in stream[first : index + 1])
            yield Flow(Moment(entry.at), total / Decimal(covered / HOUR), covered, cited)
