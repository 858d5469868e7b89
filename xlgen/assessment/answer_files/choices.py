"""What the user may settle where a file does not."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    """A column is named by its heading or its letter. `answer_columns` has one entry for each question."""

    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    id_column: str | None = None
    name_column: str | None = None
    email_column: str | None = None
    class_column: str | None = None
    answer_columns: Sequence[str] = ()
