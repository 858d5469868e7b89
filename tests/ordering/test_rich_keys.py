"""Ties, further orders, weights, distractors, rounding and guessing, in real engines."""

import csv
import io
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

import xlgen
from tests.engines import ENGINES, compute, gnumeric
from tests.ordering.helpers import (
    assert_agrees,
    beside_key,
    book_of,
    class_of,
    marked,
    random_orders,
    statuses,
    type_in,
)
from xlgen import AcceptedOrder
from xlgen.assessment.question import Version
from xlgen.cli import main
from xlgen.ordering.methods import marking_methods
from xlgen.ordering.question import Ordering as Question

TEMPLATES = Path(__file__).parents[2] / "templates"


def test_every_option_gives_the_same_marks_from_the_workbook_and_the_command(tmp_path, capsys):
    """test_ironcalc.py gives this quiz to the other two engines."""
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
    values = gnumeric(book)
    assert_agrees(values)
    by_student = zip(*(values.column(f"mark_{number}") for number in (1, 2, 3, 4)), strict=True)
    assert [mark for marks in by_student for mark in marks] == pytest.approx(printed)
    assert printed[:4] == [5, 3, 2, 1]
    assert values.column("mark_1")[1:3] == [5, 4]


def test_every_method_marks_a_rich_key(tmp_path):
    rich = Question(
        "C A=D B E",
        points=3,
        also_correct=["EBCAD", AcceptedOrder("BECDA", 0.75)],
        distractors=["X", "Y"],
        weights={"C A": 2.5, "B E": 0, "E C": 4},
        continuity_log10=True,
    )
    answers = [
        *random_orders("CADBE", 2, 1, ""),
        *random_orders("EBCADX", 2, 2, ""),
        "BECAD",
        "CDB",
        "XY",
        "CADBEE",
        "D",
        "",
    ]
    questions = [replace(rich, method=method.id) for method in marking_methods()]
    values = marked(tmp_path, questions, class_of(*[answers] * len(questions)))
    assert {*statuses(values)} == {"ok", "missing", "repeated", "blank"}
    assert all(values.column(f"mark_{number + 1}")[4] >= 3 * 0.75 for number in range(len(questions)))


def test_rounding_at_the_boundaries(tmp_path):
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
    values = marked(tmp_path, questions, class_of(*[answers] * len(questions)))
    assert values.column("mark_1") == [0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]
    assert values.column("mark_2") == [0, 0.5, 0.5, 1, 1, 1.5, 1.5, 2, 2, 2, 2.5]
    assert values.column("mark_3") == [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2.5]
    assert values.column("mark_4") == [*[0] * 10, 1]


def test_what_guessing_earns(tmp_path):
    questions = [
        Question("CADBE", method="closeness"),
        Question("CADBEJFIGH", method="mrs"),
        Question("C A=D B E"),
        Question("CADBE", asked_places=[2, 4]),
        Question("C A=D B E"),
    ]
    book = book_of(questions, class_of(*[["A"]] * 5))
    type_in(book, "key_5", "C=A=D B E")
    values = compute(book, tmp_path)
    orders = ["".join(np.random.default_rng(seed).permutation([*"ABCDEFGHIJ"])) for seed in range(5000)]
    sampled = pytest.approx(xlgen.score(orders, "ABCDEFGHIJ")["mrs"].mean() / 9, abs=0.01)
    shown = [beside_key(values, number).rpartition("Ready")[2].split(" | ")[1:2] for number in range(1, 6)]
    assert [float(each[0]) for each in shown[:4]] == [pytest.approx(0.6), sampled, 0.55, 0.05]
    assert shown[4] == []


CONTRADICTIONS = [
    ({"distractors": "X", "incomplete": "flag"}, "Distractors need"),
    ({"distractors": "A"}, "twice"),
    ({"handed_out": "c a d b"}, "doing nothing"),
    ({"handed_out": "c a d"}, "exactly once"),
    ({"continuity_alpha": 0}, "α must"),
    ({"answers_use": "texts"}, "has no text"),
    ({"asked_places": "4 2"}, "rising order"),
    ({"key": "1 2 4", "written_as": "places"}, "each number"),
]
LISTED = [
    *(({"also_correct": [order]}, "exactly once") for order in ("CAD", "=CABD", "C==ABD", "C=A=B=D")),
    ({"weights": {"C X": 2}}, "two items"),
    ({"weights": {"C A": -1}}, "Pair weights"),
    ({"items": {"X": "stray"}}, "not in the key"),
    ({"items": dict(zip("CADB", "abcd", strict=True))}, "read as labels"),
]


@pytest.mark.parametrize(("settings", "reason"), CONTRADICTIONS + LISTED)
def test_python_refuses_contradictory_settings(settings, reason):
    lists = {"distractors": [settings.get("distractors")], "asked_places": [4, 2]}
    with pytest.raises(xlgen.XlgenError, match=reason):
        Question(
            **{"key": "CADB"} | {name: lists.get(name, value) for name, value in settings.items()}
        ).marker()


def test_the_sheet_refuses_contradictory_settings(tmp_path):
    questions = [Question(room=5) for _ in CONTRADICTIONS] + [Question(room=5, **own) for own, _ in LISTED]
    book = book_of(questions, class_of(*[["CADB"]] * len(questions)), spare=True)
    for number, (settings, _) in enumerate(CONTRADICTIONS + [({}, "")] * len(LISTED), start=1):
        for name, value in ({"key": "CADB"} | settings).items():
            type_in(book, f"{name}_{number}", value)
    values = compute(book, tmp_path)
    for number, (_, reason) in enumerate(CONTRADICTIONS + LISTED, start=1):
        assert reason in beside_key(values, number)
        assert values.cell(f"mark_{number}") is None


@pytest.mark.parametrize("engine", ENGINES)
def test_identical_items_places_and_versions(tmp_path, engine):
    words = dict(
        zip("GFEACBHD", ["the", "more", "you", "practice", "the", "better", "you", "get"], strict=True)
    )
    questions = [
        Question("GFEACBHD", items=words),
        Question("3 1 5 2 4", asked_places=[2, 4], method="exact", versions={"B": Version("5 4 3 2 1")}),
        Question("C A=D B", distractors=["E"], also_correct=["BCAD"], versions={"B": Version("DBEA")}),
        Question("the cat sat", method="mrs", versions={"B": Version("a dog saw a cat")}),
    ]
    answers = [
        ["FEACBHDG", "more you practice the better you get the", "GFEACBHD", "CFHAGBED"],
        ["1 2", 13, "4 2", "5 4 1 2 3"],
        ["CDAB", "CADBE", "DEBA", "ADBE"],
        ["cat sat the", "The cat sat.", "dog saw a cat a", "a cat saw a dog"],
    ]
    values = marked(tmp_path, questions, class_of(*answers, versions=[*"AABB"]), engine)
    assert values.column("mrs_1") == [6, 6, 7, 7]
    assert values.column("move_1")[:2] == ["G", "the"]
    assert values.column("mark_2") == [1, 0.5, 1, 1]
    assert values.column("mark_3") == [1, 0.8, 1, 1]
    assert values.column("mark_4") == [0.5, 1, 0.75, 0.5]


def test_each_method_takes_its_best_matching_of_identical_items():
    texts = dict(zip("ABCDEF", ["go", "on", "go", "up", "go", "on"], strict=True))
    answers = random_orders("ABCDEF", 40, seed=2, separator="")
    matchings = ["".join(key) for key in permutations(texts) if [*map(texts.get, key)] == [*texts.values()]]
    together = xlgen.score(answers, "ABCDEF", items=texts)
    for method in marking_methods():
        best = np.max([xlgen.score(answers, key, methods=method.id)[method.id] for key in matchings], axis=0)
        assert together[method.id] == pytest.approx(best)


@pytest.mark.parametrize("engine", ENGINES)
def test_ties_in_further_orders(tmp_path, engine):
    questions = [
        Question("C A=D B", also_correct=["BDAC", "ACBD", "D C=B A"], method="binary"),
        Question("C A D B", items={"C": "the", "D": "the"}, also_correct=["A=B D C"], method="binary"),
    ]
    answers = ["".join(order) for order in permutations("ABCD")]
    values = marked(tmp_path, questions, class_of(answers, answers), engine)
    right = [
        {answer for answer, mark in zip(answers, values.column(f"mark_{k}"), strict=True) if mark}
        for k in (1, 2)
    ]
    assert right[0] == {"CADB", "CDAB", "BDAC", "BADC", "ACBD", "DCBA", "DBCA"}
    assert right[1] == {"CADB", "DACB", "ABCD", "ABDC", "BACD", "BADC"}
