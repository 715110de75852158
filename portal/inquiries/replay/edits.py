"""One sentence through the versions of its document, from the save that first held it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from governance.differences import Change, differences
from knowledge.text.sentences import sentence_spans
from portal.documents.models import Line
from portal.documents.provenance import LIKENESS, gist


@dataclass(frozen=True, slots=True)
class Save:
    line: Line  # As this version has it.
    act: str
    changes: list[Change]  # None, where its words stayed as they were.
    overrides: list[tuple[str, str]]  # What held it, and the reason that this save gave.


def saves_of(line: Line) -> list[Save]:
    """Oldest first."""
    first, *rest = lineage = list(_lineage(line))[::-1]
    later = (_later(after, before) for before, after in zip(lineage, rest, strict=False))
    return [_first(first), *later]


def _lineage(line: Line) -> Iterator[Line]:
    """A line names its origin, but not the line before it: that is found as saving found it."""
    version, by_number = line.version, defaultdict(list)
    kin = Line.objects.filter(
        version__document=version.document_id,
        version__number__lte=version.number,
        origin=line.origin_id,
    )
    for each in kin.select_related("version__author").defer("version__sections"):
        each.version.document = version.document
        by_number[each.version.number].append(each)
    found: Line | None = line
    while found:
        yield found
        number = found.version.number
        found = _before(found, by_number[number - 1], by_number[number])


def _before(line: Line, earlier: Sequence[Line], beside: Sequence[Line]) -> Line | None:
    words = gist(line.text)
    if same := [each for each in earlier if gist(each.text) == words]:
        return min(same, key=lambda each: (each.field != line.field, abs(each.start - line.start)))
    kept = {gist(each.text) for each in beside}
    likeness = {
        each: fuzz.ratio(words, g) for each in earlier if (g := gist(each.text)) not in kept
    }
    nearest = max(likeness, key=likeness.__getitem__, default=None)
    return nearest if nearest and (line.origin_id or likeness[nearest] >= LIKENESS) else None


def _first(line: Line) -> Save:
    if line.origin is None:
        return Save(line, _("Typed"), [], [])
    text = line.origin.text
    pieces = [text, *(text[start:end] for start, end in sentence_spans(text))]
    changes = _changes(max(pieces, key=lambda piece: fuzz.ratio(piece, line.text)), line.text)
    act = _("Adopted with edits") if line.edited else _("Adopted as drafted")
    return Save(line, act, changes, _overrides(line, {}))


def _later(line: Line, before: Line) -> Save:
    changes, overrides = _changes(before.text, line.text), _overrides(line, before.reasons)
    return Save(line, _("Reworded") if changes else _("Left unchanged"), changes, overrides)


def _changes(before: str, after: str) -> list[Change]:
    return [] if before == after else differences(before, after)


def _overrides(line: Line, earlier: dict[str, str]) -> list[tuple[str, str]]:
    return [(_hold(key), why) for key, why in line.reasons.items() if earlier.get(key) != why]


def _hold(key: str) -> str:
    """See `portal.documents.holds` for the keys."""
    if key == "void":
        return _("Its draft had failed or been cancelled")
    if key.endswith("@restricted"):
        return _("It comes from a restricted library document")
    return _("A source had changed") if "@" in key else _("The record did not support it")
