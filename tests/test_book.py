import re
import zipfile

import pytest

from tests.engines import ENGINES, compute
from xlgen.book import Book, write
from xlgen.formula import fn
from xlgen.recalc import Values, computed_results, recalculate

HOSTILE = [
    "=SUM(1,1)",
    "+81 3",
    "@x",
    "<r>x</r>",
    "<f>#0</f>",
    "_x0041_",
    "{=1}",
    "http://example.org",
    "007",
]


def two_sheets(rows=3):
    book = Book()
    first, second = book.sheet("One", "input").table(0, rows), book.sheet("Two 2", "result").table(4, rows)
    number = first.add("n", values=range(1, rows + 1))
    so_far = first.add("sum")
    so_far.formula = fn.N(so_far.above) + number
    book.name("results", second.add("twice", fn.IF(so_far < 5, so_far * 2, "<&>")))
    return book


@pytest.mark.parametrize("engine", ENGINES)
def test_formulas_fill_down_across_sheets_and_blocks(tmp_path, engine):
    assert compute(two_sheets(20_000), tmp_path, engine).column("results") == [2, 6, *["<&>"] * 19_998]


def test_only_formulas_that_are_safe_to_share_are_shared(tmp_path):
    def shared(results):
        write(two_sheets(), tmp_path / "book.xlsx", results)
        with zipfile.ZipFile(tmp_path / "book.xlsx") as archive:
            return [
                len(re.findall(b't="shared"', archive.read(f"xl/worksheets/sheet{k}.xml"))) for k in (1, 2)
            ]

    assert shared(None) == [3, 0]
    assert shared(computed_results(two_sheets())) == [0, 0]
    assert Values(tmp_path / "book.xlsx").column("results") == [2, 6, "<&>"]


def test_recalculation_does_not_trust_a_stored_result(tmp_path):
    write(two_sheets(), tmp_path / "book.xlsx", {"Two 2": {(5, 0): 999}})
    assert Values(tmp_path / "book.xlsx").cell("results") == 999
    assert recalculate(tmp_path / "book.xlsx").cell("results") == 2


def test_text_stays_text(tmp_path):
    book = Book()
    table = book.sheet("Data", "input").table(0, len(HOSTILE))
    book.name("lengths", table.add("length", fn.LEN(table.add("text", values=HOSTILE))))
    assert compute(book, tmp_path).column("lengths") == [*map(len, HOSTILE)]


def test_equal_books_give_equal_files(tmp_path):
    for name in "ab":
        write(two_sheets(), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
