"""Answers' text to a stream of symbols. A whole batch is one string, so that no step loops over answers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlgen.assessment.limits import MAX_ITEMS
from xlgen.ordering.key import separators
from xlgen.ordering.key.items import Items
from xlgen.ordering.key.separators import (
    EDGE,
    GROUPS,
    SIGNS,
    STUB_ENDING,
    TIE,
    UNCLEAR,
    bounded,
    words,
)
from xlgen.ordering.key.spellings import text_spellings
from xlgen.spelling import folding
from xlgen.spelling.folding import replace_all, trim
from xlgen.spelling.table import NEXT_CELL

type Bytes = NDArray[np.uint8]

# A symbol is an item's index; BY_TEXT plus that index, for one named by its text; or one of the rest.
BY_TEXT = MAX_ITEMS
STRANGE, UNSURE, TIED, END, CELL, _GAP = range(2 * MAX_ITEMS, 2 * MAX_ITEMS + 6)

_MARKS = {" ": _GAP, TIE: TIED, UNCLEAR: UNSURE, folding.END: END, NEXT_CELL: CELL}
_AMONG_LABELS = dict.fromkeys(separators.ANSWER_DIVIDERS + separators.JOINERS, _GAP) | _MARKS


def rows_of(symbols: Bytes) -> NDArray[np.intp]:
    """Which answer each symbol belongs to."""
    ends = np.flatnonzero(symbols == END)
    return np.repeat(np.arange(len(ends)), np.diff(ends, prepend=-1))


def label_symbols(text: str, labels: Sequence[str], *, run_together: bool = True) -> Bytes:
    """The symbols of folded answers that each end in END. Labels of one character need no separators."""
    if run_together and all(len(label) == 1 for label in labels):
        symbols = _look_up(text, _AMONG_LABELS | {label: at for at, label in enumerate(labels)}, STRANGE)
        gaps = symbols == _GAP
        return symbols[~gaps] if gaps.any() else symbols
    # Every word is walked through a trie of the labels at once, a character at a time.
    symbols = _look_up(text, _AMONG_LABELS, STRANGE)
    in_word = symbols == STRANGE
    starts = np.flatnonzero((symbols != _GAP) & ~np.concatenate(([False], in_word[1:] & in_word[:-1])))
    alphabet = {letter: at + 2 for at, letter in enumerate(sorted(set("".join(labels))))}
    letters = _look_up(text, alphabet, 1) * in_word
    steps, outcomes = _trie(labels, alphabet)
    states = np.ones(len(starts), steps.dtype)
    for offset in range(min(max(map(len, labels)) + 1, len(text))):
        states = steps.take(states + letters[offset:].take(starts, mode="clip"))
    return np.where(in_word.take(starts), outcomes.take(states), symbols.take(starts))


class TextFinder:
    """The symbols of answers that name items by their texts, and perhaps some by whole labels."""

    def __init__(self, items: Items) -> None:
        self._items, spellings = items, text_spellings(items)
        self._has_numbers = spellings.has_numbers
        self._phrases = [
            (phrase, f"{EDGE}{GROUPS[each.item]}{EDGE}")
            for each in spellings.longest_first
            for phrase in filter(None, (each.phrase, each.stub))
        ] + [(STUB_ENDING, UNCLEAR)] * spellings.cut_alike
        self._words = [
            (bounded(each.bare), f" {GROUPS[each.item]} ") for each in spellings.longest_first if each.bare
        ]
        self._words += zip(map(bounded, items.labels * items.uses_labels), SIGNS, strict=False)
        self._symbols = _MARKS | {SIGNS[at]: at for at in range(len(items.all))}
        self._symbols |= {GROUPS[at]: BY_TEXT + at for at in range(len(items.all))}

    def __call__(self, text: str) -> Bytes:
        text = replace_all(trim(text), self._phrases).replace(folding.END, f" {folding.END} ")
        text = replace_all(bounded(words(text, has_numbers=self._has_numbers)), self._words)
        symbols = _look_up(text, self._symbols, STRANGE)
        return self._shared_out(symbols[symbols != _GAP])

    def _shared_out(self, symbols: Bytes) -> Bytes:
        """Each mention of a text goes to the next item that has it; any mention too many, to the last."""
        shared = symbols - ((symbols >= BY_TEXT) & (symbols < STRANGE)).astype(np.uint8) * BY_TEXT
        firsts = np.array(self._items.first_with_text)
        for first in np.flatnonzero(np.bincount(firsts) > 1):
            members, mentions = np.flatnonzero(firsts == first), np.flatnonzero(symbols == BY_TEXT + first)
            rows = np.searchsorted(np.flatnonzero(symbols == END), mentions)
            shared[mentions] = members.take(np.arange(len(rows)) - np.searchsorted(rows, rows), mode="clip")
        return shared


def _look_up(text: str, table: dict[str, int], otherwise: int) -> NDArray[Any]:
    wide = max(table.values(), default=0) > 255
    if text.isascii() and not wide:
        translation = bytes(table.get(chr(code), otherwise) for code in range(256))
        return np.frombuffer(bytearray(text, "ascii").translate(translation), np.uint8)
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    values = np.full(
        max([int(points.max()), *map(ord, table)]) + 1, otherwise, np.uint16 if wide else np.uint8
    )
    values[list(map(ord, table))] = list(table.values())
    return values.take(points)


def _trie(labels: Sequence[str], alphabet: dict[str, int]) -> tuple[NDArray[np.int32], Bytes]:
    """Flat tables: steps[state + letter] is the next state, and outcomes[state] the symbol that it stands for.

    State 1 is the start. Letter 0 ends a word; letter 1 is foreign.
    """
    width = len(alphabet) + 2
    prefixes = sorted({label[:length] for label in labels for length in range(len(label) + 1)} | {""})
    state = {prefix: 1 + index * width for index, prefix in enumerate(prefixes)}
    size = 1 + (len(prefixes) + len(labels) + 1) * width
    failed = size - width
    steps, outcomes = np.full(size, failed, np.int32), np.full(size, STRANGE, np.uint8)
    for prefix in prefixes[1:]:
        steps[state[prefix[:-1]] + alphabet[prefix[-1]]] = state[prefix]
    for index, label in enumerate(labels):
        done = 1 + (len(prefixes) + index) * width
        steps[state[label]] = steps[done : done + width] = done
        outcomes[done] = index
    return steps, outcomes
