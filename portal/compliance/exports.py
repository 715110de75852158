"""Tables as CSV and XLSX files in which text stays text. Whoever offers one records the export."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, zip_longest
from typing import Any
from unicodedata import normalize

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from governance.audit.refusals import Refusal

Row = Sequence[object]  # Of whole numbers, times, None, and anything else as text.

MOST_ROWS = 100_000
CELL = 16_000  # Excel's cell holds 32,767 UTF-16 units, and a rare character takes two.
FORMATS = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
NOT_LEFT_ALONE = re.compile(
    rf"[\s=+\-@'#].*|true|false|(?=.*\d)([\d\s.,:/%()$¥£€+\-e年月日时分秒]|[ap]m|{MONTH})++",
    re.IGNORECASE | re.DOTALL,
)
LONGEST_NUMBER = 400
ADDRESS = re.compile(r"\d{1,3}(\.\d{1,3}){3}")
PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"}  # As in ␀.


class TooLarge(Refusal):
    status = 400

    def __init__(self) -> None:
        message = _("An export holds at most %d rows. Narrow the filters, or export it in parts.")
        super().__init__(message % MOST_ROWS, code="too_large")


def download(name: str, header: Row, rows: Iterable[Row], *, format: str) -> HttpResponse:
    """`name` has no ending, and `format` is a key of `FORMATS`."""
    content = (as_csv if format == "csv" else as_xlsx)(header, rows)
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{format}")
    headers = {"Content-Type": FORMATS[format], "Content-Disposition": disposition}
    return HttpResponse(content, headers=headers)


def as_csv(header: Row, rows: Iterable[Row]) -> bytes:
    """CSV has no types, so text that a spreadsheet would alter gets an apostrophe before it."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(
        map(_guarded, row) for row in _fitted(header, rows)
    )
    return file.getvalue().encode("utf-8-sig")  # Without the mark, Excel would read it as GBK.


def as_xlsx(header: Row, rows: Iterable[Row]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet()
        # As text, it stays so when someone edits the cell.
        text, time = (book.add_format({"num_format": f}) for f in ("@", "yyyy-mm-dd hh:mm:ss"))
        sheet.set_column(0, len(header) - 1, 20)
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(_fitted(header, rows)):
            for column, value in enumerate(row):
                if isinstance(value, datetime):
                    sheet.write_datetime(number, column, value, time)
                elif isinstance(value, int):
                    sheet.write_number(number, column, value)
                elif value:
                    sheet.write_string(number, column, value, text)
    return file.getvalue()


def _fitted(header: Row, rows: Iterable[Row]) -> Iterator[Sequence[Any]]:
    """A text too long for its cell goes on in the cells below."""
    zone = timezone.get_current_timezone()
    for number, row in enumerate(chain([header], rows)):
        if number > MOST_ROWS:
            raise TooLarge
        cells = ([v.astimezone(zone)] if isinstance(v, datetime) else _pieces(v) for v in row)
        yield from zip_longest(*cells, fillvalue="")


def _pieces(value: object) -> Sequence[int | str]:
    if type(value) is int and abs(value) < 10**11:  # From there on, Excel shows 1E+11.
        return [value]
    text = "" if value is None else str(value)
    return [text[at : at + CELL] for at in range(0, len(text), CELL)] or [""]


def _guarded(value: int | str | datetime) -> int | str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if isinstance(value, int):
        return value
    plain = normalize("NFKC", value[:LONGEST_NUMBER])
    is_at_risk = NOT_LEFT_ALONE.fullmatch(plain) and not ADDRESS.fullmatch(plain)
    return "'" * bool(is_at_risk) + value.translate(PICTURES)
