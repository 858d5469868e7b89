"""The handout's seeded shuffle, in whole numbers small enough for a spreadsheet to repeat it exactly."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import Any

CANDIDATES = 40
MAX_SEED = 999_999
LETTERS = ascii_uppercase

_PRIME = 999_983


def draw(seed: Any, question: int, candidate: Any, item: int, mod: Callable[[Any, int], Any]) -> Any:
    """A scrambled number, different for each item. It works on Python's numbers and on formulas alike."""
    start = mod(
        seed * 7919 + candidate * 104_729 + (question * 1_299_709 + item * item * 86_028 + item) % _PRIME,
        _PRIME,
    )
    return mod(mod(start**2 + 12_345, _PRIME) ** 2 + 67_891, _PRIME) * 128 + item


def gives_away(hints: Any, weighted_places: Any, n: Any, largest: Callable[..., Any]) -> Any:
    """0 for a shuffle with no hints whose rank correlation with the key lies from -0.5 to 0.2.

    Asking for more would leave so few shuffles of a short list that students could learn them.
    """
    trend, scale = 4 * weighted_places - n * (n + 1) ** 2, n * (n * n - 1)
    return hints * scale + largest(0, 15 * trend - scale, 0 - 6 * trend - scale)


def _penalty(places: Sequence[int]) -> int:
    """A hint is an item in its own place, or directly before its successor."""
    hints = sum(place == item for item, place in enumerate(places, start=1))
    hints += sum(later == earlier + 1 for earlier, later in pairwise(places))
    return int(
        gives_away(hints, sum(item * place for item, place in enumerate(places, start=1)), len(places), max)
    )


def shuffled_labels(n: int, seed: int, question: int = 1) -> list[str]:
    """Labels for n items in the right order. Handed out in the order of their labels, they are shuffled."""
    candidates = []
    for candidate in range(1, CANDIDATES + 1):
        draws = [draw(seed, question, candidate, item, int.__mod__) for item in range(1, n + 1)]
        candidates.append([sorted(draws).index(own) + 1 for own in draws])
    return [
        LETTERS[place - 1] if n <= len(LETTERS) else str(place) for place in min(candidates, key=_penalty)
    ]
