"""Which rows are one student's attempts, and which of them counts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from xlgen.students.keys import Keys
from xlgen.students.people import People

type Array = NDArray[Any]
Attempt = Literal["first", "last", "best"]

# Totals that agree to this many decimals are equal.
TOTAL_DECIMALS = 6


def first_attempts(people: People) -> Array:
    """For each row, the first row of the same student.

    Rows are linked by their ID in one class. A row without an ID takes the ID that goes with its email, or
    else is linked by the email. Linked rows are one student unless two of them differ in name, email or class;
    then only those that are alike in all three are. So the result does not depend on the order of the rows.
    """
    keys, firsts = Keys(people), np.arange(len(people))
    rows = np.flatnonzero(_repeats(keys.ids) | (_repeats(keys.emails) if people.emails else False)).tolist()
    keys = Keys(people.take(rows))
    linked = defaultdict(list)
    for row, link, *details in zip(rows, _links(keys), keys.names, keys.emails, keys.classes, strict=True):
        if link:
            linked[link].append((row, tuple(details)))
    for group in linked.values():
        if len(group) > 1:
            agree = not any(map(differ, zip(*(details for _, details in group), strict=True)))
            seen: dict[tuple[str, ...], int] = {}
            for row, own in group:
                firsts[row] = seen.setdefault(() if agree else own, row)
    return firsts


def differ(keys: Iterable[str]) -> bool:
    return len(set(keys) - {""}) > 1


def _repeats(keys: Sequence[str]) -> Array:
    """Whether each key may occur twice. Sorting hashes is much quicker than counting texts."""
    hashes = np.fromiter(map(hash, keys), np.int64, len(keys))
    in_order = np.sort(hashes)
    return np.isin(hashes, in_order[1:][in_order[1:] == in_order[:-1]]) & (hashes != hash(""))


def _links(keys: Keys) -> list[str]:
    ids = keys.in_class(keys.ids)
    by_email: dict[str, str] = {}
    for own, email in zip(ids, keys.emails, strict=True):
        if own and email and by_email.setdefault(email, own) != own:
            by_email[email] = email
    return [own or by_email.get(email, email) for own, email in zip(ids, keys.emails, strict=True)]


def counted_rows(students: Array, present: Array, totals: Array, attempt: Attempt) -> Array:
    """The row that counts for each student, in the order of their numbers in `students`.

    A row that was sat comes before one that was not. Under "best", a total that needs checking (NaN) comes
    first, because it might be the best.
    """
    rows = np.arange(len(students))
    best_first = np.nan_to_num(-np.round(totals, TOTAL_DECIMALS), nan=-np.inf)
    preferences: dict[str, Array] = {"first": rows, "last": -rows, "best": best_first}
    in_order = np.lexsort((np.where(present, preferences[attempt], 0), ~present, students))
    return in_order[np.flatnonzero(np.diff(students[in_order], prepend=-1))]
