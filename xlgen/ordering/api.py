"""The Python function."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from xlgen.assessment.grid import Grid
from xlgen.assessment.question import AcceptedOrder, Array, Layout, Rounding
from xlgen.assessment.rounding import rounded
from xlgen.assessment.statuses import STATUSES
from xlgen.errors import XlgenError
from xlgen.ordering.question import AnswersUse, Incomplete, Ordering, WrittenAs
from xlgen.ordering.reference.marking import wanted_results


def score(
    answers: Iterable[Any],
    key: str | Sequence[object],
    *,
    methods: str | Iterable[str] | None = None,
    method: str = "",
    points: float = 1,
    items: Mapping[str, str] | None = None,
    also_correct: Sequence[str | AcceptedOrder] = (),
    distractors: Sequence[str] = (),
    incomplete: Incomplete | None = None,
    weights: Mapping[str, float] | None = None,
    rounding: Rounding = "none",
    answers_use: AnswersUse = "either",
    written_as: WrittenAs = "order",
    asked_places: Sequence[int] = (),
    layout: Layout = "cell",
    headings: Sequence[str] = (),
    continuity_alpha: float = 0.001,
    continuity_log10: bool = False,
) -> dict[str, Array]:
    """Score the answers to one ordering question.

    `answers` are texts as students typed them. Under a grid `layout` each is a row of cells instead, and for
    "place-per-item" `headings` names each cell's item. `key` is the labels in the right order. `methods`
    narrows the values that are worked out; `method` is the one that marks, by default "lm". The other
    options are those of a question in a quiz file.

    Returns NumPy arrays with one entry for each answer: `status` ("ok", "blank", "missing", "repeated",
    "unknown" or "ambiguous"), `share` (0 to 1), `mark`, and each method's value under its id. An entry is
    NaN where there is no value. A blank answer has no values and a mark of 0. "move" in `methods` adds the
    items to move, in words.

    Raises `XlgenError` for a bad key or option; a bad answer only gets a status.

    >>> score(["CDABE", "c-a-d-b-e"], key="CADBE")["lm"]
    array([ 9., 10.])
    """
    question = Ordering(
        key=str(key) if isinstance(key, str | int) else "; ".join(map(str, key)),
        points=points,
        method=method,
        items=items or {},
        also_correct=[also_correct] if isinstance(also_correct, str) else also_correct,
        distractors=[distractors] if isinstance(distractors, str) else distractors,
        incomplete=incomplete,
        weights=weights or {},
        rounding=rounding,
        answers_use=answers_use,
        written_as=written_as,
        asked_places=asked_places,
        layout=layout,
        continuity_alpha=continuity_alpha,
        continuity_log10=continuity_log10,
    )
    marker = question.marker()
    if isinstance(answers, str):
        raise XlgenError("ordering.refusal.answers_not_a_list")
    cells = answers if isinstance(answers, list) else list(answers)
    results = marker.mark(
        _grid(cells, layout, headings) if layout != "cell" else cells, wanted_results(methods)
    )
    del results["named"]
    status = np.array(STATUSES, dtype=object).take(results.pop("code"))
    return {"status": status, "mark": rounded(results["share"], points, rounding)} | results


def _grid(rows: list[Any], layout: Layout, headings: Sequence[str]) -> Grid:
    width = max(map(len, rows), default=len(headings)) or 1
    if any(isinstance(row, str) for row in rows) or (layout == "place-per-item" and len(headings) != width):
        raise XlgenError("ordering.refusal.grid_shape")
    return Grid(
        layout, headings, [[row[col] if col < len(row) else None for row in rows] for col in range(width)]
    )
