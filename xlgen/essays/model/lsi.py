"""A text as counts of its words, its kanji and its pairs of letters. The parts let 働く meet 労働."""

from typing import NamedTuple

import numpy as np

from xlgen.essays.text.characters import HIRAGANA, KANJI, LATIN, OTHER
from xlgen.essays.text.words import Mask, Tally, Text, tally

_SMALL_LETTER = 0x20


class Bags(NamedTuple):
    words: Tally
    kanji: Tally
    pairs: Tally


def bags_of(text: Text, is_term: Mask, counts: Mask | None = None) -> Bags:
    """The bags of the words that count, or of all."""
    codes, scripts = text.codes, text.scripts
    if counts is not None:
        is_term, scripts = is_term & counts, scripts * counts[text.word_of]
    codes = np.where(scripts == LATIN, codes | _SMALL_LETTER, codes)
    # A pair that starts with hiragana is nearly always grammar.
    pairs = (codes[:-1] << 21 | codes[1:])[(scripts[:-1] > HIRAGANA) & (scripts[1:] > OTHER)]
    return Bags(*map(tally, (text.lemmas[is_term], codes[(scripts == KANJI) & is_term[text.word_of]], pairs)))
