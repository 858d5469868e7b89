"""The paper's layout of one question: each answer's scores, then its pair columns under the class's shares.

The Matrix sheet and the quick workbook both have it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb

from xlgen.analysis import formulas
from xlgen.book import Cell, Column, Pages, Range, Sheet, Table, row_sum
from xlgen.formula import Expr, fn, when
from xlgen.ordering.formulas.workings import Marked
from xlgen.ordering.key.separators import SIGNS
from xlgen.ordering.methods.by_pairs import FROM_PAIRS
from xlgen.ordering.methods.cells import Totals
from xlgen.ordering.reports.brief_names import BriefNames, brief_names

ROWS_ABOVE = 3
"""Over the headings stand the class's shares, and over those two hidden rows with the signs of each pair's items."""
_SCORES = {"lm": ("integer", 5.5), "tau": ("number", 5.5), "distance": ("integer", 8), "mrs": ("integer", 5)}
# The pair columns of so many items fit across a page.
_PRINTED_ITEMS = 6


@dataclass(frozen=True)
class Layout:
    """`settled` has a scored answer's items as signs, and `count` is the number of such answers in the class.

    `not_printed` says so if the page leaves out some pairs.
    """

    move: Column
    note: Column
    scores: dict[str, Column]
    pairs: list[Column]
    student: Column
    settled: Column
    size: Column
    count: Cell
    last_printed: Column
    not_printed: Expr
    names: BriefNames

    def above(self, sheet: Sheet, rows: int) -> Range:
        """One of the rows over the pair columns' headings."""
        top = self.pairs[0].table.top - rows
        return sheet.area(top, self.pairs[0].col, top, self.pairs[-1].col)


def key_size(marked: Marked, key: Expr) -> Expr:
    """How many of a key's items make pairs: none, if only some places are asked for."""
    keys = marked.context.keys
    return fn.IF(key, keys.split.n.pick(key) * keys.settings.asked_count.pick(key).eq(0), 0)


def add_layout(
    marked: Marked,
    pages: Pages,
    sheet: Sheet,
    table: Table,
    *,
    student: Expr,
    question: Expr,
    key: Expr,
    n: Cell,
    is_scored: Callable[[Expr], Expr],
    everyone: tuple[Column, Column, Column] | None = None,
) -> Layout:
    """`student` is each row's row among the responses, or 0. `key` is the row of the key whose items head the columns.

    If the table shows only a part of the class, `everyone` has each one's `size`, `settled` and MRS.
    The caller fills `move` and `note`.
    """
    room, top, names = marked.room.items, table.top, brief_names(marked, key, n)
    signs = names.signs

    def add(name: str, style: str, width: float, header: str = "header medium centre") -> Column:
        return table.add(pages.text(f"layout.{name}"), style=style, header_style=header, width=width)

    move, note = (add(name, "wrap medium indent", 18, "header medium indent") for name in ("move", "note"))
    scores = {name: add(name, f"{style} centre", width) for name, (style, width) in _SCORES.items()}
    # Just wide enough for "before", so that every heading breaks on both sides of it.
    pairs = [
        table.add(None, style="centre", header_style="bold small wrap centre", width=4.7)
        for _ in range(comb(room, 2))
    ]
    own, settled, size = helpers = [
        add(name, "", 9, "subheader small") for name in ("student", "settled", "n")
    ]
    sheet.folded_columns |= {column.col for column in helpers}

    own.formula, size.formula = student, fn.IF(own, is_scored(own) * n, 0)
    settled.formula = when(size, marked.look_up(lambda each: each.settled)(own, question))
    cells = Totals(size, row_sum(pairs), scores)
    for name, formula in FROM_PAIRS.items():
        scores[name].formula = when(size, formula(cells))
    scores["mrs"].formula = when(size, marked.look_up(lambda each: each.cells.values["mrs"])(own, question))

    sizes, orders, mrs = (each.all for each in everyone or (size, settled, scores["mrs"]))
    count, previous = sheet.put(top - 2, size.col, fn.COUNTIF(sizes, ">0")), None
    for column in pairs:
        # The pairs are packed to the left, so that a short key leaves no gaps. Past the last, `second` is empty.
        first, second = (sheet.put(top - rows, column.col) for rows in (3, 2))
        first.content, second.content = SIGNS[0], when(n, SIGNS[1])
        if previous:
            i, j = (fn.FIND(each, signs) for each in previous)
            first.content = when(previous[1].ne(""), fn.IF(j < n, previous[0], fn.MID(signs, i + 1, 1)))
            second.content = when(first.ne(""), fn.MID(fn.LEFT(signs, n), fn.IF(j < n, j + 1, i + 2), 1))
        previous, is_pair = (first, second), second.ne("")
        # An item that is left out comes neither before nor after another.
        in_order = fn.IFERROR(1 * (fn.FIND(first, settled) < fn.FIND(second, settled)), 0)
        column.formula = when(size * is_pair, in_order)
        column.header = when(
            is_pair, pages.say("layout.before", first=names.of(first), second=names.of(second))
        )
        share = fn.COUNTIF(orders, "*" & first & "*" & second & "*") / count
        sheet.put(top - 1, column.col, when(count * is_pair, share), "percent centre bold medium shrink")
    sheet.heights |= {top - 3: 0, top - 2: 0, top: 54}

    shares, block = sheet.area(top - 1, pairs[0].col, top - 1, pairs[-1].col), pairs[0].all.to(pairs[-1].all)
    right, most = fn.SUM(shares), n * (n - 1) / 2
    means = right, 2 * right / most - 1, most - right, formulas.mean(mrs)
    for column, mean in zip(scores.values(), means, strict=True):
        sheet.put(top - 1, column.col, when(count, mean), "number centre bold medium shrink")
    sheet.put(top - 1, note.col, when(count, pages.text("layout.class")), "right bold medium")
    headings = sheet.area(top, block.left, top, block.right)
    sheet.heat_maps.append(shares)
    sheet.highlight(headings, headings.each.ne(""), "shaded")
    sheet.highlight(block, fn.ISNUMBER(block.each) * block.each.eq(0), "warning ruled")
    sheet.highlight(block, fn.ISNUMBER(block.each), "ruled")

    known = [scheme.items.n for scheme in marked.room.schemes.values()]
    items = min(room, max([_PRINTED_ITEMS, *known[:1]]))
    not_printed = when(n > items, pages.text("layout.printed", count=comb(items, 2)))
    return Layout(
        move, note, scores, pairs, own, settled, size, count, pairs[comb(items, 2) - 1], not_printed, names
    )
