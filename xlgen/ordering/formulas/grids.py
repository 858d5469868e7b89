"""How each key's answers are written: as items, as places, or as a grid of places under headings."""

from dataclasses import dataclass

from xlgen.assessment.sheets.gathering import piece
from xlgen.book import Column
from xlgen.formula import cases, contains, flag, fn, join, when
from xlgen.ordering.formulas.keys import Keys
from xlgen.ordering.formulas.reading import Written, read
from xlgen.ordering.formulas.splitting import Problems
from xlgen.ordering.formulas.typed import forms_of
from xlgen.ordering.key.separators import QUERY, SIGNS
from xlgen.spelling.formulas import spellings
from xlgen.spelling.table import NEXT_CELL

# A grid may have a few columns that name no item, such as one for a write-in.
_OTHER_COLUMNS = 3


@dataclass(frozen=True)
class Layouts:
    """Columns of the table of keys. `whose` has the item that each place in an answer is about."""

    written: Column
    is_grid: Column
    whose: Column
    by_text: Column
    problems: Problems


def layouts(keys: Keys) -> Layouts:
    typed, rows, slots = keys.typed, keys.typed.keys, keys.split.items.slots
    texts, columns = typed.exam.responses.texts, typed.exam.questions.columns
    start = rows.add(
        "column",
        fn.IF(typed.question, fn.CHOOSE(typed.version, *(each.pick(typed.question) for each in columns)), 0),
    )
    is_grid = rows.add("is_grid", fn.IF(start, flag(texts.cells(start) > 1), 0))
    forms = forms_of(rows, spellings(rows, rows.add("headings", when(is_grid, texts.headings(start)))))
    key = rows.add("own_key", is_grid * rows.position)
    found = read(
        keys.reader(rows, key),
        rows.add("headings", when(key, keys.in_own_form(forms.tidied, forms.folded, key))),
    )
    cells = rows.add("headings", when(key, NEXT_CELL & fn.SUBSTITUTE(found.spaced, " ", "") & NEXT_CELL))
    each = [rows.add("heading", when(key, piece(cells, nth))) for nth in range(1, slots + _OTHER_COLUMNS + 1)]
    exists = fn.LEN(cells) - fn.LEN(fn.SUBSTITUTE(cells, NEXT_CELL, "")) - 1
    signs = [fn.IF(fn.LEN(own).eq(1) * contains(SIGNS[:slots], own), own, QUERY) for own in each]
    headed = rows.add("whose", when(key, fn.LEFT(rows.chained("whose", signs, join, key), exists)))

    layout, is_places = fn.IF(typed.question, typed.setting("layout"), ""), keys.named.is_places
    names_items = is_grid * layout.eq("") * (fn.LEN(fn.SUBSTITUTE(headed, QUERY, "")) > 1)
    by_places = is_places + is_grid * layout.eq("place-per-item") + names_items
    written = rows.add(
        "written",
        cases(
            (by_places.eq(0), int(Written.ITEMS)),
            (is_grid, int(Written.GRID_OF_PLACES)),
            otherwise=int(Written.PLACES),
        ),
    )
    by_position = is_places * fn.OR(is_grid.eq(0), contains(headed, QUERY))
    whose = rows.add("whose", fn.IF(by_position, keys.by_label, headed) & fn.REPT(QUERY, is_grid * slots))
    could_be_places = fn.LEFT(fn.SUBSTITUTE(forms.folded, " ", ""), 3).eq(f"1{NEXT_CELL}2")
    problems: Problems = [
        (
            names_items * (1 - is_places) * could_be_places,
            rows.pages.worded("ordering").say("key.which_layout"),
        )
    ]
    return Layouts(written, is_grid, whose, found.by_text, problems)
