"""A class list, and which of its students each response belongs to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import repeat
from pathlib import Path

import numpy as np

from xlgen.errors import Message, XlgenError
from xlgen.readers import listed, read_table
from xlgen.students.columns import is_known, read_people
from xlgen.students.identity import Array, differ, first_attempts
from xlgen.students.keys import Keys
from xlgen.students.people import People

NOBODY = -1


def read_class_list(
    path: Path, *, max_rows: int, encoding: str | None = None
) -> tuple[People, list[Message]]:
    """Each student once, and what the user should be told about the reading."""
    table = read_table(path, is_known, max_rows=max_rows, encoding=encoding)
    people, columns = read_people(table)
    if not columns.name_anyone:
        raise XlgenError("students.list.nobody", where=table.where, columns=table.column_names())
    is_first = first_attempts(people) == np.arange(len(people))
    if not is_first.all():
        again = [table.row_numbers[row] for row in np.flatnonzero(~is_first)]
        table.notes.append(Message("students.list.twice", rows=listed(again)))
        people = people.take(np.flatnonzero(is_first).tolist())
    read = Message("students.list.read", where=table.where, count=f"{len(people):,}")
    return people, [read, *columns.account(table), *table.notes]


def students_of_rows(responses: People, class_list: People) -> Array:
    """Each response's student. Those who are not on the list are numbered on from its end."""
    students = listed_students(responses, class_list)
    strays = np.flatnonzero(students == NOBODY)
    firsts = first_attempts(responses.take(strays.tolist()))
    students[strays] = len(class_list) + np.unique(firsts, return_inverse=True)[1]
    return students


def listed_students(responses: People, class_list: People) -> Array:
    """For each response, its student's place in the class list, or NOBODY.

    A response finds a student by its ID (in its class, as a number in its class, or alone), by its email or,
    if it has neither to compare, by its name. A key that two listed students share finds neither. A match
    stands if the names are alike. Otherwise it stands unless something speaks against it: the ID or class
    differs, the name is another listed student's, or a response under another name found the same student.
    """
    ours, theirs = Keys(responses), Keys(class_list)
    found = _by_id(ours, theirs)
    has_id = found != NOBODY
    if responses.emails and class_list.emails:
        by_email = _look_up(ours.emails, theirs.emails)
        clash = has_id & (by_email != NOBODY) & (by_email != found)
        found = np.where(clash, NOBODY, np.where(has_id, found, by_email))
    if len(lost := np.flatnonzero((found == NOBODY) & ~has_id)):
        by_name = _look_up([ours.names[row] for row in lost], theirs.names)
        for row, student in zip(lost.tolist(), by_name.tolist(), strict=True):
            pairs = zip(_details(ours, row), _details(theirs, student), strict=True)
            if student != NOBODY and not any(map(differ, pairs)):
                found[row] = student
    found[_contradicted(ours, theirs, found, has_id)] = NOBODY
    return found


def _details(keys: Keys, row: int) -> tuple[str, ...]:
    return (keys.ids[row], keys.emails[row], keys.classes[row]) if row != NOBODY else ("", "", "")


def _look_up(keys: Sequence[str], among: Sequence[str]) -> Array:
    places = dict(zip(among, range(len(among)), strict=True))
    if len(places) < len(among):
        places |= {key: NOBODY for key, count in Counter(among).items() if count > 1}
    places[""] = NOBODY
    return np.fromiter(map(places.get, keys, repeat(NOBODY)), np.intp, len(keys))


def _by_id(ours: Keys, theirs: Keys) -> Array:
    found = _look_up(ours.ids, theirs.ids)
    if (ours.people.classes and theirs.people.classes) or ours.people.numbers or theirs.people.numbers:
        rows = np.flatnonzero((found == NOBODY) | _unlike(ours.classes, theirs.classes, found))
        for name in ("numbers", "ids") if len(rows) else ():
            keys, among = (each.in_class(getattr(each, name)) for each in (ours, theirs))
            in_class = _look_up([keys[row] for row in rows], among)
            found[rows] = np.where(in_class != NOBODY, in_class, found[rows])
    return found


def _unlike(ours: Sequence[str], theirs: Sequence[str], found: Array) -> Array:
    unlike: Array = np.array(ours, object) != np.array([*theirs, ""], object)[found]
    return unlike


def _contradicted(ours: Keys, theirs: Keys, found: Array, has_id: Array) -> list[int]:
    """The responses that found a student of another name, or of none, and have something against them."""
    unlike = _unlike(ours.people.names, theirs.people.names, found)
    unnamed = np.fromiter(map("".__eq__, ours.people.names), bool, len(found))
    if not len(rows := np.flatnonzero((unlike | unnamed) & (found != NOBODY))):
        return []
    names = defaultdict(list)
    for row in np.flatnonzero(np.bincount(found + 1)[found + 1] > 1).tolist():
        names[found[row]].append(ours.names[row])
    contested = {student for student, own in names.items() if differ(own)}
    listed_names = set(theirs.names) - {""}
    return [
        row
        for row, student in zip(rows.tolist(), found[rows].tolist(), strict=True)
        if not ((name := ours.names[row]) and name == theirs.names[student])
        and (
            student in contested
            or name in listed_names
            or differ([ours.classes[row], theirs.classes[student]])
            or (not has_id[row] and differ([ours.ids[row], theirs.ids[student]]))
        )
    ]
