"""Answers to statuses and places: the Python twin of the Reading sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from xlgen.ordering.items import Items
from xlgen.ordering.spelling import UNKNOWN
from xlgen.ordering.tokens import BY_TEXT, END, STRANGE, TIED, UNSURE, Bytes, Tokeniser

STATUSES = ("ok", "blank", "missing", "repeated", "unknown", "ambiguous")
OK, BLANK, MISSING, REPEATED, UNKNOWN_TEXT, AMBIGUOUS = range(len(STATUSES))

# A spreadsheet keeps a date of our time as a number of five digits.
DATE_DIGITS = 5

Places = NDArray[np.int8]


@dataclass(frozen=True)
class Reading:
    """`places[item, answer]` counts from 1, and is 0 for an item left out."""

    status: NDArray[np.int8]
    places: Places
    distractors_used: NDArray[np.int8]
    by_text: NDArray[np.bool_]


def cell_text(cell: object) -> str:
    """A cell as a spreadsheet's `&""` gives it. A date, an error or a fraction is nothing that can be read."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, bool) or not isinstance(cell, Real):
        return UNKNOWN
    number = cast(Any, cell)
    if number != number:  # pandas marks an empty cell with NaN
        return ""
    return str(int(number)) if 0 <= number < 1e15 and number == int(number) else UNKNOWN


def typed_text(cell: object) -> str:
    """The same, where a fraction or a negative number can be an ID or an item's own text."""
    return f"{cell:.15g}" if type(cell) in (int, float) and cell == cell else cell_text(cell)


class Parser:
    def __init__(self, items: Items) -> None:
        self.items = items
        self.tokenise = Tokeniser(items)

    def symbols(self, answers: Sequence[str]) -> tuple[Bytes, NDArray[np.bool_]]:
        """The answers' symbols, with every item as its index, and which answers named any by its text."""
        symbols, by_text = self.tokenise(answers), np.zeros(len(answers), bool)
        if not self.items.uses_texts:
            return symbols, by_text
        is_text = (symbols >= BY_TEXT) & (symbols < STRANGE)
        by_text[np.searchsorted(np.flatnonzero(symbols == END), np.flatnonzero(is_text))] = True
        return self._share_out_texts(symbols, is_text), by_text

    def __call__(self, answers: Sequence[object]) -> Reading:
        try:
            symbols, by_text = self.symbols(cast(Sequence[str], answers))
        except TypeError:
            return self._with_numbers(answers)
        n = self.items.n
        places, lengths = _places(symbols, n, len(answers))
        status, distractors_used = np.zeros((2, len(answers)), np.int8)
        faulty = (lengths != n) | (places.min(axis=0) == 0)
        if faulty.any():
            theirs = symbols[np.repeat(faulty, lengths + 1)]
            status[faulty], places[:, faulty], distractors_used[faulty] = self._diagnose(
                theirs, lengths[faulty]
            )
        return Reading(status, places, distractors_used, by_text)

    def _with_numbers(self, answers: Sequence[object]) -> Reading:
        """A number that is not a complete order may be what the spreadsheet made of 3-1-2."""
        texts = [cell_text(answer) for answer in answers]
        reading = self(texts)
        digits = np.array(
            [0 if isinstance(cell, str) else len(text) for cell, text in zip(answers, texts, strict=True)]
        )
        doubtful = (reading.status != OK) | ((reading.distractors_used > 0) & (digits == DATE_DIGITS))
        reading.status[(digits > 0) & doubtful] = UNKNOWN_TEXT
        return reading

    def _share_out_texts(self, symbols: Bytes, is_text: NDArray[np.bool_]) -> Bytes:
        """Each mention of a text goes to the next item that has it; any mention too many, to the last."""
        shared = symbols - is_text.astype(np.uint8) * BY_TEXT
        firsts = np.array(self.items.first_with_text)
        for first in np.flatnonzero(np.bincount(firsts) > 1):
            members, mentions = np.flatnonzero(firsts == first), np.flatnonzero(symbols == BY_TEXT + first)
            rows = np.searchsorted(np.flatnonzero(symbols == END), mentions)
            shared[mentions] = members.take(np.arange(len(rows)) - np.searchsorted(rows, rows), mode="clip")
        return shared

    def _diagnose(self, symbols: Bytes, lengths: NDArray[np.intp]) -> tuple[Any, Places, Any]:
        """The status of answers that are not simply the key's items, and the places of what can be kept."""
        n, known, count = self.items.n, len(self.items.all), len(lengths)
        width = known + END - STRANGE + 1
        kinds = np.where(symbols < STRANGE, symbols, symbols - STRANGE + known)
        slots = np.repeat(np.arange(count) * width, lengths + 1) + kinds
        tally = np.bincount(slots, minlength=count * width)
        mentions = tally.reshape(count, width)
        faults = {
            BLANK: lengths == 0,
            AMBIGUOUS: mentions[:, [known + UNSURE - STRANGE, known + TIED - STRANGE]].any(axis=1),
            UNKNOWN_TEXT: mentions[:, known] > 0,
            REPEATED: (mentions[:, :known] > 1).any(axis=1),
            MISSING: (mentions[:, :n] == 0).any(axis=1),
        }
        kept = ((symbols < n) & (tally[slots] == 1)) | (symbols == END)
        status = np.select(list(faults.values()), list(faults), OK)
        return status, _places(symbols[kept], n, count)[0], (mentions[:, n:known] > 0).sum(axis=1)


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
