"""One item to a cell. The keys are scrambled, because a wrong orientation hides under ABC."""

import random

import pytest

import xlgen
from tests.assessment.files.helpers import as_csv, as_xlsx
from xlgen.assessment.answer_files.reading import read_answers
from xlgen.assessment.quiz import Quiz
from xlgen.ordering.question import Ordering

# Each says B, C, A.
LETTERS = [
    "ID,1,2,3\n7,B,C,A",
    "ID,3rd,2nd,1st\n7,A,C,B",
    "ID,Third,First,Second\n7,A,B,C",
    "ID,Q1_2,Q1_1,Q1_3\n7,C,B,A",
    "ID,Q1,Q2,Q3\n7,B,C,A",
    "ID,Q1,Q1,Q1\n7,B,C,A",
    "ID,Q1,,\n7,B,C,A",
    "ID,Q1,,\n,1,2,3\n7,B,C,A",
    ",Q1,,\nID,1,2,3\n7,B,C,A",
    "ID,Q1,,\n,C,A,B\n7,2,3,1",
    "ID,start,middle,end\n7,b,c,a",
    "番号,１番目,２番目,３番目\n7,Ｂ,Ｃ,Ａ",
    "ID,Seat,Order [1st],Order [2nd],Order [3rd]\n7,A,B,C,A",
    "ID,A,B,C\n7,3,1,2",
    "ID,A,B,C\n7.0,3.0,1.0,2.0",
    "ID,1,2,3,\n7,B,C,A,late",
    "ID,Q1,Q2,,\n7,yes,B,C,A",
    "ID,C,B,A\n7,2位,1位,3位",
    "ID,Q1_A,Q1_B,Q1_C\n7,3,1,2",
    "ID,Sort [A. Dawn],Sort [B. Noon],Sort [C. Dusk]\n7,3rd,1st,2nd",
    "ID,Stu1,PriKey1,Points1,Stu2,PriKey2,Points2,Stu3,PriKey3,Points3\n7,B,B,1,C,C,1,A,A,1",
    "ID,Given 1,Time 1,Given 2,Time 2,Given 3,Time 3\n7,B,12,C,40,A,9",
    "ID,Sort [A],Why A?,Sort [B],Why B?,Sort [C]\n7,3,late,1,early,2",
    "ID,A,B,C\n7,3rd choice,First,2番目",
    "ID,A,B,C\n7,第3位,第１位,Second",
    "ID,Sort [A],Sort [A] [Score],Sort [B],Sort [B] [Score],Sort [C]\n7,3,0,1,0,2",
]


@pytest.mark.parametrize("text", LETTERS)
def test_grids_of_letters(score, text):
    run = score(text, key="BCA")
    assert (run["id"], run["mark"]) == (["7"], ["1"])


@pytest.mark.parametrize(
    "headings",
    [
        "1,2,3",
        "(1),(2),(3)",
        "①,②,③",
        "1.,2.,3.",
        "Q1_1,Q1_2,Q1_3",
        "Sort [1],Sort [2],Sort [3]",
        "Item 1,Item 2,Item 3",
    ],
)
def test_a_grid_of_digits_is_never_guessed(score, headings):
    text = f"ID,{headings}\n7,3,1,2\n"
    assert "--layout place-per-item" in score(text, key="231").refusal
    assert "--layout place-per-item" in score(text, "--answer-column", "B:D", key="231").refusal
    assert score(text, "--layout", "place-per-item", key="231")["lm"] == ["3"]
    assert score(text, "--layout", "item-per-place", key="231")["lm"] == ["1"]


@pytest.mark.parametrize(
    "text",
    ["ID,1st,2nd,3rd\n7,2,3,1", "ID,Place 1,Place 2,Place 3\n7,2,3,1", "ID,S [1],S [2],S [3]\n7,3rd,1st,2nd"],
)
def test_digits_that_headings_or_cells_settle(score, text):
    assert score(text, key="231")["lm"] == ["3"]


def test_digits_under_headings_that_say_nothing(score):
    text = "ID,x,y,z\n7,3,1,2\n"
    assert "can be read two ways" in score(text, key="231").refusal
    assert "headed by each item" in score(text, "--layout", "place-per-item", key="231").refusal
    assert (
        "not its items"
        in score(text, "--layout", "place-per-item", "--answer-column", "B:D", key="231").refusal
    )


def test_ranks_in_one_cell_are_not_read_as_an_order(score):
    text = "ID,Q1\n7,3 1 2\n"
    assert "place-per-item" in score(text, "--layout", "place-per-item", key="231").refusal
    assert (
        "does not go with"
        in score(text, "--layout", "place-per-item", "--answer-column", "B", key="231").refusal
    )


def test_a_grid_is_one_family_of_headings(score):
    text = "StudentID,FirstName,Stu1,{0}1,Points1,Stu2,{0}2,Points2,Stu3,{0}3,Points3\n"
    text += "1,Ann,A,C,0,C,A,0,B,B,1\n2,Bo,B,C,0,A,A,1,,B,0\n"
    assert score(text.format("PriKey"), key="CAB")["answer"] == ["A; C; B", "B; A"]
    assert "--answer-column C,F,I" in score(text.format("Soll"), key="CAB").refusal


@pytest.mark.parametrize("items", ["Egg Larva Pupa Adult Death", "A B C D E", "1 2 3 4 5"])
def test_a_response_pasted_as_the_key_gives_places(score, items):
    header = ",".join(f"Sort [{item}]" for item in items.split())
    text = f"ID,{header}\n1,4th,2nd,5th,1st,3rd\n2,2nd,4th,1st,5th,3rd\n"
    assert score(text, key="4th;2nd;5th;1st;3rd")["mark"] == ["1", "0"]


def test_faulty_rows(score):
    run = score("ID,A,B,C\n1,3,1,2\n2,1,1,2\n3,1,2,\n4,1,2,9\n5,,,\n6,3,1,2\n", key="BCA")
    assert run["status"] == ["ok", "ambiguous", "missing", "unknown", "blank", "ok"]
    assert run["answer"][:3] == ["B; C; A", "1 | 1 | 2", "A; B"]


def test_a_place_given_to_a_write_in_is_unknown_as_in_the_workbook(score):
    text = "ID,Sort [Other],Sort [A],Sort [B],Sort [C]\n1,,3,1,2\n2,4,3,1,2\n3,2,4,1,3\n4,,4,1,2\n"
    assert score(text, key="BCA")["status"] == ["ok", "unknown", "unknown", "unknown"]


def test_a_grid_that_nobody_has_finished(score):
    assert score("ID,Seat,A,B,C\n1,north,1,,\n2,south,,,\n", key="BCA")["status"] == ["missing", "blank"]


def test_a_student_whose_row_equals_the_header_is_kept(score):
    assert score("1,2,3\n2,3,1\n1,2,3\n", "--layout", "item-per-place", key="231")["lm"] == ["3", "1"]
    assert score("1,2,3,Name\n2,3,1,X\n1,2,3,Y\n", "--layout", "item-per-place", key="231")["lm"] == [
        "3",
        "1",
    ]


def test_a_first_student_without_a_name_is_not_more_header(score):
    assert score("ID,Q1,,\n,B,C,A\n8,A,B,C\n", key="BCA")["lm"] == ["3", "1"]


def test_items_whose_texts_look_like_headings(score):
    text = "Name,1st,2nd,3rd\nStudent 1,Class,Order,Group\n"
    assert score(text, key="Class;Order;Group")["mark"] == ["1"]
    assert score("Name,Order,Class,Family\nStudent 1,2,1,3\n", key="Class;Order;Family")["mark"] == ["1"]


def test_a_distractor_may_have_a_column_that_nobody_used(score):
    assert score("ID,A,B,C,D\n1,3,1,2,\n2,3,1,2,4\n", "--distractors", "D", key="BCA")["mark"] == [
        "1",
        "0.75",
    ]
    assert score("ID,1,2,3,4\n1,B,C,A,\n2,B,C,A,D\n", "--distractors", "D", key="BCA")["mark"] == [
        "1",
        "0.75",
    ]


def test_choosing_a_grid(score):
    text = "ID,Old [A],Old [B],Old [C],New [A],New [B],New [C]\n1,1,2,3,3,1,2\n"
    assert "--answer-column B:D" in score(text, key="BCA").refusal
    for name in ("E:G", "e,f,g", "New"):
        assert score(text, "--answer-column", name, key="BCA")["mark"] == ["1"]


def test_the_quiz_comes_back_with_its_layouts(tmp_path):
    path = as_xlsx(tmp_path / "a.xlsx", [["ID", "Q1", "A", "B", "C", 1, 2], [7, "XYZ", 3, 1, 2, "P", "Q"]])
    answers = read_answers(path, Quiz([Ordering("XYZ"), Ordering("BCA"), Ordering("PQ")]))
    assert [each.layout for each in answers.quiz.questions] == [None, "place-per-item", "item-per-place"]


def question_columns(rng, number, labels, orders):
    """One question in one of the ways that it is written down: its headings, then each student's cells."""
    name, places = (
        rng.choice([f"Q{number}", f"問{number}", f"Story {'xyz'[number - 1]}"]),
        range(1, len(labels) + 1),
    )
    return rng.choice(
        [
            [[name], *([rng.choice([" ", ",", "-"]).join(order)] for order in orders)],
            [[f"{name} [{place}]" for place in places], *orders],
            [list(places), *orders],
            [[name] + [""] * (len(labels) - 1), *orders],
            [
                [f"{name} - {each}" for each in labels],
                *([order.index(each) + 1 for each in labels] for order in orders),
            ],
        ]
    )


@pytest.mark.parametrize("seed", range(120))
def test_any_mixture_of_layouts_gives_the_marks_of_the_python_function(score, seed):
    rng = random.Random(seed)
    rows, keys, expected = [["ID", "Name"], *([number, f"Student {number}"] for number in range(8))], [], []
    for number in range(1, rng.randint(2, 4)):
        labels = rng.choice(["ABCD", "ABCDE", "アイウエ", ["P1", "P2", "P10"]])
        key, *orders = (rng.sample(labels, len(labels)) for _ in range(9))
        keys.append(" ".join(key))
        expected.append(xlgen.score(map(" ".join, orders), keys[-1])["lm"])
        extra = [["Room"], *[["north"]] * 8] if rng.random() < 0.3 else [[]] * 9
        for row, cells, more in zip(rows, question_columns(rng, number, labels, orders), extra, strict=True):
            row += [*cells, *more]
    got = score(as_csv(rows, delimiter=rng.choice(",;\t")), key=keys)["lm"]
    assert got == [f"{lm:.0f}" for student in zip(*expected, strict=True) for lm in student]
