"""Reading what a teacher types, however she then sorts, cuts, inserts or deletes."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from xlgen.assessment.limits import MAX_CELL_TEXT
from xlgen.assessment.sheets.plan import Plan
from xlgen.book import Cell, Column, Range, Rows, Sheet, Table
from xlgen.book.cells import cell_length
from xlgen.book.layout import Content
from xlgen.errors import XlgenError
from xlgen.formula import Expr, Operand, between, contains, flag, fn, lift, when
from xlgen.spelling.formulas import substituted
from xlgen.spelling.table import UNREADABLE, span

# A typed column is read through a range this much longer, which deleting rows only shortens.
_SLACK = 3_000
_DAY_ZERO = datetime.date(1899, 12, 30)
_MARK_SWAPS = [
    *zip(span("０", "９") + "．，％", span("0", "9") + "..%", strict=True),
    *zip(",点\u3000", ".  ", strict=True),
]
LONGEST_LOOKUP = 200


@dataclass(frozen=True)
class Alert:
    """A sentence that is empty while all is well. One that `blocks` holds back every mark."""

    words: Expr
    blocks: bool = False


def as_content(cell: object) -> Content:
    """A date stays the number that a spreadsheet keeps, so that the sheet can say what may have happened."""
    if isinstance(cell, str):
        if cell_length(cell) > MAX_CELL_TEXT:
            raise XlgenError("commands.limit.cell", limit=MAX_CELL_TEXT, start=cell[:20])
        return re.sub("\r\n?|[\v\f]", "\n", cell)
    if isinstance(cell, datetime.date):
        return cell.toordinal() - _DAY_ZERO.toordinal()
    if cell is None or (isinstance(cell, int | float) and not isinstance(cell, bool)):
        return cell
    return UNREADABLE + str(cell)


def trimmed(cell: Expr) -> Expr:
    return fn.IFERROR(fn.TRIM(cell & ""), UNREADABLE)


def position_of(words: Expr, among: Range) -> Expr:
    """Where a text first stands in a column of texts, or 0. Wildcards in it are taken literally."""
    literal = substituted(fn.LEFT(words, LONGEST_LOOKUP), [(sign, f"~{sign}") for sign in "~*?"])
    return fn.IF(words.eq(""), 0, fn.IFERROR(fn.MATCH(literal, among, 0), 0))


def question_number(typed: Expr, numbers: Column) -> Expr:
    """3 for 3, Q3 or 問3, and -1 for a question that is not there."""
    return fn.IFERROR(fn.MATCH(substituted(fn.UPPER(typed), [("Q", ""), ("問", "")]) + 0, numbers.all, 0), -1)


def anchored(sheet: Sheet, cell: Cell) -> Expr:
    """A single input, by its place: cutting and pasting it moves its value and not the formulas' aim."""
    return fn.INDEX(sheet.area(0, cell.col, cell.row + 1, cell.col), cell.row + 1)


def mark_as_typed(cell: Expr, maximum: Expr) -> Expr:
    """A number or a text. Only its format tells a pasted 80% from 0.8 points."""
    is_percentage = fn.IFERROR(fn.LEFT(fn.CELL("format", cell), 1).eq("P"), 0)
    return fn.IF(fn.ISNUMBER(cell), cell * fn.IF(is_percentage, maximum, 1), trimmed(cell))


def typed_mark(rows: Rows, typed: Column, maximum: Expr) -> Column:
    """The twin of `readers.numbers.typed_mark`, but -1 also outside 0 to the maximum. No locale is relied on."""
    is_text = fn.AND(fn.ISTEXT(typed), typed.ne(""))
    plain = rows.add("plain_mark", when(is_text, fn.TRIM(substituted(typed, _MARK_SWAPS))))
    body = fn.TRIM(fn.SUBSTITUTE(plain, "%", "", 1))
    digits = fn.SUBSTITUTE(body, ".", "", 1)
    is_number = fn.AND(((("1" & digits) + 0) & "").eq("1" & digits), digits.ne(""))
    decimals = fn.MAX(0, fn.LEN(body) - fn.FIND(".", body & "."))
    value = digits / lift(10) ** decimals * fn.IF(contains(plain, "%"), maximum / 100, 1)
    number = rows.add("number", fn.IF(plain.eq(""), typed, fn.IFERROR(fn.IF(is_number, value, -1), -1)))
    return rows.add("mark", when(number.ne(""), fn.IF(fn.AND(number >= 0, number <= maximum), number, -1)))


@dataclass(frozen=True)
class Counter:
    """Counts the filled cells between two that INDEX has found."""

    # IronCalc cannot make such a range, and there only the first cell is looked at.
    can_span: Cell

    def __call__(self, first: Expr, last: Expr) -> Expr:
        return fn.IF(self.can_span, fn.COUNTA(between(first, last)), fn.COUNTA(first))


def counter(plan: Plan, any_column: Column) -> Counter:
    area = between(any_column.pick(1), any_column.pick(2))
    return Counter(plan.work.step("can_span", flag(fn.ISNUMBER(fn.ROWS(area)))))


@dataclass(frozen=True)
class Typed:
    """A column of inputs. `reach` runs from its heading to far below its last row."""

    cells: Column
    reach: Range

    def cell(self, position: Operand) -> Expr:
        return fn.INDEX(self.reach, position + lift(1))

    def text(self, position: Operand) -> Expr:
        return trimmed(self.cell(position))


@dataclass(frozen=True)
class InputTable:
    plan: Plan
    sheet: Sheet
    table: Table
    inputs: list[Typed] = field(default_factory=list)

    def add(
        self, name: str, heading: Content, values: Sequence[object], width: float, style: str = "text"
    ) -> Typed:
        """Inputs, with a defined name that is for the column or, if it has {} for its number, for each cell."""
        cells = self.table.add(
            heading, values=[*map(as_content, values)], style=f"input {style}", width=width
        )
        self.make_room(values if "wrap" in style else (), width)
        if "{}" not in name:
            self.plan.book.name(name, cells)
        for index in range(self.table.rows if "{}" in name else 0):
            self.plan.book.name(name.format(index + 1), cells.at(index))
        area = self.sheet.area(
            self.table.top, cells.col, self.table.top + self.table.rows + _SLACK, cells.col
        )
        self.inputs.append(Typed(cells, replace(area, alias="typed_" + name.replace("_{}", ""))))
        return self.inputs[-1]

    def make_room(self, texts: Sequence[object], width: float) -> None:
        """LibreOffice fits a row to its text only once the row is edited."""
        pages, heights = self.plan.pages, self.sheet.heights
        for row, words in enumerate(texts, self.table.first_row):
            if isinstance(words, str) and (height := pages.height_for(words, width)) > pages.height_of(1):
                heights[row] = max(height, heights.get(row, 0))

    def shown(self, heading: Content, width: float, style: str = "wrap") -> Column:
        """A column for `show` to fill, once its workings are there."""
        return self.table.add(heading, style=f"box {style}", width=width)

    def show(self, column: Column, source: Column, problem: Column | None = None) -> None:
        """`problem` is a column of the workings, which lights the cell wherever it is not empty."""
        position = fn.ROW() - fn.ROW(column.heading)
        column.formula = fn.IFERROR(source.pick(position), "")
        if problem is not None:
            self.sheet.highlight(column, problem.pick(position).ne(""), "warning")


def input_table(plan: Plan, sheet: Sheet, top: int, rows: int, *, left: int = 0) -> InputTable:
    sheet.protected = False
    return InputTable(plan, sheet, sheet.table(top, rows, left=left))


def room_alerts(plan: Plan, tables: Sequence[InputTable], filled: Counter) -> list[Alert]:
    """Whether a column of inputs was deleted, or has anything below its last row."""
    inputs = [(each, table) for table in tables for each in table.inputs]
    rows, damage, overflow = plan.work.table("inputs", len(inputs)), [], []
    sheets = rows.each("sheet", [table.sheet.name for _, table in inputs])
    room = rows.each("room", [table.table.rows for _, table in inputs])
    for each, _ in inputs:
        below = each.cell(room + 1), fn.INDEX(each.reach, fn.ROWS(each.reach))
        is_whole = fn.IFERROR(
            fn.ROW(each.cells.heading) * fn.ROWS(each.reach) * (fn.ROWS(each.reach) > room + 1), 0
        )
        damage.append(flag(is_whole.eq(0)))
        overflow.append(fn.IFERROR(fn.SIGN(filled(*below)), 0))
    damaged, overflowing = rows.each("damaged", damage), rows.each("overflowing", overflow)
    where, past = (fn.MATCH(1, each.all, 0) for each in (damaged, overflowing))
    say = plan.pages.say
    return [
        Alert(fn.IFERROR(say("warning.damaged", sheet=sheets.pick(where)), ""), blocks=True),
        Alert(
            fn.IFERROR(say("warning.full", sheet=sheets.pick(past), rows=room.pick(past)), ""), blocks=True
        ),
    ]
