"""Which grammatical roles follow which in the reference texts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from xlgen.essays.words import Sentence

Pair = tuple[str, str]

_UNSEEN_PAIR = 0.5
_UNSEEN_ROLE = 50


def role_pairs(sentence: Sentence) -> Iterator[Pair]:
    """Each word's grammatical role beside the next one's, from before the first word."""
    return pairwise(("", *sentence.roles))


class Grammar:
    """A bigram model of roles. The empty role stands for either end of a sentence."""

    def __init__(self, counts: Mapping[Pair, int], usual: Iterable[Pair]) -> None:
        self.counts = Counter(counts)
        self.usual = frozenset(usual)
        """The pairs that several writers use."""
        self._totals: Counter[str] = Counter()
        for (role, _), count in counts.items():
            self._totals[role] += count
        self._words = self._totals.total()

    @classmethod
    def of(cls, texts: Iterable[Sequence[Sentence]], fewest_texts: int) -> "Grammar":
        counts: Counter[Pair] = Counter()
        spread: Counter[Pair] = Counter()
        for text in texts:
            pairs = [pair for sentence in text for pair in role_pairs(sentence)]
            counts.update([*pairs, *((sentence.roles[-1], "") for sentence in text)])
            spread.update(set(pairs))
        return cls(counts, (pair for pair, count in spread.items() if count >= fewest_texts))

    def _chance(self, role: str, following: str) -> float:
        seen = self.counts[role, following] + _UNSEEN_PAIR
        return seen / (self._totals[role] + _UNSEEN_PAIR * len(self._totals))

    def misfit(self, sentence: Sentence, place: int) -> float:
        """How much likelier a word's neighbours are if it was dropped between them than if it belongs."""
        before, role, after = ("", *sentence.roles, "")[place : place + 3]
        dropped_in = self._chance(before, after) * (self._totals[role] + _UNSEEN_ROLE) / self._words
        return dropped_in / (self._chance(before, role) * self._chance(role, after))
