"""A workbook as a description: declare sheets, cells and columns, then `write` it."""

from xlgen.book.layout import Cell, Column, Name, Range, Table, WholeSheet
from xlgen.book.model import Book, Chart, Series, Sheet
from xlgen.book.writer import Results, write

__all__ = [
    "Book",
    "Cell",
    "Chart",
    "Column",
    "Name",
    "Range",
    "Results",
    "Series",
    "Sheet",
    "Table",
    "WholeSheet",
    "write",
]
