"""xlsx, xls and ods files."""

import datetime
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter

from tests.assessment.files.helpers import PLAIN, PLAIN_LM, as_csv, as_xlsx
from tests.engines import saved_by_libreoffice
from xlgen.readers import CellError
from xlgen.readers.xlsx import Xlsx


@pytest.fixture(scope="module")
def uncomputed(tmp_path_factory):
    """A teacher's workbook as openpyxl saves it: formulas have no results."""
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active["A1"] = "Marked in May"
    sheet = book.create_sheet("3組")
    rows = [["小テスト"], [], ["ID", "氏名", "問1"]]
    answers = [34125, "3\n4\n1\n2\n5", "=1/0", '="12"&"345"', '=""', datetime.date(2002, 3, 1), True, None]
    rows += [[f"0{number}", f"生徒{number}", answer] for number, answer in enumerate(answers)]
    for row in rows:
        sheet.append([None, *row])
    book.create_sheet("Old").sheet_state = "hidden"
    for row in PLAIN:
        book["Old"].append(row)
    path = tmp_path_factory.mktemp("books") / "class.xlsx"
    book.save(path)
    return path


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_every_kind_of_cell_as_libreoffice_saves_it(score, uncomputed, tmp_path, kind):
    path = saved_by_libreoffice(uncomputed, tmp_path, kind)
    run = score(path, key="12345")
    assert run["status"] == ["ok", "ok", "unknown", "ok", "blank", "unknown", "unknown", "blank"]
    assert run["lm"][:4] == ["6", "6", "", "10"]
    assert (run["id"][1], run["name"][1], run["answer"][0], run["answer"][2]) == (
        "01",
        "生徒1",
        "34125",
        "#DIV/0!",
    )
    assert "Question 1: D “問1”" in run.err
    assert "The header is row 3" in run.err
    path.write_bytes(path.read_bytes()[:2000])
    assert "damaged" in score(path).refusal


def test_a_formula_without_its_result_is_not_blank(score, uncomputed):
    assert score(uncomputed, key="12345")["status"][2:5] == ["unknown"] * 3


def test_rows_of_a_named_sheet(uncomputed):
    book = Xlsx(uncomputed, uncomputed.read_bytes())
    assert book.sheets == {"Notes": True, "3組": True, "Old": False}
    rows = list(book.rows("3組"))
    assert rows[:2] == [[None, "小テスト"], []]
    assert rows[5] == [None, "02", "生徒2", CellError("=1/0")]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_number_formats_give_ids_their_zeros_and_marks_their_percentages(score, tmp_path, kind):
    ids = ["0000", '"S"00\\-000', "General", "00", "0.00"]
    marks = {"0%": 0.8, "0.0%;[Red]-0.0%": 1, "General": 0.8, "0.00": 1, '0"点"': 3}
    with xlsxwriter.Workbook(path := tmp_path / "class.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [*PLAIN[0], "Override Q1"])
        for row, (of_id, of_mark) in enumerate(zip(ids, marks, strict=True), start=1):
            sheet.write(row, 0, 107, book.add_format({"num_format": of_id}))
            sheet.write(row, 2, "C\r\nD\r\nA\r\nB\r\nE")
            sheet.write(row, 3, marks[of_mark], book.add_format({"num_format": of_mark}))
    run = score(path if kind == "xlsx" else saved_by_libreoffice(path, tmp_path, kind), "--points", 5)
    assert run["id"] == ["0107", "S00-107", "107", "107", "107"]
    assert (run["lm"], run["mark"]) == (["9"] * 5, ["4", "5", "0.8", "1", "3"])


def test_a_wrong_stated_size_loses_no_rows(score, tmp_path):
    with (
        zipfile.ZipFile(as_xlsx(tmp_path / "a.xlsx", PLAIN)) as old,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, re.sub(b'<dimension ref="[^"]*"', b'<dimension ref="A1:B2"', old.read(name)))
    assert score(tmp_path / "b.xlsx")["lm"] == PLAIN_LM


def test_choosing_the_sheet(score, tmp_path):
    path = as_xlsx(
        tmp_path / "a.xlsx", Notes=[["Name", "Teacher 1"], ["Room", 4]], A=PLAIN, B=PLAIN[:2], C=[]
    )
    assert "several sheets that could hold the table: A, B. Choose one with --sheet" in score(path).refusal
    assert score(path, "--sheet", "b")["lm"] == score(path, "--sheet", "3")["lm"] == ["10"]
    assert "Give --sheet one of: Notes, A, B, C" in score(path, "--sheet", "Z").refusal
    assert "sheet “C” is empty" in score(path, "--sheet", "C").refusal


def test_sheets_not_read_are_named(score, tmp_path):
    assert "Sheets not read: Notes." in score(as_xlsx(tmp_path / "a.xlsx", Notes=[["Hello"]], A=PLAIN)).err


def test_the_content_tells_the_kind(score, tmp_path):
    (tmp_path / "text.xls").write_text(as_csv(PLAIN, delimiter="\t"))
    assert score(tmp_path / "text.xls")["lm"] == PLAIN_LM
    assert score(as_xlsx(tmp_path / "book.csv", PLAIN))["lm"] == PLAIN_LM
