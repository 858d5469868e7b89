"""Checks, once the columns are known, that no student or part of an answer has been lost."""

from collections.abc import Sequence

from xlgen.assessment.answer_files.contents import Candidate, Content, View
from xlgen.assessment.headings import as_place
from xlgen.errors import XlgenError
from xlgen.readers import Table
from xlgen.spelling.folding import cell_text

type Found = Sequence[tuple[View, Candidate]]


def refuse_students_above_header(table: Table, found: Found) -> None:
    """One answer above the header is likely to be the key. More are students."""
    for view, candidate in found:
        rows = (
            "; ".join(cell_text(row[at]) for at in candidate.columns if at < len(row)) for row in table.above
        )
        if view.size > 1 and sum(each >= Content.WHOLE_ANSWER for each in view.contents(rows)) > 1:
            raise XlgenError("files.answers.above_header", where=table.where, row=table.header_row)


def refuse_student_as_header(table: Table, found: Found) -> None:
    """For a header with no known heading. Only a grid's places or items show that it is one."""
    has_others = len(list(filter(None, table.headings))) > sum(len(each.columns) for _, each in found)
    for view, candidate in found:
        headings = [table.headings[column] for column in sorted(candidate.columns)]
        counts_up = [as_place(heading).place for heading in headings] == [
            *range(1, max(2, len(headings)) + 1)
        ]
        if counts_up or (candidate.layout == "place-per-item" and len(table)):
            return
        least = Content.MOST_ITEMS if view.size > 1 else Content.RIGHT_ANSWER
        if has_others or view.content("; ".join(headings)) >= least:
            raise XlgenError("files.answers.no_header", where=table.where, row=table.header_row)


def refuse_cut_answers(table: Table, found: Found) -> None:
    """C,A,D,B,E typed without quotes takes five cells. That is clear only in the last column."""
    if table.spilled:
        last = (max(column for column, heading in enumerate(table.headings) if heading),)
        spilled = set(table.spilled)
        rows = [row for row, number in enumerate(table.row_numbers) if number in spilled]
        others = [(view, candidate) for view, candidate in found if candidate.columns != last]
        # Any cell could be part of a short text, or of several ticks.
        if len(others) == len(found) or any(view.size < 2 or each.layout != "cell" for view, each in others):
            raise table.spill_error(table.spilled[0])
        for view, candidate in others:
            _refuse_parts(view, candidate.columns[0], rows)
    for view, candidate in found:
        after = candidate.columns[0] + 1
        if candidate.layout == "cell" and table.headings[after : after + 1] == [""]:
            beside = view.contents(map(cell_text, table.columns[after]))
            rows = [row for row, each in enumerate(beside) if Content.OTHER < each < Content.WHOLE_ANSWER]
            _refuse_parts(view, after - 1, rows)


def _refuse_parts(view: View, column: int, rows: list[int]) -> None:
    contents = view.contents(cell_text(view.table.columns[column][row]) for row in rows)
    for row, content in zip(rows, contents, strict=True):
        if Content.NOTHING < content < Content.WHOLE_ANSWER:
            raise view.table.spill_error(view.table.row_numbers[row])
