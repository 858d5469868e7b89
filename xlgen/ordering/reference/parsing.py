"""Answers to statuses and places. `formulas/reading.py` does the same in the workbook."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from xlgen.assessment.grid import Grid, heading_item
from xlgen.assessment.statuses import Status
from xlgen.ordering.key.alike import spelled
from xlgen.ordering.key.items import Items
from xlgen.ordering.reference.tokens import (
    CELL,
    END,
    STRANGE,
    TIED,
    UNSURE,
    Bytes,
    TextFinder,
    label_symbols,
    rows_of,
)
from xlgen.spelling import folding
from xlgen.spelling.folding import cell_text, joined, replace_all
from xlgen.spelling.places import PLACE_WORDS
from xlgen.spelling.table import NEXT_CELL

# A spreadsheet keeps a date of our time as a number of five digits.
DATE_DIGITS = 5

type Places = NDArray[np.int8]
type Truths = NDArray[np.bool_]


@dataclass(frozen=True)
class Reading:
    """`places[item, answer]` counts from 1, and is 0 for an item left out."""

    status: NDArray[np.int8]
    places: Places
    distractors_used: NDArray[np.int8]
    by_text: Truths


class Parser:
    """`asked` is how many places a short answer names, or 0 where the whole order is asked for."""

    def __init__(self, items: Items, *, asked: int = 0, scores_incomplete: bool = False) -> None:
        self.items, self._asked, self._scores_incomplete = items, asked, scores_incomplete

    @cached_property
    def _find_texts(self) -> TextFinder:
        return TextFinder(self.items)

    def named(self, answers: Sequence[str]) -> tuple[Bytes, Truths]:
        """The symbols of answers that name items, and which of them were read as texts.

        An answer that holds nothing but labels is read as labels, whatever the texts may be.
        """
        items, text = self.items, joined(answers) + folding.END
        if not items.uses_labels:
            return self._find_texts(items.as_texts(text)), np.ones(len(answers), bool)
        symbols, by_text = label_symbols(items.as_labels(text), items.labels), np.zeros(len(answers), bool)
        if not (items.uses_texts and (symbols == STRANGE).any()):
            return symbols, by_text
        rows = rows_of(symbols)
        by_text[rows[symbols == STRANGE]] = True
        which = np.flatnonzero(by_text)
        found = self._find_texts(
            items.as_texts(joined([answers[row] for row in which.tolist()]) + folding.END)
        )
        if by_text.all():
            return found, by_text
        stay = ~by_text[rows]
        in_order = np.argsort(np.concatenate([rows[stay], which[rows_of(found)]]), kind="stable")
        return np.concatenate([symbols[stay], found])[in_order], by_text

    def symbols(self, answers: Sequence[str], grid: Grid | None = None) -> tuple[Bytes, Truths]:
        """Each answer's items in the student's order, followed by END."""
        if not (self.items.numbered or (grid is not None and grid.layout == "place-per-item")):
            symbols, by_text = self.named(answers)
            cells = symbols == CELL
            return symbols[~cells] if cells.any() else symbols, by_text
        whose, by_text = self.items.numbered, np.zeros(1, bool)
        if grid is not None:
            headings, by_text = self._headed(grid.headings)
            whose = whose if whose and STRANGE in headings else headings
        text = spelled(joined(answers) + folding.END, keep_form=False, keep_case=False)
        numbers = [str(place + 1) for place in range(len(self.items.all))]
        places = label_symbols(replace_all(text, PLACE_WORDS), numbers, run_together=grid is None)
        return _in_order_of(places, whose, is_grid=grid is not None), by_text.repeat(len(answers))

    def _headed(self, headings: Sequence[str]) -> tuple[list[int], Truths]:
        """The item that each heading of a grid names."""
        symbols, by_text = self.named([NEXT_CELL.join(map(heading_item, headings))])
        cells = symbols[:-1].tobytes().split(bytes([CELL]))
        return [min(cell[0], STRANGE) if len(cell) == 1 else STRANGE for cell in cells], by_text

    def __call__(self, answers: Sequence[object] | Grid) -> Reading:
        if isinstance(answers, Grid):
            rows = zip(*(map(cell_text, column) for column in answers.columns), strict=True)
            return self._read(*self.symbols([*map(NEXT_CELL.join, rows)], answers))
        try:
            reading = self._read(*self.symbols(cast(Sequence[str], answers)))
        except TypeError:
            return self._with_numbers(answers)
        if self.items.numbered and self._scores_incomplete:
            # Nothing says which item's place was left out.
            reading.status[reading.status == Status.MISSING] = Status.AMBIGUOUS
        return reading

    def _with_numbers(self, answers: Sequence[object]) -> Reading:
        """A number that is not a complete order may be what the spreadsheet made of 3-1-2."""
        texts = [cell_text(answer) for answer in answers]
        reading = self(texts)
        digits = np.array(
            [
                0 if isinstance(cell, str) else len(text) if text.isdigit() else -len(text)
                for cell, text in zip(answers, texts, strict=True)
            ]
        )
        may_be_date = (reading.distractors_used > 0) & (digits == DATE_DIGITS)
        reading.status[(digits != 0) & ((reading.status != Status.OK) | (digits < 0) | may_be_date)] = (
            Status.UNKNOWN
        )
        return reading

    def _read(self, symbols: Bytes, by_text: Truths) -> Reading:
        places, lengths = _places(symbols, self.items.n, len(by_text))
        status, distractors_used = np.zeros((2, len(by_text)), np.int8)
        faulty = (lengths != self.items.n) | (places.min(axis=0) == 0)
        if faulty.any():
            theirs = symbols[np.repeat(faulty, lengths + 1)]
            status[faulty], places[:, faulty], distractors_used[faulty] = self._diagnose(
                theirs, lengths[faulty]
            )
        return Reading(status, places, distractors_used, by_text)

    def _diagnose(self, symbols: Bytes, lengths: NDArray[np.intp]) -> tuple[Any, Places, Any]:
        """The status of answers that are not simply the key's items, and the places of what can be kept."""
        n, known, count = self.items.n, len(self.items.all), len(lengths)
        width = known + END - STRANGE + 1
        kinds = np.where(symbols < STRANGE, symbols, symbols - STRANGE + known)
        slots = np.repeat(np.arange(count) * width, lengths + 1) + kinds
        tally = np.bincount(slots, minlength=count * width)
        mentions = tally.reshape(count, width)
        is_short = lengths == self._asked
        faults = {
            Status.BLANK: lengths == 0,
            Status.AMBIGUOUS: mentions[:, [known + UNSURE - STRANGE, known + TIED - STRANGE]].any(axis=1),
            Status.UNKNOWN: mentions[:, known] > 0,
            Status.REPEATED: (mentions[:, :known] > 1).any(axis=1),
            Status.MISSING: (mentions[:, :n] == 0).any(axis=1) & ~is_short,
        }
        # In a short answer a distractor fills its place, and costs no more than that.
        kept = ((symbols < n) & (tally[slots] == 1)) | (symbols == END) | np.repeat(is_short, lengths + 1)
        status = np.select(list(faults.values()), list(faults), Status.OK)
        return status, _places(symbols[kept], n, count)[0], (mentions[:, n:known] > 0).sum(axis=1) * ~is_short


def _in_order_of(places: Bytes, whose: Sequence[int], *, is_grid: bool) -> Bytes:
    """Answers that give a place for each of the items `whose`, as the orders that they describe."""
    places = places if is_grid else places[places != CELL]
    rows = rows_of(places)
    steps = np.cumsum(places == CELL) if is_grid else np.arange(len(places)) + 1
    cells = steps - np.concatenate(([0], steps[places == END]))[rows] - (not is_grid)
    is_place = places < STRANGE
    crowded = np.concatenate(([False], is_place[1:] & is_place[:-1])) & is_grid
    items = np.where(is_place, np.array([*whose, STRANGE], np.uint8).take(cells, mode="clip"), places)
    items[crowded] = STRANGE
    is_faulty = np.bincount(rows, crowded | (~is_place & (places < END))) > 0
    in_order = np.argsort(rows * 256 + np.where(places == END, 255, places), kind="stable")
    items, places = items[in_order], places[in_order]
    shared = np.concatenate(([False], (places[1:] == places[:-1]) & (places[1:] < STRANGE)))
    items[shared & ~is_faulty[rows]] = UNSURE
    return np.array(items[places != CELL])


def _places(symbols: Bytes, n: int, count: int) -> tuple[Places, NDArray[np.intp]]:
    """Where each item stands among each answer's first n symbols, and how many symbols each answer has."""
    if len(symbols) == count * (n + 1) and (symbols[n :: n + 1] == END).all():
        lengths, by_place = np.full(count, n), np.ascontiguousarray(symbols.reshape(count, n + 1)[:, :n].T)
    else:
        ends = np.flatnonzero(symbols == END)
        lengths = np.diff(ends, prepend=-1) - 1
        by_place = symbols.take(np.minimum(ends - lengths + np.arange(n)[:, None], ends))
    places, items = np.zeros((n, count), np.int8), np.arange(n, dtype=np.uint8)[:, None]
    for place, standing_here in enumerate(by_place, start=1):
        places |= (standing_here == items).view(np.int8) * np.int8(place)
    return places, lengths
