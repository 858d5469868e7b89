"""A file's one table, column by column, with an account of every row that was left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, islice, zip_longest
from pathlib import Path
from typing import cast

from xlgen.errors import Message, XlgenError
from xlgen.output import column_letters
from xlgen.readers.cells import Cell, Row, heading_key, is_blank, shown, without_empty_end
from xlgen.readers.guards import MAX_CELLS, MAX_COLUMNS, too_many_cells
from xlgen.readers.header import TOP_ROWS, IsHeading, find_header
from xlgen.readers.sources import open_source

_ROWS_AT_ONCE = 500
_MOST_SHARED = 20_000
_LISTED = 8


def listed(values: Sequence[object], most: int = _LISTED) -> str:
    """The first few of a list, for a message."""
    return ", ".join(map(str, values[:most])) + (", …" if len(values) > most else "")


@dataclass
class Table:
    """Columns start at A and are equally long; a heading may be empty. Rows are numbered as on screen.

    `above` holds the rows over the header. `spilled` numbers the rows of a text file that had more cells
    than the header. `notes` are what the user should be told about the reading.
    """

    where: Message
    header_row: int
    headings: list[str]
    columns: list[list[Cell]]
    above: list[Row]
    notes: list[Message]
    row_numbers: Sequence[int] = ()
    spilled: list[int] = field(default_factory=list)
    repeated_headers: list[int] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def texts(self, column: int) -> list[str]:
        """A column as trimmed text, as for IDs and names."""
        cells = self.columns[column]
        try:
            return list(map(str.strip, cast(list[str], cells)))
        except TypeError:
            return [shown(cell).strip() for cell in cells]

    def row(self, index: int) -> list[Cell]:
        return [column[index] for column in self.columns]

    def is_filled(self, column: int) -> bool:
        return not all(map(is_blank, self.columns[column]))

    def drop_rows(self, indexes: Iterable[int]) -> None:
        kept = [True] * len(self)
        for index in indexes:
            kept[index] = False
        self.row_numbers = list(compress(self.row_numbers, kept))
        for cells in self.columns:
            cells[:] = compress(cells, kept)

    def column_name(self, column: int) -> str:
        """`C “Q1”`, for a message."""
        heading = " ".join(self.headings[column].split())
        short = heading if len(heading) <= 40 else f"{heading[:22]}…{heading[-16:]}"
        return column_letters(column) + (f" “{short}”" if short else "")

    def column_names(self, columns: Sequence[int] | None = None) -> str:
        """Those columns, or all that have a heading."""
        headed = [column for column, heading in enumerate(self.headings) if heading]
        return listed([self.column_name(column) for column in (headed if columns is None else columns)], 12)

    def column(self, name: str) -> int:
        """The column that a user names by its heading or, failing that, by its letter or its number."""
        name, every = name.strip(), range(len(self.headings))
        for matches in (
            [column for column in every if self.headings[column] == name],
            [column for column in every if heading_key(self.headings[column]) == heading_key(name) != ""],
            [column for column in every if name.upper() in (column_letters(column), str(column + 1))],
        ):
            if len(matches) > 1:
                raise XlgenError(
                    "files.read.which_column", where=self.where, name=name, columns=self.column_names(matches)
                )
            if matches:
                return matches[0]
        raise XlgenError(
            "files.read.no_such_column", where=self.where, name=name, columns=self.column_names()
        )

    def take_first_row(self) -> list[str]:
        """Remove and return a row that turns out to be more of the header."""
        self.row_numbers = self.row_numbers[1:]
        return [shown(column.pop(0)).strip() for column in self.columns]

    def spill_error(self, row: int) -> XlgenError:
        return XlgenError("files.read.spilled", where=self.where, row=row)


def read_table(
    path: Path,
    is_heading: IsHeading,
    *,
    max_rows: int,
    sheet: str | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    too_many: Message | None = None,
    join_spilled: bool = False,
) -> Table:
    """Read a CSV, TSV, xlsx, xls or ods file.

    `is_heading` says whether a text is a heading that the caller knows; by it the separator, the sheet and
    the header row are found. `too_many` is the way round to suggest past `max_rows`. A row of a text file
    with more cells than the header is refused; with `join_spilled` they are put back into the last headed
    column, and the caller must judge `Table.spilled`.
    """
    source = open_source(path, is_heading, sheet, encoding)
    top = list(islice(source.rows, max(TOP_ROWS, header_row or 0)))
    header = find_header(top, is_heading, header_row)
    if header is None:
        problem = "files.read.empty" if header_row is None else "files.read.empty_header"
        raise XlgenError(problem, where=source.where, row=header_row)
    headings = [shown(cell).strip() for cell in top[header.index]]
    table = Table(source.where, header.index + 1, headings, [], top[: header.index], source.notes)
    if titles := [number for number, row in enumerate(table.above, start=1) if without_empty_end(row)]:
        table.notes.append(Message("files.note.above_header", row=table.header_row, rows=listed(titles)))
    body = _Body(table, source.separator, is_heading)
    rows = chain(top[header.index + 1 :], source.rows)
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        body.add(some)
        if body.count > max_rows:
            mend = too_many or Message("files.read.split_it")
            raise XlgenError("files.read.too_many_rows", where=table.where, limit=f"{max_rows:,}", mend=mend)
    table.row_numbers = body.row_numbers()
    if table.spilled and not join_spilled:
        raise table.spill_error(table.spilled[0])
    if table.repeated_headers:
        table.notes.append(Message("files.note.repeated_header", rows=listed(table.repeated_headers)))
    return table


class _Body:
    """Adds rows to a table, leaving out only empty rows and repeats of the header."""

    def __init__(self, table: Table, separator: str, is_heading: IsHeading) -> None:
        self.table, self.separator, self.is_heading = table, separator, is_heading
        self.empty = "" if separator else None
        self.last_row = table.header_row
        self.keys = [heading_key(shown(heading)) for heading in without_empty_end(table.headings)]
        self.first_headed = next(column for column, heading in enumerate(table.headings) if heading)
        self.numbers: list[Sequence[int]] = []
        self.count = 0
        self.seen: dict[int, dict[Cell, Cell]] = defaultdict(dict)
        self.spellings = {
            spelling
            for heading in table.headings
            for spelling in (
                "",
                heading,
                heading.lower(),
                heading.upper(),
                heading.title(),
                f"\ufeff{heading}",
            )
        }
        self._widen(len(table.headings), 0)

    def add(self, rows: list[Row]) -> None:
        first, self.last_row = self.last_row + 1, self.last_row + len(rows)
        numbers: Sequence[int] = range(first, self.last_row + 1)
        columns = list(zip_longest(*rows, fillvalue=self.empty))
        if len(columns) != len(self.table.headings) or not self._are_all_data(columns[self.first_headed]):
            kept = list(map(self._is_data, rows, numbers, strict=True))
            rows, numbers = list(compress(rows, kept)), list(compress(numbers, kept))
            if self.separator:
                rows = list(map(self._unspilled, rows, numbers, strict=True))
            columns = list(zip_longest(*rows, fillvalue=self.empty))
        self._widen(len(columns), len(rows))
        columns += [(self.empty,) * len(rows)] * (len(self.table.columns) - len(columns))
        for at, cells in enumerate(columns):
            self.table.columns[at].extend(self._shared(at, cells) if self.separator else cells)
        self.numbers.append(numbers)
        self.count += len(numbers)

    def row_numbers(self) -> Sequence[int]:
        every = range(self.table.header_row + 1, self.last_row + 1)
        return every if len(every) == self.count else list(chain.from_iterable(self.numbers))

    def _are_all_data(self, cells: Row) -> bool:
        """One cell shows that nearly every row is."""
        texts = cast(Sequence[str], cells) if self.separator else map(shown, cells)
        return self.spellings.isdisjoint(map(str.strip, texts))

    def _shared(self, column: int, cells: Row) -> Iterable[Cell]:
        """Equal texts become one object, until a column turns out to have many. That halves a large file's memory."""
        seen = self.seen[column]
        return cells if len(seen) > _MOST_SHARED else map(seen.setdefault, cells, cells, strict=True)

    def _is_data(self, row: Row, number: int) -> bool:
        if len(row) > self.first_headed and shown(row[self.first_headed]).strip() not in self.spellings:
            return True
        cells = without_empty_end(row)
        if len(cells) <= self.first_headed or is_blank(cells[self.first_headed]):
            return bool(cells)
        # A header of bare labels or places could be a student's row too.
        if not any(self.is_heading(shown(cell).strip()) for cell in cells):
            return True
        keys = [heading_key(shown(cell)) for cell in cells]
        if keys == self.keys:
            self.table.repeated_headers.append(number)
            return False
        if len(set(keys) & set(self.keys) - {""}) > max(1, len(set(keys) - {""}) // 2):
            raise XlgenError("files.read.other_header", where=self.table.where, row=number)
        return True

    def _unspilled(self, row: Row, number: int) -> Row:
        width, last = len(self.table.headings), len(self.keys) - 1
        if len(row) <= width or len(cells := without_empty_end(row)) <= width:
            return row[:width]
        self.table.spilled.append(number)
        return [*cells[:last], self.separator.join(map(shown, cells[last:]))]

    def _widen(self, width: int, more_rows: int) -> None:
        table = self.table
        width = max(width, len(table.columns))
        if width > MAX_COLUMNS or width * (self.count + more_rows) > MAX_CELLS:
            raise too_many_cells(table.where)
        table.headings += [""] * (width - len(table.headings))
        table.columns += [[self.empty] * self.count for _ in range(width - len(table.columns))]
