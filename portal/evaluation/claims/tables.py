"""The files of labelled sets. Each is known by its columns, so any split under any name will do."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

from django.core.management import CommandError
from django.utils.translation import gettext as _

from knowledge.formats.decoding import decode
from knowledge.formats.sheets.delimited import SEPARATORS, delimited_book
from knowledge.formats.troubles import MB
from knowledge.text.storing import storable
from portal.chart.entries import Unreadable
from portal.chart.files import File, files_in, in_our_words
from portal.launcher.progress import console

TABLES = ("csv", "tsv")
MAX_FILE = 64 * MB
HEAD = 20  # Lines in which the header must be.

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    where: str
    cells: dict[str, str]

    def text(self, column: str) -> str:
        if not (text := self.cells[column]):
            raise fault(self.where, _("“%s” is empty.") % column)
        return text

    def one_of(self, column: str, meanings: dict[str, T]) -> T:
        for word, meaning in meanings.items():
            if folded(word) == folded(re.sub(r"[.,]0+$", "", self.text(column))):
                return meaning
        raise self._refusal(column, _("one of %s") % ", ".join(meanings))

    def share(self, column: str) -> float:
        figure = unicodedata.normalize("NFKC", self.text(column)).replace(",", ".")
        if number := re.fullmatch(r"\+?(\d*\.?\d+(?:[eE][-+]?\d+)?)\s?(%?)", figure):
            share = float(number[1]) / (100 if number[2] else 1)
            if share <= 1:
                return share
        raise self._refusal(column, _("a number from 0 to 1"))

    def _refusal(self, column: str, expected: str) -> CommandError:
        names = {"column": column, "found": self.cells[column][:80], "expected": expected}
        return fault(
            self.where, _("“%(column)s” is “%(found)s”, and must be %(expected)s.") % names
        )


class Folder:
    """All the files below one folder, at any depth."""

    def __init__(self, path: Path) -> None:
        self.files = list(files_in([path]))
        self._heads = {file: _head_of(file) for file in self.files if file.format in TABLES}

    def tables(self, *columns: str) -> Iterator[tuple[File, list[Row]]]:
        """Those that have most of these columns. To lack one of them is then an error."""
        for file, head in self._heads.items():
            separators = (
                s for line in head for s in SEPARATORS if _is_header(line.split(s), columns)
            )
            if separator := next(separators, None):
                yield file, _rows_of(file, separator, columns)

    def rows(self, *columns: str) -> list[Row]:
        return [row for _file, rows in self.tables(*columns) for row in rows]


def text_of(file: File) -> str:
    console.print(printable(_("Reading %s") % file.name))
    with _refusing(file):
        return storable(decode(file.read(MAX_FILE)))


def folded(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def printable(text: str) -> str:
    """A message may quote a file, and a file must not be able to command the terminal."""
    return "".join(filter(str.isprintable, text))


def fault(where: object, why: str) -> CommandError:
    return CommandError(printable(f"{where}: {why}"))


@contextmanager
def _refusing(file: File) -> Iterator[None]:
    try:
        with in_our_words():
            yield
    except Unreadable as error:
        raise fault(file.name, str(error)) from None


def _head_of(file: File) -> list[str]:
    with _refusing(file):
        return list(islice(file.lines(), HEAD))


def _is_header(cells: list[str], columns: tuple[str, ...]) -> bool:
    return 2 * len(set(map(folded, columns)) & set(map(folded, cells))) > len(columns)


def _rows_of(file: File, separator: str, columns: tuple[str, ...]) -> list[Row]:
    """The header's separator is declared, since cells of prose are full of the others."""
    with _refusing(file):
        [sheet] = delimited_book(f"sep={separator}\n{text_of(file)}").sheets
    lines = enumerate(([cell.text for cell in row] for row in sheet.rows), 1)
    header = next((cells for _number, cells in lines if _is_header(cells, columns)), [])
    places = {column: _place_of(column, header, file) for column in columns}
    rows = []
    for number, cells in lines:
        if any(cells) and cells != header:
            where = _("%(file)s, row %(number)d") % {"file": file.name, "number": number}
            if any(cells[len(header) :]):
                raise fault(where, _("It has more cells than the header. Put its texts in quotes."))
            cells += [""] * (len(header) - len(cells))
            rows.append(Row(where, {column: cells[at] for column, at in places.items()}))
    return rows


def _place_of(column: str, header: list[str], file: File) -> int:
    places = [at for at, name in enumerate(header) if folded(name) == folded(column)]
    if len(places) != 1:
        raise fault(file.name, _("It needs exactly one column named “%s”.") % column)
    return places[0]
