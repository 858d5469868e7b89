"""Checks, once the columns are known, that no student or part of an answer has been lost."""

from collections.abc import Sequence

from xlgen.errors import XlgenError
from xlgen.ordering.answer_files.candidates import Candidate, Search
from xlgen.ordering.answer_files.contents import Kind
from xlgen.ordering.answer_files.headings import as_place, is_known
from xlgen.ordering.parsing import typed_text
from xlgen.readers import Table

Found = Sequence[tuple[Search, Candidate]]


def refuse_open_orientation(table: Table, found: Found) -> None:
    for number, (_, candidate) in enumerate(found, start=1):
        if candidate.layout is None:
            columns = candidate.name(table)
            raise XlgenError("files.answers.orientation", where=table.where, number=number, columns=columns)


def refuse_student_as_header(table: Table, found: Found) -> None:
    if any(map(is_known, table.headings)):
        return
    used = {column for _, candidate in found for column in candidate.columns}
    has_id = any(heading.isdigit() for column, heading in enumerate(table.headings) if column not in used)
    if has_id or any(_is_headed_by_an_answer(*each) for each in found):
        raise XlgenError("files.answers.no_header", where=table.where, row=table.header_row)


def _is_headed_by_an_answer(search: Search, candidate: Candidate) -> bool:
    headings = [search.table.headings[column] for column in sorted(candidate.columns)]
    counts_up = [as_place(heading).place for heading in headings] == list(range(1, len(headings) + 1))
    if candidate.layout == "place-per-item" or counts_up:
        return False
    return search.judge.kind("; ".join(headings)) in (Kind.WHOLE_ORDER, Kind.MOST_ITEMS)


def refuse_students_above_header(table: Table, found: Found) -> None:
    """One answer above the header is likely to be the key. More are students."""
    for search, candidate in found:
        rows = [
            [typed_text(row[each]) for each in candidate.columns if each < len(row)] for row in table.above
        ]
        if search.judge.kinds(["; ".join(row) for row in rows]).count(Kind.WHOLE_ORDER) > 1:
            raise XlgenError("files.answers.above_header", where=table.where, row=table.header_row)


def refuse_cut_answers(table: Table, found: Found) -> None:
    """C,A,D,B,E typed without quotes takes five cells. That is clear only in the last column."""
    if table.spilled:
        last = max(column for column, heading in enumerate(table.headings) if heading)
        if not any(candidate.columns == (last,) for _, candidate in found):
            raise table.spill_error(table.spilled[0])
        spilled = set(table.spilled)
        rows = [index for index, number in enumerate(table.row_numbers) if number in spilled]
        for search, candidate in found:
            if candidate.columns != (last,):
                _refuse_any(table, rows, _is_cut(search, candidate, rows))
    for search, candidate in found:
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
