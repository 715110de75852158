"""The rows of the approved table that bear on one front page: as a tool, and on their shelf."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from agents.teams.definition import Read
from agents.teams.reading.chart import Chart
from agents.teams.reading.coding.codes import LISTED, TABLE
from agents.teams.reading.coding.entries import Entry, front_page
from agents.tools.registry import BUILT_IN, Tool
from governance.access.models import Grant
from governance.accounts.models import User
from governance.approval.models import State
from governance.approval.queries import approved
from governance.sources import Card, Source, uuids
from knowledge.facts import Code, Fact, Facts, Kind, Status, Text
from knowledge.terms.icd10 import Icd10
from knowledge.text.folding import fold
from portal.coding.models import CodeTable

KIND = "diagnosis_code"  # A source's id is the table's, and after a space any code.


class Index:
    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names
        read = ((Icd10.read(code), code) for code in names)
        self._keys = sorted((key.key, code) for key, code in read if key)
        self._by_name = {fold(names[code]): code for _key, code in reversed(self._keys)}

    def codes_for(self, entry: Entry) -> Iterator[str]:
        """Its code or the first that refines it, and the code of its name."""
        if entry.code:
            at = bisect_left(self._keys, (entry.code.key, ""))
            yield from (c for key, c in self._keys[at : at + 1] if key.startswith(entry.code.key))
        if code := self._by_name.get(fold(entry.name)):
            yield code


@lru_cache(maxsize=2)
def _index(table_id: UUID) -> Index:
    """Only of a version that has been approved, and so can no longer change."""
    return Index(CodeTable.objects.values_list("names", flat=True).get(id=table_id))


def _read(grant: Grant, read: Read, as_of: datetime) -> list[Fact]:
    table = approved(CodeTable, grant.organisation_id).only("title", "number").first()
    if not table:
        return []
    tools = ("conditions", "notes", "documents")
    answers = (each for tool in tools for each in BUILT_IN[tool].call(grant, Read(tool), as_of))
    facts = Facts((f for f in answers if isinstance(f, Fact)), encounter=str(grant.encounter_id))
    index = _index(table.id)
    codes = {code for entry in front_page(Chart(facts, as_of)) for code in index.codes_for(entry)}
    rows = (_fact(table, code, index.names[code]) for code in sorted(codes))
    return [_fact(table, "", table.title), *rows]


def _fact(table: CodeTable, code: str, name: str) -> Fact:
    return Fact(
        source=Source(KIND, f"{table.id.hex} {code}".strip(), table.number),
        kind=Kind.RULE,
        category=LISTED if code else TABLE,
        status=Status.ACTIVE,
        name=name,
        codes=(Code("icd-10", code),) if code else (),
    )


TOOL = Tool(
    name="diagnosis_codes",
    version=1,
    title=Text("本院诊断编码表", "The hospital's diagnosis codes"),
    kinds=(Kind.RULE,),
    call=_read,
)


class CodeShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        ours = _tables(sources).filter(organisation=by.organisation_id)
        tables = {table.id.hex: table for table in ours.only("title")}
        found = ((source, tables.get(source.id[:32])) for source in sources)
        return {source: _card(source, table) for source, table in found if table}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        live = CodeTable.objects.filter(organisation=OuterRef("organisation"), state=State.APPROVED)
        rows = _tables(sources).annotate(live=Subquery(live.values("number")))
        numbers = {id_.hex: number for id_, number in rows.values_list("id", "live")}
        return {source: numbers.get(source.id[:32]) for source in sources}


def _tables(sources: Collection[Source]) -> QuerySet[CodeTable]:
    ever_in_force = CodeTable.objects.filter(state__in=[State.APPROVED, State.RETIRED])
    return ever_in_force.filter(id__in=uuids(source.id[:32] for source in sources))


def _card(source: Source, table: CodeTable) -> Card:
    code = source.id[33:]
    return Card(
        source=source,
        patient_id=None,
        label=_("Table of diagnosis codes"),
        title=f"{code} {_index(table.id).names.get(code, '')}" if code else table.title,
        details=((_("Edition"), table.title),) if code else (),
        if_withdrawn=_("This table is no longer in force."),
    )
