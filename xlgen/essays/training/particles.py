"""Learning where words belong, by telling the reference texts' own from those moved about at random."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.random import Generator

from xlgen.essays.model.logistic import Learner, Weights
from xlgen.essays.model.particles import clues_at, heads_phrase, is_joint, tails_of
from xlgen.essays.text.words import Mask, Numbers, Places, Words

Moved = tuple[Places, Places]
"""A new text as places in the old one, and where in it the moved words stand."""
Move = Callable[[Words, Places, Generator], Moved]

_BITS, _RATE = 19, 0.15
_COPIES = 6
"""Few words are moved in each, so that they stand among sound ones."""


def _drawn(chances: Numbers, chance: Generator) -> Places:
    return (chance.random(len(chances)) < chances).nonzero()[0]


def _in_place_of(words: Words, may_go: Mask, pool: Places, chance: Generator) -> Moved:
    order, places = np.arange(len(words)), _drawn(0.2 * may_go, chance)
    order[places] = chance.choice(pool, len(places))
    return order, places[words.lemmas[order[places]] != words.lemmas[places]]


def _replacing_nouns(words: Words, pool: Places, chance: Generator) -> Moved:
    return _in_place_of(words, words.tagged("N"), pool, chance)


def _particles_spoiled(words: Words, _: Places, chance: Generator) -> Moved:
    """Some particles replaced by others, and some left out."""
    is_particle = words.tagged("p")
    order, replaced = _in_place_of(words, is_particle, is_particle.nonzero()[0], chance)
    is_wrong = np.isin(np.arange(len(words)), replaced)
    dropped = _drawn(0.1 * (is_particle & ~is_wrong & np.roll(words.tagged("NSP"), 1)), chance)
    is_wrong[dropped - 1] = True
    order, is_wrong = np.delete(order, dropped), np.delete(is_wrong, dropped)
    return order, (is_wrong & is_joint(Words(words.fields[:, order]))).nonzero()[0]


def _inserted(words: Words, places: Places, starts: Places, stops: Places) -> Moved:
    sizes = stops - starts
    before = sizes.cumsum() - sizes
    added = (starts - before).repeat(sizes) + np.arange(sizes.sum())
    return np.insert(np.arange(len(words)), places.repeat(sizes), added), places + before


def _between_words(words: Words, pool: Places, chance: Generator) -> Moved:
    places = _drawn(np.full(len(words), 1 / 15), chance)
    starts = chance.choice(pool, len(places))
    return _inserted(words, places, starts, starts + 1)


def _between_phrases(words: Words, pool: Places, chance: Generator) -> Moved:
    opens_phrase = np.roll(words.tagged("pc"), 1) & (words.is_term | words.tagged("MPXD("))
    places = _drawn(np.where(np.roll(words.tagged(",\n"), 1), 0.4, 0.1 * opens_phrase), chance)
    starts = chance.choice(pool, len(places))
    return _inserted(words, places, starts, tails_of(words, starts)[1])


def _learned(texts: Iterable[Words], movable: Callable[[Words], Mask], move: Move) -> Weights:
    learner, chance = Learner(_BITS, _RATE), np.random.default_rng(0)
    for words in texts:
        if not len(pool := movable(words).nonzero()[0]):
            continue
        copies = (move(words, pool, chance) for _ in range(_COPIES))
        moved = np.hstack([clues_at(Words(words.fields[:, order]), places) for order, places in copies])
        clues = np.hstack((clues_at(words, pool), moved))
        errors = 1 / (1 + np.exp(-learner.log_odds(clues)))
        # The moved words together weigh as much as the text's own, so that the odds are a likelihood ratio.
        errors[len(pool) :] = (errors[len(pool) :] - 1) * len(pool) / max(moved.shape[1], 1)
        learner.learn(clues, errors)
    return learner.weights


def _recurs(words: Words) -> Mask:
    """The terms that are most like a prompt's words."""
    return words.is_term & (words.vocabulary.counts > 1)[words.vocabulary.which]


def learn_misfits(texts: Sequence[Words]) -> dict[str, Weights]:
    """By the fields of Language."""
    return {
        "wrong_particle": _learned(texts, is_joint, _particles_spoiled),
        "for_a_noun": _learned(texts, _recurs, _replacing_nouns),
        "between_words": _learned(texts, _recurs, _between_words),
        "between_phrases": _learned(texts, heads_phrase, _between_phrases),
    }
