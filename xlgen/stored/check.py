"""Comparing what a spreadsheet engine computed with the NumPy reference."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from openpyxl.utils import range_boundaries

from xlgen.analysis.reference import alpha, summary
from xlgen.assessment.formula_map import recorded_formulas
from xlgen.assessment.question import Array
from xlgen.assessment.results import ClassResults, class_results
from xlgen.assessment.totals import Totals, student_totals
from xlgen.book.values import Values
from xlgen.errors import Message
from xlgen.ordering.key.scheme import Scheme
from xlgen.ordering.methods import METHODS, marking_methods
from xlgen.ordering.question import Ordering
from xlgen.ordering.reference.marking import BEST_SHARE, BEST_VALUE, MOVE, comparison_results
from xlgen.output import column_letters
from xlgen.readers.guards import refusing_damage
from xlgen.recalc import convert
from xlgen.stored.inputs import Inputs, SavedValues
from xlgen.stored.opening import stored_in
from xlgen.students.class_list import NOBODY
from xlgen.students.people import People

TOLERANCE = 1e-9
# Format 1 has no record of its formulas, but these names cover what leaves the workbook.
_RESULT_NAMES = re.compile(
    r"gradebook_rows|slips|class_means|total_marks|percent_marks|report_(?!class)\w+"
    r"|(mark|status|pair_shares|confused_pairs|wrong_orders)_\d+"
)


@dataclass
class Verdict:
    students: int = 0
    compared: int = 0
    differences: list[Message] = field(default_factory=list)


def check_workbook(path: Path) -> Verdict:
    saved = SavedValues(path)
    stored_in(saved, path)
    with TemporaryDirectory(prefix="xlgen-") as folder:
        copy = convert(path, Path(folder))
        computed = Values(copy)
        verdict = compare(computed, SavedValues(copy), path)
    with refusing_damage(path):
        verdict.differences[:0] = _typed_over(saved)
    verdict.differences += _stale(saved, computed)
    return verdict


def agrees(cell: Any, expected: Any) -> bool:
    """Where the reference has no number, the cell must have none either."""
    if isinstance(expected, str):
        return (cell or "") == expected
    if expected is None or math.isnan(expected):
        return cell is None or isinstance(cell, str)
    return isinstance(cell, int | float) and math.isclose(
        cell, expected, rel_tol=TOLERANCE, abs_tol=TOLERANCE
    )


def compare(computed: Values, typed: Values | None = None, path: Path | str = "") -> Verdict:
    """Read a computed workbook's inputs, mark them in Python, and compare every result that has a name.

    `typed` is the same workbook with its number formats, which tell 80% from 0.8.
    """
    stored, inputs = stored_in(typed or computed, path), Inputs(computed)
    answers = stored.answers(stored.quiz)
    kind = BEST_VALUE if inputs.choice("compare_raw", "switch") == "yes" else BEST_SHARE
    results = class_results(answers.quiz, answers.responses, [*METHODS, MOVE, *comparison_results(kind)])
    totals = student_totals(results, answers.class_list)
    verdict = Verdict(students=int(results.present.sum()))
    pasted = f"{computed.names['student_names'][0]}!"
    errors = (error for error in computed.errors if not error.startswith(pasted))
    verdict.differences += [Message("commands.check.error_cell", place=error) for error in errors]

    skipped = _not_comparable(results, inputs)

    def expect(name: str, positions: Sequence[int], expected: Sequence[Any]) -> None:
        cells = [] if name in skipped else inputs.column(name)
        for position, value in zip(positions, expected, strict=True) if cells else ():
            verdict.compared += 1
            if position < len(cells) and not agrees(cells[position], value):
                place = _address(computed, name, position)
                found, right = _shown(cells[position]), _shown(value)
                verdict.differences.append(
                    Message("commands.check.differs", place=place, found=found, expected=right)
                )

    positions = [number - stored.heading_row - 1 for number in answers.row_numbers]
    if max(positions, default=0) >= (room := len(inputs.column("mark_1"))):
        verdict.differences.append(Message("commands.check.beyond", students=room))
    elif results.questions:
        for name, expected in _by_row(results, totals):
            expect(name, positions, expected.tolist())
        for name, figure in _figures(results, totals, inputs.text("report_class"), kind):
            expect(name, [0], [figure])
    return verdict


def _not_comparable(results: ClassResults, inputs: Inputs) -> set[str]:
    """Methods that give no mark, where items are identical: format 1 did not seek each method's best matching
    of them, and a workbook of today leaves a value empty if there are too many matchings to try.
    """
    names = set()
    for index in results.questions:
        question = results.quiz.questions[index]
        if isinstance(question, Ordering) and Scheme(question).matchings > 1:
            for method in METHODS:
                if inputs.cell("format_version") == 1 or not any(inputs.column(f"{method}_{index + 1}")):
                    names |= {f"{method}_{index + 1}", f"alpha_{method}", f"{MOVE}_{index + 1}"}
    return names


def _by_row(results: ClassResults, totals: Totals) -> Iterator[tuple[str, Array]]:
    for index, own in results.questions.items():
        yield f"status_code_{index + 1}", own["code"]
        for name in own.keys() & {"mark", MOVE, *METHODS}:
            yield f"{name}_{index + 1}", own[name]
    yield "total_marks", totals.of_rows


def _figures(results: ClassResults, totals: Totals, picked: str, kind: str) -> Iterator[tuple[str, float]]:
    """The report's figures, over the students of the class that is picked on it."""
    (wanted,) = People([""], classes=[picked]).keys.classes
    is_included = (
        ~totals.is_stray & (totals.rows != NOBODY) & ((totals.people.keys.classes == wanted) | (not wanted))
    )
    yield from zip(
        ("report_mean_all", "report_median_all", "report_sd_all"),
        summary(totals.totals[is_included]),
        strict=True,
    )
    rows = totals.rows[is_included]
    for method in marking_methods():
        yield f"alpha_{method.id}", alpha(alpha_parts(results, method.id, kind)[:, rows])


def alpha_parts(results: ClassResults, method: str, kind: str = BEST_SHARE) -> Array:
    """scores[part, row] before rounding and overrides, with every ordering question marked by one method."""
    scores = []
    for index, own in results.questions.items():
        is_raw = kind == BEST_VALUE and kind + method in own
        scores.append(
            own.get(kind + method, own["share"]) * (1 if is_raw else results.quiz.questions[index].points)
        )
    return np.where(results.present, [*scores, *results.other_marks], np.nan)


def _cells_of(values: Values, name: str) -> list[tuple[int, int]]:
    left, top, right, bottom = range_boundaries(values.names[name][1])
    return [(row, col) for row in range(top - 1, bottom) for col in range(left - 1, right)]


def _place(sheet: str, row: int, col: int) -> str:
    return f"{sheet}!{column_letters(col)}{row + 1}"


def _address(values: Values, name: str, position: int) -> str:
    return f"{_place(values.names[name][0], *_cells_of(values, name)[position])} ({name})"


def _typed_over(saved: SavedValues) -> Iterator[Message]:
    recorded = recorded_formulas(saved.book.properties)
    named: dict[str, set[tuple[int, int]]] = {}
    for name in () if recorded else filter(_RESULT_NAMES.fullmatch, saved.names):
        named.setdefault(saved.names[name][0], set()).update(_cells_of(saved, name))
    for sheet, cells in (recorded or named).items():
        if sheet not in saved.book.sheets:
            yield Message("commands.check.no_sheet", sheet=sheet)
            continue
        formulas = saved.book.formulas(sheet)
        for cell in sorted(cells if recorded else cells & formulas.keys()):
            # Every formula of ours refers to something, so =5 is typed over too.
            if not re.search(r"[^\W\d]", re.sub('"[^"]*"', "", formulas.get(cell, ""))):
                yield Message("commands.check.typed_over", place=_place(sheet, *cell))


def _stale(saved: SavedValues, computed: Values) -> Iterator[Message]:
    """Results saved in the file that are not what its formulas give. Previews, and LibreOffice, would show these."""
    sheets = {*recorded_formulas(saved.book.properties), saved.names["mark_1"][0]} & saved.book.sheets.keys()
    for sheet in sorted(
        sheets | {saved.names[name][0] for name in filter(_RESULT_NAMES.fullmatch, saved.names)}
    ):
        for cell, old in saved.sheets[sheet].items():
            new = computed.sheets[sheet].get(cell)
            # Words are left out, since a number in them follows the program's language.
            is_number = isinstance(old, int | float) or (
                isinstance(old, str) and isinstance(new, int | float)
            )
            if is_number and not agrees(new, old):
                place = _place(sheet, *cell)
                yield Message("commands.check.stale", name=place, found=_shown(old), expected=_shown(new))


def _shown(value: Any) -> str:
    if value is None or value != value:
        return "–"
    return f"{value:.10g}" if isinstance(value, float) else str(value)
