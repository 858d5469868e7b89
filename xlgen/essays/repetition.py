"""Passages that say again, word for word, what the essay or its prompt has already said."""

from collections.abc import Sequence

from xlgen.essays.words import Sentence

# Long enough to pass over set phrases and names, short enough to survive a changed word here and there.
RUN_OF_WORDS = 6


def _runs(sentence: Sentence) -> list[tuple[str, ...]]:
    words = sentence.lemmas
    return list(zip(*(words[start:] for start in range(RUN_OF_WORDS)), strict=False)) or [words]


def repeated_shares(sentences: Sequence[Sentence], prompt: Sequence[Sentence]) -> list[float]:
    """For each sentence, the share of its runs of words that came earlier in the essay or in the prompt."""
    said = {run for sentence in prompt for run in _runs(sentence)}
    shares = []
    for sentence in sentences:
        runs, before = _runs(sentence), len(said)
        said.update(runs)
        shares.append(1 - (len(said) - before) / len(runs))
    return shares
