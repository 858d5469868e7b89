"""The Options sheet: what most teachers never need, kept off the Questions sheet."""

from collections.abc import Callable, Sequence

from xlgen.book import Cell
from xlgen.book.layout import Content
from xlgen.formula import Expr, fn
from xlgen.ordering.quiz import Question
from xlgen.ordering.sheets.frame import TOP, Frame
from xlgen.ordering.sheets.lists import Lists

_FIRST_COL = 2
_LAST_ROW = 199


class OptionsSheet:
    """`typed[setting][question]` is a setting's cell; `whole_test[setting]` is the choice for them all."""

    def __init__(self, frame: Frame, lists: Lists) -> None:
        self.frame, self.lists = frame, lists
        sheet = self.sheet = frame.page("options", "input", note_span=3, note_height=20)
        sheet.landscape, sheet.frozen = True, (TOP + 1, 1)
        sheet.widths = {0: 26, 1: 62} | {_FIRST_COL + index: 24 for index in frame.questions}
        self.typed: dict[str, dict[int, Expr]] = {}
        self.row = TOP
        self._header([frame.label(index) for index in frame.questions])
        self._per_question()
        self.row += 1
        self._header([frame.text("options.whole_test")])
        self.whole_test: dict[str, Expr] = {}
        for setting, chosen in (("attempt", frame.quiz.attempt), ("gradebook", "moodle")):
            self._explain(setting)
            typed = self._named(setting, lists[setting].put(sheet, self.row - 1, _FIRST_COL, chosen))
            self.whole_test[setting] = lists[setting].chosen(typed, lists[setting].number(chosen))

    def _per_question(self) -> None:
        self._choices("rounding", "rounding", lambda q: q.rounding)
        self._choices("incomplete", "incomplete", lambda q: "score" if q.scores_incomplete else "flag")
        self._typed("distractors", "text", lambda q: "; ".join(q.distractors))
        for further in range(1, max(size.orders for size in self.frame.sizes)):
            self._further_order(further)
        self._choices("answers_use", "answers_use", lambda q: q.answers_use)
        if any(question.is_grid for question in self.frame.quiz.questions):
            self._choices("layout", "layout", lambda q: q.layout if q.is_grid else None)
        self._typed("handed_out", "text", lambda q: q.handed_out)
        self._typed("continuity_alpha", "left", lambda q: q.continuity_alpha)
        self._choices("continuity_log10", "switch", lambda q: "yes" if q.continuity_log10 else "no")

    def _further_order(self, further: int) -> None:
        having = [index for index in self.frame.questions if further < self.frame.sizes[index].orders]

        def given(question: Question, field: str, otherwise: Content) -> Content:
            orders = question.further_orders
            return getattr(orders[further - 1], field) if further <= len(orders) else otherwise

        self._typed("also_correct", "text", lambda q: given(q, "order", ""), having, f"_{further}")
        self._typed("credit", "percent left", lambda q: given(q, "credit", 1), having, f"_{further}")

    def _header(self, columns: list[str]) -> None:
        for col, header in enumerate(
            [self.frame.text("options.setting"), self.frame.text("options.meaning"), *columns]
        ):
            self.sheet.put(self.row, col, header, "header")
        self.row += 1

    def _explain(self, setting: str) -> None:
        self.sheet.put(self.row, 0, self.frame.text(f"options.{setting}.name"), "box bold wrap")
        self.sheet.put(self.row, 1, self.frame.text(f"options.{setting}.help"), "box note wrap")
        self.sheet.heights[self.row] = 34
        self.row += 1

    def _named(self, name: str, cell: Cell) -> Expr:
        """Through INDEX, so that cutting and pasting a setting moves its value and not the formulas' aim."""
        self.frame.book.name(name, cell)
        return fn.INDEX(self.sheet.area(0, cell.col, _LAST_ROW, cell.col), cell.row + 1)

    def _choices(self, setting: str, choice: str, value: Callable[[Question], str | None]) -> None:
        self._explain(setting)
        self.typed[setting] = {
            index: self._named(
                f"{setting}_{index + 1}",
                self.lists[choice].put(self.sheet, self.row - 1, _FIRST_COL + index, chosen),
            )
            for index, question in enumerate(self.frame.quiz.questions)
            if (chosen := value(question))
        }

    def _typed(
        self,
        setting: str,
        style: str,
        value: Callable[[Question], Content],
        having: Sequence[int] = (),
        suffix: str = "",
    ) -> None:
        self._explain(setting)
        cells = self.typed[setting + suffix] = {}
        for index in having or self.frame.questions:
            content = value(self.frame.quiz.questions[index])
            cell = self.sheet.put(self.row - 1, _FIRST_COL + index, content, f"input shrink {style}")
            cells[index] = self._named(f"{setting}_{index + 1}{suffix}", cell)
