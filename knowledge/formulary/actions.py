"""Importing tables. `governance.approval.actions` does the rest."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.models import Organisation, User
from governance.approval import actions as approval
from governance.approval.models import State
from governance.approval.queries import next_number, versions_of
from governance.audit.refusals import write
from knowledge.aliases.files import Fault, File, files_at
from knowledge.formulary.contents import Contents
from knowledge.formulary.models import DrugSource, Packed
from knowledge.formulary.queries import binder_of
from knowledge.formulary.tables.gathering import Gathered, Origin
from knowledge.formulary.tables.reading import Reading

Progress = Callable[[float, float | None], None]
TERM = timedelta(days=365)  # For which an import is valid, unless its importer says.
MOST_FAULTS = 500  # Kept with a version.


@dataclass(frozen=True, slots=True, kw_only=True)
class Details:
    """What the importer declares of a source. None leaves it as it was, or as is usual."""

    kind: str | None = None
    edition: str | None = None
    published: date | None = None
    valid_until: date | None = None
    covers: list[str] | None = None

    def given(self) -> dict[str, Any]:
        return {name: v for name in self.__slots__ if (v := getattr(self, name)) is not None}


@dataclass(frozen=True, slots=True)
class Imported:
    source: DrugSource
    contents: Contents
    is_repeat: bool
    unknown: list[str]  # Names that reach no ingredient yet, so that nothing applies.
    spelt: list[str]  # Products whose rules apply by the spelling of their name alone.


@dataclass
class Report:
    sources: list[Imported] = field(default_factory=list)
    rejected: list[Fault] = field(default_factory=list)  # Files and rows.
    skipped: list[Fault] = field(default_factory=list)


def import_paths(paths: Sequence[Path | str], *, by: User | Organisation, **more: Any) -> Report:
    """Files or folders. `more` is as `import_files` takes it."""
    return import_files(files_at(paths), by=by, **more)


def import_files(
    files: Sequence[File],
    *,
    by: User | Organisation,
    details: Details | None = None,
    own: Origin | None = None,
    state: State | None = State.IN_REVIEW,
    progress: Progress | None = None,
) -> Report:
    """Each source among them becomes one version, in review or a draft. No state: a preview."""
    if isinstance(by, User):
        require(by, Right.FORMULARY)
    reading = Reading(own)
    for done, file in enumerate(files, 1):
        reading.take(file)
        if progress:
            progress(done, len(files))
    report = Report(rejected=reading.rejected, skipped=reading.skipped)
    for gathered in reading.sources.values():
        report.rejected += gathered.left_out
        report.skipped += gathered.remarks
        if gathered.rules or gathered.pairs or gathered.formulary:
            report.sources.append(_store(gathered, details or Details(), state, by=by))
        elif not gathered.left_out:
            report.rejected.append(Fault(gathered.origin.title.en, _("The table has no rows.")))
    return report


def keep(contents: Iterable[tuple[str, bytes]]) -> None:
    rows = [Packed(digest, packed) for digest, packed in contents]
    Packed.objects.bulk_create(rows, ignore_conflicts=True)


@write
def _store(
    gathered: Gathered, details: Details, state: State | None, *, by: User | Organisation
) -> Imported:
    contents = gathered.contents()
    digest, packed = contents.pack()
    hospital = approval.take_turn(by, Right.FORMULARY)
    binder = binder_of(hospital.id)
    unbound = binder.unknown_in(contents), binder.spelt_in(contents)
    source = DrugSource(organisation=hospital, slug=gathered.origin.slug)
    last = versions_of(source).filter(state__in=[State.IN_REVIEW, State.APPROVED]).first()
    stated = {"packed_id": digest} | details.given()
    if contents.coverage:  # Which nobody may widen.
        stated.pop("covers", None)
    if last and all(getattr(last, name) == value for name, value in stated.items()):
        return Imported(last, contents, True, *unbound)
    source.number = next_number(source)
    source = (
        versions_of(source).filter(state=State.DRAFT, number=source.number - 1).first() or source
    )
    for name, value in (_columns(gathered, last) | stated).items():
        setattr(source, name, value)
    if state:
        keep([(digest, packed)])
        (approval.save_draft if state == State.DRAFT else approval.propose)(source, by=by)
    return Imported(source, contents, False, *unbound)


def _columns(gathered: Gathered, last: DrugSource | None) -> dict[str, Any]:
    """What a source covers is never handed on: a new table may hold less than the last."""
    title = last.title if last else gathered.origin.title
    return {
        "title_zh": title.zh,
        "title_en": title.en,
        "kind": last.kind if last else gathered.origin.kind.value,
        "valid_until": timezone.localdate() + TERM,
        "covers": [],
        "left_out": _listed(gathered.left_out),
        "remarks": _listed(gathered.remarks),
    }


def _listed(faults: list[Fault]) -> list[str]:
    more = [_("%d in all") % len(faults)] * (len(faults) > MOST_FAULTS)
    return [*more, *map(str, faults[:MOST_FAULTS])]
