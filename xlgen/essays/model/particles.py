"""The clues around a word that tell whether a particle is wrong or missing there."""

import numpy as np

from xlgen.essays.text.arrays import Keys, Mask, Places, key_of, multipliers, next_wanted, tally
from xlgen.essays.text.words import NOUNS, Words

_LONGEST_TAIL = 4
_NEAR = np.arange(-2, 3)[:, None]
_TOPIC_MARKER = key_of("は")

# A word's lemma is W, and those of its neighbours L2 L1 and R1 R2; small letters are their kinds.
_FACTS = """
    L2 L1 W R1 R2 l2 l1 w r1 r2 pair_before pair_after tail next_word next_kind
    next_particle next_predicate next_topic last_particle none
""".split()  # noqa: SIM905
_CLUES = """
    w, w l1, w r1, w l1 r1, w L1, w R1, W l1, W r1, W L1, W R1, L1 R1, L2 L1, R1 R2, w r1 r2, w l2 l1,
    pair_before l1, pair_after r1, pair_before pair_after, W next_predicate, W next_particle, W last_particle,
    tail l1, tail next_kind, tail next_word, tail next_particle, tail next_predicate, tail last_particle,
    tail next_topic l1
""".split(",")  # noqa: SIM905
_PARTS = np.array([[*map(_FACTS.index, [*clue.split(), "none", "none"][:3])] for clue in _CLUES]).T
_FACT_MIX, _CLUE_MIX = np.split(multipliers(len(_FACTS) + len(_CLUES))[:, None], [len(_FACTS)])


def _tails(words: Words, places: Places) -> tuple[Keys, Places]:
    """The function words that follow each word (のために, をしている), and the place after them."""
    next_word = next_wanted(words.is_term | words.tagged("MPXD(,.\n"), places + 1)
    stops = np.minimum(next_word, places + 1 + _LONGEST_TAIL)
    sums = words.lemmas.cumsum()
    return sums[stops - 1] - sums[places], stops


def is_joint(words: Words) -> Mask:
    """Where a particle may be wrong or missing: at each particle, and each noun that runs into another word."""
    runs_on = words.tagged("NSP") & np.append(words.tagged("NTMPXJDVWYvwy")[1:], False)
    return runs_on | words.tagged("p")


def _pairs(words: Words, near: Places) -> Keys:
    """How often the text has each neighbouring noun, and how often beside this word."""
    _, counts, which = words.vocabulary
    _, pair_counts, pair_which = tally(which * len(words) + np.concatenate((which[1:], which[:1])))
    neighbours = near[1::2]
    habit = np.minimum(pair_counts[pair_which[near[1:3]]], 3) * 4 + np.minimum(counts[which[neighbours]], 4)
    return habit * words.tagged(NOUNS)[neighbours]


def clues_at(words: Words, places: Places) -> Keys:
    """A row for each clue, and a column for each place."""
    near, lemmas = (places + _NEAR) % len(words), words.lemmas
    tails, stops = _tails(words, places)
    is_particle = words.tagged("p,\n")
    further = (
        tails,
        lemmas[stops],
        words.kinds[stops],
        lemmas[next_wanted(is_particle, stops)],
        lemmas[next_wanted(words.tagged("VWYvwy\n"), stops)],
        lemmas[next_wanted((lemmas == _TOPIC_MARKER) | words.tagged("c\n"), stops)],
        lemmas[next_wanted(is_particle, places, -1)],
        np.ones_like(places),
    )
    facts = np.concatenate((lemmas[near], words.kinds[near], _pairs(words, near), further)) * _FACT_MIX
    return (facts[_PARTS].sum(axis=0) + 1) * _CLUE_MIX
