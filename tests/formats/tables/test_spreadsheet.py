"""Workbooks and their sheets."""

import zipfile

import openpyxl
import pytest
from support import check

import linkgraph


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for sheet, weight in ((book.active, 2.5), (book.create_sheet("Later"), 7)):
        for row in (["A title"], [], [None, 2001, "b"], [2001, 0, weight], ["b", 0, 0]):
            sheet.append(row)
    book.save(tmp_path / "m.xlsx")
    check(linkgraph.load(tmp_path / "m.xlsx"), "2001>b:2.5")
    check(linkgraph.load(tmp_path / "m.xlsx", sheet="Later"), "2001>b:7")
    with pytest.raises(linkgraph.InputError, match="Later"):
        linkgraph.load(tmp_path / "m.xlsx", sheet="Missing")


def test_a_hidden_sheet_is_passed_over_and_a_cell_with_no_value_is_named(tmp_path, caplog):
    book = openpyxl.Workbook()
    book.active.append(["old", "draft"])
    sheet = book.create_sheet("Now")
    for row in ([None, "a", "b"], ["a", 0, "#DIV/0!"], ["b", 2, "=1-1"]):
        sheet.append(row)
    book.active = 1
    book.worksheets[0].sheet_state = "hidden"
    book.save(tmp_path / "m.xlsx")
    check(linkgraph.load(tmp_path / "m.xlsx", directed=True), "b>a:2")
    assert "read C2, C3 as blank" in caplog.text
    check(linkgraph.load(tmp_path / "m.xlsx", sheet="1"), "old>draft")


def test_a_wide_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([None, None, *range(1000, 1120)])
    for row in range(120):
        book.active.append([None, 1000 + row, *(row if at == row - 1 else 0 for at in range(120))])
    book.save(tmp_path / "m.xlsx")
    check(
        linkgraph.load(tmp_path / "m.xlsx"),
        " ".join(f"{1000 + n}>{999 + n}:{n}" for n in range(1, 120)),
    )


def test_workbooks_that_cannot_be_read(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ100000"] = 1
    book.save(tmp_path / "far.xlsx")
    repeated = (
        '<table:table-row table:number-rows-repeated="3000">'
        '<table:table-cell table:number-columns-repeated="3000" office:value-type="float"/>'
    )
    for name, part, content in [
        ("many.ods", "content.xml", repeated),
        ("cut.xlsb", "xl/workbook.bin", "\x83"),
        ("letter.docx", "word/document.xml", ""),
    ]:
        with zipfile.ZipFile(tmp_path / name, "w") as package:
            package.writestr(part, content)
    for name, message in [
        ("far.xlsx", "reaches to ZZ100000"),
        ("many.ods", "3,000 rows by 3,000 columns"),
        ("cut.xlsb", "save it again"),
        ("letter.docx", "no workbook"),
    ]:
        with pytest.raises(linkgraph.InputError, match=message):
            linkgraph.load(tmp_path / name)
