"""What became of a draft's words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from uuid import UUID

from rapidfuzz.distance import Levenshtein

from portal.documents.models import Line, Version
from portal.documents.provenance import gist


def saves_of(runs: Sequence[UUID]) -> dict[tuple[UUID, str], list[Version]]:
    """By run and assistant, oldest first. An edit belongs to the run that was last adopted."""
    documents = Version.objects.filter(run__in=runs).values("document")
    versions = Version.objects.filter(document__in=documents).select_related("document")
    saves, last = defaultdict(list), {}
    for version in versions.defer("sections", "amendment").order_by("number"):
        if version.run_id:
            last[version.document_id] = version.run_id
        if version.document_id in last:
            saves[last[version.document_id], version.document.kind].append(version)
    return saves


def adoption_in(saves: Sequence[Version], step_ids: Sequence[UUID]) -> dict[str, int]:
    """The counts of one draft, whose sentences are those of these steps."""
    taken = Line.objects.filter(version__in=saves, origin__step__in=step_ids).order_by()
    drafted = {
        id_: gist(text) for id_, text in taken.values_list("origin", "origin__text").distinct()
    }
    if not drafted:
        return {}
    final: dict[UUID | None, list[str]] = defaultdict(list)
    for origin, text in saves[-1].lines.values_list("origin", "text"):
        final[origin].append(gist(text))
    return {
        "adopted": 1,
        "overridden": int(taken.exclude(reasons={}).exists()),
        "adopted_characters": sum(map(len, drafted.values())),
        "edited_characters": sum(_changes(drafted, final)),
        "saved_characters": sum(len(line) for lines in final.values() for line in lines),
        "own_characters": sum(map(len, final[None])),
    }


def _changes(drafted: dict[UUID, str], final: dict[UUID | None, list[str]]) -> Iterator[int]:
    """A sentence that was pasted twice is no edit, and none is edited more than wholly."""
    for origin, words in drafted.items():
        now = "".join(dict.fromkeys(final.get(origin, ())))
        yield min(Levenshtein.distance(words, now), len(words))
