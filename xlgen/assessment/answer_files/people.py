"""The columns that say who answered."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime

from xlgen.errors import Message
from xlgen.ordering.answer_files.choices import Choices
from xlgen.ordering.answer_files.headings import ASKS_FOR, FORMS_TIMES, PERSON, holds_no_answers, is_personal
from xlgen.readers import Cell, Table, heading_key, is_blank, listed

ROLES = ("id", "name", "email", "class")
_FORMS_EMAIL, _FORMS_NAME = 3, 4


class People:
    """`columns` gives each role's columns: none, one, or two that are joined, such as 姓 and 名.

    `personal` also has those that were passed over, since they hold no answers either.
    """

    def __init__(
        self, table: Table, choices: Choices, reserved: set[int], holds_answers: Callable[[int], bool]
    ) -> None:
        self.table, self._holds_answers = table, holds_answers
        named = (choices.id_column, choices.name_column, choices.email_column, choices.class_column)
        chosen = {role: [table.column(name)] for role, name in zip(ROLES, named, strict=True) if name}
        self._serial = _forms_serial(table)
        self.personal = {column for columns in chosen.values() for column in columns}
        self.personal |= set() if self._serial is None else {self._serial}
        self._keys = {
            column: heading_key(heading)
            for column, heading in enumerate(table.headings)
            if column not in reserved | self.personal and not holds_no_answers(heading)
        }
        self.columns = {role: chosen.get(role) or self._find(role) for role in ROLES}
        self.personal |= {column for columns in self.columns.values() for column in columns}
        self.personal |= {column for column in self._keys if is_personal(table.headings[column])}
        if self._serial is not None and "id" not in chosen:
            table.notes.append(Message("files.note.serial", column=table.column_name(self._serial)))
        if not (self.columns["id"] or self.columns["name"] or self.columns["email"]):
            table.notes.append(Message("files.note.nobody"))

    def texts(self, role: str) -> list[str]:
        """One text for each row, or none at all if the file has no such column."""
        parts = [self.table.texts(column) for column in self.columns[role]]
        if len(parts) > 1:
            joint = " " if role == "name" else "-"
            return [joint.join(filter(None, row)) for row in zip(*parts, strict=True)]
        texts = parts[0] if parts else []
        # A placeholder that many share would make them all one student.
        if role == "id" and "-" in texts:
            return ["" if text == "-" else text for text in texts]
        if role == "email":
            others = Counter(text for text in texts if text and "@" not in text)
            if shared := {text for text, count in others.items() if count > 1}:
                self.table.notes.append(Message("files.note.not_emails", texts=listed(sorted(shared))))
                return ["" if text in shared else text for text in texts]
        return texts

    def _find(self, role: str) -> list[int]:
        own = self._filled(self._headed(role))
        if role == "name":
            given, family = self._filled(self._headed("given")), self._filled(self._headed("family"))
            # Beside a surname, "Name" is the given name.
            given = given or (own if family and own and self._keys[own[0]] == "name" else [])
            is_japanese = family and not self._keys[family[0]].isascii()
            parts = family + given if is_japanese else given + family
            own = parts if len(parts) > 1 and own in ([], given) else own or parts
        own = own or self._filled(self._asking_for(role)) or self._filled(self._unheaded(role))
        # Number 1 of class 2 is another student in each year.
        return self._filled(self._headed("year")) + own if role == "class" and own else own

    def _headed(self, role: str) -> list[int]:
        words = PERSON[role]
        known = (column for column, key in self._keys.items() if key in words)
        return sorted(known, key=lambda column: words.index(self._keys[column]))

    def _asking_for(self, role: str) -> Iterable[int]:
        return (
            column
            for column, key in self._keys.items()
            if re.search(ASKS_FOR[role], key) and not is_personal(key) and not self._holds_answers(column)
        )

    def _unheaded(self, role: str) -> list[int]:
        """In any language, Microsoft Forms has the email and the name in the same places."""
        if self._serial is None or role not in ("email", "name"):
            return []
        email, name = self._serial + _FORMS_EMAIL, self._serial + _FORMS_NAME
        has_emails = name in self._keys and any("@" in text for text in self.table.texts(email))
        is_foreign = has_emails and heading_key(self.table.headings[self._serial + 1]) not in FORMS_TIMES
        return [email if role == "email" else name] if is_foreign else []

    def _filled(self, columns: Iterable[int]) -> list[int]:
        """The first of them that has anything in it."""
        filled = (column for column in columns if not all(map(is_blank, self.table.columns[column])))
        return next(([column] for column in filled), [])


def _forms_serial(table: Table) -> int | None:
    """The ID of Microsoft Forms, which counts responses. It is known by the two times beside it."""
    keys = [heading_key(heading) for heading in table.headings]
    if "id" not in keys:
        return None
    column = keys.index("id")
    if set(FORMS_TIMES) & set(keys[max(0, column - 1) : column + 2]) or set(FORMS_TIMES[1::2]) & set(keys):
        return column
    times = [cells[0] for cells in table.columns[column + 1 : column + 3] if cells]
    return column if len(times) == 2 and all(map(_is_time, times)) else None


def _is_time(cell: Cell) -> bool:
    return isinstance(cell, datetime) or bool(re.match(r"\d+[-/.]\d+[-/.]\d+,?[ T]\d+:\d\d", str(cell)))
