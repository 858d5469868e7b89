"""Handles on cells, and the only A1 arithmetic. Rows and columns count from 0."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from xlgen.formula import Expr, FormulaError, Reference, fn, render
from xlgen.output import column_letters

type Content = Expr | str | int | float | None

type Aliases = dict[str, str]
"""Defined names that formulas have used, and their addresses."""

# A column's formula is rendered once, with this mark round each row number that moves down with it.
_MOVING = "\x01"


@cache
def _prefix(sheet: str) -> str:
    return f"{sheet}!" if re.fullmatch("[A-Z][a-z]{3,}", sheet) else f"'{sheet}'!"


@dataclass(slots=True)
class Origin:
    """Where a formula stands. Only in a table may it refer to a column's cell "in this row".

    There, fixed cells on another sheet go by their alias, and `aliases` collects those used. A formula that
    names no other sheet can be stored once for its whole column, and a conditional format must name none.
    """

    sheet: str = ""
    in_table: bool = False
    aliases: Aliases = field(default_factory=dict)

    def fixed(self, place: Cell | Range | WholeSheet, address: str) -> str:
        if not (self.in_table and place.alias and place.sheet != self.sheet):
            return self.prefix(place.sheet) + address
        self.aliases[place.alias] = _prefix(place.sheet) + address
        return place.alias

    def prefix(self, sheet: str) -> str:
        return "" if sheet == self.sheet else _prefix(sheet)

    def moving(self, col: int, row: int) -> str:
        if not self.in_table:
            raise FormulaError("a column is used outside a table; use .all or .at(index)")
        return f"{column_letters(col)}{_MOVING}{row + 1}{_MOVING}"


def formula_by_row(
    expr: Expr, sheet: str, aliases: Aliases | None = None, escape: Callable[[str], str] = str
) -> Callable[[int], str]:
    """A function from a table's row index to the formula's text in that row."""
    parts = escape(render(expr, Origin(sheet, True, {} if aliases is None else aliases))).split(_MOVING)
    words, rows = parts[::2], [int(row) for row in parts[1::2]]
    if len(set(rows)) <= 1:
        first = rows[0] if rows else 0
        return lambda index: str(first + index).join(words)
    distinct = sorted(set(rows))
    slots = [f"{{{distinct.index(row)}}}" for row in rows] + [""]
    escaped = (word.replace("{", "{{").replace("}", "}}") for word in words)
    template = "".join(word + slot for word, slot in zip(escaped, slots, strict=True))
    return lambda index: template.format(*[row + index for row in distinct])


@dataclass(eq=False, repr=False)
class Cell(Reference):
    """One cell, always by absolute address. Its content may be set after others refer to it."""

    sheet: str
    row: int
    col: int
    content: Content = None
    style: str = ""
    span: int = 1
    alias: str = ""

    def address(self, origin: Origin) -> str:
        return origin.fixed(self, f"${column_letters(self.col)}${self.row + 1}")

    def to(self, last: Cell) -> Range:
        return Range(self.sheet, self.row, self.col, last.row, last.col)

    @property
    def all(self) -> Range:
        return self.to(self)


@dataclass(frozen=True, eq=False)
class Range(Reference):
    sheet: str
    top: int
    left: int
    bottom: int
    right: int
    alias: str = ""
    is_range = True

    def address(self, origin: Origin) -> str:
        left, right = column_letters(self.left), column_letters(self.right)
        return origin.fixed(self, f"${left}${self.top + 1}:${right}${self.bottom + 1}")

    def to(self, last: Range) -> Range:
        """The block from this range to another."""
        alias = self.alias and f"{self.alias}_to_{column_letters(last.right).lower()}"
        return Range(self.sheet, self.top, self.left, last.bottom, last.right, alias)

    def pick(self, row: Expr | int, col: Expr | int) -> Expr:
        """The cell at a row and column, from 1, that the spreadsheet works out."""
        is_single = (self.top, self.left) == (self.bottom, self.right)
        return (
            Cell(self.sheet, self.top, self.left, alias=self.alias and f"{self.alias}_cell")
            if is_single
            else fn.INDEX(self, row, col)
        )

    @property
    def each(self) -> Reference:
        """In a conditional format over this range, the cell being formatted."""
        return _Moving(self.sheet, ((self.left, self.top),))

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.top, self.left, self.bottom, self.right

    @property
    def all(self) -> Range:
        return self


@dataclass(frozen=True, eq=False)
class WholeSheet(Reference):
    """Every cell of a sheet: the one reference that no deleting, inserting or cutting can break."""

    sheet: str
    alias: str = ""
    is_range = True

    def address(self, origin: Origin) -> str:
        return origin.fixed(self, "$1:$1048576")


@dataclass(frozen=True, eq=False)
class Name(Reference):
    """A defined name. Conditional formats need one to look at another sheet."""

    name: str
    is_range: bool = False

    def address(self, origin: Origin) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class _Moving(Reference):
    """Cells of one row, or of one column, whose row numbers move down with the formula."""

    sheet: str
    corners: tuple[tuple[int, int], ...]
    is_range: bool = False
    pin: str = ""

    def address(self, origin: Origin) -> str:
        cells = (self.pin + origin.moving(col, row) for col, row in self.corners)
        return origin.prefix(self.sheet) + ":".join(cells)


@dataclass(eq=False, repr=False)
class Column(Reference):
    """In a formula, this column's cell in the same row of the table, whichever sheet that table is on."""

    table: Table
    col: int
    header: Content
    formula: Expr | None = None
    values: Sequence[Content] = ()
    style: str = ""
    header_style: str = "header"
    width: float | None = None
    alias: str = ""

    def address(self, origin: Origin) -> str:
        return origin.prefix(self.table.sheet) + origin.moving(self.col, self.table.first_row)

    def at(self, index: int) -> Cell:
        alias = f"{self.alias}_row{index + 1}" if self.alias and index >= 0 else ""
        return Cell(self.table.sheet, self.table.first_row + index, self.col, alias=alias)

    def pick(self, position: Expr | int) -> Expr:
        """The cell at a position, from 1, that the spreadsheet works out."""
        # Gnumeric refuses INDEX on a single cell.
        return fn.INDEX(self.all, position) if self.table.rows > 1 else self.at(0)

    def through(self, last: Column) -> Reference:
        """This row's cells from this column to another."""
        row = self.table.first_row
        return _Moving(self.table.sheet, ((self.col, row), (last.col, row)), is_range=True)

    @property
    def all(self) -> Range:
        table = self.table
        return Range(table.sheet, table.first_row, self.col, table.top + table.rows, self.col, self.alias)

    @property
    def last(self) -> Cell:
        return self.at(self.table.rows - 1)

    @property
    def heading(self) -> Cell:
        return self.at(-1)

    @property
    def above(self) -> Reference:
        """The cell one row up: the heading, in the first row. N() turns that into 0."""
        return self.shifted(-1)

    @property
    def pinned(self) -> Reference:
        """In a conditional format over several columns, this one's cell in the row being formatted."""
        return _Moving(self.table.sheet, ((self.col, self.table.first_row),), pin="$")

    def shifted(self, rows: int) -> Reference:
        """The cell so many rows further down."""
        return _Moving(self.table.sheet, ((self.col, self.table.first_row + rows),))


def stretches(columns: Sequence[Column]) -> list[slice]:
    """Neighbouring columns, cut so that no stretch ends more than twice as far from the sheet's edge as it starts.

    LibreOffice 7.4 crashes on about one edit in fifteen if a table's formula has a wider range of changing cells.
    """
    cuts = [0]
    while cuts[-1] < len(columns):
        cuts.append(2 * cuts[-1] + columns[0].col + 2)
    return [slice(*ends) for ends in pairwise(cuts)]


def across(columns: Sequence[Column]) -> Reference:
    """This row's cells in some neighbouring columns."""
    return columns[0].through(columns[-1])


def row_sum(columns: Sequence[Column]) -> Expr:
    return fn.SUM(*(across(columns[some]) for some in stretches(columns)))


@dataclass(eq=False, repr=False)
class Table:
    """A header row and `rows` rows under it, with one formula down each column."""

    sheet: str
    top: int
    left: int
    rows: int
    columns: list[Column] = field(default_factory=list)
    # See `following.py`.
    is_large: bool = False

    @property
    def first_row(self) -> int:
        return self.top + 1

    @property
    def position(self) -> Expr:
        """The row's number in the table, from 1."""
        return fn.ROW() - self.first_row

    def add(
        self,
        header: Content,
        formula: Expr | None = None,
        *,
        values: Sequence[Content] = (),
        style: str = "",
        header_style: str = "header",
        width: float | None = None,
    ) -> Column:
        """A new column of one formula, which may be set later, or of values (formulas too) row by row."""
        col = self.left + len(self.columns)
        self.columns.append(Column(self, col, header, formula, values, style, header_style, width))
        return self.columns[-1]

    @property
    def all(self) -> Range:
        return self.columns[0].all.to(self.columns[-1].all)
