"""Names that fit the paper's narrow columns: an item that is a long text goes by its place in the key."""

from dataclasses import dataclass

from xlgen.book import Cell, Column, Rows
from xlgen.formula import Expr, cases, contains, flag, fn, shortened, when
from xlgen.ordering.formulas.remarks import ARROW, with_names
from xlgen.ordering.formulas.workings import Marked
from xlgen.ordering.key.separators import SIGNS

# How many letters fit across a pair column, and in the two lines of an answer.
_IN_A_HEADING, _IN_AN_ANSWER = 6, 52


@dataclass(frozen=True)
class BriefNames:
    """`names` has a row for each of the `signs`. `legend` is the key with each item's number, if they are numbered."""

    marked: Marked
    signs: Cell
    is_numbered: Cell
    names: Column
    legend: Cell

    def of(self, sign: Expr) -> Expr:
        return self.names.pick(fn.FIND(sign, self.signs))

    def words(self, rows: Rows, student: Expr, question: Expr) -> tuple[Expr, Expr, Expr]:
        """What to move, the student's order and the remark. `student` is her row of the responses, or 0."""
        look_up = self.marked.look_up
        row = rows.add("row", student)
        given = rows.add("answer", when(row, look_up(lambda each: each.words.given)(row, question)))
        names = [(sign, ", " & self.names.at(at)) for at, sign in enumerate(SIGNS[: self.marked.room.slots])]
        in_signs = look_up(lambda each: each.words.in_signs)(row, question)
        move, order, remark = with_names(rows, in_signs, names, skip=row.eq(0))
        own = rows.add("order", when(row, fn.SUBSTITUTE(order, ", ", " ")))
        # An answer that gives places keeps them beside its order.
        shown = fn.IF(own.eq("") + contains(given, ARROW), shortened(given, _IN_AN_ANSWER), own)
        return when(row, move), shown, when(row, remark)


def brief_names(marked: Marked, key: Expr, n: Cell) -> BriefNames:
    """`n` is how many of the key's items make pairs."""
    keys = marked.context.keys
    work = keys.sheet.worded("reports")
    rows = work.table("names", marked.room.slots)
    at = rows.position
    name = rows.add("name", when(key, keys.shown_name(key, at)))
    # A script without capitals is taken to have wide characters.
    width = rows.add("breadth", (at <= n) * fn.LEN(name) * (1 + fn.EXACT(fn.LOWER(name), fn.UPPER(name))))
    is_long = fn.OR(fn.MAX(width.all) > _IN_A_HEADING, fn.SUM(width.all) + len(" / ") * n > _IN_AN_ANSWER)
    is_numbered = work.step(
        "is_numbered", fn.IF(key, flag(is_long) * (1 - keys.named.has_labels.pick(key)), 0)
    )
    has_number = is_numbered * (at <= n)
    is_tied = keys.named.is_tied.pick((key - 1) * keys.split.items.slots + at)
    legend = rows.add("legend")
    before = cases((at.eq(1), ""), (is_tied, legend.above & " = "), otherwise=legend.above & " / ")
    legend.formula = fn.IF(has_number, before & "(" & at & ") " & name, when(is_numbered, legend.above))
    signs, label = work.step("signs", SIGNS[: marked.room.slots]), fn.IF(has_number, at & "", name)
    return BriefNames(marked, signs, is_numbered, rows.add("label", label), legend.last)
