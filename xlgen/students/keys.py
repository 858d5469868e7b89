"""IDs, names, emails and classes in the forms in which they are compared. An empty key says nothing."""

import re
from collections.abc import Sequence
from functools import cached_property

from xlgen.spelling.folding import END, folded, joined
from xlgen.students import words
from xlgen.students.people import People

_PLACEHOLDERS = frozenset(words.PLACEHOLDERS)


def _keys(texts: Sequence[str], ignored: Sequence[str], *, zeros_count: bool = True) -> list[str]:
    text = END + folded(joined(texts))
    for each in ignored:
        text = text.replace(each, "")
    if not zeros_count:
        text = re.sub(f"{END}0+", END, text)
    keys = text.split(END)[1 : len(texts) + 1]
    return keys if _PLACEHOLDERS.isdisjoint(keys) else ["" if key in _PLACEHOLDERS else key for key in keys]


def id_keys(ids: Sequence[str]) -> list[str]:
    return _keys(ids, words.IGNORED, zeros_count=False)


def name_keys(names: Sequence[str]) -> list[str]:
    return _keys(names, words.IGNORED_IN_NAMES)


def email_keys(emails: Sequence[str]) -> list[str]:
    """Microsoft Forms writes "anonymous" for everyone where it has no address."""
    return [key if "@" in key else "" for key in _keys(emails, words.IGNORED)]


def class_keys(classes: Sequence[str]) -> list[str]:
    distinct = list(set(classes))
    keys = dict(zip(distinct, _keys(distinct, words.IGNORED_IN_CLASSES, zeros_count=False), strict=True))
    return list(map(keys.__getitem__, classes))


class Keys:
    """Each of a table's columns as keys, one for every row, worked out when first needed."""

    def __init__(self, people: People) -> None:
        self.people = people
        self._none = [""] * len(people)

    @cached_property
    def ids(self) -> list[str]:
        return id_keys(self.people.ids)

    @cached_property
    def names(self) -> list[str]:
        return name_keys(self.people.names) or self._none

    @cached_property
    def emails(self) -> list[str]:
        return email_keys(self.people.emails) or self._none

    @cached_property
    def classes(self) -> list[str]:
        return class_keys(self.people.classes) or self._none

    @cached_property
    def numbers(self) -> list[str]:
        return id_keys(self.people.numbers) or self.ids

    def in_class(self, keys: list[str]) -> list[str]:
        return [key and f"{key}|{group}" for key, group in zip(keys, self.classes, strict=True)]
