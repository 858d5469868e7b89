"""The By hand sheet: overrides and marks, each given to the rows of the student whom it names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from xlgen.assessment.answer_files.reading import Answers
from xlgen.errors import Message
from xlgen.readers import Cell, is_blank, listed, shown
from xlgen.readers.numbers import as_marks
from xlgen.stored.inputs import Inputs, question_in
from xlgen.students.class_list import students_of_rows
from xlgen.students.identity import first_attempts
from xlgen.students.people import People

# Two entries for one mark hold it back, as any text does.
_GIVEN_TWICE = "?"

type Identity = tuple[int, int, int]


def _identities(people: People) -> list[Identity]:
    keys = people.keys
    return list(zip(keys.ids.tolist(), keys.names.tolist(), keys.classes.tolist(), strict=True))


class _Students:
    """Each row is known by its ID, name and class: the class list's where it has them."""

    def __init__(self, answers: Answers, heading_row: int) -> None:
        people, class_list = answers.responses.people, answers.class_list or People()
        self.students = (
            students_of_rows(people, class_list) if class_list else first_attempts(people)
        ).tolist()
        names = [
            name or email for name, email in zip(people.names, people.emails or people.names, strict=True)
        ]
        on_list, self.known = _identities(class_list), _identities(replace(people, names=names))
        self.rows, self.named = defaultdict(list), defaultdict(set)
        for row, student in enumerate(self.students):
            if student < len(on_list):
                own, name, group = (
                    theirs or ours for theirs, ours in zip(on_list[student], self.known[row], strict=True)
                )
                self.known[row] = own, name, group
            self.rows[student].append(row)
            self.named[self.known[row]].add(student)
        self.at_position = {number - heading_row: row for row, number in enumerate(answers.row_numbers)}

    def rows_of(self, cells: Sequence[Cell]) -> list[int]:
        """The student who is exactly this, or else the only one who agrees. The name #5 is the fifth row."""
        own, name, group = ([shown(cell).strip()] for cell in cells)
        (typed,) = _identities(People(own, name, (), group))
        if position := re.fullmatch(r"[#＃](\d{1,9})", name[0]):
            row = self.at_position.get(int(position[1]))
            return [row] if row is not None and typed[0] in (0, self.known[row][0]) else []
        found = self.named.get(typed) or {
            student
            for student, rows in self.rows.items()
            if all(ours in (0, theirs) for ours, theirs in zip(typed, self.known[rows[0]], strict=True))
        }
        return self.rows[min(found)] if len(found) == 1 and any(typed[:2]) else []


def with_marks_by_hand(answers: Answers, inputs: Inputs, parts: Sequence[int], heading_row: int) -> Answers:
    """`parts` are the workbook's numbers for the quiz's other marks. Entries that find nobody are named."""
    students, quiz, count = _Students(answers, heading_row), answers.quiz, len(answers.responses)
    overrides: dict[int, list[Cell]] = defaultdict(lambda: [None] * count)
    reasons: dict[int, list[str]] = defaultdict(lambda: [""] * count)
    unused = set()
    for number, (*who, typed, mark, reason) in inputs.rows(
        "override", "ids names classes questions marks reasons"
    ):
        if is_blank(mark):
            continue
        index, rows = question_in(typed, len(quiz.questions)) - 1, students.rows_of(who)
        if index < 0 or not rows:
            unused.add(number)
        for row in rows if index >= 0 else ():
            overrides[index][row] = mark if overrides[index][row] is None else _GIVEN_TWICE
            reasons[index][row] = shown(reason).strip()
    others = {
        index: [*answers.responses.other_marks.get(index, [None] * count)] for index in range(len(parts))
    }
    seen: set[int] = set()
    for number, cells in inputs.rows(
        "hand", " ".join(["ids names classes", *(f"marks_{part}" for part in parts)])
    ):
        if all(map(is_blank, marks := cells[3:])):
            continue
        if not (rows := students.rows_of(cells[:3])):
            unused.add(number)
        for index, mark in enumerate(marks):
            for row in rows:
                others[index][row] = (
                    _GIVEN_TWICE if row in seen else others[index][row] if is_blank(mark) else mark
                )
        seen.update(rows)
    responses = replace(
        answers.responses,
        overrides={
            index: as_marks(cells, quiz.questions[index].points) for index, cells in overrides.items()
        },
        reasons=dict(reasons),
        other_marks={
            index: as_marks(cells, quiz.other_marks[index].maximum) for index, cells in others.items()
        },
    )
    notes = (
        [Message("commands.stored.unused_by_hand", rows=listed(sorted(unused), len(unused)))]
        if unused
        else []
    )
    return replace(answers, responses=responses, notes=[*answers.notes, *notes])
