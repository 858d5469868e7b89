"""The paper's layout of one question: each answer's scores, then its pair columns under the class's shares.

The Matrix sheet and the quick workbook both have it.
"""

from dataclasses import dataclass

from xlgen.analysis import formulas
from xlgen.book import Column, Pages, Range, Sheet, Table
from xlgen.formula import Expr, fn, when
from xlgen.ordering.formulas.pairs import pair_formula, place_formula
from xlgen.ordering.formulas.remarks import Said, said
from xlgen.ordering.formulas.workings import Marked
from xlgen.ordering.key.separators import SIGNS
from xlgen.ordering.methods.by_pairs import FROM_PAIRS
from xlgen.ordering.methods.cells import Totals

ROWS_ABOVE = 3
"""Over the headings stand the class's shares, and over those two hidden rows with each pair's items."""
_SCORES = {"lm": "integer", "tau": "number", "distance": "integer", "mrs": "integer"}


@dataclass(frozen=True)
class Layout:
    """`settled` has a scored answer's items as signs."""

    move: Column
    note: Column
    scores: dict[str, Column]
    pairs: list[Column]
    student: Column
    settled: Column
    words: Column

    def above(self, sheet: Sheet, rows: int) -> Range:
        """One of the rows over the pair columns' headings."""
        top = self.pairs[0].table.top - rows
        return sheet.area(top, self.pairs[0].col, top, self.pairs[-1].col)


def add_layout(
    marked: Marked,
    pages: Pages,
    sheet: Sheet,
    table: Table,
    *,
    student: Expr,
    question: Expr,
    key: Expr,
    outcomes: Range | None = None,
) -> Layout:
    """`student` is each row's row among the responses, or 0. `key` is the row of the key whose items head the columns.

    `outcomes` may hold back an answer that could be read, as for a student whose version is not known.
    """
    keys, room, top = marked.context.keys, marked.room.items, table.top

    def add(name: str, style: str, width: float) -> Column:
        return table.add(pages.text(f"layout.{name}"), style=style, header_style="header centre", width=width)

    move, note = add("move", "wrap indent", 16), add("note", "wrap small note", 18)
    scores = {
        name: add(name, f"{style} centre", 9.5 if name == "distance" else 6.5)
        for name, style in _SCORES.items()
    }
    pairs = [
        table.add(None, style="centre", header_style="bold small wrap centre", width=6.7)
        for _ in range(room * (room - 1) // 2)
    ]
    places = [
        table.add(pages.text("layout.place_of", item=item + 1), header_style="subheader small")
        for item in range(room)
    ]
    own, settled, words, size = (
        table.add(pages.text(f"layout.{name}"), header_style="subheader small")
        for name in ("student", "settled", "words", "n")
    )
    sheet.folded_columns |= {column.col for column in (*places, own, settled, words, size)}

    own.formula = student
    settled.formula = when(size, marked.look_up(lambda each: each.settled)(own, question))
    words.formula = when(own, marked.look_up(lambda each: each.words)(own, question))
    n = sheet.put(
        top - 2, size.col, fn.IF(key, keys.split.n.pick(key) * keys.settings.asked_count.pick(key).eq(0), 0)
    )
    outcome = (
        marked.look_up(lambda each: each.outcome)(own, question)
        if outcomes is None
        else outcomes.pick(own, question)
    )
    size.formula = fn.IF(own, fn.ISNUMBER(outcome) * (outcome >= 0) * n, 0)
    for item, place in enumerate(places, start=1):
        place.formula = fn.IF(size, place_formula(SIGNS[item - 1], settled), 0)
    all_places, previous = places[0].through(places[-1]), None
    for column in pairs:
        # The pairs are packed to the left, so that a short key leaves no gaps.
        first, second = (sheet.put(top - rows, column.col) for rows in (3, 2))
        first.content = fn.IF(previous[1] < n, previous[0], previous[0] + 1) if previous else 1
        second.content = fn.IF(previous[1] < n, previous[1] + 1, first + 1) if previous else 2
        previous = first, second
        column.formula = pair_formula(
            fn.INDEX(all_places, 1, first), fn.INDEX(all_places, 1, second), size, second
        )
        names = {"first": keys.shown_name(key, first), "second": keys.shown_name(key, second)}
        column.header = when(second <= n, pages.worded("keys").say("column.before", **names))
        sheet.put(
            top - 1, column.col, when(second <= n, formulas.mean(column.all)), "percent centre bold small"
        )
    sheet.heights |= {top - 3: 0, top - 2: 0, top: 50}

    cells = Totals(size, pairs[0].through(pairs[-1]), scores)
    for name, formula in FROM_PAIRS.items():
        scores[name].formula = when(size, formula(cells))
    scores["mrs"].formula = when(size, marked.look_up(lambda each: each.cells.values["mrs"])(own, question))
    move.formula, note.formula = when(size, said(words, Said.MOVE)), when(own, said(words, Said.REMARK))

    layout = Layout(move, note, scores, pairs, own, settled, words)
    for column in scores.values():
        sheet.put(top - 1, column.col, formulas.mean(column.all), "number centre bold small")
    sheet.put(
        top - 1, note.col, when(fn.COUNT(scores["lm"].all), pages.text("layout.class")), "right bold small"
    )
    block = pairs[0].all.to(pairs[-1].all)
    headings = sheet.area(top, block.left, top, block.right)
    sheet.heat_maps.append(sheet.area(top - 1, block.left, top - 1, block.right))
    sheet.highlight(headings, headings.each.ne(""), "shaded")
    sheet.highlight(block, fn.ISNUMBER(block.each) * block.each.eq(0), "warning")
    return layout
