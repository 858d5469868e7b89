"""Connectives that promise an order, such as 第一に or 確かに, and whether the essay keeps the promise."""

from collections.abc import Sequence

from xlgen.essays.features.connectives import REVERSE, Connective

_STEPS = (
    "まず 先ず はじめに 第一に 一つ目は 1つ目は",
    "第二に 二つ目は 2つ目は",
    "第三に 三つ目は 3つ目は",
)
STEP_OF = {phrase: step for step, phrases in enumerate(_STEPS) for phrase in phrases.split()}
STEP_OF |= dict.fromkeys(("次に", "つぎに"), 1)
_CONCLUDING = frozenset(("以上から", "以上より", "以上のことから", "以上の理由から"))
_CONCEDING = frozenset(("確かに", "たしかに"))
_SENTENCES_TO_ANSWER = 4


def out_of_order(connectives: Sequence[Connective], sentences: int) -> list[int]:
    """The sentences that take a step before an earlier one, conclude early, or concede and never turn back."""
    openers = [each for each in connectives if each.opens_sentence]
    first_at = {STEP_OF[each.phrase]: each.sentence for each in reversed(openers) if each.phrase in STEP_OF}
    astray = [at for step, at in first_at.items() if first_at.get(step - 1, at) > at]
    astray += [
        each.sentence for each in openers if each.phrase in _CONCLUDING and each.sentence < sentences / 2
    ]
    astray += [
        each.sentence
        for each in openers
        if each.phrase in _CONCEDING
        and not any(
            turn.kind in REVERSE
            and turn.offset > each.offset
            and turn.sentence <= each.sentence + _SENTENCES_TO_ANSWER
            for turn in connectives
        )
    ]
    return sorted(astray)
