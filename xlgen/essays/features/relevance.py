"""Relevance to the prompt: how near the body of an essay is to the prompt's subject."""

from collections import Counter
from math import sumprod

import numpy as np

from xlgen.essays.features.findings import Findings
from xlgen.essays.features.prompt import Prompt
from xlgen.essays.model.lsi import Topic, bags_of
from xlgen.essays.text.arrays import Mask, Numbers, is_among
from xlgen.essays.text.words import Text

# These numbers are tuned with benchmarks/essays_quality.py.
# Relevance grows with a weighted sum of cosines: of words, kanji and letter pairs (as in Bags), and in LSI space.
_OVERLAP_WEIGHTS, _LSI_WEIGHT = (0.4, 0.1, 0.5), 0.11
# Above chance, LSI counts for more, so that an answer in other words earns its points. That takes a prompt
# with several known words: the direction of a short title is too unsure.
_LSI_BY_CHANCE, _KNOWN_WORDS, _FURTHER_LSI_WEIGHT = 0.2, (3, 5), (0, 0.5)
# An S-curve: a word shared by chance earns little, and so does naming the subject yet more often.
_UNRELATED, _HALF_RELEVANT, _STEEPNESS = -0.02, 0.07, 3.5
_MOSTLY_REPEATED = 0.6
# The most sentences at either end that can be a frame, and the fewest that are always left as the body.
_LONGEST_FRAME, _SHORTEST_BODY = 4, 2


def _body(text: Text, is_keyword: Mask, repeated: Numbers, prompt: Prompt) -> Mask:
    """The sentences, less those that open or close the essay by naming the subject, as any essay can."""
    # A list of keywords, or the prompt copied out, says nothing about the subject.
    is_body = (repeated < _MOSTLY_REPEATED) & text.has_predicate
    places, has_keyword = is_body.nonzero()[0].tolist(), text.per_sentence(is_keyword)
    most = min(_LONGEST_FRAME, max(len(places) - _SHORTEST_BODY, 0) // 2)
    for inwards in (places[:most], places[::-1][:most]):
        for place in inwards:
            if not (has_keyword[place] or any(pair in text.sentences[place] for pair in prompt.pairs)):
                break
            is_body[place] = False
    return is_body


def measure_relevance(found: Findings, text: Text, repeated: Numbers, prompt: Prompt) -> None:
    is_keyword = is_among(text.lemmas, prompt.keys)
    is_term, in_body = text.is_term | is_keyword, _body(text, is_keyword, repeated, prompt)[text.sentence_of]
    topic = Topic(bags_of(text, is_term, in_body), prompt.language)
    overlaps, lsi = list(topic.overlaps(prompt.topic)), float(prompt.topic.direction @ topic.direction)
    cosine = sumprod(_OVERLAP_WEIGHTS, overlaps) + _LSI_WEIGHT * lsi
    cosine += np.interp(prompt.known_words, _KNOWN_WORDS, _FURTHER_LSI_WEIGHT) * max(lsi - _LSI_BY_CHANCE, 0)
    rise = (max(cosine - _UNRELATED, 0) / (_HALF_RELEVANT - _UNRELATED)) ** _STEEPNESS
    used = set(text.lemmas[is_keyword & in_body].tolist())
    unused = [word for key, word in prompt.words.items() if key not in used] or [*prompt.words.values()]
    found.add("word_overlap", overlaps[0])
    found.add("lsi", lsi, quote="、".join(unused[:4]))
    found.add("relevance", 100 * rise / (1 + rise), quote="、".join(unused[:4]))
    uses = Counter(text.lemmas[is_keyword].tolist())
    most_used = [(prompt.words[key], count) for key, count in uses.most_common(3)]
    found.add("prompt_echo", sum(count for _, count in most_used) / (is_term.sum() or 1), tally=most_used)
