"""CSV and its kin."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from xlgen.errors import XlgenError
from xlgen.readers.cells import Row
from xlgen.readers.header import TOP_ROWS, IsHeading, find_header

SEPARATORS = ",\t;|"
_TOP_CHARACTERS = 300_000

# One over-long cell must not cost the other rows. This is the most that Windows takes.
csv.field_size_limit(2**31 - 1)


def separator_of(text: str, is_heading: IsHeading) -> str:
    """The header decides, not a count of characters: answers are full of commas and semicolons."""

    def merit(separator: str) -> tuple[int, int]:
        top: list[Row] = []
        lines = io.StringIO(text[:_TOP_CHARACTERS], newline="")
        with suppress(csv.Error):
            top.extend(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), TOP_ROWS))
        if (header := find_header(top, is_heading)) is None:
            return 0, 0
        width = len(top[header.index])
        return header.known, sum(len(row) >= width > 1 for row in top)

    return max(SEPARATORS, key=merit)


def delimited_rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    # StringIO would hold four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), encoding="utf-8", newline="")
    del text
    # Without `strict`, a quotation mark that is never closed swallows the rows below it.
    read = partial(csv.reader, lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        yield from read()
    except csv.Error as error:
        # Only now is it worth counting the lines of the rows before the bad one.
        lines.seek(0)
        reader, lines_read = read(), 0
        with suppress(csv.Error):
            for _ in reader:
                lines_read = reader.line_num
        raise XlgenError("files.read.bad_quotes", path=path, line=lines_read + 1) from error
