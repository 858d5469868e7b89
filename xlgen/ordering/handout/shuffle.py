"""The handout's seeded shuffle. A format 1 workbook without a typed key is marked by it, so it must not change."""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

MAX_SEED = 999_999
# Where a style has too few labels, numbers serve.
LABEL_STYLES = frozendict(
    letters=ascii_uppercase, numbers="", kana="アイウエオカキクケコサシスセソタチツテトナニヌネノハ"
)

_CANDIDATES = 40
_PRIME = 999_983


def _draw(seed: int, question: int, candidate: int, item: int) -> int:
    """A scrambled number, different for each item."""
    start = (seed * 7919 + candidate * 104_729 + question * 1_299_709 + item * item * 86_028 + item) % _PRIME
    return (((start**2 + 12_345) % _PRIME) ** 2 + 67_891) % _PRIME * 128 + item


def _gives_away(places: Sequence[int]) -> int:
    """0 for a shuffle with no hints whose rank correlation with the key lies from -0.5 to 0.2.

    A hint is an item in its own place, or directly before its successor. Asking for more would leave so few
    shuffles of a short list that students could learn them.
    """
    n, numbered = len(places), [*enumerate(places, start=1)]
    hints = sum(place == item for item, place in numbered)
    hints += sum(later == earlier + 1 for earlier, later in pairwise(places))
    trend, scale = 4 * sum(item * place for item, place in numbered) - n * (n + 1) ** 2, n * (n * n - 1)
    return hints * scale + max(0, 15 * trend - scale, -6 * trend - scale)


def shuffled_places(n: int, seed: int, question: int = 1) -> list[int]:
    """Where on the handout, from 1, each of n items in the right order stands."""
    candidates = []
    for candidate in range(1, _CANDIDATES + 1):
        draws = [_draw(seed, question, candidate, item) for item in range(1, n + 1)]
        ranks = {draw: rank for rank, draw in enumerate(sorted(draws), start=1)}
        candidates.append([ranks[draw] for draw in draws])
    return min(candidates, key=_gives_away)


def all_labels(n: int, style: str) -> list[str]:
    return [*LABEL_STYLES[style][:n]] if n <= len(LABEL_STYLES[style]) else [*map(str, range(1, n + 1))]


def shuffled_labels(n: int, seed: int, question: int = 1, *, style: str = "letters") -> list[str]:
    """Labels for n items in the right order. Handed out in the order of their labels, they are shuffled."""
    labels = all_labels(n, style)
    return [labels[place - 1] for place in shuffled_places(n, seed, question)]
