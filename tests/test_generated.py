"""The files that teachers download, and the docs that are made from the code."""

import re
import shutil
import zipfile
from functools import cache
from pathlib import Path

import pytest

from templates.pictures import PICTURES, picture_name
from templates.rebuild import BOOKS, DOCS, GENERATED, is_current, methods_page
from tests.engines import assert_same_on_show, formulas_in, iron_calc, libre_office
from tests.ordering.helpers import assert_agrees, random_orders
from xlgen import score
from xlgen.book import write
from xlgen.book.layout import formula_by_row
from xlgen.i18n import LANGUAGES
from xlgen.recalc import Values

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


def test_the_ready_made_workbook_holds_what_it_says_and_no_more(tmp_path, office):
    keys = ["GCJAEHBIDF", "the cat sat on the mat", "B", "so"]
    orders = [random_orders(items, 240, seed=3) for items in (keys[0], keys[1].split())]
    kinds, answers = ["", "", "choice", "text"], [*orders, ["b", "a", "c"] * 80, ["b", "So", "c"] * 80]
    questions = [0, 1] * 3 + [2, 3] * 22
    office.open(Path(shutil.copy(GENERATED / "ordering.xlsx", tmp_path)))
    assert {*office.column("total_marks"), *office.column("warnings")} == {""}
    office.paste("student_names", [[f"Student {row}"] for row in range(240)])
    office.paste("kind_1", [[kinds[own], keys[own]] for own in questions])
    office.paste("answers_1", [*zip(*(answers[own] for own in questions), strict=True)])
    ordering = sum(3 * score(own, key)["mark"] for own, key in zip(orders, keys, strict=False))
    assert office.column("total_marks") == pytest.approx(ordering + [22, 22, 0] * 80)
    office.type("kind_7", "")
    office.type("key_7", "BA")
    assert {*office.column("total_marks")} <= {"", "check"}
    assert "1680 rows, and 1600 fit" in " ".join(office.column("warnings"))


def test_the_example_stores_true_results_and_ironcalc_agrees(tmp_path):
    stored = Values(GENERATED / "example.xlsx")
    assert_agrees(stored)
    assert sum(isinstance(total, int | float) for total in stored.column("total_marks")) > 100
    computed = iron_calc(shutil.copy(GENERATED / "example.xlsx", tmp_path / "example.xlsx"))
    assert_same_on_show(book_called("example.xlsx"), stored, computed)


def test_a_forced_recalculation_with_threads_gives_the_stored_results(tmp_path):
    write(book := book_called("example.xlsx"), path := tmp_path / "without-results.xlsx")
    assert_same_on_show(book, Values(GENERATED / "example.xlsx"), libre_office(path))
