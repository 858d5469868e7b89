"""Signs that the prompt's words were added to an essay. Most lie in the pattern of uses, not in any one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from xlgen.essays.bags import word_keys
from xlgen.essays.findings import Findings
from xlgen.essays.keywords import Use
from xlgen.essays.language import Language, Lexicon
from xlgen.essays.roles import Grammar
from xlgen.essays.words import Sentence

Doubts = dict[Use, float]
"""From 0 to 1, how surely each use was only added."""

# One word that the analyser misreads must not be proof.
_GREATEST_MISFIT = 100
_SHARES_DROPPED_IN = np.array([[0], [0.1], [0.2], [0.4], [0.6], [0.8], [0.95]])

_NOUN_TAGS = "NTMXSJ"
_NOUN_PHRASE = re.compile(f"[{_NOUN_TAGS}]+")
# What can hang a word on the noun after it, and on the noun before it.
_LINKS = {1: ("の", "な", "や", "・"), -1: ("や", "・", "（")}
# These count less: technical prose is full of compounds, and 日本の料理は… says what its clause is about.
_IN_COMPOUND, _OPENING_CLAUSE = 0.3, 0.5
_FREE_MODIFIERS = 3

# A word that no other sentence takes up ties its sentence to nothing.
_MENTIONED_ONCE = 0.4
_HABIT_EXCUSES = 0.3

# Each is the range over which doubt grows from none to certainty.
_MISPLACED, _TACKED_ON, _EMPTY_MENTIONS = (3, 7), (0.02, 0.05), (1.5, 3)
_SAYS_LITTLE = (0.38, 0.16)


def _doubt(value: float, span: tuple[float, float]) -> float:
    none, certain = span
    return min(max((value - none) / (certain - none), 0), 1)


def _forced(found: Findings, sentences: Sequence[Sentence], uses: Sequence[Use]) -> Doubts:
    """Forced uses beyond the first. Each counts less, the more often its word is also put to work."""
    forced = [use for use in uses if use.is_forced]
    every, by_word = (Counter(use.word for use in each) for each in (uses, forced))
    count = sum(times * times / every[word] for word, times in by_word.items())
    places = Counter(use.sentence for use in forced)
    quote = sentences[places.most_common(1)[0][0]].text if forced else ""
    found.add("forced_keywords", max(count - 1, 0), quote=quote)
    return dict.fromkeys(forced, 1)


def _misplaced(
    found: Findings,
    sentences: Sequence[Sentence],
    uses: Sequence[Use],
    wanted: frozenset[str],
    grammar: Grammar,
) -> Doubts:
    """The log likelihood ratio for some share of the uses having been dropped in at random."""
    misfits: dict[Use, float] = {}
    # A phrase that recurs is evidence once, and one made of the prompt's words is none.
    by_phrase: dict[tuple[str, ...], float] = {}
    for use in uses:
        sentence, place = sentences[use.sentence], use.place
        if sum(map(wanted.__contains__, sentence.terms[max(place - 1, 0) : place + 2])) == 1:
            misfit = misfits[use] = min(grammar.misfit(sentence, place), _GREATEST_MISFIT)
            phrase = sentence.lemmas[place : place + 2]
            by_phrase[phrase] = max(misfit, by_phrase.get(phrase, 0))
    likelihoods = 1 + _SHARES_DROPPED_IN * (np.array([*by_phrase.values()]) - 1)
    evidence = float(np.log(likelihoods).sum(axis=1).max())
    quote = sentences[max(misfits, key=misfits.__getitem__).sentence].text if misfits else ""
    found.add("misplaced_keywords", evidence, quote=quote)
    return dict.fromkeys((use for use, misfit in misfits.items() if misfit > 1), _doubt(evidence, _MISPLACED))


def _attachments(sentence: Sentence, place: int) -> Iterator[tuple[int, float]]:
    """The place of each noun that a word is attached to, and how far that counts as tacking on."""
    tags, places = sentence.tags, range(len(sentence.tags))
    for step in (1, -1):
        beside, beyond = place + step, place + 2 * step
        if beside in places and tags[beside] == "N":
            yield beside, _IN_COMPOUND
        elif beyond in places and sentence.surfaces[beside] in _LINKS[step] and tags[beyond] in _NOUN_TAGS:
            yield beyond, _OPENING_CLAUSE if place == 0 or tags[place - 1] == "," else 1


def _tacked_on(
    found: Findings, sentences: Sequence[Sentence], uses: Sequence[Use], wanted: frozenset[str]
) -> Doubts:
    """The share of noun phrases that attach a prompt word to yet another noun, beyond the first few."""
    modifiers, phrases = [], {}
    for use in uses:
        sentence = sentences[use.sentence]
        for noun, weight in _attachments(sentence, use.place):
            if sentence.terms[noun] not in wanted:
                modifiers.append(use)
                first, last = sorted((noun, use.place))
                phrases["".join(sentence.surfaces[first : last + 1])] = weight
    beyond = max(sum(phrases.values()) - _FREE_MODIFIERS, 0)
    share = beyond and min(beyond / sum(len(_NOUN_PHRASE.findall(s.tags)) for s in sentences), 1)
    found.add("tacked_keywords", share, words=list(phrases)[:5])
    return dict.fromkeys(modifiers, _doubt(share, _TACKED_ON))


def _said(sentences: Sequence[Sentence], wanted: frozenset[str], words: Lexicon) -> list[float]:
    """The rarity of each sentence's words other than the prompt's, as a share of a typical sentence's."""
    others = [[term for term in dict.fromkeys(s.terms) if term and term not in wanted] for s in sentences]
    keys, places, spread = np.unique(
        word_keys(chain.from_iterable(others)), return_inverse=True, return_counts=True
    )
    rarity = (words.rarity[words.rows(keys)] * np.where(spread > 1, 1, _MENTIONED_ONCE))[places]
    said = np.bincount(np.repeat(np.arange(len(others)), list(map(len, others))), rarity, len(others))
    # Weighted by what each says, so that adding empty sentences does not lower the standard.
    typical = said @ said / said.sum() if said.any() else 1
    shares: list[float] = (said / typical).tolist()
    return shares


def _lip_service(
    found: Findings,
    sentences: Sequence[Sentence],
    uses: Sequence[Use],
    wanted: frozenset[str],
    words: Lexicon,
) -> Doubts:
    """The number of sentences that name the subject and say little else."""
    said = _said(sentences, wanted, words)
    empty = [_doubt(share, _SAYS_LITTLE) for share in said]
    naming = {use.sentence for use in uses}
    # An essay may well open and close with a bare statement of its subject.
    between = [share * (number in naming) for number, share in enumerate(empty)]
    between[0] = between[-1] = 0
    # A writer of many short sentences will name the subject in some of them.
    habit = sum(share for number, share in enumerate(empty) if number not in naming) / len(empty)
    count = max(sum(between) - _HABIT_EXCUSES * habit * len(naming), 0)
    found.add("empty_mentions", count, by_sentence=between)
    doubt = _doubt(count, _EMPTY_MENTIONS)
    return {use: doubt * empty[use.sentence] for use in uses if use.sentence}


def measure_stuffing(
    found: Findings,
    sentences: Sequence[Sentence],
    uses: Sequence[Use],
    wanted: frozenset[str],
    language: Language,
) -> Doubts:
    signs = (
        _forced(found, sentences, uses),
        _misplaced(found, sentences, uses, wanted, language.grammar),
        _tacked_on(found, sentences, uses, wanted),
        _lip_service(found, sentences, uses, wanted, language.lexicons[0]),
    )
    return {use: max(doubts.get(use, 0) for doubts in signs) for use in uses}
