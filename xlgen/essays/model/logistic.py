"""Logistic regression on hashed clues: the log odds are a sum of learned weights, one for each clue."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlgen.essays.text.arrays import Keys, Numbers, Places, tally

# A stored weight is a byte that counts steps of this size.
_STEP = 1 / 32


def sigmoid(log_odds: Numbers) -> Numbers:
    return 1 / (1 + np.exp(-log_odds))


def _rows(clues: Keys, size: int) -> Places:
    """The top bits of each clue, which are the best mixed. Half are negative, and count from the end."""
    return clues >> (65 - size.bit_length())


class Weights(NamedTuple):
    steps: NDArray[np.int8]

    def log_odds(self, clues: Keys) -> Numbers:
        """The first axis of `clues` holds each case's clues."""
        return self.steps.take(_rows(clues, len(self.steps))).sum(axis=0) * _STEP


class Learner:
    """AdaGrad. One pass, in which each text is judged before it is learned from, keeps the odds honest."""

    def __init__(self, bits: int, rate: float) -> None:
        self._weights, self._squares, self._rate = np.zeros(1 << bits), np.ones(1 << bits), rate

    def log_odds(self, clues: Keys) -> Numbers:
        return self._weights[_rows(clues, len(self._weights))].sum(axis=0)

    def learn(self, clues: Keys, errors: Numbers) -> None:
        """`errors` holds the slope of the loss in each case's log odds: its predicted chance less the truth."""
        rows, _, which = tally(_rows(clues, len(self._weights)).ravel())
        slopes = np.bincount(which, np.broadcast_to(errors, clues.shape).ravel())
        self._squares[rows] += slopes**2
        self._weights[rows] -= self._rate * slopes / np.sqrt(self._squares[rows])

    @property
    def weights(self) -> Weights:
        return Weights(np.rint(self._weights / _STEP).clip(-127, 127).astype(np.int8))
