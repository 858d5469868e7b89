"""Tidying and folding by formulas: chains of SUBSTITUTE, cut into short columns.

A chain is long, so it is laid out once for a whole row of texts: they are joined, folded, and cut apart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_letters, digits

from xlgen.book import Column, Rows
from xlgen.formula import LONGEST_FORMULA, Expr, Operand, flag, fn, lift, render
from xlgen.spelling import table
from xlgen.spelling.table import LINE_BREAK, UNREADABLE

type Swaps = Sequence[tuple[Operand, ...]]
"""Old text, new text and, to replace only one occurrence, its number."""

DIVIDER = "␞␞"
"""Stands before each of the texts that are joined."""
END_OF_TAG = "␟"
_MARKER = "␛"
LONGEST_TEXT = 32_767
# Folding leaves these as they are, and most answers hold nothing else.
_LABELS_AND_COMMAS = digits + "ABCDEFGHIJ ,␞" + END_OF_TAG
_OTHER_PLAIN = [
    one
    for one in ascii_letters + ";.-'?>→、アイウエオカキクケコ" + LINE_BREAK
    if one not in _LABELS_AND_COMMAS
]


def substituted(text: Expr, swaps: Swaps) -> Expr:
    for old, *rest in swaps:
        is_control = isinstance(old, str) and "" < old < " "
        text = fn.SUBSTITUTE(text, fn.CHAR(ord(str(old))) if is_control else old, *rest)
    return text


def _length(rows: Rows, swap: tuple[Operand, ...]) -> int:
    """What one swap adds to a formula."""
    if any(isinstance(part, Expr) for part in swap):
        return rows.length(substituted(lift(0), [swap])) - 1
    return _fixed_length(swap)


@cache
def _fixed_length(swap: tuple[Operand, ...]) -> int:
    return len(render(substituted(lift(0), [swap]))) - 1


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
    """Columns that apply the swaps in order. Where `skip` holds, the result is `skipped` or the text itself."""

    def step(source: Expr, some: Swaps, *, is_last: bool) -> Expr:
        formula = finish(substituted(source, some)) if is_last else substituted(source, some)
        otherwise = (text if skipped is None else skipped) if is_last else ""
        return formula if skip is None else fn.IF(skip, otherwise, formula)

    lengths = [_length(rows, swap) for swap in swaps]
    columns: list[Column] = []
    done, is_finished = 0, False
    while not is_finished:
        source = columns[-1] if columns else text
        end = len(swaps)
        if done < end and sum(lengths[done:]) + rows.length(step(source, [], is_last=True)) > LONGEST_FORMULA:
            room, end = LONGEST_FORMULA - rows.length(step(source, [], is_last=False)), done + 1
            while end < len(swaps) and sum(lengths[done : end + 1]) <= room:
                end += 1
        else:
            is_finished = True
        columns.append(rows.add(key, step(source, swaps[done:end], is_last=is_finished)))
        done = end
    for part, column in enumerate(columns if len(columns) > 1 else (), start=1):
        column.header = f"{column.header} ({part}/{len(columns)})"
    return columns[-1]


def without(characters: Sequence[Operand]) -> Swaps:
    return [(character, "") for character in characters]


@dataclass(frozen=True)
class Spellings:
    """One text in each of its forms, with its case kept. `is_plain` is 1 if it has no rare character."""

    tidied: Column
    folded: Column
    is_plain: Column


def _all_but_common(rows: Rows, text: Expr) -> tuple[Expr, Column]:
    """Whether the text is plain labels, which need no step at all, and whether it needs no rare step."""
    rest = rewrite(rows, "unusual", text, without(_LABELS_AND_COMMAS), skip=text.eq(""))
    common = [old for old, _ in (*table.COMMON_TIDYING, *table.COMMON_FOLDING)]
    rare = rewrite(rows, "rare", rest, without([*_OTHER_PLAIN, *common]), skip=rest.eq(""))
    return rest.eq(""), rows.add("is_plain", fn.IFERROR(flag(rare.eq("")), 0), "integer")


def spellings(rows: Rows, text: Expr) -> Spellings:
    """The twin of `folding.tidied` and `folding.folded`. LOWER is left to whoever cuts a piece out."""
    rows = rows.worded("spelling")
    is_labels, is_plain = _all_but_common(rows, text)
    marks = rewrite(rows, "unmarked", text, without(table.COMBINING_MARKS), skip=is_plain)
    has_no_marks = rows.add("has_no_marks", fn.IF(is_plain, 1, flag(fn.LEN(marks).eq(fn.LEN(text)))))
    tidy = rewrite(rows, "tidied", text, table.RARE_TIDYING, skip=is_plain)
    tidy = rewrite(rows, "composed", tidy, table.COMPOSING, skip=has_no_marks)
    tidy = rewrite(rows, "tidied", tidy, table.COMMON_TIDYING, skip=is_labels)
    fold = rewrite(rows, "folded", tidy, table.RARE_FOLDING, skip=is_plain)
    return Spellings(tidy, rewrite(rows, "folded", fold, table.COMMON_FOLDING, skip=is_labels), is_plain)


def tag(number: Operand) -> Expr:
    """What stands before a joined text that `tagged` is to find again."""
    return (
        lift(f"{DIVIDER}{number}{END_OF_TAG}")
        if isinstance(number, int)
        else DIVIDER & lift(number) & END_OF_TAG
    )


def tagged(joined: Expr, own_tag: Expr) -> Expr:
    """The text after a tag, up to the next divider. It is an error if the tag is not there."""
    rest = fn.MID(joined, fn.FIND(own_tag, joined) + fn.LEN(own_tag), LONGEST_TEXT)
    return fn.LEFT(rest, fn.FIND(DIVIDER, rest & DIVIDER) - 1)


def nth_piece(text: Expr, divider: str, number: Operand) -> Expr:
    """The piece between one divider and the next, in a text that starts and ends with one.

    FIND is given no place to start from, because LibreOffice counts that place wrongly after an emoji.
    """
    start, end = (
        fn.FIND(_MARKER, fn.SUBSTITUTE(text, divider, _MARKER, nth)) for nth in (number, number + lift(1))
    )
    return fn.MID(fn.LEFT(text, end - 1), start + len(divider), LONGEST_TEXT)


def first_equal(text: Expr, divider: str, piece: Expr) -> Expr:
    """The number of the first piece that is exactly this one. MATCH would read wildcards and ignore case."""
    before = fn.LEFT(text, fn.FIND(divider & piece & divider, text) - 1)
    return occurrences(before, divider) + 1


def occurrences(text: Expr, part: str) -> Expr:
    count = fn.LEN(text) - fn.LEN(fn.SUBSTITUTE(text, part, ""))
    return count / len(part) if len(part) > 1 else count


def one_line(text: Expr) -> Expr:
    """The twin of `folding.folded_lines`, for a text that is folded already."""
    return fn.TRIM(fn.SUBSTITUTE(text, LINE_BREAK, " "))


def as_text(cell: Expr) -> Expr:
    """The twin of `folding.cell_text`."""
    return fn.IFERROR(cell & "", UNREADABLE)
