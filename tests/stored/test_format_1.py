"""Files of format 1, kept as they were written. Beside each is the CSV that `score` gave for it then."""

from pathlib import Path

import pytest

from tests.editing import edit
from tests.engines import libre_office
from tests.ordering.helpers import assert_agrees
from xlgen.stored.opening import stored_answers, stored_quiz

HERE = Path(__file__).parent
METHODS = ("--methods", "lm,lm_weighted,mrs,move")
NAMES = ["format-1", "format-1-export", "format-1-grid"]


def marks_then(name):
    return (HERE / f"{name}.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NAMES)
def test_score_gives_what_it_gave(run, name):
    assert run("score", HERE / f"{name}.xlsx", *METHODS).out == marks_then(name)


def test_a_quiz_file_gives_what_it_gave(run):
    marks = run("score", HERE / "format-1-answers.csv", "--quiz", HERE / "format-1.toml", *METHODS)
    assert marks.out == marks_then("format-1")


def test_the_settings_and_marks_by_hand_of_a_pasted_export():
    path = HERE / "format-1-export.xlsx"
    answers = stored_answers(path, stored_quiz(path))
    quiz, responses = answers.quiz, answers.responses
    assert (quiz.title, quiz.attempt, quiz.other_marks[0].name) == ("Unit 4", "first", "Summary")
    assert quiz.questions[0].weights == {"Dawn; Night": 3, "Noon; Early evening": 0}
    assert (quiz.questions[1].key, quiz.questions[1].items["C"]) == ("C A D B", "The bell rang.")
    assert responses.other_marks == {0: [7, 4.5, 0, 9, None]}
    assert responses.people.classes == ["2A", "2A", "2B", "2A", "2B"]


@pytest.mark.parametrize("name", NAMES)
def test_it_moves_whole_to_a_workbook_of_today(run, name):
    old = HERE / f"{name}.xlsx"
    assert run("new", "--answers", old, "--students", 9, "--lang", "ja", "-o", "new.xlsx").status == 0
    assert run("score", "new.xlsx", *METHODS).out == marks_then(name)
    if name == "format-1-export":
        assert run("score", "new.xlsx", "--totals").out == run("score", old, "--totals").out
        assert_agrees(libre_office(Path("new.xlsx")))


def test_check_names_a_cell_that_was_typed_over_and_passes_the_rest(run):
    checked = run("check", edit((HERE / "format-1-export.xlsx").copy("edited.xlsx"), {"Gradebook!D2": 20}))
    assert (checked.status, checked.out.splitlines()[0][:27]) == (1, "Gradebook!D2 has been typed")
    assert "differences: 1." in checked.out


def test_answers_that_the_quiz_has_no_place_for_are_refused(run):
    assert "answers to question 2" in run("score", HERE / "format-1.xlsx", "--key", "CADBE").err
