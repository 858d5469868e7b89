"""Numbers in a file that has only text."""

import re
from collections.abc import Sequence
from math import isnan, nan

from xlgen.readers.cells import Cell, Percentage
from xlgen.readers.table import Table

# 2,5 is two and a half; 1,500 could be either of two numbers, and stays text.
_NUMBER = re.compile(r"[-+]?(\d{1,15}([.]\d*|,\d\d?)?|[.]\d+)([eE][-+]?\d\d?)?", re.ASCII)
_WITH_POINT = re.compile(r"[0-9]+\.0+")
_NARROW = str.maketrans("０１２３４５６７８９．，％", "0123456789.,%")
_NOT_A_NUMBER = -1.0


def as_number(text: str) -> float | str | None:
    narrow = text.translate(_NARROW).strip().removesuffix("点").strip()
    if _NUMBER.fullmatch(narrow):
        return float(narrow.replace(",", "."))
    return text if text.strip() else None


def typed_mark(cell: Cell, maximum: float) -> float:
    """A mark as a teacher typed it: NaN if there is none, and -1 if it is no number. 80% is of the maximum."""
    if isinstance(cell, str):
        text = cell.translate(_NARROW).strip()
        if isinstance(number := as_number(text.removesuffix("%")), float):
            return number * maximum / 100 if text.endswith("%") else number
        return _NOT_A_NUMBER if text else nan
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        return nan if cell is None else _NOT_A_NUMBER
    return cell * maximum if isinstance(cell, Percentage) else cell


def as_marks(cells: Sequence[Cell], maximum: float) -> list[Cell]:
    """A column of marks as numbers. Whatever is no number is kept, to be flagged."""

    def mark(cell: Cell) -> Cell:
        number = typed_mark(cell, maximum)
        return None if isnan(number) else cell if number == _NOT_A_NUMBER else number

    texts = {cell: mark(cell) for cell in set(cells) if isinstance(cell, str)}
    return [texts[cell] if isinstance(cell, str) else mark(cell) for cell in cells]


def drop_needless_points(table: Table) -> None:
    """Statistics programs write every cell of a column of whole numbers as 3.0."""
    for index, cells in enumerate(table.columns):
        if all(isinstance(cell, str) and _WITH_POINT.fullmatch(cell) for cell in filter(None, cells)):
            table.columns[index] = [
                cell.partition(".")[0] if isinstance(cell, str) else cell for cell in cells
            ]
