"""Whether an essay is about its prompt."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from xlgen.essays.findings import Findings
from xlgen.essays.keywords import Use, forced_count, uses_of, without_forced
from xlgen.essays.language import KANJI_IN_LSI, Bags, Language, bags_of
from xlgen.essays.prose import normalise
from xlgen.essays.words import Sentence, analyse

# Relevance is a weighted mean of cosines: of words, kanji and letter pairs (as in Bags), and in LSI space.
_OVERLAP_WEIGHTS = (0.35, 0.15, 0.42)
_LSI_WEIGHT = 0.08
_MOSTLY = 0.6

# What a prompt says about the task, not about the subject.
_INSTRUCTIONS = re.compile(
    r"[0-9,〇一二三四五六七八九十百千]+(?:文?字)?(?:[~〜-]|から)?[0-9,]*文?字(?:以内|以上|以下|程度|前後|くらい)?で?"
    r"|(?:あなた|自分|自身)の(?:考え|意見|立場|経験|体験)"
    r"|(?:述べ|論じ|書き|記し|答え|まとめ|(?:説明|記述|論述)し)(?:なさい|よ|ましょう)"
    r"|(?:述べ|論じ|書い|答え|まとめ|(?:説明|記述|論述)し)て(?:ください|下さい)"
    r"|(?:具体例|理由|根拠|例)を(?:挙げ|あげ|示し|交え|まじえ)(?:ながら|つつ|て)?"
    r"|具体的に|自由に|小論文"
)


class _Topic:
    """A text as TF-IDF weights and as a direction in LSI space."""

    def __init__(self, bags: Bags, language: Language) -> None:
        weighed = [lexicon.weigh(bag) for lexicon, bag in zip(language.lexicons, bags, strict=True)]
        self.weights = [
            dict(zip(bag, w.tolist(), strict=True)) for bag, (_, w) in zip(bags, weighed, strict=True)
        ]
        words, kanji = (
            w @ vectors[rows] for (rows, w), vectors in zip(weighed, language.vectors, strict=False)
        )
        direction = words + KANJI_IN_LSI * kanji
        self.direction = direction / (np.linalg.norm(direction) or 1)


class Prompt:
    """A prompt, analysed once for all the essays that answer it."""

    def __init__(self, text: str, language: Language) -> None:
        self.language = language
        self.sentences = analyse(normalise(text))
        bags = bags_of(analyse(_INSTRUCTIONS.sub("、", normalise(text))))
        self.topic = _Topic(bags, language)
        weights = self.topic.weights[0]
        self.words = sorted(weights, key=weights.__getitem__, reverse=True)
        """The words that name its subject, the most telling first."""


def measure_content(
    found: Findings, sentences: Sequence[Sentence], repeated: Sequence[float], prompt: Prompt
) -> None:
    uses = uses_of(prompt.words, sentences)
    # A list of keywords, or the prompt copied out, says nothing about the subject.
    statements = [
        sentence
        for sentence, share in zip(without_forced(sentences, uses), repeated, strict=True)
        if share < _MOSTLY and sentence.has_predicate
    ]
    bags = bags_of(statements)
    essay = _Topic(bags, prompt.language)
    overlaps = [
        sum((weight * written.get(key, 0.0) for key, weight in asked.items()), 0.0)
        for asked, written in zip(prompt.topic.weights, essay.weights, strict=True)
    ]
    lsi = float(prompt.topic.direction @ essay.direction)
    cosine = _LSI_WEIGHT * lsi + sum(w * part for w, part in zip(_OVERLAP_WEIGHTS, overlaps, strict=True))
    unused = [word for word in prompt.words if word not in bags.words] or prompt.words
    found.add("word_overlap", overlaps[0])
    found.add("lsi", lsi, words=unused[:4])
    # Squared, so that the one word that any essay may share with a prompt by chance earns little.
    found.add("relevance", 100 * cosine * abs(cosine), words=unused[:4])
    _echoes(found, sentences, uses)


def _echoes(found: Findings, sentences: Sequence[Sentence], uses: Sequence[Use]) -> None:
    most_used = Counter(use.word for use in uses).most_common(3)
    terms = sum(len(s.terms) - s.terms.count("") for s in sentences)
    found.add("prompt_echo", sum(n for _, n in most_used) / max(terms, 1), tally=most_used)
    forced = Counter(use.sentence for use in uses if use.is_forced)
    found.add("forced_keywords", forced_count(uses), by_sentence=[forced[n] for n in range(len(sentences))])
