"""Labelled sets in the layout of BEIR: a corpus, questions, and grades for pairs of them."""

import csv
import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import orjson
from django.core.management import CommandError
from django.utils.translation import gettext as _

from knowledge.text.storing import storable
from portal.chart.entries import Unreadable
from portal.chart.files import File
from portal.evaluation.claims.tables import fault

CORPUS = ("corpus.jsonl", "corpus.jsonl.gz")
QUERIES = ("queries.jsonl", "queries.jsonl.gz")
QRELS = ("qrels.tsv", "qrels.tsv.gz", "qrels.csv", "qrels/test.tsv")
COLUMNS = ("queryid", "corpusid", "score")
GRADE = re.compile(r"([-+]?\d{1,6})(?:[.,]0*)?")


class Item(NamedTuple):
    title: str
    text: str


class Question(NamedTuple):
    text: str
    grades: dict[str, int]


@dataclass(frozen=True)
class LabelledSet:
    name: str
    corpus: dict[str, Item]
    questions: dict[str, Question]


def sets_in(folder: Path) -> list[LabelledSet]:
    """The set that this folder is, or those that it holds. A bare corpus is passed over."""
    folders = [folder] if _is_labelled(folder) else sorted(filter(_is_labelled, folder.iterdir()))
    if not folders:
        message = _(
            "%s holds no labelled set. A set is a folder with corpus.jsonl, queries.jsonl and"
            " qrels.tsv."
        )
        raise CommandError(message % folder)
    return [_read_set(each) for each in folders]


def items_in(path: Path) -> dict[str, Item]:
    items: dict[str, Item] = {}
    for number, line in enumerate(_lines(path), 1):
        if line.strip():
            name, item = _item(line, f"{path}:{number}")
            if items.setdefault(name, item) != item:
                raise fault(f"{path}:{number}", _("The id “%s” is used twice.") % name[:80])
    return items


def _is_labelled(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (*QUERIES, *QRELS))


def _read_set(folder: Path) -> LabelledSet:
    corpus, queries = items_in(_file(folder, CORPUS)), items_in(_file(folder, QUERIES))
    judged = _grades(_file(folder, QRELS), queries, corpus)
    # One file of queries may serve several splits, so only those with a grade are asked.
    questions = {name: Question(queries[name].text, judged[name]) for name in sorted(judged)}
    if not (corpus := {name: item for name, item in corpus.items() if item.text}):
        raise fault(_file(folder, CORPUS), _("No passage has any text."))
    return LabelledSet(folder.resolve().name, corpus, questions)


def _file(folder: Path, names: tuple[str, ...]) -> Path:
    for name in names:
        if (folder / name).is_file():
            return folder / name
    raise fault(folder, _("The file %s is missing.") % names[0])


def _item(line: str, where: str) -> tuple[str, Item]:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError:
        raise fault(where, _("This line is not JSON. Write one object on each line.")) from None
    match record:
        case {"_id": str() | int() as name, "text": str() | None as text}:
            title = storable(str(record.get("title") or "")).strip()
            text = storable(text or "").strip()
            return str(name).strip(), Item(title, text) if text else Item("", title)
    raise fault(where, _("This line needs the fields “_id” and “text”."))


def _grades(
    path: Path, queries: Container[str], corpus: Container[str]
) -> dict[str, dict[str, int]]:
    judged: dict[str, dict[str, int]] = {}
    for where, query, passage, score in _judgements(path):
        if not (grade := GRADE.fullmatch(unicodedata.normalize("NFKC", score))):
            raise fault(where, _("The score “%s” is not a whole number.") % score[:80])
        if query not in queries:
            raise fault(where, _("No query has the id “%s”.") % query[:80])
        if passage not in corpus:
            raise fault(where, _("No passage has the id “%s”.") % passage[:80])
        if judged.setdefault(query, {}).setdefault(passage, int(grade[1])) != int(grade[1]):
            raise fault(where, _("An earlier line gives this pair another score."))
    if not judged:
        raise fault(path, _("It needs the columns query-id, corpus-id and score, and some rows."))
    return judged


def _judgements(path: Path) -> Iterator[tuple[str, str, str, str]]:
    """The rows below the header, which also tells the separator and the columns' order."""
    lines = enumerate(_lines(path), 1)
    if not (header := next(filter(None, (_header(line) for _number, line in lines)), None)):
        return
    separator, places = header
    for number, line in lines:
        if any(cells := _cells(line, separator)):
            query, passage, score = (cells[at] if at < len(cells) else "" for at in places)
            yield f"{path}:{number}", query, passage, score


def _header(line: str) -> tuple[str, list[int]] | None:
    for separator in "\t,;| ":
        names = [re.sub(r"[\W_]", "", cell.lower()) for cell in _cells(line, separator)]
        if set(COLUMNS) <= set(names):
            return separator, [names.index(column) for column in COLUMNS]
    return None


def _cells(line: str, separator: str) -> list[str]:
    [row] = csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in row]


def _lines(path: Path) -> Iterator[str]:
    try:
        yield from File(path, path.name).lines()
    except Unreadable as error:
        raise fault(path, str(error)) from None
