"""Checks, once the columns are known, that no student or part of an answer has been lost."""

import re
from collections.abc import Sequence

from xlgen.assessment.answer_files.contents import Candidate, Content, View
from xlgen.assessment.headings import as_place, is_known
from xlgen.errors import XlgenError
from xlgen.readers import Table
from xlgen.spelling.folding import cell_text
from xlgen.students.absence import says_nothing

type Found = Sequence[tuple[View, Candidate]]

# A heading has a word in it: four letters, or two characters of an East Asian script.
_WORD = r"[^\W\d_]{4}|[\u3040-\ud7af]{2}"


def refuse_students_in_the_header(table: Table, found: Found, absent_codes: Sequence[str]) -> None:
    for view, candidate in found:
        # One answer above the header is likely to be the key. More are students.
        rows = (
            "; ".join(cell_text(row[at]) for at in candidate.columns if at < len(row)) for row in table.above
        )
        if view.size > 1 and sum(each >= Content.WHOLE_ANSWER for each in view.contents(rows)) > 1:
            raise XlgenError("files.answers.above_header", where=table.where, row=table.header_row)
    if any(map(is_known, table.headings)) or not found:
        return
    used = {column for _, candidate in found for column in candidate.columns}
    # An ID or an address has the shape of those under it.
    has_id = any(
        re.search(r"\d|@", heading) and _shape(heading) in map(_shape, found[0][0].sample[column])
        for column, heading in enumerate(table.headings)
        if column not in used
    )
    if has_id or any(_is_an_answer(view, candidate, absent_codes) for view, candidate in found):
        raise XlgenError("files.answers.no_header", where=table.where, row=table.header_row)


def _shape(text: str) -> str:
    return "@" if "@" in text else re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text.strip()))


def _is_an_answer(view: View, candidate: Candidate, absent_codes: Sequence[str]) -> bool:
    headings = [view.table.headings[column] for column in sorted(candidate.columns)]
    counts_up = [as_place(heading).place for heading in headings] == list(range(1, len(headings) + 1))
    if candidate.layout == "place-per-item" or (counts_up and len(headings) > 1):
        return False
    text = "; ".join(headings)
    if view.size < 2:
        return text in view.sample[candidate.columns[0]] or view.content(text) == Content.RIGHT_ANSWER
    if view.content(text) >= Content.MOST_ITEMS:
        return True
    letters = set("".join(view.sample[candidate.columns[0]]).lower())
    is_garbled = (
        sum(map(letters.__contains__, text.lower())) >= 0.8 * len(text) and len(letters) < 2 * view.cells
    )
    return len(headings) == 1 and (
        is_garbled or not re.search(_WORD, text) or bool(says_nothing([text], absent_codes)[0])
    )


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
