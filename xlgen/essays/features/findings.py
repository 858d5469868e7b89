"""An essay's measured features, each with the words that show it."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from xlgen.essays.text.arrays import Numbers

type Side = Literal["high", "low"]

LONGEST_QUOTE = 60


def shortened(quote: str) -> str:
    return quote if len(quote) <= LONGEST_QUOTE else f"{quote[: LONGEST_QUOTE - 16]}……{quote[-14:]}"


class Findings:
    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences
        self.values: dict[str, float] = {}
        self.quotes: dict[tuple[str, Side], str] = {}
        """What to show a student whose feature is too high, or too low."""

    def add(
        self,
        feature: str,
        value: float,
        *,
        by_sentence: Sequence[float] | Numbers = (),
        tally: Sequence[tuple[str, int]] = (),
        quote: str = "",
    ) -> None:
        """Record a value, with a quote, counted words, or each sentence's part in it."""
        # Rounded, so that a value on a fence falls on the same side of it in every program.
        self.values[feature] = round(value if isinstance(value, int) else float(value), 9)
        high = low = shortened(quote or "、".join(f"{word}×{count}" for word, count in tally))
        if len(by_sentence):
            parts = np.asarray(by_sentence)
            high, low = (shortened(self._sentences[int(n)]) for n in (parts.argmax(), parts.argmin()))
        self.quotes[feature, "high"], self.quotes[feature, "low"] = high, low
