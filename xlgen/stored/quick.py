"""The quick workbook: one question, with names and answers under it."""

from dataclasses import replace

from xlgen.assessment.answer_files.reading import Answers
from xlgen.assessment.quiz import ABSENT_CODES, Quiz
from xlgen.assessment.responses import Responses
from xlgen.errors import Message, XlgenError
from xlgen.readers import shown
from xlgen.stored.format_2 import Format2
from xlgen.stored.inputs import Inputs
from xlgen.students.people import People


class Quick(Format2):
    def __init__(self, inputs: Inputs, where: Message) -> None:
        if not all(name in inputs for name in ("student_names", "answers_1", "mark_1")):
            raise XlgenError("commands.stored.not_ours", path=where)
        super().__init__(inputs, where, count=1)
        self.quiz = replace(self.quiz, absent_codes=ABSENT_CODES)

    @property
    def heading_row(self) -> int:
        """The last words over the marks. A row that is inserted just under them is outside `mark_1`."""
        (top, col), cells = self.inputs.corner("mark_1"), self.inputs.sheet_of("mark_1")
        return next((row for row in range(top, 0, -1) if isinstance(cells.get((row - 1, col)), str)), top)

    def answers(self, quiz: Quiz) -> Answers:
        cells, top = self.inputs.sheet_of("answers_1"), self.heading_row
        cols = [self.inputs.corner(name)[1] for name in ("student_names", "answers_1")]
        rows = sorted({row for row, col in cells if row >= top and col in cols})
        names, answers = ([cells.get((row, col)) for row in rows] for col in cols)
        people = People([""] * len(rows), [shown(name).strip() for name in names])
        return Answers(quiz, Responses(people, [answers]), [row + 1 for row in rows], [])
