"""What the four kinds share in formulas. A lane is one question's cells for each student."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xlgen.book import Column, Range, Rows
from xlgen.formula import Expr, Reference, fn, join
from xlgen.spelling.formulas import first_equal
from xlgen.spelling.table import NEXT_CELL

VERSION_MARK = ":"


@dataclass(frozen=True)
class Entry:
    """An accepted answer, in the table of questions. `said` is folded, and empty if there is no such answer."""

    typed: Column
    said: Column
    version: Expr
    credit: Column


@dataclass(frozen=True)
class Entries:
    """The versions' keys, and then the further answers with the best first."""

    rows: Rows
    all: Sequence[Entry]
    # The labels and texts of the options that the teacher has listed, folded, and how many there are.
    listed: Expr
    listed_count: Expr

    @property
    def credits(self) -> tuple[Column, Column]:
        return self.all[0].credit, self.all[-1].credit


@dataclass(frozen=True)
class Lane:
    """`said` is the folded answer, and `version` the one whose accepted answers apply to the student.

    `at` gives a column's cell for this question. `step` puts a formula in a cell, and gives that cell's column.
    """

    said: Column
    version: Expr
    position: Expr
    at: Callable[[Column], Reference]
    across: Callable[[Column, Column], Range]
    step: Callable[[Expr], Column]


@dataclass(frozen=True)
class LaneResult:
    """`share` is the share, or minus a `Status`. The columns are for the reports."""

    share: Expr
    ticks: Column | None = None
    missed: Column | None = None


@dataclass(frozen=True)
class KindSteps:
    """`problem`, `said` and `guess` are formulas for the table of questions."""

    problem: Expr
    said: Expr
    guess: Expr
    lane: Callable[[Lane], LaneResult]


def in_version(version: Expr | int, name: Expr) -> Expr:
    return join([version, VERSION_MARK, name])


def lookup_text(names: Sequence[Expr]) -> Expr:
    """One name for each entry, for `credit_of` to search."""
    return join([NEXT_CELL, *(part for name in names for part in (name, NEXT_CELL))])


def credit_of(lane: Lane, entries: Entries, lookup: Column, name: Expr) -> Expr:
    """The credit of the first entry that has exactly this name, or 0."""
    return fn.IFERROR(fn.INDEX(lane.across(*entries.credits), 1, first_equal(lane.at(lookup), NEXT_CELL, name)), 0)
