"""Comparing what a spreadsheet engine computed with the NumPy reference."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from openpyxl.utils import range_boundaries

from xlgen.assessment.formula_map import digest, recorded_formulas
from xlgen.book.values import Values, place_of
from xlgen.errors import Message
from xlgen.readers.guards import refusing_damage
from xlgen.recalc import convert
from xlgen.stored.expected import expected_results
from xlgen.stored.inputs import Inputs, SavedValues
from xlgen.stored.opening import stored_in

TOLERANCE = 1e-9
# Format 1 has no record of its formulas, but these names cover what leaves the workbook.
_RESULT_NAMES = re.compile(
    r"gradebook_rows|slips|class_means|total_marks|percent_marks|report_[a-z_]+_(all|\d+)"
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
    positions = np.array(answers.row_numbers, int) - stored.heading_row - 1
    expected, students = expected_results(answers, positions, inputs)
    pasted = f"{computed.names['answers_1' if 'answers_1' in inputs else 'answers_sheet'][0]}!"
    errors = (error for error in computed.errors if not error.startswith(pasted))
    verdict = Verdict(students, 0, [Message("commands.check.error_cell", place=error) for error in errors])
    if positions.max(initial=0) >= (room := len(inputs.column("mark_1"))):
        verdict.differences.append(Message("commands.check.beyond", students=room))
        return verdict
    for name, values in expected.items():
        for position, cell in enumerate(inputs.column(name)):
            verdict.compared += position in values
            if position in values and not agrees(cell, values[position]):
                about = {"found": _shown(cell), "expected": _shown(values[position])}
                place = _address(computed, name, position)
                verdict.differences.append(Message("commands.check.differs", place=place, **about))
    return verdict


def _cells_of(values: Values, name: str) -> list[tuple[int, int]]:
    left, top, right, bottom = range_boundaries(values.names[name][1])
    return list(product(range(top - 1, bottom), range(left - 1, right)))


def _address(values: Values, name: str, position: int) -> str:
    left, top, right, _ = range_boundaries(values.names[name][1])
    down, across = divmod(position, right - left + 1)
    return f"{place_of(values.names[name][0], top - 1 + down, left - 1 + across)} ({name})"


def _typed_over(saved: SavedValues) -> Iterator[Message]:
    recorded = recorded_formulas(saved.book.properties)
    named: dict[str, set[tuple[int, int]]] = {}
    for name in () if recorded else filter(_RESULT_NAMES.fullmatch, saved.names):
        named.setdefault(saved.names[name][0], set()).update(_cells_of(saved, name))
    for sheet in recorded or named:
        if sheet not in saved.book.sheets:
            yield Message("commands.check.no_sheet", sheet=sheet)
            continue
        formulas = saved.book.formulas(sheet)
        if recorded:
            changed = (
                at for at, own in recorded[sheet].items() if digest(formulas.get(at, ""), at[0]) != own
            )
        else:
            # Every formula of ours refers to something, so =5 is typed over too.
            bare = ((at, re.sub('"[^"]*"', "", formulas[at])) for at in named[sheet] & formulas.keys())
            changed = (at for at, formula in bare if not re.search(r"[^\W\d]", formula))
        yield from (
            Message("commands.check.typed_over", place=place_of(sheet, *at)) for at in sorted(changed)
        )


def _stale(saved: SavedValues, computed: Values) -> Iterator[Message]:
    """Results saved in the file that are not what its formulas give. Previews, and LibreOffice, would show these."""
    sheets = {*recorded_formulas(saved.book.properties), saved.names["mark_1"][0]} & saved.book.sheets.keys()
    sheets |= {saved.names[name][0] for name in filter(_RESULT_NAMES.fullmatch, saved.names)}
    with refusing_damage(saved.book.path):
        results = Values(saved.book.path, sorted(sheets))
    for sheet, cells in results.sheets.items():
        for cell, old in cells.items():
            new = computed.sheets[sheet].get(cell)
            # Words are left out, since a number in them follows the program's language.
            is_number = isinstance(old, int | float) or (
                isinstance(old, str) and isinstance(new, int | float)
            )
            if is_number and not agrees(new, old):
                place = place_of(sheet, *cell)
                yield Message("commands.check.stale", name=place, found=_shown(old), expected=_shown(new))


def _shown(value: Any) -> str:
    if value is None or value != value:
        return "–"
    return f"{value:.10g}" if isinstance(value, float) else str(value)
