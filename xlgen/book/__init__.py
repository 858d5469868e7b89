"""A workbook as a description: declare sheets, cells and columns, then `write` it."""

from xlgen.book.layout import Cell, Column, Name, Range, Table, WholeSheet, across, row_sum, stretches
from xlgen.book.model import Book, Chart, Series, Sheet
from xlgen.book.pages import Pages, Rows, Workings
lazy from xlgen.book.writer import Results, write

__all__ = [
    "Book",
    "Cell",
    "Chart",
    "Column",
    "Name",
    "Pages",
    "Range",
    "Results",
    "Rows",
    "Series",
    "Sheet",
    "Table",
    "WholeSheet",
    "Workings",
    "across",
    "row_sum",
    "stretches",
    "write",
]
