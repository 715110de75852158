from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.runs.candidates import risks_in
from agents.runs.queries import is_closed_to
from governance.accounts.models import User
from knowledge.facts import Finding
from portal.documents.models import Line, Version


@dataclass(frozen=True, slots=True)
class ShownSection:
    """A section's exact text, as each line and the spacing before it."""

    field: str
    title: str
    lines: list[tuple[str, Line]]


def shown(version: Version, lines: Sequence[Line]) -> list[ShownSection]:
    return [
        ShownSection(s["field"], s["title"], list(_spaced(s["text"], s["field"], lines)))
        for s in version.sections
    ]


def risks_of(version: Version, lines: Sequence[Line], *, by: User) -> list[Finding]:
    """Those raised by the newest draft that this version has to do with, if it is open to them."""
    drafts = {line.origin.step.run for line in lines if line.origin}
    if version.run_id not in {run.id for run in drafts} and version.run:
        drafts.add(version.run)
    newest = max(drafts, key=lambda run: run.created_at, default=None)
    if newest is None or is_closed_to(by, newest):
        return []
    sections = [(section["title"], section["text"]) for section in version.sections]
    return risks_in(newest, version.document.kind, sections)


def _spaced(text: str, field: str, lines: Sequence[Line]) -> Iterator[tuple[str, Line]]:
    end = 0
    for line in lines:
        if line.field == field:
            yield text[end : line.start], line
            end = line.start + len(line.text)
