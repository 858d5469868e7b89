"""Connectives that promise an order, such as 第一に or 確かに, and whether the essay keeps the promise."""

from collections.abc import Sequence
from math import inf

from xlgen.essays.features.connectives import PHRASES, REVERSE, USES, Connective

STEP_OF = {phrase: step for step, phrases in enumerate(PHRASES["steps"].values()) for phrase in phrases}
_SENTENCES_TO_ANSWER = 4


def out_of_order(connectives: Sequence[Connective], sentences: int) -> list[int]:
    """The sentences that take a step before an earlier one, conclude early, or concede and never turn back."""
    openers = [each for each in connectives if each.opens_sentence]
    first_at = {STEP_OF[each.phrase]: each.sentence for each in reversed(openers) if each.phrase in STEP_OF}
    astray = [at for step, at in first_at.items() if first_at.get(step - 1, at) > at]
    for each in openers:
        if each.phrase in USES["concluding"] and each.sentence < sentences / 2:
            astray.append(each.sentence)
        elif each.phrase in USES["conceding"]:
            turns = (
                turn.sentence for turn in connectives if turn.kind in REVERSE and turn.offset > each.offset
            )
            if next(turns, inf) > each.sentence + _SENTENCES_TO_ANSWER:
                astray.append(each.sentence)
    return sorted(astray)
