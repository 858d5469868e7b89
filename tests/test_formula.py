"""The renderer: precedence as an engine reads it, and Excel's limits."""

from functools import reduce

import pytest

from tests.engines import ENGINES, compute
from xlgen.book import Book, Range
from xlgen.book.layout import Origin, column_letters
from xlgen.formula import FormulaError, add, fn, join, lift, listed, render, sentence

TWO, RANGE = lift(2), Range("Data", 0, 0, 9, 0)


@pytest.mark.parametrize("engine", ENGINES)
def test_an_engine_reads_formulas_as_python_meant_them(tmp_path, engine):
    expected = [
        (10 - (TWO - 1), 9),
        (12 / (TWO * 3), 2),
        ((TWO + 1) * -2, -6),
        (0 - TWO**2, -4),
        (lift(-2) ** 2, 4),
        ((TWO & 1) * 2, 42),
        (fn.IF(add([TWO < 1]) > 0, "some", "none"), "none"),
        (lift(1e-12) * 1e12, 1),
        (fn.LEN('"' * 600), 600),
        (sentence("{a} <& {{b}}", a=TWO), "2 <& {b}"),
        (listed([(TWO > 1, "a"), (TWO < 1, "b"), (1, "c")]), "a, c"),
    ]
    book = Book()
    book.name(
        "results",
        book.sheet("Data", "result").table(0, len(expected)).add("x", values=[each for each, _ in expected]),
    )
    assert compute(book, tmp_path, engine).column("results") == [value for _, value in expected]


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        (fn.TEXTJOIN(",", 1, RANGE), "not a permitted"),
        (fn.INDIRECT("A1"), "not a permitted"),
        (fn.SUMPRODUCT(fn.IF(RANGE > 1, 1, 0)), "array entry"),
        (fn.MAX(RANGE * 2), "array entry"),
        (RANGE + 1, "used as one value"),
        (reduce(lambda inner, _: fn.ABS(inner), range(65), TWO), "nested"),
        (fn.SUM(*range(256)), "arguments"),
        (join(["x" * 100] * 82), "characters"),
        (lift("a\tb"), "control character"),
        (lift(float("nan")), "cannot stand"),
    ],
)
def test_what_excel_would_repair_is_refused(formula, reason):
    with pytest.raises(FormulaError, match=reason):
        render(formula, Origin())


@pytest.mark.parametrize("name", ["KEY1", "r1c1", "C"])
def test_a_name_cannot_be_a_cell_address(name):
    with pytest.raises(FormulaError, match="cell address"):
        Book().name(name, RANGE)


def test_column_letters():
    assert [*map(column_letters, (0, 25, 26, 701, 702, 16383))] == ["A", "Z", "AA", "ZZ", "AAA", "XFD"]
