"""A class's answers, column by column."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from xlgen.ordering.grid import Grid

# How a class is found on the Answers sheet, by its formulas and by the reader of filled workbooks alike.
HEADING_WITHIN_ROWS = 10
FORMS_SECOND_HEADINGS = ("Start time", "開始時刻")


@dataclass
class ClassList:
    """Every column has one entry for each student, except that an optional column may be empty.

    Answers, overrides and other marks are cells as they were found: text, a number, None, or anything else
    for a date or an error.
    """

    ids: Sequence[str]
    names: Sequence[str]
    answers: Sequence[Sequence[object] | Grid]
    emails: Sequence[str] = ()
    classes: Sequence[str] = ()
    overrides: dict[int, Sequence[object]] = field(default_factory=dict)
    other_marks: dict[int, Sequence[object]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    def first_attempts(self) -> list[int]:
        """For each row, the first row of the same student: the same email, or the same ID in one class."""
        firsts = list(range(len(self)))
        ids = [*map(_identity, self.ids)]
        if self.classes:
            ids = [own and f"{own}|{_identity(group)}" for own, group in zip(ids, self.classes, strict=True)]
        # Microsoft Forms writes "anonymous" for everyone where it has no address.
        emails = [_identity(email) if "@" in email else "" for email in self.emails]
        for keys in (ids, emails):
            if len(distinct := set(keys) - {""}) == len(keys) - keys.count(""):
                continue
            first_row = dict.fromkeys(distinct, len(self))
            for row, key in enumerate(keys):
                if key:
                    first_row[key] = min(first_row[key], row)
                    firsts[row] = min(firsts[row], first_row[key])
        return [firsts[first] for first in firsts]


def _identity(text: str) -> str:
    return text.strip().lower()
