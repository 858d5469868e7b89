"""Shapes that many formulas share."""

from collections.abc import Iterable
from string import Formatter

from xlgen.formula.expr import Expr, Operand, fn, join, lift

NEWLINE = fn.CHAR(10)


def when(condition: Operand, value: Operand) -> Expr:
    """The value, or a cell that looks empty."""
    return fn.IF(condition, value, "")


def flag(condition: Operand) -> Expr:
    """1 or 0: engines differ over TRUE and FALSE."""
    return fn.IF(condition, 1, 0)


def cases(*branches: tuple[Operand, Operand], otherwise: Operand) -> Expr:
    """The value of the first (condition, value) pair whose condition holds."""
    result = lift(otherwise)
    for condition, value in reversed(branches):
        result = fn.IF(condition, value, result)
    return result


def contains(text: Operand, part: Operand) -> Expr:
    """Whether the text holds the part, exactly and without wildcards. The part must not be empty."""
    return fn.ISNUMBER(fn.FIND(part, text))


def listed(entries: Iterable[tuple[Operand, Operand]], separator: str = ", ") -> Expr:
    """The texts of those (condition, text) pairs whose condition holds, separated."""
    joined = join(when(condition, separator & lift(entry)) for condition, entry in entries)
    return fn.MID(joined, len(separator) + 1, 32000)


def sentence(template: str, /, **values: Operand) -> Expr:
    """A sentence whose {placeholders} are filled in by the spreadsheet."""
    parts: list[Operand] = []
    for words, name, _, _ in Formatter().parse(template):
        parts += [words] if words else []
        parts += [values[name]] if name else []
    return join(parts)


def shortened(text: Expr, length: int) -> Expr:
    return fn.IF(fn.LEN(text) > length, fn.LEFT(text, length - 1) & "…", text)


def as_number(cell: Expr, empty: Operand) -> Expr:
    """A typed number, or -1. Text counts only if it reads back the same, so 1/2 never becomes a date."""
    from_text = fn.IF(((cell + 0) & "").eq(fn.TRIM(cell)), cell + 0, -1)
    return fn.IFERROR(fn.IF(fn.ISNUMBER(cell), cell, fn.IF(fn.TRIM(cell).eq(""), empty, from_text)), -1)


def row_of(nth: Operand, running_count: Expr) -> Expr:
    """The row at which a running count first reaches a number, by a binary search."""
    return fn.IFERROR(fn.MATCH(lift(nth) - 0.5, running_count, 1), 0) + 1
