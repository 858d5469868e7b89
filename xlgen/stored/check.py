"""Comparing what a spreadsheet engine computed with the NumPy reference."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from xlgen.book.values import Values
from xlgen.errors import Message
from xlgen.ordering.marking import BEST_SHARE, BEST_VALUE, MOVE, comparison_results
from xlgen.ordering.methods import METHODS, marking_methods
from xlgen.ordering.methods.orders import Array
from xlgen.ordering.results import ClassResults, class_results
from xlgen.ordering.scheme import schemes
from xlgen.ordering.stored_class import StoredClass
from xlgen.ordering.stored_quiz import StoredQuiz

TOLERANCE = 1e-9


@dataclass
class Verdict:
    students: int = 0
    compared: int = 0
    differences: list[Message] = field(default_factory=list)


def agrees(cell: Any, expected: Any) -> bool:
    """Where the reference has no number, the cell must have none either."""
    if isinstance(expected, str):
        return (cell or "") == expected
    if expected is None or math.isnan(expected):
        return cell is None or isinstance(cell, str)
    return isinstance(cell, int | float) and math.isclose(
        cell, expected, rel_tol=TOLERANCE, abs_tol=TOLERANCE
    )


def _expectations(
    results: ClassResults, stored: StoredQuiz, kind: str, room: int
) -> Iterator[tuple[str, Array]]:
    for index, question in results.questions.items():
        yield f"status_code_{index + 1}", question["code"]
        for name in ("mark", MOVE, *METHODS):
            yield f"{name}_{index + 1}", question[name]
    if not results.questions:
        return
    yield "total_marks", results.totals
    picked = stored.text("report_class").lower()
    in_class = np.array([not picked or own.lower() == picked for own in results.class_list.classes], bool)
    if len(results.present) <= room:
        included = results.counted() & in_class
        for method in marking_methods():
            yield f"alpha_{method.id}", np.array([results.alpha(method.id, included, kind)])


def compare(computed: Values, path: Path) -> Verdict:
    """Read the inputs from a computed workbook, mark them in Python, and compare every result."""
    stored = StoredQuiz(computed, path)
    quiz = stored.quiz()
    pasted = StoredClass(stored, keep_empty_rows=True)
    kind = BEST_VALUE if stored.choice("compare_raw", "switch") == "yes" else BEST_SHARE
    wanted = [*METHODS, MOVE, *comparison_results(kind)]
    results = class_results(quiz, schemes(quiz, keys_needed=False), pasted.class_list(quiz.questions), wanted)
    room = len(computed.column("total_marks"))
    verdict = Verdict(students=int(results.present.sum()))
    own_errors = (
        error for error in computed.errors if not error.startswith(computed.names["answers_sheet"][0] + "!")
    )
    verdict.differences += [Message("ordering.check.error_cell", place=error) for error in own_errors]
    if results.present[room:].any():
        verdict.differences.append(Message("sheets.warning.beyond", students=room))
    for name, expected in _expectations(results, stored, kind, room):
        for row, cell, value in zip(pasted.rows, computed.column(name), expected.tolist(), strict=False):
            verdict.compared += 1
            if not agrees(cell, value):
                place = (
                    Message("ordering.check.row", name=name, row=row + 1)
                    if len(expected) == len(pasted.rows)
                    else name
                )
                verdict.differences.append(
                    Message("ordering.check.differs", place=place, found=_shown(cell), expected=_shown(value))
                )
    return verdict


def stale_results(stored: Values, computed: Values) -> list[Message]:
    """Results saved in the file that are not what its formulas give. Previews, and LibreOffice, would show these."""
    names = [
        name
        for name in computed.names
        if name == "total_marks" or name.rpartition("_")[0] in ("mark", "pairs", *METHODS)
    ]
    return [
        Message("ordering.check.stale", name=name, found=_shown(old), expected=_shown(new))
        for name in names
        for old, new in zip(stored.column(name), computed.column(name), strict=True)
        if old is not None and not (new is not None and agrees(old, new))
    ]


def _shown(value: Any) -> str:
    if value is None or value != value:
        return "–"
    return f"{value:.10g}" if isinstance(value, float) else str(value)
