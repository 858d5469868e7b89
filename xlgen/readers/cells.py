"""What a cell can hold, and how it is put into words."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

# Text, a number, None, a `CellError`, a truth value, a date or a time.
type Cell = object
type Row = Sequence[Cell]


@dataclass(frozen=True)
class CellError:
    """An error value such as #N/A, or a formula whose result was never stored. It is not blank."""

    text: str

    def __str__(self) -> str:
        return self.text


class Percentage(float):
    """A number that its cell shows as a percentage: 0.8 for 80%."""


def shown(cell: Cell) -> str:
    """The cell as a person would type it."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    return str(cell).removesuffix(" 00:00:00")


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def heading_key(heading: str) -> str:
    """A heading without differences of case, width, spacing or punctuation: `Student_ID` is `studentid`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", heading).casefold()))


def without_empty_end(cells: Row) -> Row:
    end = len(cells)
    while end and is_blank(cells[end - 1]):
        end -= 1
    return cells[:end]


def filled_down(texts: Sequence[str]) -> list[str]:
    """Each empty text replaced by the last before it, as merged cells mean it."""
    last = ""
    return [last := text or last for text in texts]
