"""Files of names, into review. Each file is one list, and its next import is the next version."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from django.utils.translation import gettext as _

from governance.access.rights import Right, require
from governance.accounts.languages import active_language
from governance.accounts.models import Organisation, User
from governance.approval import actions as approval
from governance.approval.models import State
from governance.approval.queries import approved, versions_of
from governance.audit.refusals import write
from knowledge.aliases.files import Fault, File, files_at
from knowledge.aliases.models import LONGEST_NAME, NameList
from knowledge.aliases.queries import names_in
from knowledge.drugs.names import Names
from knowledge.drugs.names.lists.gathering import Gathering, Table, table_in
from knowledge.drugs.names.lists.layouts import LAYOUTS
from knowledge.drugs.names.lists.packing import packed
from knowledge.formats.sheets.rows import sheets_in
from knowledge.formats.values import Unreadable
from knowledge.text.storing import storable

KEPT_FAULTS = 500


class Imported(NamedTuple):
    names: NameList
    is_repeat: bool


@dataclass(slots=True)
class Report:
    lists: list[Imported] = field(default_factory=list)
    rejected: list[Fault] = field(default_factory=list)  # What its sender should put right.
    skipped: list[Fault] = field(default_factory=list)


def import_paths(
    paths: Iterable[Path | str], *, by: User | Organisation, state: State | None = State.IN_REVIEW
) -> Report:
    files = (file._replace(name=PurePath(file.name).name) for file in files_at(paths))
    return import_files(files, by=by, state=state)


def import_files(files: Iterable[File], *, by: User | Organisation, state: State | None) -> Report:
    """With no state, nothing is saved."""
    if isinstance(by, User):
        require(by, Right.FORMULARY)
    organisation, report = by.organisation if isinstance(by, User) else by, Report()
    found = [(file.name, tables) for file in files if (tables := _tables(file, report))]
    found.sort(key=lambda each: LAYOUTS.index(each[1][0].layout))
    others = approved(NameList, organisation.id).exclude(slug__in=[_slug(n) for n, _ in found])
    names = names_in(list(others.values_list("id", flat=True)))
    for name, tables in found:
        if gathered := _gather(name, tables, names, report):
            names = names.extended(gathered.entries)
            item = _list_of(name, gathered)
            item.organisation = organisation
            report.lists.append(_keep(item, by=by, state=state))
    return report


def _tables(file: File, report: Report) -> list[Table]:
    try:
        sheets = sheets_in(file.name, file.read()).by_name
        tables = [table for sheet, rows in sheets.items() if (table := table_in(sheet, rows))]
    except Unreadable as fault:
        report.rejected.append(Fault(file.name, fault.why[active_language()]))
        return []
    except OSError as error:
        report.rejected.append(Fault(file.name, error.strerror or ""))
        return []
    if not tables:
        why = _("No row has the headers of a list of names, such as “name” and “ingredients”.")
        (report.rejected if file.is_named else report.skipped).append(Fault(file.name, why))
    return tables


def _gather(name: str, tables: list[Table], names: Names, report: Report) -> Gathering | None:
    gathering = Gathering(names)
    try:
        for table in tables:
            gathering.read(table)
    except Unreadable as fault:
        report.rejected.append(Fault(name, fault.why[active_language()]))
        return None
    for fault_, note in zip(gathering.faults, _notes(name, gathering), strict=True):
        (report.rejected if fault_.is_error else report.skipped).append(note)
    if not gathering.entries:
        why = _("It adds no name to those that come with the product.")
        report.skipped.append(Fault(name, why))
    return gathering if gathering.entries else None


def _notes(name: str, gathering: Gathering) -> Iterator[Fault]:
    place, language = _("%(file)s, row %(row)d"), active_language()
    for fault in gathering.faults:
        where = place % {"file": f"{name} {fault.sheet}".strip(), "row": fault.row}
        yield Fault(storable(where), storable(fault.why[language]))


def _slug(name: str) -> str:
    """The same list may come back as another kind of spreadsheet."""
    stem = PurePath(name.removesuffix(".gz")).stem.lower()
    return blake2b(storable(stem).encode(), digest_size=8).hexdigest()


def _list_of(name: str, gathered: Gathering) -> NameList:
    contents = packed(gathered.entries)
    return NameList(
        slug=_slug(name),
        title=storable(name)[:LONGEST_NAME],
        contents=contents,
        size=len(contents["names"]),
        digest=blake2b(json.dumps(contents, sort_keys=True).encode(), digest_size=16).hexdigest(),
        left_out=list(islice(_notes(name, gathered), KEPT_FAULTS)),
    )


@write
def _keep(item: NameList, *, by: User | Organisation, state: State | None) -> Imported:
    approval.take_turn(by, Right.FORMULARY)
    live = versions_of(item).filter(state__in=(State.IN_REVIEW, State.APPROVED))
    if (last := live.defer("contents").first()) and last.digest == item.digest:
        return Imported(last, is_repeat=True)
    if state is not None:
        (approval.save_draft if state == State.DRAFT else approval.propose)(item, by=by)
    return Imported(item, is_repeat=False)
