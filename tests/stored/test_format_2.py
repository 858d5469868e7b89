"""Workbooks of today's format, filled as a teacher would and read back."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

from tests.assessment.files.helpers import as_csv
from tests.editing import edit
from tests.engines import libre_office, saved_by_libreoffice, write_to_compute
from tests.ordering.helpers import assert_agrees
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.quiz_file import load_quiz
from xlgen.assessment.workbook import build
from xlgen.cli import main
from xlgen.kinds import KINDS
from xlgen.ordering.question import Ordering
from xlgen.recalc import Values
from xlgen.short_answers.questions import Choice
from xlgen.stored.opening import stored_answers, stored_quiz

# openpyxl warns of each feature that it drops on saving.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")

QUIZ = """
title = "Term test"
grades = { A = 80, B = 62.5, C = 0 }
absent_codes = ["ill", "欠"]
attempt = "best"
total_rounding = "halves"

[[question]]
key = "CADB"
points = 5
topic = "Reading"
method = "lm_weighted"
rounding = "halves"
distractors = ["E"]
also_correct = [{ order = "ACDB", credit = 0.5 }]
versions.B = { key = "DBCA" }
items = { A = "She rose.", B = "She left.", C = "She woke.", D = "She ate." }
weights = { "C B" = 3 }

[[question]]
kind = "choice"
key = "B"
versions.B = { key = "D", number = 3, also_correct = "A" }

[[question]]
kind = "text"
key = "Since"
match_case = true

[[question]]
kind = "number"
key = 3.14
tolerance = 0.01

[[question]]
key = "2 3 1"
written_as = "places"

[[question]]
key = "3 1 4 2"
asked_places = [2, 4]

[[question]]
key = "BCA"
title = "Grid"

[[other_mark]]
name = "Summary"
maximum = 10
topic = "Writing"
"""
ANSWERS = """ID,Name,Version,Q1,Q2,Q3,Q4,Q5,Q6,Q7 [A],Q7 [B],Q7 [C],Summary,Override Q1
7,Ann,A,CADB,B,Since,3.15,2 3 1,1 2,3,1,2,7,
8,Bo,B,DCBA,since,A,3,1 3 2,1 4,1,2,3,80%,
9,Cy,A,CA?,C,Since,3.14,3 2 1,,2,1,3,4,2.5
7,Ann,A,BDAC,A,so,1,1 2 3,3 4,1,3,2,2,
10,Di,,欠,,,,,,,,,,
99,Zed,A,CADB,B,Since,3.14,2 3 1,1 2,3,1,2,10,
"""
CLASS_LIST = "ID,Name,Class\n008,Bo Chan,2A\n007,Ann Lee,2A\n009,Cy Young,2B\n010,Di Fox,2B\n011,Ed Roe,2B\n"


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    for name, text in {"quiz.toml": QUIZ, "class.csv": ANSWERS, "list.csv": CLASS_LIST}.items():
        (folder / name).write_text(text, encoding="utf-8")
    answers, quiz, listed = (str(folder / name) for name in ("class.csv", "quiz.toml", "list.csv"))
    described = ["--quiz", quiz, "--class-list", listed]
    assert (
        main(["new", "--answers", answers, *described, "--students", "8", "-o", str(folder / "test.xlsx")])
        == 0
    )
    assert main(["score", answers, *described, "--totals", "-o", str(folder / "totals.csv")]) == 0
    saved_by_libreoffice(folder / "test.xlsx", folder / "saved")
    return folder


@pytest.fixture
def made(run, exam):
    """The totals of the answers file. Its workbook is test.xlsx."""
    (exam / "test.xlsx").copy("test.xlsx")
    return (exam / "totals.csv").read_text(encoding="utf-8-sig")


@pytest.fixture(scope="module")
def ready_made(tmp_path_factory):
    quiz = Quiz([Ordering(room=5)] * 3, students=4, spare=True, shared_rows=8)
    path = write_to_compute(
        build(quiz, kinds=KINDS.values()), tmp_path_factory.mktemp("ready") / "ready.xlsx"
    )
    return lambda typed, pasted=(): edit(path.copy("filled.xlsx"), typed, pasted)


def test_a_whole_test_comes_back_also_after_libreoffice_has_saved_it(run, exam, made):
    assert [row["status"] for row in csv.DictReader(io.StringIO(made))] == [
        *["ok"] * 3,
        "absent",
        "absent",
        "check",
    ]
    marks = run("score", exam / "class.csv", "--quiz", exam / "quiz.toml").out
    given = load_quiz(exam / "quiz.toml", KINDS)
    assert (
        run("score", "test.xlsx").out == run("score", exam / "class.csv", "--quiz", "test.xlsx").out == marks
    )
    for path in (Path("test.xlsx"), exam / "saved" / "test.xlsx"):
        assert run("score", path, "--totals").out == made
        found = stored_quiz(path)
        assert (found.title, found.grades, found.other_marks) == (
            given.title,
            given.grades,
            given.other_marks,
        )
        assert (found.questions[0].items, found.questions[6].title) == (given.questions[0].items, "Grid")


def test_it_moves_to_another_workbook_with_its_reasons(run, made):
    edit("test.xlsx", {"override_reasons": "Smudged"})
    assert run("new", "--answers", "test.xlsx", "--students", 9, "--lang", "ja", "-o", "ja.xlsx").status == 0
    assert run("score", "ja.xlsx", "--totals").out == made
    moved = stored_answers(Path("ja.xlsx"), stored_quiz(Path("ja.xlsx")))
    assert moved.responses.reasons[0] == ["", "", "Smudged", "", "", ""]


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_in_another_format_it_is_not_read_without_its_overrides(run, kind):
    small = write_to_compute(build(Quiz([Choice("B")], students=1), kinds=KINDS.values()), Path("small.xlsx"))
    saved = saved_by_libreoffice(small, Path(), kind)
    assert "Save it as xlsx" in run("score", saved, "--key", "BA").refusal


def test_check_names_each_cell_that_was_typed_over(run, exam, made):
    assert_agrees(Values(exam / "saved" / "test.xlsx"))
    book, places = openpyxl.load_workbook(exam / "saved" / "test.xlsx"), []
    for sheet, typed in {"Marks": 20, "Gradebook": "A", "Slips": None, "Report": "=5"}.items():
        cells = [cell for row in book[sheet].iter_rows(max_row=12) for cell in row if cell.data_type == "f"]
        cells[-3].value = typed
        places.append(f"{sheet}!{cells[-3].coordinate} has been typed over")
        cells[-2].value = f"=IF(1,{cells[-2].value[1:]})"
        places.append(f"{sheet}!{cells[-2].coordinate} has been typed over")
    book["Gradebook"]["E2"] = "=LEN(A2)"
    places.append("Gradebook!E2 (gradebook_rows): the workbook gives 7, the reference 14.5")
    book.save("edited.xlsx")
    checked = run("check", "edited.xlsx")
    assert checked.status == 1
    assert [place for place in places if place not in checked.out] == []
    assert "differences: 10." in checked.out


def test_a_ready_made_workbook_with_an_export_pasted_in_it(run, ready_made):
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Sort", "Points - Sort", "Pick", "Gap"]
    rows = [
        [
            1,
            "2026-05-01 09:00",
            "2026-05-01 09:10",
            "ann@example.org",
            "Ann",
            "Dawn;Noon;Dusk;",
            0,
            "B",
            "as",
        ],
        [2, "2026-05-01 09:00", "2026-05-01 09:10", "bo@example.org", "Bo", "Noon;Dusk;Dawn;", 0, "C", "so"],
    ]
    typed = {
        "key_1": "Dawn;Noon;Dusk",
        "points_1": 3,
        "kind_2": "choice",
        "key_2": "B",
        "kind_3": "text",
        "key_3": "as",
    }
    typed |= {
        "override_names": "Bo",
        "override_questions": "Q3",
        "override_marks": "50%",
    }
    typed |= {
        "other_name_2": "Oral",
        "other_maximum_2": 5,
        "hand_names": ["bo", "ANN"],
        "hand_marks_2": [2, "５"],
    }
    path = ready_made(typed, [header, *rows])
    marked = run("score", path, "--totals")
    assert (marked["name"], marked["total"]) == (["Ann", "Bo"], ["10", "3.5"])
    assert_agrees(libre_office(path))


def test_nothing_that_was_typed_by_hand_is_lost(run, ready_made):
    rows = [["ID", "Name", "Q1", "Override Q1"], [1, "Ann", "CAB", 0.5], [2, "Bo", "BAC"]]
    typed = {"key_1": "CAB", "override_names": "Bo", "override_questions": 1, "override_marks": 0.25}
    assert run("new", "--answers", ready_made(typed, rows), "--students", 2, "-o", "new.xlsx").status == 0
    assert run("score", "new.xlsx")["mark"] == ["0.5", "0.25"]
    for wrong in ({"override_names": "Bob"}, {"override_questions": 2}):
        assert "row 9 of the By hand sheet" in run("score", ready_made(typed | wrong, rows)).refusal
    for wrong in ({"override_names": "Ann"}, {"other_maximum_1": 5, "hand_names": "Cy", "hand_marks_1": 4}):
        path = ready_made(typed | wrong, rows)
        assert "check" in run("score", path, "--totals")["status"]
        assert "would lose them" in run("new", "--answers", path, "-o", "lossy.xlsx").refusal


def test_columns_that_were_picked(run, ready_made):
    rows = [
        ["Who", "Seat", "x", "y", "z", "Theirs"],
        ["Ann", "A", "C", "A", "B", "ABC"],
        ["Bo", "B", "B", "A", "C", ""],
    ]
    rows[0] += [None] * 6
    typed = {"key_1": "ABC", "key_2": "CAB", "column_name": "Who", "column_answer_1": "Theirs"}
    path = ready_made(typed | {"column_answer_2": "x", "column_count_2": 3}, rows)
    assert run("score", path)["mark"] == ["1", "1", "0", "0"]
    assert_agrees(libre_office(path))


def test_digits_are_not_marked_until_the_teacher_says_what_they_are(run, ready_made):
    path = ready_made(
        {"key_1": "2 4 1 3 5", "student_names": "Ann", "answers_1": "2 5 1 3 4", "answers_3": "AB"}
    )
    assert "an order or each item's place" in run("score", path).err
    marked = run("score", edit(path, {"written_as": "places"}))
    assert marked["mark"] == ["0.9"]
    assert "Question 3 has answers but no key" in marked.err


def test_the_quick_workbook(run):
    Path("class.csv").write_text(as_csv([["Name", "Q1"], ["Ann", "ACDBE"], ["Bo", "CAD"]]))
    described = ["--key", "CADBE", "--points", 5, "--method", "mrs"]
    assert (
        run(
            "new", "--quick", *described, "--answers", "class.csv", "--students", 4, "-o", "quick.xlsx"
        ).status
        == 0
    )
    assert run("score", "quick.xlsx").out == run("score", "class.csv", *described).out
    assert (
        "holds one ordering question"
        in run("new", "--quick", "--key", "AB", "--key", "BA", "-o", "two.xlsx").err
    )
