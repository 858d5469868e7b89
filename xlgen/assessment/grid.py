"""Answers given one item, or one place, to a cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from xlgen.assessment.question import Layout
from xlgen.spelling.folding import cell_text
from xlgen.spelling.places import place_in
from xlgen.spelling.table import UNREADABLE

# What a row is joined into when two items have one place.
SHARED_PLACE = "="


def heading_parts(heading: str) -> tuple[str, str]:
    """A grid heading's question and item: Google Forms writes `question [item]`, Qualtrics `question - item`."""
    heading = heading.strip()
    is_bracketed = heading.endswith("]") and "[" in heading
    question, _, item = heading[:-1].rpartition("[") if is_bracketed else heading.rpartition(" - ")
    return question.strip(), item


def heading_item(heading: str) -> str:
    return heading_parts(heading)[1]


@dataclass(frozen=True)
class Grid:
    """One question's columns. The headings name the items when the cells hold places."""

    layout: Layout
    headings: Sequence[str]
    columns: Sequence[Sequence[object]]

    def __len__(self) -> int:
        return len(self.columns[0])

    def with_columns(self, columns: Sequence[Sequence[object]]) -> Grid:
        return Grid(self.layout, self.headings, columns)

    def joined(self) -> list[str]:
        """Each row as the text that a single cell would hold."""
        rows = zip(*(map(cell_text, column) for column in self.columns), strict=True)
        if self.layout != "place-per-item":
            return ["; ".join(filter(None, row)) for row in rows]
        items, place = [heading_item(heading) for heading in self.headings], cache(place_in)
        return [_in_order(items, [*map(place, row)]) for row in rows]


def _in_order(items: list[str], places: list[int | None]) -> str:
    if any(place is None or place > len(items) for place in places):
        return UNREADABLE
    placed = sorted((place, item) for place, item in zip(places, items, strict=True) if place)
    if len({place for place, _ in placed}) < len(placed):
        return SHARED_PLACE
    return "; ".join(item for _, item in placed)
