"""What the user is told of a file that was read."""

from collections.abc import Sequence

from xlgen.errors import Message
from xlgen.ordering.answer_files.columns import Columns
from xlgen.ordering.class_list import ClassList
from xlgen.ordering.quiz import Quiz
from xlgen.readers import Table, is_blank, listed

_MOST_NAMED = 10


def account(table: Table, quiz: Quiz, columns: Columns) -> list[Message]:
    """Which columns were taken for what, and which for nothing."""
    lines = [Message("files.taken.rows", where=table.where, count=f"{len(table):,}")]
    for role, own in columns.people.columns.items():
        if own:
            lines.append(Message(f"files.taken.{role}", columns=table.column_names(own)))
    for index, each in columns.answers.items():
        lines.append(Message(f"files.taken.{each.layout}", number=index + 1, columns=each.name(table)))
    for index, column in columns.overrides.items():
        lines.append(Message("files.taken.override", number=index + 1, columns=table.column_name(column)))
    for index, column in columns.other_marks.items():
        name = quiz.other_marks[index].name
        lines.append(Message("files.taken.other_mark", name=name, columns=table.column_name(column)))
    used = {*columns.overrides.values(), *columns.other_marks.values()}
    used = used.union(*columns.people.columns.values(), *(each.columns for each in columns.answers.values()))
    unused = [
        at for at, cells in enumerate(table.columns) if at not in used and not all(map(is_blank, cells))
    ]
    return lines + ([Message("files.taken.unused", columns=table.column_names(unused))] if unused else [])


def repeated_students(class_list: ClassList, row_numbers: Sequence[int]) -> list[Message]:
    """A note for each student who has several rows, up to a screenful."""
    rows: dict[int, list[int]] = {}
    for index, first in enumerate(class_list.first_attempts()):
        if first != index:
            rows.setdefault(first, [row_numbers[first]]).append(row_numbers[index])
    notes = []
    for first in sorted(rows)[:_MOST_NAMED]:
        who = (
            " ".join(f"{class_list.ids[first]} {class_list.names[first]}".split()) or class_list.emails[first]
        )
        notes.append(Message("files.note.twice", who=who[:60], rows=listed(rows[first])))
    if len(rows) > _MOST_NAMED:
        notes.append(Message("files.note.more_twice", count=f"{len(rows) - _MOST_NAMED:,}"))
    return notes
