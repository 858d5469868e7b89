"""Answers given one item, or one place, to a cell."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.assessment.question import Layout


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
