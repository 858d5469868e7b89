"""What is printed, counted through PDF files, and what a workbook weighs."""

import re
import subprocess
from dataclasses import replace
from itertools import cycle

import pytest

from templates import rebuild
from tests.assessment.exams import QUIZ, ready_made, sitting, workbook
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.responses import Responses
from xlgen.book import theme, write
from xlgen.book.layout import formula_by_row
from xlgen.errors import XlgenError
from xlgen.short_answers.questions import Choice, Text
from xlgen.students.people import People

PAPERS = {"A4": (21_000, 29_700), "Letter": (21_590, 27_940)}


def pages(office, sheet, folder):
    """Each page's text."""
    office.print_to(folder / "sheet.pdf", sheet)
    command = ["pdftotext", "-layout", folder / "sheet.pdf", "-"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("\f")[:-1]


def print_size(folder, word):
    """In points, on the sheet that was printed last."""
    command = ["pdftohtml", "-xml", "-zoom", "3", "-stdout", "-i", folder / "sheet.pdf"]
    xml = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    font = re.search(rf'font="(\d+)">[^<]*{word}', xml)[1]
    return int(re.search(rf'id="{font}" size="(\d+)"', xml)[1]) / 3


def test_a_workbook_made_with_its_class_prints_only_filled_pages(office, tmp_path):
    """Twenty questions, one of them long, so that two slips fit on a page."""
    sentence = "She has never been to Kyoto, but she hopes to go there next spring"
    quiz = Quiz([*[Choice("B", topic="Words")] * 19, Text(sentence, topic="Writing")], students=12)
    names = [*(f"Pupil {n}" for n in range(1, 9)), "Pupil Maria Fernanda de Oliveira"]
    people = People([str(n) for n in range(1, 10)], names)
    write(workbook(quiz, Responses(people, [["B"] * 9] * 19 + [[sentence] * 9])), tmp_path / "book.xlsx")
    office.open(tmp_path / "book.xlsx")
    for size in PAPERS.values():
        office.use_paper(["Slips", "Marks", "Report"], *size)
        slips = pages(office, "Slips", tmp_path)
        assert [page.count("Pupil") for page in slips] == [2, 2, 2, 2, 1]
        assert [page.count("next spring") for page in slips] == [4, 4, 4, 4, 2]
        assert [page.count("Pupil") for page in pages(office, "Marks", tmp_path)] == [9]
        assert min(print_size(tmp_path, "Maria"), print_size(tmp_path, "Oliveira")) > 6.5
        assert [page.count("100%") > 20 for page in pages(office, "Report", tmp_path)] == [True]


def test_a_ready_made_workbook_prints_one_class_and_says_which_pages_are_filled(office, tmp_path):
    write(ready_made(), path := tmp_path / "book.xlsx")
    office.open(path)
    office.type("key_1", "CAB")
    office.paste("Answers!A2", [[str(n), f"Pupil {n}", "AB"[n % 2], "", "ACB"] for n in range(1, 13)])
    office.type("slips_class", "B")
    assert office.cell("slips_state").startswith("Slips: 6. Print pages 1 to 1,")
    slips = pages(office, "Slips", tmp_path)
    assert (slips[0].count("Pupil"), "".join(slips[1:]).strip()) == (6, "")
    assert len(slips) <= 20
    assert [len(pages(office, sheet, tmp_path)) for sheet in ("Marks", "Report")] == [1, 1]
    assert "LM gradient" in pages(office, "Compare", tmp_path)[0].split("student by student")[1]
    office.type("matrix_student", "Pupil 7")
    office.type("answers_1", "BAC")
    office.type("one_gradient", "yes")
    assert [row[:3] for row in office.get("one_matrix")[:2]] == [["A", 0, 1], ["", "C", 2]]
    office.clear("key_1")
    assert "LM gradient" not in pages(office, "Compare", tmp_path)[0].split("student by student")[1]


@pytest.mark.parametrize(
    ("make", "sheets", "first_cell", "gap"),
    [
        (rebuild.EMPTY["quick.xlsx"], ["Marks"], "student_names", []),
        (lambda: rebuild.ready_made(students=50, answers=50), ["Marks", "Matrix"], "Answers!B2", ["", ""]),
    ],
    ids=["quick", "ready-made"],
)
def test_students_who_are_said_to_fit_on_the_first_page_do(office, tmp_path, make, sheets, first_cell, gap):
    write(make(), path := tmp_path / "book.xlsx")
    office.open(path)
    office.type("key_1", "CAB")
    said = {sheet: [] for sheet in sheets}
    for count, size in zip((15, 18, 28, 45), cycle(PAPERS.values())):
        office.paste(first_cell, [[f"Pupil {n}", *gap, "ACB"] for n in range(count)])
        office.use_paper(sheets, *size)
        for sheet in sheets:
            first, *_ = pages(office, sheet, tmp_path)
            said[sheet].append("fit on page 1" in first)
            assert first.count("Pupil") == count or not said[sheet][-1]
    assert {(own[0], own[-1]) for own in said.values()} == {(True, False)}


def test_no_conditional_format_names_another_sheet():
    """Excel 2007 would offer to repair the file."""
    rules = [
        formula_by_row(rule, sheet.name)(0)
        for sheet in ready_made().sheets
        for _, rule, _ in sheet.highlights
    ]
    assert len(rules) > 20
    assert [rule for rule in rules if "!" in rule] == []


def test_each_cell_with_a_bar_has_a_number_format():
    """LibreOffice 25.2 crashes on printing bars over formulas in the General format that it has yet to compute."""
    styles = [
        sheet.cells[row, place.left].style
        for sheet in ready_made().sheets
        for place, _ in sheet.bars
        for row in range(place.top, place.bottom + 1)
    ]
    assert len(styles) > 20
    assert [own for own in styles if theme.properties(own).get("num_format", "General") == "General"] == []


def test_start_is_short():
    texts = [cell.content for cell in ready_made().sheets[0].cells.values() if isinstance(cell.content, str)]
    assert len(" ".join(texts).split()) < 110


@pytest.mark.parametrize(("students", "cause"), [(5_001, "room for 1 to 5000"), (10, "room for 10")])
def test_a_class_that_does_not_fit_is_refused(students, cause):
    with pytest.raises(XlgenError, match=cause):
        workbook(replace(QUIZ, students=students), sitting()[1])
