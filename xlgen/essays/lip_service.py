"""Sentences that name the subject, and say little else or nothing that the rest of the essay takes up."""

import numpy as np

from xlgen.essays.features.findings import Findings
from xlgen.essays.text.words import Mask, Numbers, Places, tally
from xlgen.essays.uses import Uses, some_added

# A word that no other sentence takes up ties its sentence to nothing.
_MENTIONED_ONCE = 0.4
# As shares of what a typical sentence says.
_SAYS_ENOUGH, _SAYS_NOTHING = 0.38, 0.16
_HABIT_EXCUSES = 0.3
# Any writer may bring in a sentence of fresh words.
_MOST_FOR_A_STRAY = 2


def _empty(found: Findings, naming: Mask, said: Numbers) -> None:
    # Weighted by what each says, so that adding empty sentences does not lower the standard.
    typical = said @ said / said.sum() if said.any() else 1
    empty = np.minimum(np.maximum(_SAYS_ENOUGH - said / typical, 0) / (_SAYS_ENOUGH - _SAYS_NOTHING), 1)
    found.add("padding", empty.sum() / len(empty), by_sentence=empty)
    # An essay may well open and close with a bare statement of its subject.
    between = empty * naming
    between[0] = between[-1] = 0
    # A writer of many short sentences will name the subject in some of them.
    excused = _HABIT_EXCUSES * (empty @ ~naming) / len(said) * naming.sum()
    found.add("empty_mentions", max(between.sum() - excused, 0), by_sentence=between)


def _stray(found: Findings, naming: Mask, sentences: Places, rarity: Numbers, recurs: Mask) -> None:
    """A sentence from elsewhere shares a term with the essay only as often as any text has that term."""
    by_chance = np.exp(-rarity)
    expected = by_chance.sum()
    carried = min(max((recurs.sum() - expected + 1) / (len(recurs) - expected + 3), 0.05), 0.9)
    ratios = np.where(recurs, by_chance / (by_chance + (1 - by_chance) * carried), 1 / (1 - carried))
    log_odds = np.bincount(sentences, np.log(ratios), len(naming))
    evidence = some_added(np.minimum(log_odds, _MOST_FOR_A_STRAY), naming)
    found.add("stray_mentions", evidence, by_sentence=log_odds * naming)


def measure_lip_service(found: Findings, uses: Uses) -> None:
    terms, count = uses.terms, len(uses.text.sentences)
    pairs = (terms.which * count + terms.sentences)[~uses.is_use[terms.places]]
    others, sentences = np.divmod(tally(pairs).keys, count)
    rarity, recurs = terms.rarity[others], np.bincount(others)[others] > 1
    naming = np.bincount(uses.sentences, minlength=count) > 0
    _empty(found, naming, np.bincount(sentences, rarity * np.where(recurs, 1, _MENTIONED_ONCE), count))
    _stray(found, naming, sentences, rarity, recurs)
