"""The sheets in a file, each as rows of text that are read as they are needed."""

import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from knowledge.formats import troubles
from knowledge.formats.archives import COMPOUND, ZIP
from knowledge.formats.cells.grids import spread
from knowledge.formats.cells.values import Cell, cell_of
from knowledge.formats.decoding import decode
from knowledge.formats.sheets import books, delimited
from knowledge.formats.sheets.excel import xls_book
from knowledge.formats.sheets.streaming import sheets_of_workbook
from knowledge.formats.trees import html_tree
from knowledge.formats.walking import items_in, lines_of
from portal.chart.entries import Unreadable
from portal.chart.files import File, in_our_words
from portal.chart.tables.rows import Line, line_of

FORMATS = ("csv", "tsv", "tab", "psv", "xlsx", "xlsm", "xls")
_MARKUP = re.compile(rb"\W*<(?:!doctype|html|head|meta|table|style|div|\?xml)", re.IGNORECASE)


class Sheet(NamedTuple):
    name: str  # Empty for a file that is one sheet.
    lines: Iterator[Line]


def sheets_in(file: File) -> Iterator[Sheet]:
    """By content, as text and HTML are often named ".xls". Use each before taking the next."""
    with file.unpacked() as stream, in_our_words():
        start = stream.read(1000)
        stream.seek(0)
        if start.startswith(ZIP):
            sheets = sheets_of_workbook(stream, said=[])
            yield from (Sheet(name, _tidy(rows)) for name, rows in sheets)
        elif start.startswith(COMPOUND) or _MARKUP.match(start.replace(b"\0", b"")):
            content = file.read(troubles.MAX_BYTES)
            for sheet in (xls_book if start.startswith(COMPOUND) else _html_book)(content).sheets:
                rows = ([cell.text for cell in row] for row in spread(sheet.rows))
                yield Sheet(sheet.name, _tidy(enumerate(rows, 1)))
        else:
            yield Sheet("", _tidy(_delimited(file)))


def title_of(file: File, sheet: Sheet) -> str:
    return f"{PurePath(file.name).name} {sheet.name}"


def _html_book(content: bytes) -> books.Book:
    def cell(td: Any) -> Cell:
        spans = (td.get(name, "") for name in ("colspan", "rowspan"))
        text = "\n".join(lines_of(items_in(td)))
        return cell_of(text, *(max(int(n[:4]), 1) if n.isdecimal() else 1 for n in spans))

    rows = [
        [cell(td) for td in tr if td.tag in ("td", "th")]
        for tr in html_tree(decode(content)).iter("tr")
    ]
    if not rows:
        raise Unreadable(_("This file holds no table that can be read. Save it as XLSX or CSV."))
    return books.Book([books.Sheet("", rows)])


def _delimited(file: File) -> Iterator[tuple[int, list[str]]]:
    lines, start, size = file.lines(), [], 0
    while size < delimited.SAMPLE and (line := next(lines, "")):
        start.append(line)
        size += len(line)
    separator, skipped = delimited.separator_of(text := "".join(start))
    again = io.StringIO("\n" * text[:skipped].count("\n") + text[skipped:])
    return delimited.rows_in(chain(again, lines), separator)


def _tidy(rows: Iterator[tuple[int, list[str]]]) -> Iterator[Line]:
    with in_our_words():
        lines = (line_of(number, cells) for number, cells in rows)
        yield from (line for line in lines if any(line.cells))
