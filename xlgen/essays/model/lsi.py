"""What a text is about: its terms, their TF-IDF weights, and a direction by latent semantic indexing (LSI)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlgen.essays.model.language import KANJI_IN_LSI, Language, Lexicon
from xlgen.essays.text.arrays import Keys, Mask, Numbers, Places, Tally, tally
from xlgen.essays.text.characters import HIRAGANA, KANJI, LATIN, OTHER
from xlgen.essays.text.words import Text

_SMALL_LETTER = 0x20


class Terms(NamedTuple):
    """The words that carry subject matter. The first three fields are by use, and the rest by term."""

    places: Places
    sentences: Places
    which: Places
    lemmas: Keys
    counts: Places
    rarity: Numbers

    @classmethod
    def of(cls, text: Text, words: Lexicon) -> Terms:
        places = text.is_term.nonzero()[0]
        keys, counts, which = tally(text.lemmas[places])
        return cls(places, text.sentence_of[places], which, keys, counts, words.rarity_of(keys).astype(float))


class Bags(NamedTuple):
    """Counts of words, of kanji and of pairs of letters. The parts let 働く meet 労働."""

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


class Topic:
    """A text as TF-IDF weights and as a direction in LSI space."""

    def __init__(self, bags: Bags, language: Language) -> None:
        self.bags = bags
        lexicons = language.words, language.kanji, language.pairs
        rows, self.weights = zip(*map(Lexicon.weigh, lexicons, bags, strict=True), strict=True)
        direction = language.word_vectors.total(rows[0], self.weights[0])
        direction += KANJI_IN_LSI * language.kanji_vectors.total(rows[1], self.weights[1])
        self.direction = direction / (np.linalg.norm(direction) or 1)

    def overlaps(self, other: Topic) -> Iterator[float]:
        """The cosine for each kind of bag."""
        for bag, weights, other_bag, other_weights in zip(
            self.bags, self.weights, other.bags, other.weights, strict=True
        ):
            here = bag.keys.searchsorted(other_bag.keys)
            is_shared = bag.keys.searchsorted(other_bag.keys, "right") > here
            yield float(weights[here[is_shared]] @ other_weights[is_shared])
