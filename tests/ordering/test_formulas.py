"""Real engines compute the formulas, and every result is compared with the NumPy reference."""

import csv
import re
import zipfile
from itertools import combinations, permutations

import pytest

from tests.engines import ENGINES, compute, shared_file
from tests.ordering.helpers import assert_agrees, book_of, class_of, marked, random_orders, scrambled
from tests.ordering.test_reference import MOODLE, moodle_cases
from xlgen.book import write
from xlgen.formula.functions import PERMITTED
from xlgen.ordering.methods import METHODS
from xlgen.ordering.quiz import Question, Quiz
from xlgen.ordering.workbook import build
from xlgen.recalc import recalculate


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("keys", [["BA", "CAB", "BDAC", "CADBE"], ["DFACEB"]], ids=["2 to 5", "6"])
def test_every_order(tmp_path, engine, keys):
    answers = [["".join(order) for order in permutations(sorted(key))] for key in keys]
    values = marked(tmp_path, [Question(key) for key in keys], class_of(*answers), engine)
    for number, key in enumerate(keys, start=1):
        for answer, pairs in zip(answers[number - 1], values.block(f"pairs_{number}"), strict=False):
            assert pairs == [int(answer.index(a) < answer.index(b)) for a, b in combinations(key, 2)]


@pytest.mark.parametrize(
    ("n", "count", "engine"),
    [
        (8, 150, "libreoffice"),
        (8, 150, "gnumeric"),
        (12, 150, "libreoffice"),
        (12, 150, "gnumeric"),
        (26, 60, "libreoffice"),
        (26, 20, "gnumeric"),
        (100, 12, "libreoffice"),
    ],
)
def test_random_orders(tmp_path, n, count, engine):
    key = scrambled(n, seed=n)
    answers = [" ".join(key), " ".join(reversed(key)), *random_orders(key, count, seed=n)]
    values = marked(tmp_path, [Question(" ".join(key), method="mrs")], class_of(answers), engine)
    assert values.column("mrs_1")[:2] == [n - 1, 0]
    assert len(values.block("pairs_1")[0]) == n * (n - 1) // 2


@pytest.mark.parametrize("engine", ENGINES)
def test_a_key_of_any_length_fits_the_room(tmp_path, engine):
    keys = [scrambled(n, seed=n) for n in range(2, 11)]
    questions = [Question(" ".join(key), room=10) for key in keys]
    values = marked(tmp_path, questions, class_of(*(random_orders(key, 20, seed=1) for key in keys)), engine)
    assert [cell is not None for cell in values.block("pairs_2")[0]].count(True) == 3
    assert values.sheets["Q2 pairs"][3, 14] == f"{keys[1][0]} before {keys[1][1]}"


def test_moodles_nine_from_the_workbook(tmp_path):
    cases = moodle_cases()
    questions = [Question(" ".join(key)) for key, _, _ in cases]
    for index, (_, answers, expected) in enumerate(cases):
        values = compute(book_of(questions[index : index + 1], class_of(answers)), tmp_path)
        header = [values.sheets["By method"][0, 3 + col] for col in range(len(values.block("by_method")[0]))]
        shares = dict(zip(header, zip(*values.block("by_method"), strict=True), strict=True))
        for ours, theirs in MOODLE.items():
            assert shares[ours] == pytest.approx(expected[theirs], abs=1e-9)


def test_potatoes(tmp_path):
    with (
        shared_file("ordering/potato_visual.csv").open() as answers,
        shared_file("ordering/potato_visual.key.csv").open() as key,
    ):
        question = Question(" ".join(row["label"] for row in csv.DictReader(key)))
        values = marked(tmp_path, [question], class_of([row["answer"] for row in csv.DictReader(answers)]))
    assert sum(values.column("lm_1")) / 12 == pytest.approx(174.6667, abs=1e-4)
    assert sum(values.column("mrs_1")) / 12 == pytest.approx(11.9167, abs=1e-4)


def test_the_worked_examples_under_default_settings(tmp_path):
    write(book_of([Question("ABCDE")], class_of(["CDABE"])), tmp_path / "book.xlsx")
    values = recalculate(tmp_path / "book.xlsx", settings={})
    assert {name: round(values.cell(f"{name}_1"), 4) for name in METHODS} == {
        m.id: m.example for m in METHODS.values()
    }


def test_a_broken_formula_is_caught(tmp_path):
    book = book_of([Question("CADBE")], class_of(["CDABE", "EBDAC"]))
    pairs = next(sheet for sheet in book.sheets if sheet.name == "Q1 pairs").tables[0].columns
    first = book.names["pairs_1"].left
    pairs[first].formula = 1 - pairs[first].formula
    with pytest.raises(AssertionError, match=r"lm_1|mark_1"):
        assert_agrees(compute(book, tmp_path))


@pytest.mark.parametrize("n", [2, 3, 5, 10, 26, 100])
@pytest.mark.parametrize("orders", [1, 2])
def test_the_column_budget(n, orders):
    key = scrambled(n)
    question = Question(" ".join(key), also_correct=[" ".join(reversed(key))] * (orders - 1))
    tables = [
        table
        for sheet in build(Quiz([question], students=3)).sheets
        if sheet.name.startswith("Q1")
        for table in sheet.tables
    ]
    columns = sum(len(table.columns) for table in tables if table.left == 0)
    assert n * (n - 1) // 2 < columns <= orders * (n * (n - 1) // 2 + 12 * n + 50)


@pytest.mark.parametrize(
    ("questions", "lang"),
    [
        ([Question(room=100, layout="place-per-item")], "ja"),
        ([Question("BA", also_correct=["AB"] * 19)], "en"),
        ([Question("CAB")] * 50, "ja"),
    ],
    ids=["100 items", "20 orders", "50 questions"],
)
def test_the_largest_formulas_keep_to_excels_limits(tmp_path, questions, lang):
    write(build(Quiz(questions, students=1, spare=True), lang=lang), tmp_path / "book.xlsx")
    with zipfile.ZipFile(tmp_path / "book.xlsx") as archive:
        sheets = "".join(
            archive.read(name).decode() for name in archive.namelist() if "worksheets/sheet" in name
        )
    formulas = [re.sub("&(amp|lt|gt);", "&", formula) for formula in re.findall("<f>(.*?)</f>", sheets)]
    assert 1000 < max(map(len, formulas)) < 8192
    assert set(re.findall(r"([A-Z][\w.]*)\(", re.sub('"[^"]*"', "", " ".join(formulas)))) <= PERMITTED
