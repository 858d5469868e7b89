"""Headers that take more than one row."""

from xlgen.assessment.headings import as_place, holds_no_answers, is_known
from xlgen.errors import Message
from xlgen.readers import Table, heading_key, listed, shown
from xlgen.spelling.places import place_in
from xlgen.students.columns import is_personal

_QUALTRICS = {"startdate", "enddate", "recordeddate", "responseid"}
_QUALTRICS_UNANSWERED = ("-99", -99)


def join_header_rows(table: Table) -> None:
    """Take the rest of the header out of the rows, and into the headings."""
    numbers = table.row_numbers[:2]
    count = len(table)
    has_texts = _has_qualtrics_texts(table)
    if has_texts or _QUALTRICS.issuperset(map(heading_key, table.headings[:2])):
        table.columns = [
            ["" if cell in _QUALTRICS_UNANSWERED else cell for cell in cells] for cells in table.columns
        ]
    if has_texts:
        pairs = zip(table.headings, table.take_first_row(), strict=True)
        table.headings = [code if holds_no_answers(code) else text for code, text in pairs]
    elif _has_second_header(table):
        table.headings = _combined(table.headings, table.take_first_row())
    if any(cell.startswith('{"ImportId"') for cell in _row(table, 0)):
        table.take_first_row()
    if len(table) < count:
        table.notes.append(Message("files.note.more_header", rows=listed(numbers[: count - len(table)])))


def _row(table: Table, index: int) -> list[str]:
    return [shown(cell).strip() for cell in table.row(index)] if index < len(table) else []


def _has_qualtrics_texts(table: Table) -> bool:
    """Under `StartDate, Q1_1` comes `Start Date, question - item`."""
    row = _row(table, 0)
    if any(cell.startswith('{"ImportId"') for cell in _row(table, 1)):
        return True
    return any(
        heading_key(upper) == heading_key(lower) in _QUALTRICS
        for upper, lower in zip(table.headings, row, strict=False)
    )


def _has_second_header(table: Table) -> bool:
    """A question's heading spans several columns, and the row below names each of them."""
    pairs = list(zip(table.headings, _row(table, 0), strict=False))
    spanned = [column for column, (upper, lower) in enumerate(pairs) if lower and not upper]
    if not spanned or any(is_personal(upper) and lower and not is_known(lower) for upper, lower in pairs):
        return False
    lowers = [pairs[column][1] for column in spanned]
    if any(map(is_personal, lowers)):
        return True
    # Otherwise it could be a student who gave no name, so it must differ in kind from the row after it.
    places = [as_place(lower).place for lower in lowers]
    below = [cell for column, cell in enumerate(_row(table, 1)) if cell and column in spanned]
    if None in places or (below and all(map(place_in, below)) and not all(map(place_in, lowers))):
        return bool(below) and all(map(place_in, below))
    has_names = any(is_personal(upper) for upper, _ in pairs)
    counts_up = all(
        place == (as_place(pairs[column - 1][1]).place or 0) + 1
        for column, place in zip(spanned, places, strict=True)
    )
    return has_names and counts_up


def _combined(uppers: list[str], lowers: list[str]) -> list[str]:
    """`Q1` over `1, 2, 3` becomes `Q1 [1]`, `Q1 [2]`, `Q1 [3]`, as Google Forms would have it."""
    headings, question = [], ""
    for upper, lower in zip(uppers, lowers, strict=True):
        question = upper or question
        if not lower or not question or is_personal(lower):
            headings.append(lower or upper)
        else:
            headings.append(f"{question} [{lower}]")
    return headings
