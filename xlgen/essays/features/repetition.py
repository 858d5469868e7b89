"""Passages that say again what the essay or its prompt has said, and sentences that say little."""

import numpy as np

from xlgen.essays.model.lsi import Terms
from xlgen.essays.text.arrays import Keys, Numbers, Places, multipliers, tally
from xlgen.essays.text.words import Text

# Long enough to pass over set phrases and names, short enough to survive a changed word here and there.
RUN_OF_WORDS = 8
_STEPS, _MIX = np.arange(RUN_OF_WORDS)[:, None], multipliers(RUN_OF_WORDS)
# Tuned: a word that no other sentence takes up counts for this much, and a sentence is full or empty at these
# shares of what a typical one says.
_MENTIONED_ONCE, _SAYS_ENOUGH, _SAYS_NOTHING = 0.4, 0.38, 0.16


def runs_of(text: Text) -> tuple[Keys, Places]:
    """Each run of words, and its sentence. A shorter sentence is one run."""
    ends = text.ends[text.sentence_of]
    has_run = np.arange(RUN_OF_WORDS, len(text) + RUN_OF_WORDS) <= ends
    has_run[text.starts] = True
    places = has_run.nonzero()[0]
    return _MIX @ text.lemmas[np.minimum(places + _STEPS, ends[places])], text.sentence_of[places]


def repeated_shares(text: Text, prompts_runs: Keys) -> Numbers:
    """For each sentence, the share of its runs of words that came earlier in the essay or in the prompt."""
    runs, sentences = runs_of(text)
    said = np.concatenate((prompts_runs, runs))
    is_repeat = np.ones(len(said))
    is_repeat[np.unique(said, return_index=True)[1]] = 0
    return np.bincount(sentences, is_repeat[len(prompts_runs) :]) / np.bincount(sentences)


def emptiness(text: Text, terms: Terms) -> Numbers:
    """For each sentence, from 0 to 1: how few and how common its terms are."""
    count = len(text.sentences)
    which, sentences = np.divmod(tally(terms.which * count + terms.sentences).keys, count)
    weights = terms.rarity[which] * np.where(np.bincount(which)[which] > 1, 1, _MENTIONED_ONCE)
    said = np.bincount(sentences, weights, count)
    # Weighted by what each says, so that adding empty sentences does not lower the standard.
    typical = said @ said / said.sum() if said.any() else 1
    return np.interp(said / typical, (_SAYS_NOTHING, _SAYS_ENOUGH), (1, 0))
