"""Passages that say again, word for word, what the essay or its prompt has already said."""

import numpy as np

from xlgen.essays.model.logistic import multipliers
from xlgen.essays.text.words import Keys, Numbers, Places, Text

# Long enough to pass over set phrases and names, short enough to survive a changed word here and there.
RUN_OF_WORDS = 8
_STEPS, _MIX = np.arange(RUN_OF_WORDS)[:, None], multipliers(RUN_OF_WORDS)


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
