"""The kinds of thing that can be recalled. An app with a new kind of rule registers it here."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django_stubs_ext import StrOrPromise

from agents.runs.models import Sentence
from portal.inquiries.replay.origins import Origins


@dataclass(frozen=True, slots=True)
class Used:
    """One edition of something, and what came of it in a run."""

    name: str
    edition: object
    sentences: Sequence[Sentence] = ()  # That it wrote, judged or supplied a source of.
    findings: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    label: StrOrPromise
    used_in: Callable[[Origins], Iterable[Used]]  # All that a run used, to any effect or none.
    titles: Callable[[UUID, Collection[str]], Mapping[str, str]]  # Of an organisation's, by name.


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    KINDS[kind.name] = kind
