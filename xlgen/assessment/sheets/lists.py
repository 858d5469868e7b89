"""The Lists sheet: the choices behind every dropdown, and what guessing earns."""

from dataclasses import dataclass

from xlgen.book import Cell, Column, Sheet
from xlgen.formula import Expr, fn
from xlgen.ordering.guessing import plain_guessing_levels
from xlgen.ordering.limits import FORMAT_VERSION, MIN_ITEMS
from xlgen.ordering.methods import marking_methods
from xlgen.ordering.quiz import CHOICES
from xlgen.ordering.sheets.frame import Frame, Workings

_SETTINGS = CHOICES | {
    "layout": CHOICES["layout"][1:],
    "switch": ("no", "yes"),
    "gradebook": ("moodle", "canvas"),
}


def method_label(frame: Frame, method_id: str) -> str:
    return f"{frame.text(f'methods.{method_id}.name')} ({method_id})"


@dataclass(frozen=True)
class Choice:
    """Formulas work with a choice's number, so they never depend on its translated words."""

    frame: Frame
    ids: Column
    labels: Column
    numbers: Column

    def put(self, sheet: Sheet, row: int, col: int, chosen: str, *, span: int = 1) -> Cell:
        cell = sheet.put(row, col, self.labels.values[self.number(chosen) - 1], "input shrink", span=span)
        sheet.offer(cell, self.labels.all, self.frame.text("common.pick"))
        return cell

    def number(self, chosen: str) -> int:
        return self.ids.values.index(chosen) + 1

    def chosen(self, typed: Expr, default: int = 1) -> Expr:
        """The number of the choice that was picked, or typed as its id; 0 for anything else."""
        matches = (self.labels.all.eq(fn.TRIM(typed)) + self.ids.all.eq(fn.TRIM(typed))) > 0
        return fn.IFERROR(fn.IF(fn.TRIM(typed).eq(""), default, fn.SUMPRODUCT(matches * self.numbers.all)), 0)


class Lists:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.work = frame, Workings(frame, "lists")
        frame.book.name("format_version", self.work.step("format_version", FORMAT_VERSION))
        frame.book.name("language", self.work.step("language", frame.book.lang))
        frame.book.name("spare", self.work.step("spare", int(frame.quiz.spare)))
        methods = marking_methods()
        self.choices = {"method": self._choice("method", {m.id: method_label(frame, m.id) for m in methods})}
        self.has_closed_form = self.choices["method"].ids.table.add(
            frame.text("workings.column.closed_form"),
            values=[int(bool(method.guess)) for method in methods],
            header_style="subheader",
        )
        for setting, ids in _SETTINGS.items():
            self.choices[setting] = self._choice(
                setting, {each: frame.text(f"choice.{setting}.{each}") for each in ids}
            )
        lengths = range(MIN_ITEMS, frame.widest + 1)
        levels = [plain_guessing_levels(n, tuple(methods)) for n in lengths]
        rows = self.work.table("guessing", len(lengths))
        rows.each("items", lengths)
        columns = [rows.narrow(method.id, style="precise") for method in methods]
        for column, values in zip(columns, zip(*levels, strict=True), strict=True):
            column.values = values
        self._guessing = columns[0].all.to(columns[-1].all)

    def __getitem__(self, setting: str) -> Choice:
        return self.choices[setting]

    def _choice(self, setting: str, labels: dict[str, str]) -> Choice:
        rows = self.work.table("choices", len(labels), setting=setting)
        shown, ids = rows.each("choice", [*labels.values()]), rows.each("id", [*labels])
        self.work.sheet.widths[shown.col] = 48
        self.frame.book.name(f"choices_{setting}", shown.all.to(ids.all))
        return Choice(self.frame, ids, shown, rows.each("number", range(1, len(labels) + 1)))

    def guessing(self, n: Expr, method: Expr) -> Expr:
        return fn.INDEX(self._guessing, n - (MIN_ITEMS - 1), method)
