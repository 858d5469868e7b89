"""A text as arrays of its words.

Each word has a one-letter tag, so that grammar rules can be regular expressions over a sentence's tags:

    N noun    M number    P pronoun    S suffix    X prefix    J adjectival noun    D adverb and the like
    T noun or suffix that can stand alone as an adverb (今日, 場合)
    V W Y     verb or adjective: any other form, attributive (連体形), continuative (連用形)
    v w y     the same forms of one that can lean on the word before it (する, いる, ない)
    a t u     the same forms of an auxiliary
    c conjunctive particle    n the の that makes a noun    p other particle
    , comma    ( opening bracket    . other symbol    newline: the empty word that follows each sentence
"""

from functools import cache, cached_property

import numpy as np

from xlgen.essays.text.arrays import Keys, Mask, Numbers, Places, Tally, tally
from xlgen.essays.text.characters import SCRIPTS, codes_of

NOUNS = "NTMXSJ"


@cache
def _tag_table(tags: str) -> Mask:
    return np.isin(np.arange(128), list(tags.encode()))


class Words:
    """Each array has an entry for every word. The last one ends a sentence, so place -1 is an end too."""

    def __init__(self, fields: Keys) -> None:
        self.fields = fields
        self.lemmas: Keys = fields[0]
        self.roles: Keys = fields[1]
        """What grammar sees: the lemma of a particle or auxiliary, else the part of speech; and the form."""
        self.kinds: Keys = fields[2]
        """The role, with the finer part of speech."""
        self.reading_lengths: Keys = fields[3]
        self.is_term: Mask = fields[4] > 0
        """Whether the word carries subject matter."""
        self.lengths: Keys = fields[5]
        self.tag_codes: Keys = fields[6]

    def __len__(self) -> int:
        return len(self.lemmas)

    def tagged(self, tags: str) -> Mask:
        return _tag_table(tags)[self.tag_codes]

    @cached_property
    def vocabulary(self) -> Tally:
        return tally(self.lemmas)


class Text(Words):
    """Words with their sentences and their letters."""

    def __init__(self, sentences: list[str], fields: Keys) -> None:
        super().__init__(fields)
        self.sentences = sentences
        self.tags = self.tag_codes.astype(np.uint8).tobytes().decode()
        self.tag_lines = self.tags.splitlines()
        self.ends: Places = self.tagged("\n").nonzero()[0]
        self.starts: Places = np.concatenate(([0], self.ends + 1))[:-1]
        self.sentence_of: Places = np.arange(len(sentences)).repeat(self.ends + 1 - self.starts)

        self.letters = "\n".join([*sentences, ""])
        self.codes = codes_of(self.letters)
        self.scripts = SCRIPTS[self.codes]
        self.word_of: Places = np.arange(len(self)).repeat(self.lengths)
        """For each letter, the place of its word."""
        self.offsets: Places = np.concatenate(([0], self.lengths.cumsum()))
        """For each word, the place of its first letter."""

    def per_sentence(self, values: Numbers) -> Numbers:
        """The sum over each sentence's words."""
        return np.add.reduceat(values, self.starts, dtype=float)

    @cached_property
    def has_predicate(self) -> Mask:
        """For each sentence."""
        return self.per_sentence(self.tagged("VWYvwyatu")) > 0

    def spelled(self, start: int, stop: int) -> str:
        return self.letters[self.offsets[start] : self.offsets[stop]]

    @property
    def role_pairs(self) -> Keys:
        """Each word's grammatical role with that of the word before."""
        return np.concatenate(([0], self.roles[:-1])) << 31 ^ self.roles
