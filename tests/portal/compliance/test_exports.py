import csv
import io
from datetime import UTC, datetime

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from portal.compliance.exports import as_csv, as_xlsx, download

AT_RISK = [
    *("=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1+1", "'quoted", "#N/A", "TRUE"),
    *(
        "0012345",
        "110101199003071234",
        "1E5",
        "1-2",
        "3/4",
        "MAR1",
        "3月4日",
        "10:30",
        "5%",
        "１２",
    ),
]
PLAIN = ["王建国", "a=b", 'say "no", twice\nover', "192.0.2.7", "ZY0012345", "<r>x</r>", "_x0041_"]


def read_csv(file):
    return list(csv.reader(io.StringIO(file.decode("utf-8-sig"), newline="")))


def read_xlsx(file):
    return list(load_workbook(io.BytesIO(file)).active.iter_rows())


def test_csv_marks_only_what_a_spreadsheet_would_alter():
    file = as_csv(AT_RISK, [PLAIN, ["a\x00b\x1b", 7, None]])
    assert file.startswith(b"\xef\xbb\xbf")
    assert read_csv(file) == [[f"'{text}" for text in AT_RISK], PLAIN, ["a␀b␛", "7", ""]]


@given(st.lists(st.text(st.characters(codec="utf-8"), min_size=1), max_size=5))
def test_any_text_comes_back_from_xlsx_as_the_same_text(texts):
    texts = [*texts, *AT_RISK, *PLAIN, "\x00\x1b\uffff"]
    [row] = read_xlsx(as_xlsx(texts, []))
    assert [(cell.data_type, unescape(cell.value)) for cell in row] == [("s", t) for t in texts]


def test_a_text_too_long_for_a_cell_goes_on_below():
    text = "𠀀药" * 20_000
    _header, *rows = read_xlsx(as_xlsx(["n", "text"], [[10**17, text]]))
    assert rows[0][0].value == str(10**17)
    assert "".join(row[1].value for row in rows) == text
    assert all(len(row[1].value.encode("utf-16-le")) // 2 <= 32_767 for row in rows)


@pytest.mark.parametrize(
    ("format", "read", "shown"),
    [
        ("csv", read_csv, "2026-03-01 08:00:00+08:00"),
        (
            "xlsx",
            lambda file: [[str(c.value) for c in r] for r in read_xlsx(file)],
            "2026-03-01 08:00:00",
        ),
    ],
)
def test_times_are_the_hospitals_and_a_name_may_be_chinese(format, read, shown):
    with timezone.override("Asia/Shanghai"):
        file = download("审计", ["时间"], [[datetime(2026, 3, 1, tzinfo=UTC)]], format=format)
    assert read(file.content) == [["时间"], [shown]]
    assert file["Content-Disposition"].endswith(f"%E5%AE%A1%E8%AE%A1.{format}")
