"""CSV and its kin, with any of the usual separators."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from knowledge.formats import troubles
from knowledge.formats.cells.values import cell_of
from knowledge.formats.sheets.books import Book, Sheet

SEPARATORS = "\t;|,，；"  # In a tie the first wins, since a comma may be a decimal point.
SAMPLE = 200_000  # Characters.
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]+', re.IGNORECASE)  # Excel's own hint.
_KEPT_AS_TEXT = re.compile(r'="(.*)"')

csv.field_size_limit(troubles.MAX_CHARACTERS)


def delimited_book(text: str) -> Book:
    declared = _DECLARED.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else max(SEPARATORS, key=lambda one: _fit(text, one))
    if text.count(separator) + text.count("\n") > troubles.MAX_CELLS:
        raise troubles.too_many_cells()
    rows = [
        [cell_of(_KEPT_AS_TEXT.sub(r"\1", cell)) for cell in row] for row in _rows(text, separator)
    ]
    return Book([Sheet("", rows)])


def _fit(text: str, separator: str) -> float:
    """The share of rows that it divides alike. csv.Sniffer is misled by a title or by prose."""
    rows = csv.reader(io.StringIO(text[:SAMPLE], newline=""), delimiter=separator)
    widths = Counter(len(row) for row in islice(rows, 200) if row)
    return max((count / widths.total() for width, count in widths.items() if width > 1), default=0)


def _rows(text: str, separator: str) -> list[list[str]]:
    end = "\ufdd0"  # A last row, which a quotation mark that is never closed would swallow.
    lines = io.StringIO(f"{text}\n{end}", newline="")
    *rows, last = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    if last != [end]:
        raise troubles.open_quote(text.count("\n") + 2 - last[-1].count("\n"))
    return rows
