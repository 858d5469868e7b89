"""Everything that could make a mark wrong or missing, gathered so that it can be shown in plain view."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.assessment.sheets.plan import Plan
from xlgen.assessment.sheets.typed import Alert
from xlgen.book import Cell, Column, Sheet
from xlgen.formula import Expr, flag, fn, row_of, when


@dataclass(frozen=True)
class Warnings:
    """`first` is the first sentence, with a count of the others."""

    words: Column
    so_far: Column
    first: Cell

    def nth(self, nth: int) -> Expr:
        return when(self.so_far.last >= nth, self.words.pick(row_of(nth, self.so_far.all)))


def blocking(plan: Plan, alerts: Sequence[Alert]) -> tuple[Cell, list[Expr]]:
    """Whether every mark is held back, and the sentences that say why."""
    rows = plan.work.table("blocking", sum(each.blocks for each in alerts))
    words = rows.each("problem", [each.words for each in alerts if each.blocks])
    is_blocked = plan.work.step("blocked", fn.SIGN(fn.SUMPRODUCT(words.all.ne("") * 1)))
    return is_blocked, [*map(words.at, range(len(rows)))]


def warnings(plan: Plan, sentences: Sequence[Expr]) -> Warnings:
    rows = plan.work.table("warnings", len(sentences))
    words = rows.each("problem", sentences)
    plan.book.name("warnings", words)
    so_far = rows.running_total("so_far", flag(words.ne("")))
    found = Warnings(words, so_far, plan.work.step("first_warning"))
    found.first.content = found.nth(1) & when(
        so_far.last > 1, plan.pages.say("warning.more", count=so_far.last - 1)
    )
    return found


def banner(sheet: Sheet, row: int, span: int, words: Expr, height: float = 32, *, left: int = 0) -> None:
    """A line that is empty, and unseen, while all is well."""
    cell = sheet.put(row, left, words, "bold wrap indent", span=span)
    sheet.heights[row] = height
    sheet.highlight(cell, cell.ne(""), "warning")
