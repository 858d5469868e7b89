"""The class that a teacher pasted into a workbook, found through the headings that she picked."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import Any

from xlgen.errors import XlgenError
from xlgen.ordering.class_list import FORMS_SECOND_HEADINGS, HEADING_WITHIN_ROWS, ClassList
from xlgen.ordering.grid import Grid, heading_parts
from xlgen.ordering.parsing import typed_text
from xlgen.ordering.quiz import Question
from xlgen.ordering.scheme import Scheme
from xlgen.ordering.spelling import SPACES, replace_all, trim
from xlgen.ordering.stored_quiz import StoredQuiz


class StoredClass:
    """Every row under the headings, even those past the workbook's room."""

    def __init__(self, stored: StoredQuiz, *, keep_empty_rows: bool = False) -> None:
        self.stored = stored
        self.cells = stored.values.sheets[stored.values.names["answers_sheet"][0]]
        filled = Counter(row for row, _ in self.cells)
        usual = next((row for row in range(HEADING_WITHIN_ROWS) if filled[row] > 1), 0)
        self.top = max(0, int(stored.number("column_heading_row", usual + 1)) - 1)
        under = range(self.top + 1, max(filled, default=0) + 1)
        self.rows = [row for row in under if keep_empty_rows or filled[row]]
        width = max((col for _, col in self.cells), default=0) + 1
        self.headings = [
            trim(replace_all(typed_text(self.cells.get((self.top, col))), SPACES)) for col in range(width)
        ]

    def _column(self, col: int | None) -> list[Any]:
        return [] if col is None else [self.cells.get((row, col)) for row in self.rows]

    def _find(self, name: str, *, or_grid: bool = False) -> int | None:
        pick = self.stored.text(f"column_{name}").lower()
        alike = [col for col, heading in enumerate(self.headings) if pick and heading.lower() == pick]
        found = alike[:1] + [col for col in alike[1:] if any(cell is not None for cell in self._column(col))]
        if len(found) > 1:
            raise XlgenError("sheets.columns.twice", heading=self.headings[found[0]])
        if or_grid and not found:
            found = [
                col
                for col, heading in enumerate(self.headings)
                if pick and heading_parts(heading)[0].lower() == pick
            ]
        return found[0] if found else None

    def _texts(self, col: int | None) -> list[str]:
        return [trim(typed_text(cell)) for cell in self._column(col)] or [""] * len(self.rows)

    def _is_forms_export(self) -> bool:
        times = [self.cells.get((self.top + 1, col)) for col in (1, 2)]
        are_times = all(isinstance(cell, datetime.datetime) or ":" in typed_text(cell)[:-3] for cell in times)
        return self.headings[0].upper() == "ID" and (
            are_times or bool(set(self.headings[1:2]) & set(FORMS_SECOND_HEADINGS))
        )

    def _answers(self, number: int, question: Question) -> Sequence[object] | Grid:
        col = self._find(f"answer_{number}", or_grid=question.is_grid)
        if col is None:
            if question.key:
                raise XlgenError("sheets.columns.lacking", holds=self.stored.text(f"column_answer_{number}"))
            return [None] * len(self.rows)
        if question.layout is None:
            return self._column(col)
        stem = heading_parts(self.headings[col])[0]
        alike = sum(heading_parts(heading)[0] == stem for heading in self.headings) if stem else 0
        usual = alike if alike > 1 or not question.key else len(Scheme(question).items.all)
        columns = range(col, col + max(1, int(self.stored.number(f"column_count_{number}", usual))))
        headings = [self.headings[each] if each < len(self.headings) else "" for each in columns]
        return Grid(question.layout, headings, [self._column(each) for each in columns])

    def class_list(self, questions: Sequence[Question]) -> ClassList:
        stored, id_col = self.stored, self._find("id")
        return ClassList(
            ids=self._texts(None if id_col == 0 and self._is_forms_export() else id_col),
            names=self._texts(self._find("name")),
            emails=self._texts(self._find("email")),
            classes=self._texts(self._find("class")),
            answers=[
                self._answers(number, question)
                for number, question in zip(stored.questions, questions, strict=True)
            ],
            overrides={
                number - 1: self._column(self._find(f"override_{number}")) for number in stored.questions
            },
            other_marks={
                index: self._column(self._find(f"other_{number}"))
                for index, number in enumerate(stored.others)
            },
        )
