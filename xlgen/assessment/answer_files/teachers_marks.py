"""The columns that the teacher filled in herself: overrides, and marks for other parts of the test."""

from collections.abc import Sequence

from xlgen.errors import Message, XlgenError
from xlgen.ordering.answer_files.headings import override_number
from xlgen.ordering.quiz import OtherMark
from xlgen.readers import Table, heading_key, is_blank


def override_columns(table: Table, numbers: dict[int, int | None]) -> dict[int, int]:
    """Each question's column of overrides. `numbers` are those in the headings of the questions' answers.

    Where the quiz's first question is the file's Q3, its overrides are under `Override Q3`.
    """
    is_numbered = len(set(numbers.values()) - {None}) == len(numbers)
    questions = {number if is_numbered else index + 1: index for index, number in numbers.items()}
    if len(numbers) == 1:
        questions[0] = min(numbers)
    found: dict[int, int] = {}
    for column, heading in enumerate(table.headings):
        if (number := override_number(heading)) is None or all(map(is_blank, table.columns[column])):
            continue
        if number == 0 and number not in questions:
            raise XlgenError(
                "files.answers.whose_override", where=table.where, column=table.column_name(column)
            )
        if number not in questions:
            table.notes.append(Message("files.note.stray_override", column=table.column_name(column)))
        elif found.setdefault(questions[number], column) != column:
            raise _twice(table, [found[questions[number]], column])
    return found


def other_mark_columns(table: Table, other_marks: Sequence[OtherMark]) -> dict[int, int]:
    found = {}
    for index, other in enumerate(other_marks):
        key = heading_key(other.name)
        columns = [
            column for column, heading in enumerate(table.headings) if heading_key(heading) == key != ""
        ]
        if len(columns) > 1:
            raise _twice(table, columns)
        if columns:
            found[index] = columns[0]
        else:
            table.notes.append(Message("files.note.no_other_mark", name=other.name))
    return found


def _twice(table: Table, columns: list[int]) -> XlgenError:
    return XlgenError("files.answers.marks_twice", where=table.where, columns=table.column_names(columns))
