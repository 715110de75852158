"""The library's tools. Each sees what is in force and open to its grant's operator, and no more."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.utils.translation import gettext as _

from agents.teams.definition import Read
from agents.teams.reading.answers import TABLE
from agents.tools.registry import Answer, Tool
from governance.access.models import Grant
from governance.accounts.models import User
from governance.sources import uuids
from knowledge.facts import Fact, Gap, Kind, Status, Text
from knowledge.formats.tables import grid_of
from knowledge.library.models import Passage
from knowledge.library.queries import documents_open_to
from knowledge.library.search import Filters, Results, search
from knowledge.relations.queries import links_between
from portal.library import presenters
from portal.library.comparing import side_by_side, superseded_by
from portal.library.queries import around, conflicts_in

RESULTS, COMPARED = 5, 12


def find_passages(grant: Grant, read: Read, as_of: datetime) -> list[Answer]:
    """The scope's categories are source types."""
    if not read.question.strip():
        return [Gap("no_question", _("No question was given to put to the library."))]
    by, filters = _operator(grant), Filters(source_types=read.categories)
    results = search(read.question, by=by, filters=filters, limit=RESULTS, grant=grant)
    passages = [hit.passage for hit in results.hits]
    answers: list[Answer] = [_fact(passage, "found") for passage in passages]
    if not passages:
        text = _("The library does not cover this: “%(question)s”")
        answers.append(Gap("not_covered", text % {"question": read.question}))
    return [*answers, *_if_words_only(results), *conflicts_in(passages, by=by)]


def compare_passages(grant: Grant, read: Read, as_of: datetime) -> list[Answer]:
    """Each source's best passages, and what stood in their place before."""
    by, filters = _operator(grant), Filters(source_types=read.categories)
    results = search(read.question, by=by, filters=filters, limit=COMPARED, grant=grant)
    current = side_by_side(results.hits, by=by)
    old = (
        replace(fact, status=Status.SUPERSEDED, author=_edition(passage, fact))
        for passage in superseded_by(current, by=by)
        if (fact := _fact(passage, "found"))
    )
    found = [_fact(passage, "found") for passage in current]
    return [*found, *old, *_if_words_only(results), *conflicts_in(current, by=by)]


def _edition(passage: Passage, fact: Fact) -> str:
    version = _("Version %(number)s") % {"number": passage.document.number}
    return ", ".join(filter(None, [fact.author, version]))


def _if_words_only(results: Results) -> list[Gap]:
    text = _("The library was searched by words alone, so a passage may have been missed.")
    return [] if results.by_meaning else [Gap("words_only", text)]


def read_passages(grant: Grant, read: Read, as_of: datetime) -> list[Answer]:
    passages, gaps = _named(read, _operator(grant))
    among = dict.fromkeys(near for passage in passages for near in around(passage))
    return [*(_fact(passage, "read") for passage in among), *gaps]


def list_links(grant: Grant, read: Read, as_of: datetime) -> list[Answer]:
    """Where each passage's document can be read, and the documents that it is linked with."""
    by = _operator(grant)
    passages, gaps = _named(read, by)
    firsts = {passage.document: passage for passage in reversed(passages)}
    leads = {passage: list(_addresses(passage)) for passage in reversed(firsts.values())}
    for link in links_between(firsts, by=by):
        for end in (link.passage, link.other):  # It names both documents, so both count as read.
            leads.setdefault(end, []).append(str(link))
    return [*(_fact(passage, "link", " · ".join(to)) for passage, to in leads.items()), *gaps]


def _operator(grant: Grant) -> User:
    """As they are now, and not as they were when the run began."""
    return User.objects.get(id=grant.operator_id)


def _named(read: Read, by: User) -> tuple[list[Passage], list[Gap]]:
    current = Passage.objects.filter(
        id__in=uuids(read.passages), document__in=documents_open_to(by)
    )
    found = {str(passage.id): passage for passage in current.select_related("document")}
    passages = [found[id_.lower()] for id_ in read.passages if id_.lower() in found]
    missing = Gap("no_passage", _("A library passage is no longer in force, or not open to you."))
    return passages, [missing] * (len(passages) < len(read.passages))


def _addresses(passage: Passage) -> Iterator[str]:
    yield presenters.url_of(passage)
    yield from (address for *_names, address in presenters.identifiers(passage.document))


def _fact(passage: Passage, category: str, text: str = "") -> Fact:
    document = passage.document
    return Fact(
        source=passage.source,
        kind=Kind.PASSAGE,
        category=category,
        name=document.title,
        text=text or (_spelled_out(passage.text) if passage.is_table else passage.text),
        codes=(TABLE,) * (passage.is_table and not text),
        author=presenters.published(document),
        site=presenters.heading_path(passage),
        comment=" · ".join(
            filter(None, [document.population, *presenters.cautions(document, passage)])
        ),
    )


def _spelled_out(table: str) -> str:
    """A line for each row, with each cell beside its column's name, so that a row stands alone."""
    grid = grid_of(table)
    named = (zip(grid.columns, row, strict=False) for row in grid.rows)
    rows = (", ".join(": ".join(filter(None, pair)) for pair in row if pair[1]) for row in named)
    return "\n".join(filter(None, [grid.caption, *(f"{row};" for row in rows), grid.notes]))


_tool = partial(Tool, version=1, kinds=(Kind.PASSAGE,), needs_patient=False, reads_library=True)
TOOLS = [
    _tool(
        name="library_search",
        title=Text("检索知识库", "Library search"),
        call=find_passages,
        takes="question",
    ),
    _tool(
        name="library_compare",
        title=Text("知识库各来源与旧版", "Library sources and their earlier versions"),
        call=compare_passages,
        takes="question",
    ),
    _tool(
        name="library_read",
        title=Text("阅读知识库上下文", "Library passages in context"),
        call=read_passages,
        takes="passages",
    ),
    _tool(
        name="library_links",
        title=Text("知识库关联", "Library links"),
        call=list_links,
        takes="passages",
    ),
]
