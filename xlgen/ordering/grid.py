"""Answers given one item to a cell, joined into the text that a single cell would hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from xlgen.ordering.parsing import cell_text, typed_text
from xlgen.ordering.quiz import Layout
from xlgen.ordering.spelling import PLACES, TIE, UNKNOWN, replace_all

NO_PLACE = ("", "-")


def heading_parts(heading: str) -> tuple[str, str]:
    """A grid heading's question and item: Google Forms writes `question [item]`, Qualtrics `question - item`."""
    heading = heading.strip()
    is_bracketed = heading.endswith("]") and "[" in heading
    question, _, item = heading[:-1].rpartition("[") if is_bracketed else heading.rpartition(" - ")
    return question.strip(), item


def heading_item(heading: str) -> str:
    return heading_parts(heading)[1]


def place_in(cell: object) -> int | None:
    """The place that a cell such as 2, "2nd" or "2位" names: 0 for an empty cell, None for anything else."""
    text = replace_all(cell_text(cell).upper(), PLACES)
    if text in NO_PLACE:
        return 0
    return int(text) if text.isascii() and text.isdigit() and text[0] != "0" and len(text) < 4 else None


@dataclass(frozen=True)
class Grid:
    """One question's columns. The headings name the items when the cells hold places."""

    layout: Layout
    headings: Sequence[str]
    columns: Sequence[Sequence[object]]

    def __len__(self) -> int:
        return len(self.columns[0])

    def joined(self) -> list[str]:
        rows = zip(*self.columns, strict=True)
        if self.layout != "place-per-item":
            return ["; ".join(filter(None, map(typed_text, row))) for row in rows]
        items, place = [heading_item(heading) for heading in self.headings], cache(place_in)
        return [_in_order(items, [place(cell) for cell in row]) for row in rows]


def _in_order(items: list[str], places: list[int | None]) -> str:
    if any(place is None or place > len(items) for place in places):
        return UNKNOWN
    placed = sorted((place, item) for place, item in zip(places, items, strict=True) if place)
    if len({place for place, _ in placed}) < len(placed):
        return TIE
    return "; ".join(item for _, item in placed)
