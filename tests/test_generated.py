"""The files that teachers download, and the docs that are made from the code."""

import pytest

from templates.rebuild import BOOKS, DOCS, GENERATED, PICTURES, is_current, methods_page
from tests.ordering.helpers import assert_agrees
from xlgen.recalc import Values


@pytest.mark.parametrize("name", BOOKS)
def test_it_is_up_to_date(name):
    assert is_current(name, BOOKS[name]()), "run python templates/rebuild.py"


def test_the_folder_is_small_and_has_no_strays():
    assert {path.name for path in GENERATED.iterdir()} == {*BOOKS}
    assert sum(path.stat().st_size for path in GENERATED.iterdir()) < 15_000_000


def test_the_docs_are_up_to_date():
    assert (DOCS / "methods.md").read_text(encoding="utf-8") == methods_page()
    assert {path.stem for path in (DOCS / "pictures").iterdir()} == {*PICTURES}


@pytest.mark.parametrize("name", ["example.xlsx", "example-ja.xlsx"])
def test_the_examples_store_true_results(name):
    stored = Values(GENERATED / name)
    assert_agrees(stored)
    assert stored.cell("report_marked_all") == 33


def test_the_empty_workbook_shows_no_marks_and_no_errors():
    stored = Values(GENERATED / "ordering.xlsx")
    assert stored.errors == []
    assert {*stored.column("total_marks"), *stored.column("pairs_1"), *stored.column("warnings")} == {None}
    assert stored.sheets["Start"][2, 0].startswith("To begin")
