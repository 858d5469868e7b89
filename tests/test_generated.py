"""The files that teachers download, and the docs that are made from the code."""

import re
import zipfile
from functools import cache

import pytest

from templates.pictures import PICTURES, picture_name
from templates.rebuild import BOOKS, DOCS, GENERATED, is_current, methods_page
from tests.editing import edit, rewritten
from tests.engines import assert_same_on_show, formulas_in, iron_calc, libre_office
from tests.ordering.helpers import assert_agrees, random_orders
from xlgen import score
from xlgen.assessment.quiz import Quiz
from xlgen.assessment.workbook import build
from xlgen.book import Range
from xlgen.book.layout import formula_by_row
from xlgen.i18n import LANGUAGES
from xlgen.kinds import KINDS
from xlgen.recalc import Values
from xlgen.short_answers.questions import Choice

book_called = cache(lambda name: BOOKS[name]())


@pytest.mark.parametrize("name", BOOKS)
def test_it_is_up_to_date(name):
    assert is_current(name, book_called(name)), "run python -m templates.rebuild"


def test_the_folder_has_no_strays():
    assert {path.name for path in GENERATED.iterdir()} == {*BOOKS}


def test_the_docs_are_up_to_date():
    assert (DOCS / "methods.md").read_text(encoding="utf-8") == methods_page()
    pictures = {picture_name(key, lang) for key in PICTURES for lang in LANGUAGES}
    assert {path.name for path in (DOCS / "pictures").iterdir() if "essay" not in path.name} == pictures


@pytest.mark.parametrize(
    ("name", "tabs", "size"),
    [
        (f"{stem}{lang}.xlsx", *limits)
        for stem, limits in (("ordering", (18, 3e6)), ("quick", (2, 5e5)))
        for lang in ("", "-ja")
    ],
)
def test_its_weight(name, tabs, size):
    with zipfile.ZipFile(GENERATED / name) as archive:
        assert archive.read("xl/workbook.xml").count(b"<sheet ") <= tabs
    assert (GENERATED / name).stat().st_size <= size
    assert max(map(len, formulas_in(GENERATED / name))) <= 500


def test_the_way_from_the_pair_columns_to_the_mark_is_short():
    columns = [
        column
        for sheet in book_called("ordering.xlsx").sheets
        for table in sheet.tables
        for column in table.columns
    ]
    on_the_way = (
        r"pairs_(pair|chain|longest_\w+|neighbours|lm\w*|tau|distance|mrs\w*|binary|share|rank|best|outcome)"
        r"|row_(outcome|mark)\d+"
    )
    lengths = {
        column.alias: len(formula_by_row(column.formula, column.table.sheet)(column.table.rows - 1))
        for column in columns
        if re.fullmatch(on_the_way, column.alias.partition(".")[0])
    }
    assert len(lengths) > 150
    assert {alias: length for alias, length in lengths.items() if length >= 200} == {}


def row_and_block_ranges(formula):
    """The sheet and the first and last columns of each range."""
    if isinstance(formula, Range):
        yield formula.sheet, formula.left, formula.right
    elif hasattr(formula, "corners"):
        yield formula.sheet, formula.corners[0][0], formula.corners[-1][0]
    for part in (*getattr(formula, "operands", ()), *getattr(formula, "arguments", ())):
        yield from row_and_block_ranges(part)


@pytest.mark.parametrize("name", [*(name for name in BOOKS if "-ja" not in name), "200 questions"])
def test_no_table_has_a_range_on_which_libreoffice_crashes(name):
    """See `book.stretches`. A range that ends by column X is too small for the fault."""
    many = Quiz([Choice("B")] * 200, students=2)
    book = book_called(name) if name in BOOKS else build(many, kinds=KINDS.values())
    columns = [column for sheet in book.sheets for table in sheet.tables for column in table.columns]
    computed = {(column.table.sheet, column.col) for column in columns if column.formula is not None}
    ranges = {each for column in columns for each in row_and_block_ranges(column.formula)}
    assert len(ranges) > 20
    too_wide = [(sheet, left, right) for sheet, left, right in ranges if right > max(23, 2 * left + 1)]
    assert [each for each in too_wide if each[:2] in computed] == []


def test_the_ready_made_workbook_holds_what_it_says_and_no_more(tmp_path, office):
    keys = ["GCJAEHBIDF", "the cat sat on the mat", "B", "so"]
    orders = [random_orders(items, 240, seed=3) for items in (keys[0], keys[1].split())]
    kinds, answers = [None, None, "choice", "text"], [*orders, ["b", "a", "c"] * 80, ["b", "So", "c"] * 80]
    questions = [0, 1] * 3 + [2, 3] * 22
    typed = {"student_names": [f"Student {row}" for row in range(240)]}
    for number, own in enumerate(questions, start=1):
        typed |= {f"kind_{number}": kinds[own], f"key_{number}": keys[own], f"answers_{number}": answers[own]}
    office.open(edit((GENERATED / "ordering.xlsx").copy_into(tmp_path), typed))
    ordering = sum(3 * score(own, key)["mark"] for own, key in zip(orders, keys, strict=False))
    assert office.column("total_marks") == pytest.approx(ordering + [22, 22, 0] * 80)
    office.paste("kind_7", [["", "BA"]])
    assert {*office.column("total_marks")} <= {"", "check"}
    assert "1680 rows, and 1600 fit" in " ".join(office.column("warnings"))


@pytest.fixture(scope="module")
def stored():
    return Values(GENERATED / "example.xlsx")


def test_the_example_stores_true_results_and_ironcalc_agrees(stored):
    assert_agrees(stored)
    assert sum(isinstance(total, int | float) for total in stored.column("total_marks")) > 100
    found = iron_calc(GENERATED / "example.xlsx", by_names=False)
    assert_same_on_show(book_called("example.xlsx"), stored, found)


def test_a_forced_recalculation_with_threads_gives_the_stored_results(tmp_path, stored):
    """The results are taken out first, or a cell that is read too early would still be right."""
    path = rewritten(
        GENERATED / "example.xlsx",
        tmp_path / "without-results.xlsx",
        lambda _, xml: re.sub("(</f>|<f [^>]*/>)<v[^>]*>[^<]*</v>", r"\1", xml),
    )
    assert Values(path, [stored.names["mark_1"][0]]).cell("mark_1") is None
    assert_same_on_show(book_called("example.xlsx"), stored, libre_office(path, forced=True))
