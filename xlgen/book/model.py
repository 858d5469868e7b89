"""Books, sheets and what stands on them. Styles are the theme's role names, separated by spaces."""

import math
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from xlgen.book.layout import Cell, Column, Content, Name, Range, Table
from xlgen.formula import Expr, FormulaError

Role = Literal["guide", "input", "result", "workings"]
Look = Literal["points", "curve", "frame", "below", "left", "x_title", "y_title"]
Place = Cell | Column | Range
DEFAULT_WIDTH = 8.43
# The short and long sides of A4 inside the margins, in points. At this scale, 11 points print as 7½.
_PAGE, _LEAST_SCALE = (523, 770), 0.68
# Letter is shorter than A4, and the spreadsheet programs round the scale.
_ON_ANY_PAPER = 0.9


@dataclass(frozen=True)
class Series:
    """Points, a curve through them, or a part of the axes: their frame, or one point that `name` labels."""

    name: str | Cell
    x: Range
    y: Range
    look: Look = "points"


@dataclass(frozen=True)
class Chart:
    """A native scatter chart. With `limits` it has no axes of its own, and its series draw them.

    Such axes can take their titles from cells, which LibreOffice's own cannot, and vanish while there is no data.
    """

    kind: Literal["scatter"]
    series: Sequence[Series]
    row: int
    col: int
    size: tuple[int, int] = (480, 260)
    x_title: str = ""
    y_title: str = ""
    limits: tuple[float, float] | None = None


@dataclass(frozen=True)
class Validation:
    place: Range
    choices: Sequence[str] | Range | None = None
    between: tuple[float, float] | None = None
    message: str = ""
    strict: bool = True
    prompt: str = ""


@dataclass(eq=False, repr=False)
class Sheet:
    name: str
    role: Role
    # What the code calls it, in any language.
    key: str = ""
    # Protection has no password. It stops the inserted row that would make a sheet skip a student.
    protected: bool = True
    landscape: bool = False
    fit_width: bool = True
    gridlines: bool = False
    # What goes to students is printed without the sheet's name and page number.
    footer: bool = True
    frozen: tuple[int, int] | None = None
    repeat_rows: tuple[int, int] | None = None
    print_area: Range | None = None
    # How many of the print area's rows are filled. Excel prints only those, and LibreOffice the whole sheet.
    printed_rows: Cell | None = None
    # With `fit_width`, shrink to at most so many pages across and down. 0 is any number.
    most_pages: tuple[int, int] = (1, 0)
    page_breaks: list[int] = field(default_factory=list)
    column_breaks: list[int] = field(default_factory=list)
    widths: dict[int, float] = field(default_factory=dict)
    heights: dict[int, float] = field(default_factory=dict)
    # Columns that are folded away, until the teacher opens them with the + above the sheet.
    folded_columns: set[int] = field(default_factory=set)
    column_styles: dict[int, str] = field(default_factory=dict)
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)
    highlights: list[tuple[Range, Expr, str]] = field(default_factory=list)
    heat_maps: list[Range] = field(default_factory=list)
    # Bars behind the numbers, each full at the given value or, for None, at the largest.
    bars: list[tuple[Range, float | None]] = field(default_factory=list)
    validations: list[Validation] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    links: dict[tuple[int, int], str] = field(default_factory=dict)

    def put(self, row: int, col: int, content: Content = None, style: str = "", *, span: int = 1) -> Cell:
        """Place one cell, merged across `span` columns. A str is always text, never a formula."""
        if (row, col) in self.cells:
            raise FormulaError(f"{self.name}: row {row}, column {col} is used twice")
        self.cells[row, col] = Cell(self.name, row, col, content, style, span)
        return self.cells[row, col]

    def table(self, top: int, rows: int, *, left: int = 0) -> Table:
        """A table whose header stands in row `top`."""
        self.tables.append(Table(self.name, top, left, rows))
        return self.tables[-1]

    def area(self, top: int, left: int, bottom: int, right: int) -> Range:
        return Range(self.name, top, left, bottom, right)

    def highlight(self, place: Place, condition: Expr, style: str) -> None:
        """A conditional format. A column in the condition means its cell in the row being formatted."""
        self.highlights.append((place.all, condition, style))

    def offer(
        self, place: Place, choices: Sequence[str] | Range, message: str = "", *, strict: bool = True
    ) -> None:
        """A dropdown. The message is shown for any other entry, which `strict=False` lets through."""
        self.validations.append(Validation(place.all, choices, None, message, strict))

    def limit(self, place: Place, low: float, high: float, message: str = "") -> None:
        self.validations.append(Validation(place.all, None, (low, high), message))

    def prompt(self, place: Place, words: str) -> None:
        """A hint that appears beside the selected cell."""
        self.validations.append(Validation(place.all, prompt=words))

    def given_widths(self) -> dict[int, float]:
        """The sheet's own, over those of its tables' columns."""
        return {c.col: c.width for table in self.tables for c in table.columns if c.width} | self.widths

    def widths_of(self, cols: Iterable[int]) -> list[float]:
        widths = self.given_widths()
        return [widths.get(col, DEFAULT_WIDTH) for col in cols]

    def fit_pages(self, bottom: int, right: int) -> int:
        """Print up to this row and column, on the fewest pages that can be read. Set widths and heights first.

        Returns how many rows are sure to be on the first page, if there are more pages and all follow down.
        """
        shown = {*range(right + 1)} - self.folded_columns
        width = _LEAST_SCALE * sum(0.75 * (7 * own + 5) for own in self.widths_of(shown))
        feet = [*accumulate(_LEAST_SCALE * self.heights.get(row, 15) for row in range(bottom + 1))]
        self.print_area, self.landscape = self.area(0, 0, bottom, right), width > _PAGE[0]
        across, down = reversed(_PAGE) if self.landscape else _PAGE
        self.most_pages = math.ceil(width / across), math.ceil(feet[-1] / down)
        if not self.most_pages[0] == 1 < self.most_pages[1]:
            return 0
        return bisect(feet, _ON_ANY_PAPER * max(feet[-1] / self.most_pages[1], down * width / across))

    def formula_count(self) -> int:
        columns = [column for table in self.tables for column in table.columns]
        singles = [cell.content for cell in self.cells.values()]
        singles += [value for column in columns for value in (column.header, *column.values)]
        filled = sum(column.table.rows for column in columns if column.formula is not None)
        return filled + sum(isinstance(content, Expr) for content in singles)


@dataclass(eq=False, repr=False)
class Book:
    lang: str = "en"
    title: str = ""
    sheets: list[Sheet] = field(default_factory=list)
    names: dict[str, Cell | Range] = field(default_factory=dict)
    properties: dict[str, str] = field(default_factory=dict)
    # The key of the sheet that it opens on, if not the first.
    opens_on: str = ""
    # See `following.py`. Without it, formulas are not shared among stored results.
    follows_edits: bool = False
    _aliases: Counter[str] = field(default_factory=Counter)

    def alias(self, wanted: str) -> str:
        """A name that is defined only if a table or a conditional format uses it from another sheet."""
        self._aliases[wanted] += 1
        return wanted if self._aliases[wanted] == 1 else f"{wanted}.{self._aliases[wanted]}"

    def sheet(self, name: str, role: Role) -> Sheet:
        """A new last sheet."""
        self.sheets.append(Sheet(name, role, gridlines=role == "workings", fit_width=role != "workings"))
        return self.sheets[-1]

    def name(self, name: str, place: Place) -> Name:
        if re.fullmatch(r"(?i)[a-z]{1,3}\d+|r\d*(c\d*)?|c\d*", name) or name in self.names:
            raise FormulaError(f"{name} is taken, or is also a cell address")
        self.names[name] = place.all if isinstance(place, Column) else place
        return Name(name, is_range=not isinstance(place, Cell))

    def formula_count(self) -> int:
        return sum(sheet.formula_count() for sheet in self.sheets)
