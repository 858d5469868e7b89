"""Whether an essay is about its prompt."""

import re
from collections import Counter
from collections.abc import Iterator
from operator import mul
from typing import NamedTuple

import numpy as np

from xlgen.essays.doubt import doubt_of, excess_of_signs
from xlgen.essays.features.findings import Findings
from xlgen.essays.features.repetition import runs_of
from xlgen.essays.model.language import KANJI_IN_LSI, Language, Lexicon, Vectors
from xlgen.essays.model.lsi import Bags, bags_of
from xlgen.essays.stuffing import measure_stuffing
from xlgen.essays.text.characters import normalise
from xlgen.essays.text.tokenizer import analyse, lemma_of
from xlgen.essays.text.words import Mask, Numbers
from xlgen.essays.uses import Uses

# Relevance grows with a weighted sum of cosines: of words, kanji and letter pairs (as in Bags), and in LSI space.
_OVERLAP_WEIGHTS = (0.4, 0.1, 0.5)
_LSI_WEIGHT = 0.11
# Above chance, LSI counts for more, so that an answer in other words earns its points. That takes a prompt
# with several known words: the direction of a short title is too unsure.
_LSI_BY_CHANCE, _KNOWN_WORDS, _FURTHER_LSI_WEIGHT = 0.2, (3, 5), (0, 0.5)
_UNRELATED, _HALF_RELEVANT = -0.02, 0.1
_MOSTLY = 0.6
# A prompt with a passage to read has so many words that any honest essay uses some of them loosely.
_MOST_KEYWORDS = 24


# What a prompt says about the task, not about the subject.
_INSTRUCTIONS = re.compile(
    r"[0-9,〇一二三四五六七八九十百千]+(?:文?字)?(?:[~〜-]|から)?[0-9,]*文?字(?:以内|以上|以下|程度|前後|くらい)?で?"
    r"|(?:あなた|自分|自身)の(?:考え|意見|立場|経験|体験)"
    r"|(?:述べ|論じ|書き|記し|答え|まとめ|(?:説明|記述|論述)し)(?:なさい|よ|ましょう)"
    r"|(?:述べ|論じ|書い|答え|まとめ|(?:説明|記述|論述)し)て(?:ください|下さい)"
    r"|(?:具体例|理由|根拠|例)を(?:挙げ|あげ|示し|交え|まじえ)(?:ながら|つつ|て)?"
    r"|具体的に|自由に|小論文"
)


class Topic:
    """A text as TF-IDF weights and as a direction in LSI space."""

    def __init__(self, bags: Bags, language: Language) -> None:
        self.bags = bags
        rows, self.weights = zip(*map(Lexicon.weigh, language.lexicons, bags, strict=False), strict=True)
        words, kanji = map(
            Vectors.total, (language.word_vectors, language.kanji_vectors), rows, self.weights, strict=False
        )
        direction = words + KANJI_IN_LSI * kanji
        self.direction = direction / (np.linalg.norm(direction) or 1)

    def overlaps(self, other: Topic) -> Iterator[float]:
        """The cosine for each kind of bag."""
        for bag, weights, other_bag, other_weights in zip(
            self.bags, self.weights, other.bags, other.weights, strict=True
        ):
            here = bag.keys.searchsorted(other_bag.keys)
            is_shared = bag.keys.searchsorted(other_bag.keys, "right") > here
            yield float(weights[here[is_shared]] @ other_weights[is_shared])


class Prompt:
    """A prompt, analysed once for all the essays that answer it."""

    def __init__(self, text: str, language: Language) -> None:
        self.language = language
        self.runs = runs_of(analyse(normalise(text)))[0]
        subject = analyse(_INSTRUCTIONS.sub("、", normalise(text)))
        # A prompt such as 私 or 時 has no term, and yet it names a subject.
        is_term = subject.is_term if subject.is_term.any() else subject.tagged("NTPDSvwy")
        self.topic = Topic(bags_of(subject, is_term), language)
        by_weight = (-self.topic.weights[0]).argsort(kind="stable")
        self.keys = self.topic.bags.words.keys[by_weight[:_MOST_KEYWORDS]]
        """The words that name its subject, the most telling first."""
        self.words = {key: lemma_of(key) for key in self.keys.tolist()}
        known = language.words.knows(self.keys).sum()
        self.further_lsi_weight = float(np.interp(known, _KNOWN_WORDS, _FURTHER_LSI_WEIGHT))


class Closeness(NamedTuple):
    word_overlap: float
    lsi: float
    relevance: float


def _closeness(uses: Uses, counts: Mask, prompt: Prompt) -> Closeness:
    essay = Topic(bags_of(uses.text, uses.text.is_term | uses.is_use, counts), prompt.language)
    overlaps, lsi = list(essay.overlaps(prompt.topic)), float(prompt.topic.direction @ essay.direction)
    cosine = _LSI_WEIGHT * lsi + sum(map(mul, _OVERLAP_WEIGHTS, overlaps, strict=False))
    cosine += prompt.further_lsi_weight * max(lsi - _LSI_BY_CHANCE, 0)
    # An S-curve: a word shared by chance earns little, and so does naming the subject yet more often.
    odds = (max(cosine - _UNRELATED, 0) / (_HALF_RELEVANT - _UNRELATED)) ** 3.5
    return Closeness(overlaps[0], lsi, 100 * odds / (1 + odds))


def measure_content(found: Findings, uses: Uses, repeated: Numbers, prompt: Prompt) -> None:
    text = uses.text
    is_forced = measure_stuffing(found, uses, prompt.language)
    # A list of keywords, or the prompt copied out, says nothing about the subject.
    counts = ((repeated < _MOSTLY) & text.has_predicate)[text.sentence_of]
    counts[uses.places[is_forced]] = False
    word_overlap, lsi, relevance = _closeness(uses, counts, prompt)
    if (excess := excess_of_signs(found.values, uses, int(is_forced.sum()))) > 0:
        # Added words cannot all be told from honest ones, so the essay must show its subject without them.
        rest = _closeness(uses, counts & ~uses.is_use, prompt)
        relevance -= doubt_of(excess, uses, rest.lsi) * max(relevance - rest.relevance, 0)
    used = set(uses.lemmas[~is_forced].tolist())
    unused = [word for key, word in prompt.words.items() if key not in used] or [*prompt.words.values()]
    found.add("word_overlap", word_overlap)
    found.add("lsi", lsi, words=unused[:4])
    found.add("relevance", relevance, words=unused[:4])
    most_used = [(prompt.words[key], count) for key, count in Counter(uses.lemmas.tolist()).most_common(3)]
    terms = int(np.count_nonzero(text.is_term | uses.is_use))
    found.add("prompt_echo", sum(count for _, count in most_used) / max(terms, 1), tally=most_used)
