"""The prompt's words in an essay: which are put to work, and which are only dropped in."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, pairwise
from statistics import median_high
from typing import NamedTuple

import numpy as np

from xlgen.essays.bags import word_keys
from xlgen.essays.language import Language, Lexicon
from xlgen.essays.words import Sentence

# From a word onward: a noun phrase that no particle takes up, or a verb alone between commas.
_LOOSE = re.compile(r"[NJ][NTMXSJ(.]*+(?:[,DPVWY]|$)|T\.*$|(?<![^,])[VWY]+(?:,|\.*$)")
_OFTEN = 4
_LITTLE = 0.4


class Use(NamedTuple):
    word: str
    sentence: int
    place: int
    is_forced: bool
    """It has no part in the grammar, or its sentence is one of many that repeat or say next to nothing."""


def _setting(sentence: Sentence, place: int) -> tuple[str, ...]:
    """A word with the one before it and the three after it, or as many as come before a comma."""
    comma = sentence.tags.find(",", place, place + 4)
    return sentence.lemmas[max(place - 1, 0) : place + 4 if comma < 0 else comma + 1]


def _in_pair(sentence: Sentence, place: int, wanted: frozenset[str]) -> bool:
    """Whether it shares a particle with another of the prompt's words: 中学校、高校では."""
    return sentence.tags.startswith(",Np", place + 1) and sentence.terms[place + 2] in wanted


def _lip_service(wanted: frozenset[str], sentences: Sequence[Sentence], words: Lexicon) -> set[int]:
    """The sentences that name the subject but say far less than the essay's others, if there are many."""
    naming = [number for number, s in enumerate(sentences) if not wanted.isdisjoint(s.terms)]
    if len(naming) < _OFTEN:
        return set()
    others = [[term for term in s.terms if term and term not in wanted] for s in sentences]
    rarity = words.rarity[words.rows(word_keys(chain.from_iterable(others)))]
    said = np.bincount(
        np.repeat(np.arange(len(others)), list(map(len, others))), rarity, len(others)
    ).tolist()
    little = _LITTLE * median_high(said)
    idle = {number for number in naming if said[number] < little}
    return idle if len(idle) >= _OFTEN else set()


def _is_ungrammatical(sentence: Sentence, place: int, wanted: frozenset[str], language: Language) -> bool:
    if _LOOSE.match(sentence.tags, place, place + 40):
        return not _in_pair(sentence, place, wanted)
    return not language.usual_role_pairs.issuperset(pairwise(sentence.roles[max(place - 1, 0) : place + 2]))


def uses_of(words: Collection[str], sentences: Sequence[Sentence], language: Language) -> list[Use]:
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
    idle = _lip_service(wanted, sentences, language.lexicons[0])
    uses = []
    for number, place, sentence, setting in found:
        word = sentence.terms[place]
        is_forced = (
            number in idle
            or copies[sentence.text] > 1
            or word in sentence.terms[place + 1 : place + 3]
            # Restating the prompt's own phrase is ordinary, so only what follows the phrase can be a formula.
            or (settings[setting] >= _OFTEN and wanted.isdisjoint(setting[2 if place else 1 :]))
            or _is_ungrammatical(sentence, place, wanted, language)
        )
        uses.append(Use(word, number, place, is_forced))
    return uses


def forced_count(uses: Sequence[Use]) -> float:
    """Forced uses beyond the first. Each counts less, the more often its word is also put to work."""
    every = Counter(use.word for use in uses)
    forced = Counter(use.word for use in uses if use.is_forced)
    return max(sum(count * count / every[word] for word, count in forced.items()) - 1, 0.0)


def without_forced(sentences: Sequence[Sentence], uses: Sequence[Use]) -> list[Sentence]:
    """The sentences with the forced words struck from their text and their terms."""
    struck: dict[int, set[int]] = {}
    for use in uses:
        if use.is_forced:
            struck.setdefault(use.sentence, set()).add(use.place)
    kept = list(sentences)
    for number, places in struck.items():
        sentence = kept[number]
        kept[number] = sentence._replace(
            text="".join("・" if place in places else word for place, word in enumerate(sentence.surfaces)),
            terms=tuple("" if place in places else term for place, term in enumerate(sentence.terms)),
        )
    return kept
