"""Numbers in a file that has only text."""

import re
from collections.abc import Sequence

from xlgen.readers.cells import Cell
from xlgen.readers.table import Table

# 2,5 is two and a half; 1,500 could be either of two numbers, and stays text.
_NUMBER = re.compile(r"[-+]?(\d{1,15}([.]\d*|,\d\d?)?|[.]\d+)([eE][-+]?\d\d?)?", re.ASCII)
_WITH_POINT = re.compile(r"[0-9]+\.0+")
_NARROW = str.maketrans("０１２３４５６７８９．", "0123456789.")


def as_numbers(cells: Sequence[Cell]) -> list[Cell]:
    """A column of marks. Whatever is not a number is kept, to be flagged."""
    numbers: dict[Cell, Cell] = {cell: as_number(cell) for cell in set(cells) if isinstance(cell, str)}
    return [numbers.get(cell, cell) for cell in cells]


def as_number(text: str) -> float | str | None:
    narrow = text.translate(_NARROW).strip().removesuffix("点")
    if _NUMBER.fullmatch(narrow):
        return float(narrow.replace(",", "."))
    return text if text.strip() else None


def drop_needless_points(table: Table) -> None:
    """Statistics programs write every cell of a column of whole numbers as 3.0."""
    for index, cells in enumerate(table.columns):
        if all(isinstance(cell, str) and _WITH_POINT.fullmatch(cell) for cell in filter(None, cells)):
            table.columns[index] = [
                cell.partition(".")[0] if isinstance(cell, str) else cell for cell in cells
            ]
