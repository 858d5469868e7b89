import re
import zipfile

import pytest

from tests.engines import ENGINES, compute
from xlgen.book import Book, write
from xlgen.formula import FormulaError, fn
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
    "_x0041_x0042_",
    " a\x0bb ",
    '<c r="A1"><f>#0</f></c>',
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
def test_formulas_fill_down_across_sheets(tmp_path, engine):
    assert compute(two_sheets(2_500), tmp_path, engine).column("results") == [2, 6, *["<&>"] * 2_498]


def test_only_formulas_that_are_safe_to_share_are_shared(tmp_path):
    def shared(results):
        write(two_sheets(), tmp_path / "book.xlsx", results)
        with zipfile.ZipFile(tmp_path / "book.xlsx") as archive:
            return [
                len(re.findall(b't="shared"', archive.read(f"xl/worksheets/sheet{k}.xml"))) for k in (1, 2)
            ]

    assert shared(None) == [2, 0]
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


def test_cells_and_formulas_set_into_a_table_keep_their_places(tmp_path):
    book = Book()
    sheet = book.sheet("Data", "input")
    table = sheet.table(0, 3)
    plain, mixed = table.add("plain", values=[1, 2]), table.add("mixed", values=[10, fn.SUM(4, 16), 30])
    overlaid = table.add("overlaid", plain * 100)
    sheet.put(2, overlaid.col, 7000)
    book.name("sums", table.add("sum", plain + mixed + overlaid))
    assert compute(book, tmp_path).column("sums") == [111, 7022, 30]


@pytest.mark.parametrize("value", [float("nan"), "x" * 32_768], ids=["nan", "too long"])
def test_what_no_cell_can_hold_is_refused(value, tmp_path):
    book = Book()
    book.sheet("Data", "input").table(0, 1).add("value", values=[value])
    with pytest.raises(FormulaError):
        write(book, tmp_path / "book.xlsx")
