"""The columns that say who each row is."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

lazy from xlgen.students.keys import Keys


@dataclass(frozen=True)
class People:
    """IDs and names have one text for each row. So have the others, unless there are none at all.

    `numbers` count within a class. They are here only if there are IDs too, and otherwise serve as the IDs.
    """

    ids: Sequence[str] = ()
    names: Sequence[str] = ()
    emails: Sequence[str] = ()
    classes: Sequence[str] = ()
    numbers: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def keys(self) -> Keys:
        return Keys(self)

    @property
    def columns(self) -> list[Sequence[str]]:
        return [getattr(self, each.name) for each in fields(self)]

    def take(self, rows: Sequence[int] | slice) -> People:
        if isinstance(rows, slice):
            return People(*(column[rows] for column in self.columns))
        return People(*([column[row] for row in rows] if column else () for column in self.columns))

    def label(self, row: int) -> str:
        """Who a row is, for a message."""
        words = f"{self.ids[row]} {self.names[row]}".split()
        return (" ".join(words) or (self.emails[row] if self.emails else ""))[:60]
