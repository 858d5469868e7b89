"""A question, checked and made ready for marking. Whatever is contradictory is refused here."""

import numpy as np

from xlgen.errors import XlgenError
from xlgen.ordering import limits
from xlgen.ordering.items import Items
from xlgen.ordering.methods import marking_method
from xlgen.ordering.methods.orders import Array, Orders
from xlgen.ordering.parsing import MISSING, OK, Parser, Places
from xlgen.ordering.quiz import CHOICES, Question, Quiz
from xlgen.ordering.right_orders import RightOrder, further_order


def check_settings(question: Question) -> None:
    """The checks that need no key."""
    marking_method(question.method)
    for setting, allowed in CHOICES.items():
        if (value := getattr(question, setting, None)) not in (None, *allowed):
            raise XlgenError(
                "ordering.setting.not_a_choice", setting=setting, value=value, known=", ".join(allowed)
            )
    if not 0 < question.points <= limits.MAX_POINTS:
        raise XlgenError("ordering.setting.points")
    if not 0 < question.continuity_alpha <= limits.MAX_CONTINUITY_ALPHA:
        raise XlgenError("ordering.setting.continuity_alpha", limit=limits.MAX_CONTINUITY_ALPHA)
    if question.distractors and question.incomplete == "flag":
        raise XlgenError("ordering.setting.distractors_flagged")
    if len(question.also_correct) >= limits.MAX_ORDERS:
        raise XlgenError("ordering.setting.too_many_orders", limit=limits.MAX_ORDERS)
    if not all(0 < further.credit <= 1 for further in question.further_orders):
        raise XlgenError("ordering.setting.credit")


class Scheme:
    def __init__(self, question: Question) -> None:
        check_settings(question)
        self.question = question
        self.method = marking_method(question.method)
        self.items = Items(question)
        self.parse = Parser(self.items)
        self.right_orders = [RightOrder(np.arange(self.items.n), self.items.groups)]
        self.right_orders += [further_order(self.parse, each) for each in question.further_orders]
        self.weights = self._weights()
        if question.handed_out:
            self._check_handed_out(question.handed_out)

    def _check_handed_out(self, typed: str) -> None:
        reading = self.parse([typed])
        if reading.status[0] != OK:
            raise XlgenError("ordering.setting.bad_order", order=typed)
        is_right = any(
            (np.diff(right.settled(reading.places)[:, 0]) > 0).all() for right in self.right_orders
        )
        if is_right and not reading.distractors_used[0]:
            raise XlgenError("ordering.setting.handed_out_is_right")

    def _weights(self) -> Array | None:
        if not self.question.weights:
            return None
        weights = np.ones((self.items.n, self.items.n))
        seen = set()
        for pair, weight in self.question.weights.items():
            first, second = self.weighted_pair(pair)
            if (first, second) in seen:
                raise XlgenError("ordering.setting.weight_pair", pair=pair)
            if not 0 <= weight <= limits.MAX_WEIGHT:
                raise XlgenError("ordering.setting.weights")
            seen.add((first, second))
            weights[first, second] = weights[second, first] = weight
        if not np.triu(weights, 1).any():
            raise XlgenError("ordering.setting.weights")
        return weights

    def weighted_pair(self, pair: str | tuple[int, int]) -> tuple[int, int]:
        """The two key items, earlier one first, that a name such as "A B" stands for."""
        if isinstance(pair, tuple):
            return pair
        placed = np.flatnonzero((reading := self.parse([pair])).places[:, 0])
        if len(placed) != 2 or reading.status[0] not in (OK, MISSING) or reading.distractors_used[0]:
            raise XlgenError("ordering.setting.weight_pair", pair=pair)
        return int(placed[0]), int(placed[1])

    def against(self, right: RightOrder, places: Places) -> Orders:
        """Answers as seen from one accepted order."""
        weights = None if self.weights is None else self.weights[np.ix_(right.items, right.items)]
        return Orders(
            right.settled(places), weights, self.question.continuity_alpha, self.question.continuity_log10
        )


def schemes(quiz: Quiz, *, keys_needed: bool = True) -> list[Scheme | None]:
    """Every question's scheme, or None for one that is only room. An error names its question."""
    if not 0 < len(quiz.questions) <= limits.MAX_QUESTIONS:
        raise XlgenError("ordering.limit.questions", count=len(quiz.questions), limit=limits.MAX_QUESTIONS)
    made: list[Scheme | None] = []
    for number, question in enumerate(quiz.questions, start=1):
        try:
            check_settings(question)
            made.append(None if question.room and not question.key and not keys_needed else Scheme(question))
        except XlgenError as error:
            raise XlgenError("ordering.setting.in_question", number=number, problem=error) from error
    return made
