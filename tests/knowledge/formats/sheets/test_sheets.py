from datetime import date, time

import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from knowledge.formats import remarks
from knowledge.formats.sheets.numbers import number_shown
from knowledge.formats.values import Trouble
from tests.knowledge.formats.files import extract, passages, refusal, tables, xls_file, xlsx_file

SHOWN = [
    (0.125, "0.0%", "12.5%"),
    (0.1 + 0.2, "General", "0.3"),
    (0.125, "0.00", "0.13"),
    (2.5, "0.0#", "2.5"),
    (1234567.891, "#,##0.0", "1,234,567.9"),
    (7, "000", "007"),
    (5, '"≥"0" mg"', "≥5 mg"),
    (0.25, 'General"g"', "0.25g"),
    (12000, "0.00E+00", "1.20E+04"),
    (-3, "0_);[Red]0", "-3"),
    (0.5, "# ?/?", "0.5"),
    (True, "General", "TRUE"),
    (date(2024, 3, 5), 'yyyy"年"m"月"d"日"', "2024年3月5日"),
    (date(2024, 3, 5), "d-mmm-yy", "5-Mar-24"),
    (time(8, 5), "h:mm", "8:05"),
]
BLANKS = [["Name", "Value"], *([f"row {n}"] for n in range(len(SHOWN)))]


def as_xlsx(sheet):
    for at, (value, code, _) in enumerate(SHOWN, 2):
        sheet.cell(at, 2, value).number_format = code


def as_xls(sheet):
    for at, (value, code, _) in enumerate(SHOWN, 1):
        sheet.write(at, 1, value, xlwt.easyxf(num_format_str=code))


@pytest.mark.parametrize(("make", "fill"), [(xlsx_file, as_xlsx), (xls_file, as_xls)])
def test_cells_are_as_excel_shows_them(make, fill):
    [table] = tables("a", make(BLANKS, change=fill))
    assert [row[1] for row in table.rows] == [shown for _, _, shown in SHOWN]


@settings(derandomize=True, max_examples=100)
@given(st.floats(-1e12, 1e12), st.text('0#?,.%;"[]E+-_*\\ag', max_size=8))
def test_any_format_gives_text_and_a_plain_one_the_value(value, code):
    assert isinstance(number_shown(value, code), str)
    assert float(number_shown(value, "#,##0.00").replace(",", "")) == pytest.approx(value, abs=0.01)


def test_a_date_in_one_of_chinese_excels_own_formats_is_no_serial_number():
    def change(sheet):
        sheet["B2"].number_format = "0"
        sheet["B2"]._style.numFmtId = 31

    content = xlsx_file([["名", "日期"], ["甲", 45356]], change=change)
    assert tables("a.xlsx", content)[0].rows == (("甲", "2024-03-05"),)


def test_powers_struck_cells_formulas_and_hidden_sheets():
    def change(sheet):
        sheet["B2"] = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "9"))
        sheet["B3"].font = Font(strike=True)
        sheet.parent.create_sheet("old").sheet_state = "hidden"
        sheet.parent["old"]["A1"] = "50 mg"
        sheet.parent.create_sheet("Notes")["XFD1048576"] = "Far away."

    rows = [["Test", "Limit", "Unit"], ["A", "", "/L"], ["B", "5", "g"], ["C", "=1+1", "g"]]
    content = xlsx_file(rows, change=change)
    assert passages("a.xlsx", content) == [
        ("| Test | Limit | Unit |\n| A | 10^9 | /L |\n| B |  | g |\n| C |  | g |",),
        ("Notes", "Far away."),
    ]
    said = {remarks.STRUCK, remarks.FORMULAS, remarks.hidden_sheet("old")}
    assert set(extract("a.xlsx", content).remarks) == said


def test_merged_cells():
    rows = [["Drug", "Dose"], ["A", 5], ["", 10]]
    new = xlsx_file(rows, change=lambda sheet: sheet.merge_cells("A2:A3"))
    old = xls_file(rows, change=lambda sheet: sheet.merge(1, 2, 0, 0))
    assert tables("a", new)[0].rows == tables("a", old)[0].rows == (("A", "5"), ("A", "10"))


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "，", ", "])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_table_however_it_was_saved(separator, encoding):
    rows = ["剂量表, 2024", "", "药品~用法~", '甲~"早, 晚\r\n各一片"~', "~~", '乙~="007"~']
    content = "\r\n".join(rows).replace("剂量表, 2024", '"剂量表, 2024"').replace("~", separator)
    [table] = tables("a.CSV", content.encode(encoding))
    assert (table.caption, table.columns) == ("剂量表, 2024", ("药品", "用法"))
    assert table.rows == (("甲", "早, 晚\n各一片"), ("乙", "007"))


def test_decimal_commas_do_not_divide_cells():
    [table] = tables("a.csv", "Drug;Dose (mg, daily)\nA;2,5\nB;0,25")
    assert table.rows == (("A", "2,5"), ("B", "0,25"))


def test_a_quotation_mark_that_is_never_closed():
    fault = refusal("a.csv", 'Drug,Dose\nA,"5\nB,10\n')
    assert (fault.trouble, "line 2" in fault.why.en) == (Trouble.DAMAGED, True)


def test_two_tables_on_one_sheet_keep_their_own_columns():
    first, second = tables("a.csv", "Drug,Dose\nA,5\nB,10\n\nChildren\nAge,Weight\n2,12\n4,16")
    assert (first.columns, len(first.rows)) == (("Drug", "Dose"), 2)
    assert (second.caption, second.columns) == ("Children", ("Age", "Weight"))


@pytest.mark.parametrize("separator", ";\t")
def test_lines_of_prose_in_a_cell_do_not_choose_the_separator(separator):
    prose = '"Take with food, twice daily.\nStop if dizzy, and call.\nStore cool, and dry."'
    rows = [("Drug", "Advice"), ("Metformin", prose), ("Gliclazide", prose)]
    [table] = tables("a.csv", "\n".join(map(separator.join, rows)).encode())
    assert [row[0] for row in table.rows] == ["Metformin", "Gliclazide"]
