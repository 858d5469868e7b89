"""What the reference expects to find under each of a workbook's defined names."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from xlgen.analysis.reference import alpha, summary
from xlgen.assessment.answer_files.reading import Answers
from xlgen.assessment.question import Array
from xlgen.assessment.results import ClassResults, class_results
from xlgen.assessment.totals import Totals, student_totals
from xlgen.ordering.key.scheme import Scheme
from xlgen.ordering.methods import METHODS, marking_methods
from xlgen.ordering.question import Ordering
from xlgen.ordering.reference.marking import BEST_SHARE, BEST_VALUE, MOVE, comparison_results
from xlgen.stored.inputs import Inputs
from xlgen.students.class_list import NOBODY
from xlgen.students.people import People

type Expected = dict[str, dict[int, Any]]
"""For each name, the values of some of its cells, by their positions from 0."""

_GRADEBOOK_WIDTH = 6
_GRADEBOOK_TOTAL = frozendict(moodle=4, canvas=5)


def expected_results(answers: Answers, positions: Array, inputs: Inputs) -> tuple[Expected, int]:
    """With the number of rows that were sat. `positions` are those of the answers' rows in `mark_1`."""
    kind = BEST_VALUE if inputs.choice("compare_raw", "switch") == "yes" else BEST_SHARE
    results = class_results(answers.quiz, answers.responses, [*METHODS, MOVE, *comparison_results(kind)])
    if not results.questions:
        return {}, 0
    totals = student_totals(results, answers.class_list)
    expected = {name: _cells(positions, values) for name, values in _by_row(results, totals)}
    has_row = totals.rows != NOBODY
    for name, values in _by_student(totals):
        expected[name] = _cells(positions[totals.rows[has_row]], values[has_row])
    if inputs.cell("format_version") != 1:
        column = _GRADEBOOK_TOTAL.get(inputs.choice("gradebook", "gradebook"), _GRADEBOOK_TOTAL["moodle"])
        expected["gradebook_rows"] = _cells(
            np.arange(len(has_row)) * _GRADEBOOK_WIDTH + column, totals.totals
        )
    expected |= {
        name: {0: figure} for name, figure in _figures(results, totals, inputs.text("report_class"), kind)
    }
    skipped = _not_comparable(results, inputs)
    return {name: cells for name, cells in expected.items() if name not in skipped}, int(
        results.present.sum()
    )


def _cells(positions: Array, values: Array) -> dict[int, Any]:
    return dict(zip(positions.tolist(), values.tolist(), strict=True))


def _by_row(results: ClassResults, totals: Totals) -> Iterator[tuple[str, Array]]:
    for index, own in results.questions.items():
        yield f"status_code_{index + 1}", own["code"]
        yield from ((f"{name}_{index + 1}", own[name]) for name in ("mark", MOVE, *METHODS) if name in own)
    yield "total_marks", totals.of_rows


def _by_student(totals: Totals) -> Iterator[tuple[str, Array]]:
    yield "percent_marks", totals.percents / 100
    yield "student_grades", totals.grades
    yield "student_ranks", totals.ranks
    yield from ((f"subtotal_{number}", own) for number, own in enumerate(totals.topics.values(), start=1))


def _figures(results: ClassResults, totals: Totals, picked: str, kind: str) -> Iterator[tuple[str, float]]:
    """The report's figures, over the students of the class that is picked on it."""
    (wanted,) = People([""], classes=[picked]).keys.classes
    is_in_class = (totals.people.keys.classes == wanted) | (not wanted)
    is_included = is_in_class & ~totals.is_stray & (totals.rows != NOBODY)
    for name, figure in zip(("mean", "median", "sd"), summary(totals.totals[is_included]), strict=True):
        yield from ((f"report_{name}", figure), (f"report_{name}_all", figure))
    rows = totals.rows[is_included]
    yield "report_alpha", alpha(alpha_parts(results)[:, rows])
    for method in marking_methods():
        yield f"alpha_{method.id}", alpha(alpha_parts(results, method.id, kind)[:, rows])


def alpha_parts(results: ClassResults, method: str = "", kind: str = BEST_SHARE) -> Array:
    """scores[part, row] before rounding and overrides. With a `method`, every ordering question is marked by it."""
    scores = []
    for index, own in results.questions.items():
        is_raw = kind == BEST_VALUE and kind + method in own
        points = 1 if is_raw else results.quiz.questions[index].points
        scores.append(own.get(kind + method, own["share"]) * points)
    return np.where(results.present, [*scores, *results.other_marks], np.nan)


def _not_comparable(results: ClassResults, inputs: Inputs) -> set[str]:
    """The methods' values where items are identical, if the workbook does not seek their best matching.

    Format 1 never does. A workbook of today leaves a value empty if there are too many matchings to try.
    """
    names = set()
    for index in results.questions:
        question = results.quiz.questions[index]
        if isinstance(question, Ordering) and Scheme(question).matchings > 1:
            for method in METHODS:
                if inputs.cell("format_version") == 1 or not any(inputs.column(f"{method}_{index + 1}")):
                    names |= {f"{method}_{index + 1}", f"alpha_{method}", f"{MOVE}_{index + 1}"}
    return names
