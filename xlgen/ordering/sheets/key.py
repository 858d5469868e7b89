"""A question's Key sheet: its settings, items and accepted orders, and whether it can be marked."""

from dataclasses import dataclass

from xlgen.book import Cell
from xlgen.formula import Expr, Operand, flag, fn, when
from xlgen.ordering.limits import MAX_CONTINUITY_ALPHA, MAX_POINTS
from xlgen.ordering.quiz import Question
from xlgen.ordering.sheets.frame import Frame, Workings
from xlgen.ordering.sheets.item_texts import ItemsSheet
from xlgen.ordering.sheets.key_items import KeyItems
from xlgen.ordering.sheets.key_names import Problems, read_texts, split_key
from xlgen.ordering.sheets.lists import Lists
from xlgen.ordering.sheets.options import OptionsSheet
from xlgen.ordering.sheets.questions import QuestionsSheet
from xlgen.ordering.sheets.right_orders import TypedOrders
from xlgen.ordering.sheets.text_steps import as_number, as_text, shortened


@dataclass(frozen=True)
class Inputs:
    lists: Lists
    questions: QuestionsSheet
    options: OptionsSheet
    items: ItemsSheet


class Key:
    def __init__(self, frame: Frame, index: int, inputs: Inputs) -> None:
        self.frame, self.index, self.inputs = frame, index, inputs
        self.size, self.label = frame.sizes[index], frame.label(index)
        work = self.work = Workings(frame, "key", question=self.label)
        self.problems: Problems = []
        typed = inputs.questions.questions[index]
        typed_key = work.step("typed_key", fn.IFERROR(typed.key & "", ""))
        self.title = work.step("title", fn.TRIM(f"{self.label} " & fn.IFERROR(typed.title & "", "")))
        self.texts = read_texts(work, index, inputs.items.questions[index], typed_key, inputs.items.seed)
        key = work.step("key", self.texts.key)
        self.in_use = work.step("in_use", flag(fn.OR(key.ne(""), self.texts.count > 0)))
        self.names = split_key(work, index, key, as_text(self._option("distractors")))
        self.n = self.names.n
        self.items = KeyItems(work, index, self.names, self.texts, self._choice("answers_use"))
        self.problems += [*self.texts.problems, *self.names.problems, *self.items.problems]
        self._settings(typed.points, typed.method)
        self._orders()
        self.problem, self.ready = work.step("problem"), work.step("ready")

    def _option(self, setting: str) -> Expr:
        return self.inputs.options.typed[setting][self.index]

    def _choice(self, setting: str, choice: str = "", typed: Expr | None = None) -> Cell:
        typed = self._option(setting) if typed is None else typed
        name = self.frame.text("questions.method" if setting == "method" else f"options.{setting}.name")
        number = self.work.step("choice", self.inputs.lists[choice or setting].chosen(typed), setting=name)
        self._refuse(number.eq(0), "not_in_list", setting=name, value=shortened(as_text(typed), 30))
        return number

    def _refuse(self, condition: Expr, key: str, **values: Operand) -> None:
        self.problems.append((condition, self.frame.say(f"ordering.setting.{key}", **values)))

    def _settings(self, points: Expr, method: Expr) -> None:
        work = self.work
        self.points = work.step("points", as_number(points, -1))
        self._refuse(fn.OR(self.points <= 0, self.points > MAX_POINTS), "points")
        self.method = self._choice("method", typed=method)
        self.rounding = self._choice("rounding")
        self.scores_incomplete = self._choice("incomplete").eq(2)
        self._refuse(fn.AND(self.names.total > self.n, fn.NOT(self.scores_incomplete)), "distractors_flagged")
        self.continuity_log10 = self._choice("continuity_log10", "switch").eq(2)
        alpha = as_number(self._option("continuity_alpha"), Question.continuity_alpha)
        self.continuity_alpha = work.step("continuity_alpha", alpha)
        out_of_range = fn.OR(self.continuity_alpha <= 0, self.continuity_alpha > MAX_CONTINUITY_ALPHA)
        self._refuse(out_of_range, "continuity_alpha", limit=str(MAX_CONTINUITY_ALPHA))
        self.by_places = (
            self._choice("layout").eq(2) if self.frame.quiz.questions[self.index].is_grid else None
        )

    def _orders(self) -> None:
        work, further = self.work, range(1, self.size.orders)
        settings = ["handed_out", *(f"also_correct_{k}" for k in further)]
        typed = TypedOrders(
            work, self.items, [fn.TRIM(as_text(self._option(setting))) for setting in settings]
        )
        self.orders = [typed.key_order()]
        self._refuse(typed.is_unreadable(0), "bad_order", order=shortened(typed.typed.at(0), 30))
        for row in further:
            credit = work.step("credit", as_number(self._option(f"credit_{row}"), 1), number=row + 1)
            order, has_bad_ties = typed.further_order(row, credit)
            self._refuse(
                fn.OR(typed.is_unreadable(row), has_bad_ties),
                "bad_order",
                order=shortened(typed.typed.at(row), 30),
            )
            self._refuse(fn.OR(credit <= 0, credit > 1), "credit")
            self.orders.append(order)
        gives_away = work.step("gives_away", flag(typed.handed_out_is_among(self.orders)))
        self._refuse(fn.AND(typed.typed.at(0).ne(""), gives_away), "handed_out_is_right")
        self.handed_out = work.step(
            "handed_out", when(fn.AND(gives_away.eq(0), typed.codes.at(0).ne("")), typed.order.at(0))
        )

    def spelled_out(self, codes: Cell) -> Cell:
        """The items of a string of codes, by name. It adds a column to the table of items."""
        number, so_far = self.names.number, self.names.rows.add("spelled")
        name = fn.IFERROR(self.items.name_of(fn.MID(codes, number, 1)), "")
        before = when(number > 1, so_far.above & fn.IF(self.items.is_texts, " / ", " "))
        so_far.formula = when(codes.ne(""), fn.IF(number <= fn.LEN(codes), before & name, so_far.above))
        return so_far.at(self.size.slots - 1)

    def conclude(self) -> None:
        """Call when every problem is known. Only the first is told, because later ones may follow from it."""
        found = self.work.table("problems", len(self.problems))
        damaged = self.frame.text("ordering.key.damaged")
        words = found.each(
            "problem", [when(self.in_use, fn.IFERROR(when(*problem), damaged)) for problem in self.problems]
        )
        faulty = found.add("has_problem", flag(words.ne("")))
        self.problem.content = when(fn.MAX(faulty.all) > 0, words.pick(fn.MATCH(1, faulty.all, 0)))
        self.ready.content = flag(fn.AND(self.in_use, self.problem.eq("")))
