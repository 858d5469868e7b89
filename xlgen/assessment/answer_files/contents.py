"""What a table's cells look like to one question, from a sample of its rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from xlgen.assessment.grid import Grid
from xlgen.assessment.question import Layout, Marker
from xlgen.assessment.statuses import Status
from xlgen.readers import Cell, Table
from xlgen.spelling.folding import cell_text

SAMPLE_ROWS = 200


class Content(IntEnum):
    NOTHING = 0
    OTHER = 1
    ONE_ITEM = 2
    FEW_ITEMS = 3
    MOST_ITEMS = 4
    WHOLE_ANSWER = 5
    RIGHT_ANSWER = 6


@dataclass(frozen=True)
class Candidate:
    """A column or a grid that could hold a question's answers. A grid that can be read two ways has no layout."""

    columns: tuple[int, ...]
    layout: Layout | None = "cell"
    headings: tuple[str, ...] = ()

    def answers(self, columns: Sequence[Sequence[Cell]]) -> Sequence[Cell] | Grid:
        if self.layout == "cell":
            return columns[self.columns[0]]
        return Grid(self.layout or "item-per-place", self.headings, [columns[each] for each in self.columns])

    def name(self, table: Table) -> str:
        first, last = min(self.columns), max(self.columns)
        if last - first >= len(self.columns):
            return table.column_names(self.columns)
        return table.column_name(first) + (f" – {table.column_name(last)}" if last > first else "")


def sample(table: Table, rows: Sequence[int]) -> list[list[str]]:
    """Each column's cells in some of these rows, spread over them all."""
    some = rows[:: -(-len(rows) // SAMPLE_ROWS) or 1]
    return [[cell_text(column[row]) for row in some] for column in table.columns]


@dataclass
class View:
    """One question's view of the table. Without a key it has no marker, and can read nothing."""

    table: Table
    sample: list[list[str]]
    marker: Marker | None
    layout: Layout | None

    def __post_init__(self) -> None:
        self.size, self.cells = (self.marker.size, self.marker.cells) if self.marker else (0, 0)
        self._known = {"": Content.NOTHING}
        self._counts: dict[Candidate, Counter[Content]] = {}

    def contents(self, texts: Iterable[str]) -> list[Content]:
        """Reading many texts costs little more than reading one."""
        texts = list(texts)
        if new := list(set(texts).difference(self._known)):
            self._known.update(zip(new, self._read(new), strict=True))
        return [self._known[text] for text in texts]

    def content(self, text: str) -> Content:
        return self.contents([text])[0]

    def counts(self, candidate: Candidate) -> Counter[Content]:
        """What the candidate's filled cells are."""
        if candidate not in self._counts:
            answers = candidate.answers(self.sample)
            found = self._read(answers) if isinstance(answers, Grid) else self.contents(map(str, answers))
            self._counts[candidate] = Counter(filter(None, found))
        return self._counts[candidate]

    def share(self, candidate: Candidate, least: Content) -> float:
        counts = self.counts(candidate)
        return sum(count for content, count in counts.items() if content >= least) / (counts.total() or 1)

    def suits(self, candidate: Candidate) -> bool:
        """One whole order in four is seldom chance. A single letter or number is, so it takes one in two."""
        return self.share(candidate, Content.WHOLE_ANSWER) >= (0.25 if self.size > 1 else 0.5)

    def may_suit(self, candidate: Candidate) -> bool:
        return self.suits(candidate) or self.share(candidate, Content.MOST_ITEMS) >= 0.5

    def are_items(self, cells: Iterable[str]) -> bool:
        """Whether at least half of the filled cells are one item each."""
        filled = list(filter(None, self.contents(cells)))
        return 2 * filled.count(Content.ONE_ITEM) >= len(filled) > 0

    def _read(self, answers: Sequence[str] | Grid) -> list[Content]:
        if self.marker is None:
            return [Content.OTHER] * len(answers)
        results = self.marker.mark(answers, ["named"])
        code, named = results["code"], results["named"]
        is_read = code <= Status.REPEATED
        tests = {
            Content.NOTHING: code == Status.BLANK,
            Content.RIGHT_ANSWER: (code == Status.OK) & (results["share"] == 1),
            Content.WHOLE_ANSWER: code == Status.OK,
            Content.ONE_ITEM: (code == Status.MISSING) & (named == 1),
            Content.MOST_ITEMS: is_read & (2 * named >= self.size),
            Content.FEW_ITEMS: (named > 1) & (is_read | (2 * named >= self.size)),
        }
        return [*map(Content, np.select(list(tests.values()), list(tests), Content.OTHER).tolist())]
