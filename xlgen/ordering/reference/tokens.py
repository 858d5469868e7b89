"""Answers' text to a stream of symbols. A whole batch is one string, so that no step loops over answers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlgen.ordering.items import AMBIGUOUS_ITEM, Items
from xlgen.ordering.limits import MAX_ITEMS
from xlgen.ordering.spelling import FOLDS, SEPARATORS, TIE, UNCLEAR, UNKNOWN, Replacements, replace_all

Bytes = NDArray[np.uint8]

# A symbol is an item's index; BY_TEXT plus that index, for one named by its text; or one of the rest.
BY_TEXT = MAX_ITEMS
STRANGE, UNSURE, TIED, END, _GAP = range(2 * MAX_ITEMS, 2 * MAX_ITEMS + 5)

_END = "\0"
# Surrogates are no characters, so they can stand for the texts found.
_FOUND = 0xD800
_SCRUB: Replacements = [(chr(_FOUND + index), UNKNOWN) for index in range(MAX_ITEMS)]
_ARROWS = [(old, new) for old, new in SEPARATORS if len(old) > 1]
_SPECIAL = {old: _GAP if new == " " else UNSURE for old, new in SEPARATORS if len(old) == 1}
_SPECIAL |= {" ": _GAP, TIE: TIED, UNCLEAR: UNSURE, _END: END}
_SPECIAL |= {chr(_FOUND + index): BY_TEXT + index for index in range(MAX_ITEMS)}


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _needed(text: str, replacements: Replacements) -> Replacements:
    """Those replacements that can apply, so that a long text is not searched hundreds of times."""
    if text.isascii():
        return [(old, new) for old, new in replacements if old.isascii() and old[0] in text]
    present = set(map(chr, np.flatnonzero(np.bincount(_code_points(text))).tolist()))
    needed = []
    for old, new in replacements:
        if old[0] in present:
            needed.append((old, new))
            present.update(new)
    return needed


def _single_spaced(text: str) -> str:
    while "  " in text:
        text = text.replace("  ", " ")
    return text


def _found(spellings: dict[str, int], shape: str) -> list[tuple[str, str]]:
    """Longest first, because one text can contain another."""
    return [
        (spelling, shape.format(UNCLEAR if item == AMBIGUOUS_ITEM else chr(_FOUND + item)))
        for spelling, item in sorted(spellings.items(), key=lambda entry: -len(entry[0]))
    ]


class Tokeniser:
    def __init__(self, items: Items) -> None:
        self.items = items
        self.labels = [item.label for item in items.all] if items.uses_labels else []
        self.phrases = _found(items.phrases(), " {} ") if items.uses_texts else []
        bare = _found(items.bare_texts(), " {} ") if items.uses_texts else []
        # Doubled spaces let neighbouring words each have their own boundary.
        self.bare_texts = [(f" {old.replace(' ', '  ')} ", new) for old, new in bare]
        self.symbols = _SPECIAL | {label: index for index, label in enumerate(self.labels) if len(label) == 1}

    def __call__(self, answers: Sequence[str]) -> Bytes:
        """Each answer's symbols, followed by END."""
        text = _END.join(answers) + _END
        symbols = self._read(text)
        if np.count_nonzero(symbols == END) != len(answers):
            return self([answer.replace(_END, UNKNOWN) for answer in answers])
        return symbols

    def _read(self, text: str) -> Bytes:
        text = text.upper()
        text = replace_all(text, _needed(text, [*_SCRUB, *FOLDS]))
        if self.items.uses_texts:
            text = self._find_texts(text)
        elif TIE in text:
            text = replace_all(text, _ARROWS)
        symbols = _look_up(text, self.symbols, STRANGE)
        if not self.items.compact:
            return self._whole_labels(text, symbols)
        if self.items.uses_texts:
            _refuse_words_beside_texts(symbols)
        gaps = symbols == _GAP
        return symbols[~gaps] if gaps.any() else symbols

    def _find_texts(self, text: str) -> str:
        text = replace_all(_single_spaced(text), self.phrases)
        text = replace_all(text, _needed(text, SEPARATORS))
        text = _single_spaced(" " + text.replace(_END, f" {_END} ")).replace(" ", "  ")
        return replace_all(text, self.bare_texts)

    def _whole_labels(self, text: str, symbols: Bytes) -> Bytes:
        """Walk every word through a trie of the labels at once, a character at a time."""
        in_word = (symbols < BY_TEXT) | (symbols == STRANGE)
        continues = np.concatenate(([False], in_word[1:] & in_word[:-1]))
        starts = np.flatnonzero((symbols != _GAP) & ~continues)
        alphabet = {letter: index + 2 for index, letter in enumerate(sorted(set("".join(self.labels))))}
        letters = _look_up(text, alphabet, 1) * in_word
        steps, outcomes = _trie(self.labels, alphabet)
        states = np.ones(len(starts), steps.dtype)
        for offset in range(max(map(len, self.labels), default=0) + 1):
            states = (
                steps.take(states + letters[offset:].take(starts, mode="clip"))
                if offset < len(text)
                else states
            )
        firsts = symbols.take(starts)
        return np.where(in_word.take(starts), outcomes.take(states), firsts)


def _look_up(text: str, table: dict[str, int], otherwise: int) -> NDArray[Any]:
    wide = max(table.values(), default=0) > 255
    if text.isascii() and not wide:
        translation = bytes(table.get(chr(code), otherwise) for code in range(256))
        return np.frombuffer(bytearray(text, "ascii").translate(translation), np.uint8)
    points = _code_points(text)
    values = np.full(
        max([int(points.max()), *map(ord, table)]) + 1, otherwise, np.uint16 if wide else np.uint8
    )
    values[list(map(ord, table))] = list(table.values())
    return values.take(points)


def _trie(labels: list[str], alphabet: dict[str, int]) -> tuple[NDArray[np.int32], Bytes]:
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


def _refuse_words_beside_texts(symbols: Bytes) -> None:
    """Among whole texts, the mistyped word "bad" must not be read as the labels B, A and D."""
    is_label = symbols < BY_TEXT
    in_word = np.flatnonzero(is_label[:-1] & is_label[1:])
    if len(in_word):
        ends = np.flatnonzero(symbols == END)
        with_texts = np.searchsorted(ends, np.flatnonzero((symbols >= BY_TEXT) & (symbols < STRANGE)))
        symbols[in_word[np.isin(np.searchsorted(ends, in_word), with_texts)]] = STRANGE
