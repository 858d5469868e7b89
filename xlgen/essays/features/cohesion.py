"""Whether an essay's sentences follow from one another better than they would in any other order."""

import math
from functools import cache

import numpy as np

from xlgen.essays.model.logistic import Weights
from xlgen.essays.model.lsi import Terms
from xlgen.essays.model.sentence_order import clues_of, stretches_of
from xlgen.essays.text.arrays import Numbers
from xlgen.essays.text.words import Text

_FEWEST_SENTENCES = 4
# The two tests overlap, so these weights give their sum a spread of about 1 in a random order.
_OF_LIKENESS, _OF_ORDER = 0.4, 0.8
# Where an essay may divide, as shares of its terms.
_CUTS = np.linspace(0.3, 0.7, 9)[:, None]


def _surplus(pairs: Numbers) -> Numbers:
    """What each pair has beyond what its two sentences have with all the others, scaled to length 1."""
    n = len(pairs)
    usual = pairs.sum(axis=1) / (n - 2)
    surplus = pairs - usual[:, None] - usual + pairs.sum() / ((n - 1) * (n - 2))
    np.fill_diagonal(surplus, 0)
    size = math.sqrt(np.vdot(surplus, surplus))
    # Sentences that are all equally alike leave nothing but rounding error to divide by.
    return surplus / size if size > 1e-9 else np.zeros_like(surplus)


@cache
def _nearness(n: int) -> Numbers:
    distance = np.abs(np.subtract.outer(np.arange(n), np.arange(n)))
    nearness = np.divide(1, distance, out=np.zeros((n, n)), where=distance > 0)
    # A conclusion that returns to the opening is good order, not disorder.
    nearness[0, -1] = nearness[-1, 0] = 1 / 2
    return _surplus(nearness)


def _steps(follows: Numbers) -> Numbers:
    """How much better than chance each sentence follows the one before, scaled so that the sum is a z."""
    n = len(follows)
    np.fill_diagonal(follows, 0)
    out, into = follows.sum(axis=1), follows.sum(axis=0)
    usual = ((n - 1) * out + into)[:, None] + (n - 1) * into + out - n * out.sum() / (n - 1)
    surplus = follows - usual / (n * (n - 2))
    np.fill_diagonal(surplus, 0)
    size = math.sqrt(np.vdot(surplus, surplus) / (n - 1))
    return surplus[np.arange(-1, n - 1), np.arange(n)] / max(size, 0.01)


def cohesion(text: Text, terms: Terms, sentence_order: Weights) -> tuple[float, Numbers]:
    """A z, which is 0 ± 1 in a random order, and how well each sentence follows the one before."""
    ties = np.zeros(len(text.sentences))
    scores = []
    for links in stretches_of(text, terms):
        if (n := len(links.likeness)) >= _FEWEST_SENTENCES:
            mantel = np.vdot(_surplus(links.likeness), _nearness(n)) * math.sqrt(n * (n - 3) / 2)
            steps = _steps(sentence_order.log_odds(clues_of(text, links)))
            scores.append(_OF_LIKENESS * mantel + _OF_ORDER * steps.sum())
            ties[links.sentences] = steps[:-1]
    ties[0] = math.inf
    return sum(scores) / math.sqrt(len(scores) or 1), ties


def unity(terms: Terms) -> tuple[float, int]:
    """Where the essay divides most sharply: the terms on both sides, against chance; and the sentence there."""
    if not len(terms.places):
        return 1, 0
    order = np.arange(len(terms.places))
    first, last = np.empty((2, len(terms.counts)), int)
    first[terms.which[::-1]], last[terms.which] = order[::-1], order
    recurs, cuts = terms.counts > 1, (_CUTS * len(order)).astype(int)
    counts, weights = terms.counts[recurs], terms.rarity[recurs]
    bridging = (first[recurs] < cuts) & (last[recurs] >= cuts)
    expected = 1 - _CUTS**counts - (1 - _CUTS) ** counts
    # Half a term's worth on either side keeps an essay with few recurring terms near 1.
    smoothing = terms.rarity.sum() / len(terms.rarity) / 2
    shares = (bridging @ weights + smoothing) / (expected @ weights + smoothing)
    return shares.min(), terms.sentences[cuts.flat[shares.argmin()]]
