"""What can be said of one answer."""

from enum import IntEnum


class Status(IntEnum):
    """Where several apply, the highest is given."""

    OK = 0
    BLANK = 1
    MISSING = 2
    REPEATED = 3
    UNKNOWN = 4
    AMBIGUOUS = 5


STATUSES = tuple(status.name.lower() for status in Status)
