"""What the user is told of students who have several rows, and of rows that have no student."""

from collections.abc import Sequence

import numpy as np

from xlgen.errors import Message
from xlgen.readers import listed
from xlgen.students.keys import Array
from xlgen.students.people import People

_MOST_NAMED = 10


def repeated_students(
    people: People, students: Array, row_numbers: Sequence[int], counted: Array | None = None
) -> list[Message]:
    """A note for each, up to a screenful. `students` numbers each row's student, and `counted` gives her row."""
    repeated = np.flatnonzero(np.bincount(students) > 1)
    notes = []
    for student in repeated[:_MOST_NAMED]:
        rows = np.flatnonzero(students == student).tolist()
        about = {"who": people.label(rows[0]), "rows": listed([row_numbers[row] for row in rows])}
        if counted is None:
            notes.append(Message("students.note.twice", **about))
        else:
            notes.append(Message("students.note.counted", row=row_numbers[counted[student]], **about))
    if len(repeated) > _MOST_NAMED:
        notes.append(Message("students.note.more_twice", count=f"{len(repeated) - _MOST_NAMED:,}"))
    return notes


def stray_responses(people: People, is_stray: Array, row_numbers: Sequence[int]) -> list[Message]:
    rows = np.flatnonzero(is_stray).tolist()
    named = [f"{row_numbers[row]} “{people.label(row)}”" for row in rows[: _MOST_NAMED + 1]]
    return [Message("students.note.strays", rows=listed(named, _MOST_NAMED))] if named else []
