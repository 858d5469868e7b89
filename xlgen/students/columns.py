"""Which of a table's columns say who a row is."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from xlgen.errors import Message
from xlgen.readers import Cell, Table, heading_key
from xlgen.students import words
from xlgen.students.people import People
from xlgen.students.rows import students_of

_PERSONAL = frozenset(word for own in words.HEADINGS.values() for word in own)
# In any language, Microsoft Forms has the email and the name this far to the right of its ID.
_FORMS_OFFSETS = frozendict(email=3, name=4)
# Enough rows to tell whether a column holds addresses.
_SAMPLE_ROWS = 200


def is_personal(heading: str) -> bool:
    return heading_key(heading) in _PERSONAL


def is_known(heading: str) -> bool:
    """Whether it heads something about a student, or a form's bookkeeping."""
    key = heading_key(heading)
    # "No" is more often an answer than a heading.
    return (key in _PERSONAL or key in words.BOOKKEEPING) and heading.lower() != "no"


@dataclass(frozen=True)
class PeopleColumns:
    """`roles` gives each role's columns: none, one, or two that are joined, such as 姓 and 名.

    `personal` also has those that were passed over, since they hold no answers either.
    """

    roles: Mapping[str, list[int]]
    personal: frozenset[int]

    @property
    def name_anyone(self) -> bool:
        return any(self.roles[role] for role in ("id", "name", "email"))

    def account(self, table: Table) -> list[Message]:
        return [
            Message(f"students.taken.{role}", columns=table.column_names(own))
            for role, own in self.roles.items()
            if own
        ]


def read_people(
    table: Table,
    chosen: Mapping[str, str | None] = frozendict(),
    reserved: Collection[int] = (),
    holds_answers: Callable[[int], bool] = lambda _: False,
) -> tuple[People, PeopleColumns]:
    """Who each row is. Rows that are no students are taken out of the table, and named in its notes.

    `chosen` has the columns that the user named, by role. `reserved` columns are known to hold something else,
    and `holds_answers` is asked about a heading that only mentions a name or a class.
    """
    columns = _Finder(table, chosen, reserved, holds_answers).columns()
    return students_of(table, columns.roles), columns


def unfinished_column(table: Table) -> int | None:
    """The column which says that some attempts were never handed in."""
    keys = [*map(heading_key, table.headings)]
    column = next((keys.index(each) for each in words.FINISH_TIMES if each in keys), None)
    return column if column is not None and words.UNFINISHED in table.texts(column) else None


def unfinished_rows(table: Table, column: int | None) -> list[bool]:
    return [] if column is None else [text == words.UNFINISHED for text in table.texts(column)]


class _Finder:
    def __init__(
        self,
        table: Table,
        chosen: Mapping[str, str | None],
        reserved: Collection[int],
        holds_answers: Callable[[int], bool],
    ) -> None:
        self.table, self.holds_answers = table, holds_answers
        self.chosen = {role: [table.column(name)] for role, name in chosen.items() if name}
        self.serial = _forms_serial(table)
        self.settled = {own[0] for own in self.chosen.values()}
        self.settled |= set() if self.serial is None else {self.serial}
        self.keys = {
            column: heading_key(heading)
            for column, heading in enumerate(table.headings)
            if column not in reserved and column not in self.settled
        }

    def columns(self) -> PeopleColumns:
        logins = self._headed("login")
        addresses = [column for column in logins if self._holds_addresses(column)]
        ids = self.chosen.get("id") or self._find("id")
        numbers = self._find("number")
        group = self.chosen.get("class") or self._find("group")
        if not ids:
            login = self._filled(column for column in logins if column not in addresses)
            # A bare "No." may only count the rows, unless there are classes to count in.
            is_serial = not group and numbers and self.keys[numbers[0]] not in words.ASKED_FOR["number"]
            ids, numbers = (login, numbers) if login and (is_serial or not numbers) else (numbers, [])
        roles = {
            "id": ids,
            "name": self.chosen.get("name") or self._name(),
            "email": self.chosen.get("email") or self._find("email") or addresses[:1],
            # Number 1 of class 2 is another student in each year.
            "class": self._filled(self._headed("year")) + group
            if group and "class" not in self.chosen
            else group,
            "number": numbers,
        }
        if self.serial is not None and "id" not in self.chosen:
            self.table.notes.append(
                Message("students.note.serial", column=self.table.column_name(self.serial))
            )
        passed_over = (column for column, key in self.keys.items() if key in _PERSONAL)
        return PeopleColumns(roles, frozenset(self.settled.union(passed_over, *roles.values())))

    def _name(self) -> list[int]:
        whole, given, family = (self._filled(self._headed(role)) for role in ("name", "given", "family"))
        if whole and self.keys[whole[0]] in words.GIVEN_BESIDE_FAMILY and family and not given:
            whole, given = [], whole
        elif whole and self.keys[whole[0]] in ("name", "nom") and given and not family:
            whole, family = [], whole
        is_japanese = family and not self.keys[family[0]].isascii()
        return whole or (family + given if is_japanese else given + family) or self._find("name")

    def _find(self, role: str) -> list[int]:
        asking = (
            column
            for column, key in self.keys.items()
            if any(word in key for word in words.ASKED_FOR[role])
            and key not in _PERSONAL
            and not self.holds_answers(column)
        )
        return self._filled(self._headed(role)) or self._filled(asking) or self._filled(self._in_forms(role))

    def _headed(self, role: str) -> list[int]:
        known = words.HEADINGS[role]
        headed = (column for column, key in self.keys.items() if key in known)
        return sorted(headed, key=lambda column: known.index(self.keys[column]))

    def _in_forms(self, role: str) -> list[int]:
        if self.serial is None or role not in _FORMS_OFFSETS:
            return []
        columns = {role: self.serial + offset for role, offset in _FORMS_OFFSETS.items()}
        is_foreign = heading_key(self.table.headings[self.serial + 1]) not in words.FORMS_TIMES
        is_there = set(columns.values()) <= set(self.keys) and self._holds_addresses(columns["email"])
        return [columns[role]] if is_foreign and is_there else []

    def _holds_addresses(self, column: int) -> bool:
        return any("@" in str(cell) for cell in self.table.columns[column][:_SAMPLE_ROWS])

    def _filled(self, columns: Iterable[int]) -> list[int]:
        """The first of them that has anything in it or, in a table without rows, the first of all."""
        return next(([each] for each in columns if self.table.is_filled(each) or not len(self.table)), [])


def _forms_serial(table: Table) -> int | None:
    """The ID of Microsoft Forms, which counts responses. It is known by the two times beside it."""
    keys = [heading_key(heading) for heading in table.headings]
    if "id" not in keys[:-1]:
        return None
    column = keys.index("id")
    beside = keys[max(0, column - 1) : column + 2]
    if set(words.FORMS_TIMES) & set(beside) or set(words.FORMS_TIMES[1::2]) & set(keys):
        return column
    times = [cells[0] for cells in table.columns[column + 1 : column + 3] if cells]
    return column if len(times) == 2 and all(map(_is_time, times)) else None


def _is_time(cell: Cell) -> bool:
    return isinstance(cell, datetime) or bool(re.match(r"\d+[-/.]\d+[-/.]\d+,?[ T]\d+[:.]\d\d", str(cell)))
