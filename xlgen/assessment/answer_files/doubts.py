"""Checks, once the columns are known, that no student or part of an answer has been lost."""

from collections.abc import Sequence

from xlgen.errors import Message, XlgenError
from xlgen.ordering.answer_files.candidates import Candidate, Search
from xlgen.ordering.answer_files.choices import Choices
from xlgen.ordering.answer_files.contents import Kind
from xlgen.ordering.answer_files.headings import as_place, is_known
from xlgen.ordering.parsing import typed_text
from xlgen.readers import Table, listed

# Each question's number, its view of the table, and its columns.
Found = Sequence[tuple[int, Search, Candidate]]


def check(table: Table, found: Found, choices: Choices) -> None:
    """Refuse what could give a wrong mark, and note what is only odd."""
    if choices.header_row is None:
        _refuse_student_as_header(table, found)
        _refuse_students_above_header(table, found)
    _refuse_open_orientation(table, found)
    _refuse_cut_answers(table, found)
    if table.spilled:
        table.notes.append(Message("files.note.rejoined", rows=listed(table.spilled)))
    for number, search, candidate in found:
        kinds = set(search.judge.kinds(search.texts(candidate))) - {Kind.NOTHING}
        if search.judge.scheme and kinds and Kind.WHOLE_ORDER not in kinds:
            columns = candidate.name(table)
            table.notes.append(Message("files.note.no_whole_order", number=number, columns=columns))


def _refuse_open_orientation(table: Table, found: Found) -> None:
    for number, _, candidate in found:
        if candidate.layout is None:
            columns = candidate.name(table)
            raise XlgenError("files.answers.orientation", where=table.where, number=number, columns=columns)


def _refuse_student_as_header(table: Table, found: Found) -> None:
    if any(map(is_known, table.headings)):
        return
    used = {column for _, _, candidate in found for column in candidate.columns}
    has_id = any(heading.isdigit() for column, heading in enumerate(table.headings) if column not in used)
    if has_id or any(_is_headed_by_an_answer(search, candidate) for _, search, candidate in found):
        raise XlgenError("files.answers.no_header", where=table.where, row=table.header_row)


def _is_headed_by_an_answer(search: Search, candidate: Candidate) -> bool:
    headings = [search.table.headings[column] for column in sorted(candidate.columns)]
    counts_up = [as_place(heading).place for heading in headings] == list(range(1, len(headings) + 1))
    if candidate.layout == "place-per-item" or counts_up:
        return False
    return search.judge.kind("; ".join(headings)) in (Kind.WHOLE_ORDER, Kind.MOST_ITEMS)


def _refuse_students_above_header(table: Table, found: Found) -> None:
    """One answer above the header is likely to be the key. More are students."""
    for _, search, candidate in found:
        rows = [
            [typed_text(row[each]) for each in candidate.columns if each < len(row)] for row in table.above
        ]
        if search.judge.kinds(["; ".join(row) for row in rows]).count(Kind.WHOLE_ORDER) > 1:
            raise XlgenError("files.answers.above_header", where=table.where, row=table.header_row)


def _refuse_cut_answers(table: Table, found: Found) -> None:
    """C,A,D,B,E typed without quotes takes five cells. That is clear only in the last column."""
    if table.spilled:
        last = max(column for column, heading in enumerate(table.headings) if heading)
        if not any(candidate.columns == (last,) for _, _, candidate in found):
            raise table.spill_error(table.spilled[0])
        spilled = set(table.spilled)
        rows = [index for index, number in enumerate(table.row_numbers) if number in spilled]
        for _, search, candidate in found:
            if candidate.columns != (last,):
                _refuse_any(table, rows, _is_cut(search, candidate, rows))
    for _, search, candidate in found:
        after = candidate.columns[0] + 1
        if candidate.layout == "cell" and after < len(table.headings) and not table.headings[after]:
            rows = [index for index, cell in enumerate(table.columns[after]) if cell]
            beside = search.judge.kinds([typed_text(table.columns[after][index]) for index in rows])
            rows = [
                index
                for index, kind in zip(rows, beside, strict=True)
                if Kind.NOTHING < kind < Kind.WHOLE_ORDER
            ]
            _refuse_any(table, rows, _is_cut(search, candidate, rows))


def _is_cut(search: Search, candidate: Candidate, rows: list[int]) -> list[bool]:
    if candidate.layout != "cell":
        return [True] * len(rows)
    cells = search.table.columns[candidate.columns[0]]
    kinds = search.judge.kinds([typed_text(cells[index]) for index in rows])
    return [kind not in (Kind.NOTHING, Kind.WHOLE_ORDER) for kind in kinds]


def _refuse_any(table: Table, rows: list[int], is_cut: list[bool]) -> None:
    if any(is_cut):
        raise table.spill_error(table.row_numbers[rows[is_cut.index(True)]])
