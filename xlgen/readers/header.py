"""Finding the header under titles, export details and empty rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xlgen.readers.cells import Row, shown, without_empty_end

IsHeading = Callable[[str], bool]

TOP_ROWS = 100
_LONGEST_HEADING = 500


@dataclass(frozen=True)
class Header:
    """`index` counts rows from 0; `known` is how many of its headings the caller recognises."""

    index: int
    known: int


def find_header(top: Sequence[Row], is_heading: IsHeading, row_number: int | None = None) -> Header | None:
    """The row with most known headings; among equals, the first that is as wide as the rows usually are."""
    filled = {index: cells for index, row in enumerate(top) if (cells := without_empty_end(row))}
    if row_number is not None:
        filled = {index: cells for index, cells in filled.items() if index == row_number - 1}
    if not filled:
        return None
    widths = Counter(map(len, filled.values()))
    usual_width = max(widths, key=lambda width: (widths[width], width))
    texts = {index: {shown(cell).strip() for cell in cells} for index, cells in filled.items()}
    known = {
        index: sum(is_heading(text) for text in own if 0 < len(text) < _LONGEST_HEADING)
        for index, own in texts.items()
    }
    best = max(filled, key=lambda index: (known[index], len(filled[index]) >= usual_width))
    return Header(best, known[best])
