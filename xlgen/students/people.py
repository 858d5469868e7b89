"""The columns that say who each row is."""

from collections.abc import Sequence
from dataclasses import dataclass, fields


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

    def take(self, rows: Sequence[int]) -> People:
        columns = (getattr(self, each.name) for each in fields(self))
        return People(*([column[row] for row in rows] if column else () for column in columns))

    def label(self, row: int) -> str:
        """Who a row is, for a message."""
        words = f"{self.ids[row]} {self.names[row]}".split()
        return (" ".join(words) or (self.emails[row] if self.emails else ""))[:60]
