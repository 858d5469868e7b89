"""The columns that say who each row is."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class People:
    """IDs and names have one text for each row. So have emails and classes, unless there are none at all."""

    ids: Sequence[str] = ()
    names: Sequence[str] = ()
    emails: Sequence[str] = ()
    classes: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.ids)
