"""Where an essay has the prompt's words."""

from dataclasses import dataclass

import numpy as np

from xlgen.essays.model.particles import frames_at
from xlgen.essays.model.terms import Terms
from xlgen.essays.text.words import Keys, Mask, Numbers, Places, Text

FEWEST_FOR_A_HABIT = 6
"""A rate per sentence is taken over at least this many sentences."""
# One word that the analyser misreads must not be proof.
_GREATEST_LOG_ODDS = 4
_SHARES_ADDED = np.array([[0], [0.1], [0.2], [0.4], [0.6], [0.8], [0.95]])


@dataclass
class Uses:
    text: Text
    terms: Terms
    is_use: Mask
    places: Places
    clues: Keys

    def __post_init__(self) -> None:
        self.lemmas: Keys = self.text.lemmas[self.places]
        self.sentences: Places = self.text.sentence_of[self.places]
        self.frames, stops = frames_at(self.text, self.places)
        self.ends_mention: Mask = ~self.is_use[stops]
        """A run of the prompt's words, such as 食品ロスを減らす, is one mention of the subject."""
        self.mentions = int(self.ends_mention.sum())

    def by_sentence(self, values: Numbers | Mask) -> Numbers:
        return np.bincount(self.sentences, values, len(self.text.sentences))


def some_added(log_odds: Numbers, weights: Numbers | Mask) -> float:
    """From each case's log odds of having been added, the log likelihood ratio that some share were."""
    ratios = 1 + _SHARES_ADDED * np.expm1(np.minimum(log_odds, _GREATEST_LOG_ODDS))
    return float((np.log(ratios) @ weights).max())
