"""How far the signs of stuffing, taken together, discredit an essay's use of the prompt's words.

The weights are tuned to doubt few of the benchmark's intact texts and most of its stuffed ones.
"""

import math
from collections.abc import Mapping

from xlgen.essays.uses import FEWEST_FOR_A_HABIT, Uses


def excess_of_signs(values: Mapping[str, float], uses: Uses, forced: int) -> float:
    """The signs beyond those that an honest essay shows by chance."""
    signs = (
        0.9 * forced
        + 0.6 * values["misplaced_keywords"]
        + 85 * values["tacked_keywords"]
        + 1.1 * values["empty_mentions"]
        + 0.9 * values["stray_mentions"]
        + 13.5 * values["prefaces"]
        + 4.5 * values["formulaic_keywords"] / max(values["sentences"], FEWEST_FOR_A_HABIT)
    )
    opens_with_subject = 0 in uses.sentences[:1]
    return signs - 3 - 0.09 * uses.mentions - 2 * opens_with_subject


def doubt_of(excess: float, uses: Uses, lsi_of_the_rest: float) -> float:
    """From 0 to 1. An essay whose other words are near the prompt had no need to stuff, and is doubted less."""
    unexcused = max(excess - 4 * max(lsi_of_the_rest, 0) * math.sqrt(uses.mentions), 0)
    # The signs can be wrong, so doubt nears 1 only slowly.
    return unexcused / (unexcused + 0.3 + 0.06 * uses.mentions)
