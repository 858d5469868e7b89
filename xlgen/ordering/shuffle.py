"""The handout's seeded shuffle, in whole numbers small enough for a spreadsheet to repeat it exactly."""

from collections.abc import Callable, Sequence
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


def _gives_away(places: Sequence[int]) -> int:
    """Items in their own place, right neighbours, reversed neighbours and any overall trend all help a guesser."""
    n = len(places)
    steps = [later - earlier for earlier, later in zip(places, places[1:], strict=False)]
    own = sum(place == item for item, place in enumerate(places, start=1))
    trend = 4 * sum(item * place for item, place in enumerate(places, start=1)) - n * (n + 1) ** 2
    return (2 * (own + steps.count(1)) + steps.count(-1)) * n * (n * n - 1) + 18 * abs(trend)


def shuffled_labels(n: int, seed: int, question: int = 1) -> list[str]:
    """Labels for n items in the right order. Handed out in the order of their labels, they are shuffled."""
    candidates = []
    for candidate in range(1, CANDIDATES + 1):
        draws = [draw(seed, question, candidate, item, int.__mod__) for item in range(1, n + 1)]
        candidates.append([sorted(draws).index(own) + 1 for own in draws])
    return [
        LETTERS[place - 1] if n <= len(LETTERS) else str(place) for place in min(candidates, key=_gives_away)
    ]
