"""Anything a sentence can cite, and the one registry that opens it.

The layers above register their kinds here, so that a run can cite a chart fact without knowing
what a chart is.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol
from uuid import UUID

if TYPE_CHECKING:
    from governance.accounts.models import User

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Source:
    """One exact version of something, or a span of characters in its text."""

    kind: str
    id: str
    version: int
    span: Span | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """A source as a person reads it, in the active language."""

    source: Source
    patient_id: str | None
    label: str
    title: str
    when: str = ""
    details: tuple[tuple[str, str], ...] = ()
    filing: tuple[tuple[str, str], ...] = ()  # How it got here, which matters less often.
    text: str = ""  # What `source.span` counts in.
    is_table: bool = False
    cautions: tuple[str, ...] = ()  # What to bear in mind before relying on it.
    url: str = ""  # Where it is read among its surroundings, if it has such a page.
    if_withdrawn: str = ""  # What to say of it then, unless it is of the chart.


class Shelf(Protocol):
    """Where the sources of some kinds are kept. Both methods take a fixed number of queries."""

    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        """Cards for those sources that exist and that this person may see."""

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        """The current version of each source, or None where it has been withdrawn."""


_shelves: dict[str, Shelf] = {}


def register(kinds: Iterable[str], shelf: Shelf) -> None:
    _shelves.update(dict.fromkeys(kinds, shelf))


def cards(sources: Iterable[Source], *, by: User) -> dict[Source, Card]:
    """Open the sources that this person may see. The caller records the read."""
    return {
        source: card
        for shelf, held in _by_shelf(sources).items()
        for source, card in shelf.open(held, by=by).items()
    }


def superseded(sources: Iterable[Source]) -> dict[Source, int | None]:
    """The sources that are no longer current, each with the version that replaced it, if any."""
    return {
        source: latest
        for shelf, held in _by_shelf(sources).items()
        for source, latest in shelf.latest(held).items()
        if latest != source.version
    }


def _by_shelf(sources: Iterable[Source]) -> dict[Shelf, set[Source]]:
    held = defaultdict(set)
    for source in sources:
        if source.kind in _shelves:
            held[_shelves[source.kind]].add(source)
    return held


def uuids(texts: Iterable[str]) -> set[UUID]:
    """Those that are ids at all."""
    ids = set()
    for text in texts:
        with suppress(ValueError):
            ids.add(UUID(text))
    return ids
