"""Replacing text by formulas: long chains of SUBSTITUTE, cut into columns that Excel accepts."""

from collections.abc import Callable, Sequence

from xlgen.book import Column
from xlgen.formula import Expr, Operand, fn, lift
from xlgen.ordering.sheets.frame import Rows
from xlgen.ordering.spelling import FOLDS, SEPARATORS, UNKNOWN

# Old text, new text and, to replace only the first occurrence, 1.
Swaps = Sequence[tuple[Operand, ...]]

NOT_FOUND = 999
_PER_COLUMN = 58


def substituted(text: Expr, swaps: Swaps) -> Expr:
    for old, *rest in swaps:
        is_control = isinstance(old, str) and old < " "
        text = fn.SUBSTITUTE(text, fn.CHAR(ord(str(old))) if is_control else old, *rest)
    return text


def rewrite(
    rows: Rows,
    key: str,
    text: Expr,
    swaps: Swaps,
    *,
    skip: Expr | None = None,
    skipped: Operand | None = None,
    finish: Callable[[Expr], Expr] = lift,
) -> Column:
    """Columns that apply the swaps in order. Where `skip` holds the result is `skipped`, or the text itself."""
    starts = range(0, len(swaps), _PER_COLUMN)
    result = text
    for part, start in enumerate(starts, start=1):
        is_last = part == len(starts)
        formula = substituted(result, swaps[start : start + _PER_COLUMN])
        # Excel gives an error for a text that outgrows a cell.
        formula = fn.IFERROR(finish(formula) if is_last else formula, UNKNOWN)
        if skip is not None:
            formula = fn.IF(skip, (text if skipped is None else skipped) if is_last else "", formula)
        result = column = rows.add(key, formula)
        if len(starts) > 1:
            column.header = f"{column.header} ({part}/{len(starts)})"
    return column


def folded(rows: Rows, text: Expr, skip: Expr | None = None) -> Column:
    """The twin of `spelling.fold`."""
    upper = fn.UPPER(text)
    skip = text.eq("") if skip is None else skip
    return rewrite(rows, "folded", upper, FOLDS, skip=skip, skipped=fn.TRIM(upper), finish=fn.TRIM)


def words(rows: Rows, text: Expr) -> Column:
    """The twin of `spelling.words`."""
    return rewrite(rows, "words", text, SEPARATORS, skip=text.eq(""), finish=fn.TRIM)


def first_equal(text: Expr, column: Column) -> Expr:
    """The first row that holds exactly this text. MATCH would read wildcards in it and stop at 255 characters."""
    rows = range(column.table.rows)
    found = fn.MIN(*(fn.IF(fn.EXACT(text, column.at(row)), row + 1, NOT_FOUND) for row in rows))
    return fn.IF(text.eq(""), NOT_FOUND, found)


def occurrences(text: Expr, part: str) -> Expr:
    return fn.LEN(text) - fn.LEN(fn.SUBSTITUTE(text, part, ""))


def shortened(text: Expr, length: int) -> Expr:
    return fn.IF(fn.LEN(text) > length, fn.LEFT(text, length - 1) & "…", text)


def as_text(cell: Expr) -> Expr:
    return fn.IFERROR(cell & "", UNKNOWN)


def as_number(cell: Expr, empty: Operand) -> Expr:
    """A typed number, or -1. Text counts only if it reads back the same, so 1/2 never becomes a date."""
    from_text = fn.IF(((cell + 0) & "").eq(fn.TRIM(cell)), cell + 0, -1)
    return fn.IFERROR(fn.IF(fn.ISNUMBER(cell), cell, fn.IF(fn.TRIM(cell).eq(""), empty, from_text)), -1)
