"""Learning the two logistic models: which particles are wrong, and which sentence follows which."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator

from xlgen.essays.model.language import Lexicon
from xlgen.essays.model.logistic import Learner, Weights, sigmoid
from xlgen.essays.model.lsi import Terms
from xlgen.essays.model.particles import clues_at, is_joint
from xlgen.essays.model.sentence_order import clues_of, stretches_of
from xlgen.essays.text.arrays import Keys, Numbers
from xlgen.essays.text.words import Text, Words

# Few particles are spoiled in each copy of a text, so that they stand among sound ones.
_COPIES, _SHARE_REPLACED, _SHARE_DROPPED = 6, 0.2, 0.1


def _spoiled_clues(words: Words, chance: Generator) -> Keys:
    """The clues where a copy of the text has had a particle replaced by another, or left out."""
    order, is_particle = np.arange(len(words)), words.tagged("p")
    replaced = (chance.random(len(words)) < _SHARE_REPLACED * is_particle).nonzero()[0]
    order[replaced] = chance.choice(is_particle.nonzero()[0], len(replaced))
    is_wrong = words.lemmas[order] != words.lemmas
    may_drop = is_particle & ~is_wrong & np.roll(words.tagged("NSP"), 1)
    dropped = (chance.random(len(words)) < _SHARE_DROPPED * may_drop).nonzero()[0]
    is_wrong[dropped - 1] = True
    spoiled = Words(words.fields[:, np.delete(order, dropped)])
    return clues_at(spoiled, (np.delete(is_wrong, dropped) & is_joint(spoiled)).nonzero()[0])


def particle_slopes(log_odds: Numbers, sound: int) -> Numbers:
    """The gradient of the log loss, where the first `sound` cases are right and the rest are spoiled."""
    slopes = sigmoid(log_odds)
    # The spoiled cases together weigh as much as the sound ones, so that the odds are a likelihood ratio.
    slopes[sound:] = (slopes[sound:] - 1) * sound / max(len(slopes) - sound, 1)
    return slopes


def learn_particles(texts: Iterable[Words]) -> Weights:
    learner, chance = Learner(bits=19, rate=0.15), np.random.default_rng(0)
    for words in texts:
        if len(joints := is_joint(words).nonzero()[0]):
            spoiled = (_spoiled_clues(words, chance) for _ in range(_COPIES))
            clues = np.hstack([clues_at(words, joints), *spoiled])
            learner.learn(clues, particle_slopes(learner.log_odds(clues), len(joints)))
    return learner.weights


def order_slopes(log_odds: Numbers) -> Numbers:
    """The gradient of the log loss in picking each sentence's successor, and its predecessor, from the rest."""
    odds = np.exp(log_odds)
    np.fill_diagonal(odds, 0)
    truth = np.roll(np.eye(len(odds)), 1, axis=1)
    return odds / odds.sum(axis=0) + odds / odds.sum(axis=1)[:, None] - 2 * truth


def learn_sentence_order(texts: Iterable[Text], words: Lexicon) -> Weights:
    learner = Learner(bits=18, rate=0.04)
    for text in texts:
        for links in stretches_of(text, Terms.of(text, words)):
            clues = clues_of(text, links)
            learner.learn(clues, order_slopes(learner.log_odds(clues)))
    return learner.weights
