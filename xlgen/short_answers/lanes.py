"""What the four kinds share in formulas. A lane is one question's cells for each student."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xlgen.book import Column, Range, Rows
from xlgen.formula import Expr, Operand, Reference, fn, join
from xlgen.spelling.formulas import first_equal
from xlgen.spelling.table import NEXT_CELL


@dataclass(frozen=True)
class Entry:
    """An accepted answer, in the table of questions. `said` is folded, and empty if there is no such answer."""

    said: Column
    version: Expr
    credit: Column


@dataclass(frozen=True)
class Entries:
    """The versions' `keys`, and then the further answers with the best first. Only a text has room for `all`."""

    rows: Rows
    all: Sequence[Entry]
    few: Sequence[Entry]
    keys: int
    typed_key: Column
    # The labels and texts of the options that the teacher has listed, folded, and how many there are.
    listed_labels: Expr
    listed_texts: Expr
    listed_count: Expr

    @property
    def credits(self) -> tuple[Column, Column]:
        return self.all[0].credit, self.all[-1].credit

    def lookup(self, names: Sequence[Expr], wanted: Expr) -> Column:
        """One text that names each accepted answer, for `credit_of` to search."""
        named = [in_version(entry.version, name) & NEXT_CELL for entry, name in zip(self.all, names, strict=False)]
        return self.rows.chained("lookup", [NEXT_CELL, *named], join, wanted)


@dataclass(frozen=True)
class Lane:
    """`said` is the folded answer, and `version` the one whose accepted answers apply to the student.

    `at` and `across` give cells of this question in the table of questions. `step` puts a formula in a cell for
    each student, and `count` in one for the whole class.
    """

    said: Column
    version: Expr
    position: Expr
    at: Callable[[Column], Reference]
    across: Callable[[Column, Column], Range]
    step: Callable[[Expr], Column]
    count: Callable[[Expr], Reference]


@dataclass(frozen=True)
class LaneResult:
    """`reading` holds the share, minus a `Status`, or a name to look up among the accepted answers."""

    reading: Column
    # What COUNTIFS needs to count those who took an option, given the option's number and label.
    tally: Callable[[int, Expr], tuple[Range, Expr]] | None = None
    missed: Column | None = None


@dataclass(frozen=True)
class KindSteps:
    """All but `lane` are formulas for the table of questions."""

    problem: Expr
    said: Expr
    lane: Callable[[Lane], LaneResult]
    lookup: Operand = ""


def in_version(version: Operand, name: Expr) -> Expr:
    return join([version, ":", name])


def credit_of(lane: Lane, entries: Entries, lookup: Column, name: Expr) -> Expr:
    """The credit of the first entry that has exactly this name, or 0."""
    nth = first_equal(lane.at(lookup), NEXT_CELL, name)
    return fn.IFERROR(fn.INDEX(lane.across(*entries.credits), 1, nth) if entries.all[1:] else fn.IF(nth.eq(1), 1, 0), 0)
