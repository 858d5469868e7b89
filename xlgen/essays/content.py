"""Whether an essay is about its prompt."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from xlgen.essays.bags import bags_of, word_keys
from xlgen.essays.findings import Findings
from xlgen.essays.keywords import Use, uses_of, without
from xlgen.essays.language import KANJI_IN_LSI, Language, Lexicon, Vectors
from xlgen.essays.prose import normalise
from xlgen.essays.stuffing import measure_stuffing
from xlgen.essays.words import Sentence, analyse

# Relevance is a weighted mean of cosines: of words, kanji and letter pairs (as in Bags), and in LSI space.
_OVERLAP_WEIGHTS = (0.35, 0.15, 0.42)
_LSI_WEIGHT = 0.08
_MOSTLY = 0.6
_PROBABLY = 0.4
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

    def __init__(self, sentences: Sequence[Sentence], language: Language) -> None:
        self.bags = bags_of(sentences)
        rows, self.weights = zip(*map(Lexicon.weigh, language.lexicons, self.bags), strict=True)
        words, kanji = map(Vectors.total, language.vectors, rows, self.weights)
        direction = words + KANJI_IN_LSI * kanji
        self.direction = direction / (np.linalg.norm(direction) or 1)

    def overlaps(self, other: "Topic") -> Iterator[float]:
        """The cosine for each kind of bag."""
        for bag, weights, other_bag, other_weights in zip(
            self.bags, self.weights, other.bags, other.weights, strict=True
        ):
            _, here, there = np.intersect1d(bag.keys, other_bag.keys, assume_unique=True, return_indices=True)
            yield float(weights[here] @ other_weights[there])


class Prompt:
    """A prompt, analysed once for all the essays that answer it."""

    def __init__(self, text: str, language: Language) -> None:
        self.language = language
        self.sentences = analyse(normalise(text))
        subject = analyse(_INSTRUCTIONS.sub("、", normalise(text)))
        self.topic = Topic(subject, language)
        words = list(dict.fromkeys(term for s in subject for term in s.terms if term))
        weights = self.topic.weights[0][self.topic.bags.words.keys.searchsorted(word_keys(words))]
        self.words = [words[place] for place in np.argsort(-weights, kind="stable")[:_MOST_KEYWORDS]]
        """The words that name its subject, the most telling first."""


def measure_content(
    found: Findings, sentences: Sequence[Sentence], repeated: Sequence[float], prompt: Prompt
) -> None:
    uses = uses_of(prompt.words, sentences)
    doubts = measure_stuffing(found, sentences, uses, frozenset(prompt.words), prompt.language)
    added = {use for use in uses if doubts[use] > _PROBABLY}
    # A list of keywords, or the prompt copied out, says nothing about the subject.
    statements = [
        sentence
        for sentence, share in zip(without(added, sentences), repeated, strict=True)
        if share < _MOSTLY and sentence.has_predicate
    ]
    essay = Topic(statements, prompt.language)
    overlaps = list(essay.overlaps(prompt.topic))
    lsi = float(prompt.topic.direction @ essay.direction)
    cosine = _LSI_WEIGHT * lsi + sum(w * part for w, part in zip(_OVERLAP_WEIGHTS, overlaps, strict=True))
    # Not every added word can be told from an honest one, so any beyond the first discredit the rest.
    cosine *= 1 - max(sum(doubts.values()) - 1, 0) / max(len(uses), 1)
    used = {use.word for use in uses if use not in added}
    unused = [word for word in prompt.words if word not in used] or prompt.words
    found.add("word_overlap", overlaps[0])
    found.add("lsi", lsi, words=unused[:4])
    # Squared, so that the one word that any essay may share with a prompt by chance earns little.
    found.add("relevance", 100 * cosine * abs(cosine), words=unused[:4])
    _echoes(found, sentences, uses)


def _echoes(found: Findings, sentences: Sequence[Sentence], uses: Sequence[Use]) -> None:
    most_used = Counter(use.word for use in uses).most_common(3)
    terms = sum(len(s.terms) - s.terms.count("") for s in sentences)
    found.add("prompt_echo", sum(n for _, n in most_used) / max(terms, 1), tally=most_used)
