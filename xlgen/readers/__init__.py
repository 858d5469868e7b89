"""A file to rows of cells. Nothing here knows what the rows mean."""

from xlgen.readers.cells import Cell, CellError, Row, filled_down, heading_key, is_blank, shown
from xlgen.readers.decoding import read_text
from xlgen.readers.guards import check_zip
from xlgen.readers.table import Table, listed, read_table

__all__ = [
    "Cell",
    "CellError",
    "Row",
    "Table",
    "check_zip",
    "filled_down",
    "heading_key",
    "is_blank",
    "listed",
    "read_table",
    "read_text",
    "shown",
]
