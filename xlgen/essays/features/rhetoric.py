"""How an essay's sentences and words read."""

import re
from functools import lru_cache
from itertools import chain
from statistics import median

import numpy as np

from xlgen.essays.features.findings import Findings
from xlgen.essays.model.language import Language
from xlgen.essays.model.logistic import sigmoid
from xlgen.essays.model.lsi import Terms
from xlgen.essays.model.particles import clues_at, is_joint
from xlgen.essays.text.arrays import Places, is_among, key_of
from xlgen.essays.text.characters import HIRAGANA, KANJI
from xlgen.essays.text.tokenizer import lemma_of
from xlgen.essays.text.words import Text

# The paper's definition of a big word, in kana.
BIG_WORD_READING = 6

# A bunsetsu is one content word or compound and the function words after it. This matches the content part,
# with the verbs that lean on it: 勉強する, 読んでいる, 静かである.
_BUNSETSU = re.compile(
    r"(?:X*[NTMPJS][NTMXJS]*(?:u?[vwy])?|D|X*[VWYvwy])(?:(?<=[Yy])[VWYvwy]|(?:u*c|u)p?[vwy])*"
)
_CLAUSE_MARK = "、"
_EMBEDDED = re.compile(r"(?:[Ww]|(?<![JS])t)(?=[,(]?[NTMPXJ])")
_CONTINUATIVE = re.compile(r"[Yyu],|c(?!p?[vwy])")
_NOUN = re.compile(r"X*[NT][NTS]*")
# A stop where a comma should be: after a continuative form, or は, が, を and the like.
_BREAKS_OFF = re.compile(r"(?:[Yyuc]|(?<![VWvwatn])p)\.$")
# The other way about: a comma after a form that ends a sentence.
_SPLICE = re.compile(r"[VWvwat],(?!p)")
_PASSIVE = np.array([key_of("れる"), key_of("られる")])
_FINAL_PARTICLES = frozenset("かねよなわぞさ")
_POLITE = np.array([*map(key_of, ("です", "ます", "下さる"))])
_WORDS_IN_AN_ENDING = 5
_ENDS_IN_PREDICATE = re.compile(r"[VWvwat]p?\.$")
# The log odds against any one particle being wrong.
_PRESUMED_RIGHT = 3


def _lengths(found: Findings, text: Text) -> None:
    per_sentence = {
        "sentence": [[len(sentence)] for sentence in text.sentences],
        "clause": [[*map(len, sentence.split(_CLAUSE_MARK))] for sentence in text.sentences],
        "bunsetsu": [[*map(len, map(_BUNSETSU.findall, tags.split(",")))] for tags in text.tag_lines],
    }
    for unit, sizes in per_sentence.items():
        largest = np.array([*map(max, sizes)])
        found.add(f"{unit}_median", median(chain.from_iterable(sizes)), by_sentence=largest)
        found.add(f"{unit}_max", largest.max().item(), by_sentence=largest)


def _kanji(found: Findings, text: Text) -> None:
    # A loanword in katakana has no kanji that its writer could have used.
    kanji, kana = (
        np.add.reduceat(text.scripts == script, text.offsets[text.starts], dtype=int)
        for script in (KANJI, HIRAGANA)
    )
    ratio = kanji.sum() / max(kanji.sum() + kana.sum(), 1)
    found.add("kanji_ratio", ratio, by_sentence=kanji - ratio * (kanji + kana))


def _breaks_off(sentence: str, tags: str, has_predicate: bool) -> bool:
    if not sentence.endswith("。") or sentence[-2] in _FINAL_PARTICLES:
        return False
    return not has_predicate or bool(_BREAKS_OFF.search(tags, len(tags) - 2))


def _syntax(found: Findings, text: Text) -> None:
    embedded, chains, splices = (
        [*map(len, map(pattern.findall, text.tag_lines))] for pattern in (_EMBEDDED, _CONTINUATIVE, _SPLICE)
    )
    found.add("chain_max", max(chains), by_sentence=chains)
    for feature, counts in (
        ("embedded", embedded),
        ("fragments", [*map(_breaks_off, text.sentences, text.tag_lines, text.has_predicate, strict=False)]),
        ("splices", splices),
        ("passives", (text.per_sentence(is_among(text.lemmas, _PASSIVE)) > 0).tolist()),
    ):
        found.add(feature, sum(counts) / len(counts), by_sentence=counts)


def _grammar(found: Findings, text: Text, language: Language) -> None:
    is_word = ~text.tagged("\n")
    odd = text.per_sentence(~language.role_pairs.knows(text.role_pairs) & is_word)
    found.add("odd_grammar", odd.sum() / is_word.sum(), by_sentence=odd)
    joints = is_joint(text).nonzero()[0]
    chances = sigmoid(language.wrong_particle.log_odds(clues_at(text, joints)) - _PRESUMED_RIGHT)
    worst = text.sentences[text.sentence_of[joints[chances.argmax()]]] if len(joints) else ""
    found.add("odd_particles", chances.sum() / max(len(joints), 1), quote=worst)


def yule_k(counts: Places) -> float:
    """Yule's characteristic: 10,000 times the chance, near enough, that two words drawn are the same."""
    total = int(counts.sum())
    return 10_000 * (int(counts @ counts) - total) / total**2 if total else 0.0


def _vocabulary(found: Findings, text: Text, terms: Terms) -> None:
    by_count = (-terms.counts).argsort(kind="stable")
    commonest = [(lemma_of[terms.lemmas[n]], terms.counts[n]) for n in by_count[:3]]
    independent = text.vocabulary.which[~text.tagged("atucnp,(.\n")]
    found.add("yule_k", yule_k(np.bincount(independent)), tally=commonest)
    read = [0, *text.reading_lengths.cumsum().tolist()]
    nouns = [read[noun.end()] - read[noun.start()] >= BIG_WORD_READING for noun in _NOUN.finditer(text.tags)]
    found.add("big_words", sum(nouns) / max(len(nouns), 1))


@lru_cache(1)
def stray_style(text: Text) -> tuple[list[int], bool, int]:
    """The statements in the less used style; whether that is です・ます; and how many statements there are."""
    polite: list[int] = []
    plain: list[int] = []
    is_ending = text.ends[text.sentence_of] - np.arange(len(text)) <= _WORDS_IN_AN_ENDING
    ends_politely = text.per_sentence(is_among(text.lemmas, _POLITE) & is_ending).tolist()
    depth = 0
    for place, (sentence, tags) in enumerate(zip(text.sentences, text.tag_lines, strict=True)):
        depth = max(depth + sentence.count("「") - sentence.count("」"), 0)
        if depth == 0 and _ENDS_IN_PREDICATE.search(tags[-3:]):
            (polite if ends_politely[place] else plain).append(place)
    return min(polite, plain, key=len), len(polite) <= len(plain), len(polite) + len(plain)


def measure_rhetoric(found: Findings, text: Text, terms: Terms, language: Language) -> None:
    _lengths(found, text)
    _kanji(found, text)
    _syntax(found, text)
    _grammar(found, text, language)
    _vocabulary(found, text, terms)
    stray, _, statements = stray_style(text)
    found.add("mixed_style", len(stray) / max(statements, 1), quote=text.sentences[stray[0]] if stray else "")
