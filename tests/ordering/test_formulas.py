"""Real engines compute the formulas, and every result is compared with the NumPy reference."""

import csv
import re
from itertools import combinations, permutations
from types import SimpleNamespace

import pytest

from tests.engines import compute, formulas_in, shared_file
from tests.ordering.helpers import assert_agrees, book_of, class_of, marked, random_orders, scrambled
from tests.ordering.test_reference import MOODLE, moodle_cases
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.workbook import build
from xlgen.book import write
from xlgen.formula.functions import PERMITTED
from xlgen.kinds import KINDS
from xlgen.ordering.methods import METHODS
from xlgen.ordering.question import Ordering as Question


@pytest.mark.parametrize(("engine", "longest"), [("libreoffice", 5), ("gnumeric", 4)])
def test_every_order(tmp_path, engine, longest):
    keys = ["BA", "CAB", "BDAC", "CADBE"][: longest - 1]
    answers = [["".join(order) for order in permutations(sorted(key))] for key in keys]
    values = marked(tmp_path, [Question(key) for key in keys], class_of(*answers), engine)
    for number, key in enumerate(keys, start=1):
        for answer, pairs in zip(answers[number - 1], values.block(f"pairs_{number}"), strict=False):
            assert pairs == [int(answer.index(a) < answer.index(b)) for a, b in combinations(key, 2)]


@pytest.mark.parametrize(
    ("n", "count", "engine"),
    [(12, 30, "gnumeric"), (26, 20, "libreoffice")],
)
def test_random_orders(tmp_path, n, count, engine):
    key = scrambled(n, seed=n)
    answers = [" ".join(key), " ".join(reversed(key)), *random_orders(key, count, seed=n)]
    values = marked(tmp_path, [Question(" ".join(key), method="mrs")], class_of(answers), engine)
    assert values.column("mrs_1")[:2] == [n - 1, 0]
    assert len(values.block("pairs_1")[0]) == n * (n - 1) // 2


def test_a_key_of_any_length_fits_the_room(tmp_path):
    keys = [scrambled(n, seed=n) for n in (2, 3, 9, 10)]
    questions = [Question(" ".join(key), room=10) for key in keys]
    values = marked(tmp_path, questions, class_of(*(random_orders(key, 20, seed=1) for key in keys)))
    assert [cell is not None for cell in values.block("pairs_2")[0]].count(True) == 3
    assert f"{keys[1][0]} before {keys[1][1]}" in values.sheets["Pairs"].values()


def test_moodles_nine_from_the_workbook(tmp_path):
    cases = moodle_cases()
    questions = [Question(" ".join(key)) for key, _, _ in cases]
    values = compute(book_of(questions, class_of(*(answers[:40] for _, answers, _ in cases))), tmp_path)
    for number, (key, answers, expected) in enumerate(cases, start=1):
        size = SimpleNamespace(n=len(key), pair_count=len(key) * (len(key) - 1) / 2)
        for ours, theirs in MOODLE.items():
            shares = [
                value / METHODS[ours].maximum(size)
                for value in values.column(f"{ours}_{number}")[: len(answers)]
            ]
            assert shares == pytest.approx(expected[theirs][:40], abs=1e-9)


def test_potatoes(tmp_path):
    with (
        shared_file("ordering/potato_visual.csv").open() as answers,
        shared_file("ordering/potato_visual.key.csv").open() as key,
    ):
        question = Question(" ".join(row["label"] for row in csv.DictReader(key)))
        values = marked(tmp_path, [question], class_of([row["answer"] for row in csv.DictReader(answers)]))
    assert sum(values.column("lm_1")) / 12 == pytest.approx(174.6667, abs=1e-4)
    assert sum(values.column("mrs_1")) / 12 == pytest.approx(11.9167, abs=1e-4)


def test_the_worked_examples_under_default_settings(tmp_path, office):
    write(book_of([Question("ABCDE")], class_of(["CDABE"])), tmp_path / "book.xlsx")
    office.open(tmp_path / "book.xlsx")
    assert {name: round(office.cell(f"{name}_1"), 4) for name in METHODS} == {
        m.id: m.example for m in METHODS.values()
    }


def test_a_broken_formula_is_caught(tmp_path):
    book = book_of([Question("CADBE")], class_of(["CDABE", "EBDAC"]))
    pairs = next(sheet for sheet in book.sheets if sheet.name == "Pairs").tables[0].columns
    first = book.names["pairs_1"].left
    pairs[first].formula = 1 - pairs[first].formula
    with pytest.raises(AssertionError, match=r"lm_1|mark_1"):
        assert_agrees(compute(book, tmp_path))


def assert_within_excels_limits(path):
    formulas = formulas_in(path)
    assert max(map(len, formulas)) <= 1000
    assert set(re.findall(r"([A-Z][\w.]*)\(", re.sub('"[^"]*"', "", " ".join(formulas)))) <= PERMITTED


def test_the_most_items(tmp_path):
    """The second question brings in the formulas for grids, which have room for the longest key."""
    key = scrambled(100, seed=100)
    questions = [Question(" ".join(key), method="mrs"), Question("BCA", layout="place-per-item")]
    answers = [" ".join(reversed(key)), *random_orders(key, 1, seed=100)]
    values = marked(tmp_path, questions, class_of(answers, []), lang="ja")
    assert (values.cell("mrs_1"), len(values.block("pairs_1")[0])) == (0, 4950)
    assert_within_excels_limits(tmp_path / "book.xlsx")


def test_the_most_right_orders(tmp_path):
    quiz = Quiz([Question("BA", also_correct=["AB"] * 19)], students=1, spare=True)
    write(build(quiz, kinds=KINDS.values()), tmp_path / "book.xlsx")
    assert_within_excels_limits(tmp_path / "book.xlsx")
