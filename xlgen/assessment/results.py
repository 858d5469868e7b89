"""A whole class's marks and totals: the Python twin of the Marks sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlgen.analysis.reference import alpha
from xlgen.ordering.class_list import ClassList
from xlgen.ordering.marking import BEST_SHARE, mark
from xlgen.ordering.methods.orders import Array
from xlgen.ordering.parsing import BLANK
from xlgen.ordering.quiz import Quiz
from xlgen.ordering.scheme import Scheme
from xlgen.readers import is_blank

_NOT_A_NUMBER = -1.0


def typed_number(cell: object) -> float:
    """A mark as a teacher typed it: NaN if there is none, and -1 if it is no number."""
    if is_blank(cell):
        return np.nan
    if isinstance(cell, str):
        return float(cell) if re.fullmatch(r"\s*[0-9]+(\.[0-9]+)?\s*", cell) else _NOT_A_NUMBER
    return float(cell) if isinstance(cell, int | float) and not isinstance(cell, bool) else _NOT_A_NUMBER


def _typed(cells: Sequence[object], count: int) -> Array:
    return np.array([*map(typed_number, cells)], float) if len(cells) else np.full(count, np.nan)


def _within(marks: Array, maximum: float) -> Array:
    return np.where((marks >= 0) & (marks <= maximum), marks, np.nan)


@dataclass(frozen=True)
class ClassResults:
    """Results of the questions in use, by index. NaN is a mark that is held back, or an absent student's."""

    quiz: Quiz
    class_list: ClassList
    questions: dict[int, dict[str, Array]]
    other_marks: list[Array]
    present: Array

    @property
    def totals(self) -> Array:
        totals: Array = np.sum(
            [*(results["mark"] for results in self.questions.values()), *self.other_marks], axis=0
        )
        return totals

    def counted(self) -> Array:
        """Whether each row is the one that counts for its student."""
        rows = np.arange(len(self.present))
        best_first = np.nan_to_num(-np.round(self.totals, 6), nan=-np.inf)
        preferences: dict[str, Array] = {"first": rows, "last": -rows, "best": best_first}
        in_order = np.lexsort(
            (rows, np.where(self.present, preferences[self.quiz.attempt], 0), ~self.present)
        )
        _, winners = np.unique(np.array(self.class_list.first_attempts())[in_order], return_index=True)
        return np.isin(rows, in_order[winners])

    def parts(self, method: str, included: Array, kind: str = BEST_SHARE) -> Array:
        """scores[part, student] with every question marked by one method; these results must have been wanted."""
        points = {
            index: self.quiz.questions[index].points if kind == BEST_SHARE else 1 for index in self.questions
        }
        scores = [points[index] * results[kind + method] for index, results in self.questions.items()]
        return np.where(included & self.present, [*scores, *self.other_marks], np.nan)

    def alpha(self, method: str, included: Array, kind: str = BEST_SHARE) -> float:
        return alpha(self.parts(method, included, kind))


def class_results(
    quiz: Quiz, schemes: Sequence[Scheme | None], class_list: ClassList, wanted: Sequence[str] = ()
) -> ClassResults:
    count = len(class_list)
    questions = {
        index: mark(scheme, class_list.answers[index], wanted)
        for index, scheme in enumerate(schemes)
        if scheme
    }
    overrides = {index: _typed(class_list.overrides.get(index, ()), count) for index in questions}
    others = [_typed(class_list.other_marks.get(index, ()), count) for index in range(len(quiz.other_marks))]
    answered = [results["code"] != BLANK for results in questions.values()]
    present = np.any(
        [np.zeros(count, bool), *answered, *(~np.isnan(typed) for typed in (*overrides.values(), *others))],
        axis=0,
    )
    for index, results in questions.items():
        override = overrides[index]
        marks = np.where(np.isnan(override), results["mark"], _within(override, quiz.questions[index].points))
        results["mark"] = np.where(present, marks, np.nan)
    other_marks = [
        _within(typed, other.maximum) for typed, other in zip(others, quiz.other_marks, strict=True)
    ]
    return ClassResults(quiz, class_list, questions, other_marks, present)
