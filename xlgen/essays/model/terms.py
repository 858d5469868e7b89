"""The words of an essay that carry its subject matter."""

from typing import NamedTuple

from xlgen.essays.model.language import Lexicon
from xlgen.essays.text.arrays import Keys, Numbers, Places, tally
from xlgen.essays.text.words import Text


class Terms(NamedTuple):
    """For each use of a term, its place, its sentence and which term it is; for each term, the rest."""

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
