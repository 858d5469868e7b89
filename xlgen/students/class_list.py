"""A class list, and which of its students each response belongs to."""

from pathlib import Path

import numpy as np

from xlgen.errors import Message, XlgenError
from xlgen.readers import listed, read_table
from xlgen.students.columns import is_known, read_people
from xlgen.students.identity import first_attempts, shared_key
from xlgen.students.keys import Array, differ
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
        again = [table.row_numbers[row] for row in np.flatnonzero(~is_first).tolist()]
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
    ours, theirs = responses.keys, class_list.keys
    found = _look_up(ours.ids, theirs.ids)
    have_classes = bool(responses.classes and class_list.classes)
    if have_classes or responses.numbers or class_list.numbers:
        for own, listed_keys in ((ours.numbers, theirs.numbers), (ours.ids, theirs.ids)):
            in_class = _look_up(ours.in_class(own), theirs.in_class(listed_keys))
            found = np.where(in_class != NOBODY, in_class, found)
    by_id, by_email = found, _look_up(ours.emails, theirs.emails)
    has_id, has_email = by_id != NOBODY, by_email != NOBODY
    by_name = _look_up(np.where(has_id | has_email, 0, ours.names), theirs.names)
    found = np.select(
        [has_id & has_email & (by_id != by_email), has_id, has_email], [NOBODY, by_id, by_email], by_name
    )

    def differs(name: str) -> Array:
        return differ(getattr(ours, name), np.append(getattr(theirs, name), 0)[found])

    other_details = (have_classes and differs("classes")) | (differs("ids") & ~has_id)
    found[(by_name != NOBODY) & (other_details | differs("emails"))] = NOBODY
    is_unnamed = (ours.names == 0) | (ours.names != np.append(theirs.names, 0)[found])
    is_anothers = (
        np.isin(np.where(is_unnamed, ours.names, 0), theirs.names[theirs.names != 0])
        if is_unnamed.any()
        else False
    )
    found[is_unnamed & (other_details | is_anothers | shared_key(found + 1, ours.names)[1])] = NOBODY
    return found


def _look_up(keys: Array, among: Array) -> Array:
    """Where each key stands, if it stands only once."""
    found = np.full(len(keys), NOBODY)
    if keys.any() and among.any():
        # Both are sorted, which makes the search several times as quick.
        rows, places = np.argsort(keys), np.argsort(among)
        keys, among = keys[rows], np.append(among[places], [0, 0])
        first = np.searchsorted(among[:-2], keys)
        is_found = (keys != 0) & (among[first] == keys) & (among[first + 1] != keys)
        found[rows[is_found]] = places[first[is_found]]
    return found
