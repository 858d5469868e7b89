"""Ties, further orders, weights, distractors, rounding and guessing, in real engines."""

import csv
import io
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

import xlgen
from tests.engines import ENGINES, compute
from tests.ordering.helpers import assert_agrees, book_of, class_of, marked, random_orders, statuses
from xlgen.cli import main
from xlgen.ordering.methods import marking_methods
from xlgen.ordering.quiz import AcceptedOrder, Question

TEMPLATES = Path(__file__).parents[2] / "templates"


@pytest.mark.parametrize("engine", ENGINES)
def test_every_option_gives_the_same_marks_from_the_workbook_and_the_command(tmp_path, capsys, engine):
    quiz, answers, book = (
        str(TEMPLATES / "every-option.toml"),
        str(TEMPLATES / "every-option.csv"),
        tmp_path / "a.xlsx",
    )
    assert main(["new", "--quiz", quiz, "--answers", answers, "--students", "7", "-o", str(book)]) == 0
    assert main(["score", answers, "--quiz", quiz]) == 0
    printed = [
        float(row["mark"]) if row["mark"] else None
        for row in csv.DictReader(io.StringIO(capsys.readouterr().out))
    ]
    values = ENGINES[engine](book)
    assert_agrees(values)
    by_student = zip(*(values.column(f"mark_{number}") for number in (1, 2, 3, 4)), strict=True)
    assert [mark for marks in by_student for mark in marks] == pytest.approx(printed)
    assert printed[:4] == [5, 3, 2, 1]
    assert values.column("mark_1")[1:3] == [5, 4]


@pytest.mark.parametrize("engine", ENGINES)
def test_every_method_marks_a_rich_key(tmp_path, engine):
    rich = Question(
        "C A=D B E",
        points=3,
        also_correct=["EBCAD", AcceptedOrder("BECDA", 0.75)],
        distractors=["X", "Y"],
        weights={"C A": 2.5, "B E": 0, "E C": 4},
        continuity_log10=True,
    )
    answers = [
        *random_orders("CADBE", 12, 1, ""),
        *random_orders("EBCADX", 12, 2, ""),
        "BECAD",
        "CDB",
        "XY",
        "CADBEE",
        "D",
        "",
    ]
    questions = [replace(rich, method=method.id) for method in marking_methods()]
    values = marked(tmp_path, questions, class_of(*[answers] * len(questions)), engine)
    assert {*statuses(values)} == {"ok", "missing", "repeated", "blank"}
    assert all(values.column(f"mark_{number + 1}")[24] >= 3 * 0.75 for number in range(len(questions)))


@pytest.mark.parametrize("engine", ENGINES)
def test_rounding_at_the_boundaries(tmp_path, engine):
    """With every lm from 0 to 10, these points put marks on halves and quarters, and just off them in binary."""
    orders = ["".join(order) for order in permutations("ABCDE")]
    answers = [*dict(sorted(zip(xlgen.score(orders, "CADBE")["lm"], orders, strict=True))).values()]
    settings = [
        (5, "whole"),
        (2.5, "halves"),
        (2.5, "whole"),
        (1, "whole"),
        (15, "whole"),
        (7.5, "halves"),
        (0.3, "whole"),
    ]
    questions = [Question("CADBE", points=points, rounding=rounding) for points, rounding in settings]
    values = marked(tmp_path, questions, class_of(*[answers] * len(questions)), engine)
    assert values.column("mark_1") == [0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]
    assert values.column("mark_2") == [0, 0.5, 0.5, 1, 1, 1.5, 1.5, 2, 2, 2, 2.5]
    assert values.column("mark_3") == [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2.5]
    assert values.column("mark_4") == [*[0] * 10, 1]


def test_overrides_and_absence(tmp_path):
    answers = ["CADBE", "CDAB", "CDABE", "CDABE", "CDABE", None, None, "-"]
    overrides = {0: [None, 3, "2.5", 9, "1/2", 4, None, None]}
    values = marked(
        tmp_path,
        [Question("CADBE", points=5), Question("BA")],
        class_of(answers, ["BA"], overrides=overrides),
    )
    assert values.column("mark_1") == [5, 3, 2.5, None, None, 4, None, None]
    assert values.column("total_marks") == [6, 3, 2.5, "check", "check", 4, None, None]


def test_the_guessing_level_says_what_kind_of_figure_it_is(tmp_path):
    questions = [
        Question("CADBE", method="closeness"),
        Question("CADBEJFIGH", method="exact"),
        Question("CADBEJFIGH", method="mrs"),
        Question("C A=D B E"),
        Question("C A=D B E"),
    ]
    book = book_of(questions, class_of(*[["A"]] * 5))
    book.names["key_5"].content = "C=A=D B E"
    values = compute(book, tmp_path)
    sample = xlgen.score(
        ["".join(np.random.default_rng(seed).permutation([*"ABCDEFGHIJ"])) for seed in range(5000)],
        "ABCDEFGHIJ",
    )
    expected = [0.6, 0.1, pytest.approx(sample["mrs"].mean() / 9, abs=0.01), 0.55, 0.5]
    assert [values.cell(f"guessing_{number}") for number in range(1, 6)] == pytest.approx(expected)
    kinds = [values.sheets["Questions"][4 + row, 5] for row in range(5)]
    assert [
        *map(str.__contains__, kinds, ["exact", "exact", "estimate", "exact", "plain key"], strict=False)
    ] == [True] * 5


CONTRADICTIONS = [
    ({"points_{}": "five"}, "Points must"),
    ({"method_{}": "distance"}, "not one of the choices"),
    ({"distractors_{}": "X"}, "Distractors need"),
    ({"distractors_{}": "A", "incomplete_{}": "score"}, "twice"),
    *(({"also_correct_{}_1": order}, "exactly once") for order in ("CAD", "=CABD", "C==ABD", "C=A=B=D")),
    ({"also_correct_{}_1": "CABD", "credit_{}_1": 80}, "credit"),
    ({"handed_out_{}": "c a d b"}, "doing nothing"),
    ({"continuity_alpha_{}": 0}, "α must"),
    ({"answers_use_{}": "texts"}, "has no text"),
]


def test_the_sheet_refuses_contradictory_settings(tmp_path):
    count = len(CONTRADICTIONS)
    questions = [*[Question("CADB")] * (count + 1), Question("CADB", items={"B": "a"}, answers_use="labels")]
    book = book_of(questions, class_of(*[["CADB"]] * len(questions)), spare=True)
    for number, (settings, _) in enumerate(CONTRADICTIONS, start=1):
        for name, value in settings.items():
            book.names[name.format(number)].content = value
    weights = book.names[f"weights_{count + 1}"]
    next(sheet for sheet in book.sheets if sheet.name == "Weights").cells[
        weights.top, weights.left + 1
    ].content = -1
    book.names[f"answers_use_{count + 2}"].content = "either"
    values = compute(book, tmp_path)
    for row, reason in enumerate(
        [*(reason for _, reason in CONTRADICTIONS), "Pair weights", "read as labels"]
    ):
        assert reason in values.sheets["Questions"][4 + row, 6]
        assert values.cell(f"mark_{row + 1}") is None


@pytest.mark.parametrize("engine", ENGINES)
def test_ties_in_further_orders(tmp_path, engine):
    questions = [
        Question("C A=D B", also_correct=["BDAC", "ACBD", "D C=B A"], method="binary"),
        Question("C A D B", items={"C": "the", "D": "the"}, also_correct=["A=B D C"], method="binary"),
    ]
    answers = ["".join(order) for order in permutations("ABCD")]
    values = marked(tmp_path, questions, class_of(answers, answers), engine, spare=True)
    right = [
        {answer for answer, mark in zip(answers, values.column(f"mark_{k}"), strict=True) if mark}
        for k in (1, 2)
    ]
    assert right[0] == {"CADB", "CDAB", "BDAC", "BADC", "ACBD", "DCBA", "DBCA"}
    assert right[1] == {"CADB", "DACB", "ABCD", "ABDC", "BACD", "BADC"}
    assert values.column("guessing_1") + values.column("guessing_2") == pytest.approx([7 / 24, 6 / 24])
