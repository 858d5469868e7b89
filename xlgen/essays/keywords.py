"""The prompt's words in an essay: which are put to work, and which are only dropped in."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from xlgen.essays.words import Sentence

# From a word onward: a noun phrase that no particle takes up, or a verb alone between commas.
_LOOSE = re.compile(r"[NJ][NTMXSJ(.]*+(?:[,DPVWY]|$)|T\.*$|(?<![^,])[VWY]+(?:,|\.*$)")
_OFTEN = 4


class Use(NamedTuple):
    word: str
    sentence: int
    place: int
    is_forced: bool
    """It has no part in the grammar, or stands in a repeated sentence or formula."""


def _setting(sentence: Sentence, place: int) -> tuple[str, ...]:
    """A word with the one before it and the three after it, or as many as come before a comma."""
    comma = sentence.tags.find(",", place, place + 4)
    return sentence.lemmas[max(place - 1, 0) : place + 4 if comma < 0 else comma + 1]


def _in_pair(sentence: Sentence, place: int, wanted: frozenset[str]) -> bool:
    """Whether it shares a particle with another of the prompt's words: 中学校、高校では."""
    return sentence.tags.startswith(",Np", place + 1) and sentence.terms[place + 2] in wanted


def uses_of(words: Collection[str], sentences: Sequence[Sentence]) -> list[Use]:
    wanted = frozenset(words)
    found = [
        (number, place, sentence, _setting(sentence, place))
        for number, sentence in enumerate(sentences)
        if not wanted.isdisjoint(sentence.terms)
        for place, term in enumerate(sentence.terms)
        if term in wanted
    ]
    settings = Counter(setting for *_, setting in found)
    copies = Counter(sentence.text for sentence in sentences)
    uses = []
    for number, place, sentence, setting in found:
        word = sentence.terms[place]
        is_forced = (
            copies[sentence.text] > 1
            or word in sentence.terms[place + 1 : place + 3]
            # Restating the prompt's own phrase is ordinary, so only what follows the phrase can be a formula.
            or (settings[setting] >= _OFTEN and wanted.isdisjoint(setting[2 if place else 1 :]))
            or (
                bool(_LOOSE.match(sentence.tags, place, place + 40)) and not _in_pair(sentence, place, wanted)
            )
        )
        uses.append(Use(word, number, place, is_forced))
    return uses


def without(uses: Iterable[Use], sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences with those words struck from their text and their terms."""
    struck: dict[int, set[int]] = {}
    for use in uses:
        struck.setdefault(use.sentence, set()).add(use.place)
    kept = list(sentences)
    for number, places in struck.items():
        sentence = kept[number]
        kept[number] = sentence._replace(
            text="".join("・" if place in places else word for place, word in enumerate(sentence.surfaces)),
            terms=tuple("" if place in places else term for place, term in enumerate(sentence.terms)),
        )
    return kept
