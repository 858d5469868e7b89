"""How an essay's sentences and words read."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain, compress
from statistics import median

from xlgen.essays.findings import Findings
from xlgen.essays.prose import hiragana_of
from xlgen.essays.roles import role_pairs
from xlgen.essays.words import Sentence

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
# A stop where a comma should be: after a continuative form, a connective, or は, が, を and the like.
_BREAKS_OFF = re.compile(r"(?:[Yyuc]|^D+|(?<![VWvwatn])p)\.$")
# The other way about: a comma after a form that ends a sentence.
_SPLICE = re.compile(r"[VWvwat],(?!p)")
# For bytes.translate: 1 for the tag of any word but a particle, an auxiliary or a symbol.
_INDEPENDENT = bytes(code not in b"atucnp,(." for code in range(256))
_PASSIVE = frozenset(("れる", "られる"))
_FINAL_PARTICLES = frozenset("かねよなわぞさ")
_POLITE = frozenset(("です", "ます", "下さる"))
_ENDS_IN_PREDICATE = re.compile(r"[VWvwat]p?\.$")


def _lengths(found: Findings, sentences: Sequence[Sentence]) -> None:
    per_sentence = {
        "sentence": [[len(s.text)] for s in sentences],
        "clause": [[len(clause) for clause in s.text.split(_CLAUSE_MARK)] for s in sentences],
        "bunsetsu": [[len(_BUNSETSU.findall(clause)) for clause in s.tags.split(",")] for s in sentences],
    }
    for unit, sizes in per_sentence.items():
        largest = list(map(max, sizes))
        found.add(f"{unit}_median", median(chain.from_iterable(sizes)), by_sentence=largest)
        found.add(f"{unit}_max", max(largest), by_sentence=largest)


def _kanji(found: Findings, sentences: Sequence[Sentence]) -> None:
    kanji = [len(s.kanji) for s in sentences]
    # A loanword in katakana has no kanji that its writer could have used.
    kana = [len(hiragana_of(s.text)) for s in sentences]
    ratio = sum(kanji) / max(sum(kanji) + sum(kana), 1)
    found.add(
        "kanji_ratio", ratio, by_sentence=[k - ratio * (k + n) for k, n in zip(kanji, kana, strict=True)]
    )


def _breaks_off(sentence: Sentence) -> bool:
    if not sentence.text.endswith("。") or sentence.text[-2] in _FINAL_PARTICLES:
        return False
    return not sentence.has_predicate or bool(_BREAKS_OFF.search(sentence.tags))


def _syntax(found: Findings, sentences: Sequence[Sentence]) -> None:
    embedded = [len(_EMBEDDED.findall(s.tags)) for s in sentences]
    found.add("embedded", sum(embedded) / len(sentences), by_sentence=embedded)
    chains = [len(_CONTINUATIVE.findall(s.tags)) for s in sentences]
    found.add("chain_max", max(chains), by_sentence=chains)
    broken = [_breaks_off(s) for s in sentences]
    found.add("fragments", sum(broken) / len(sentences), by_sentence=broken)
    splices = [len(_SPLICE.findall(s.tags)) for s in sentences]
    found.add("splices", sum(splices) / len(sentences), by_sentence=splices)
    passives = [not _PASSIVE.isdisjoint(s.lemmas) for s in sentences]
    found.add("passives", sum(passives) / len(sentences), by_sentence=passives)


def yule_k(counts: Counter[str]) -> float:
    """Yule's characteristic: 10,000 times the chance, near enough, that two words drawn are the same."""
    total = counts.total()
    return 10_000 * (sum(n * n for n in counts.values()) - total) / total**2 if total else 0.0


def _vocabulary(found: Findings, sentences: Sequence[Sentence]) -> None:
    tags = "".join(s.tags for s in sentences)
    is_independent = tags.encode().translate(_INDEPENDENT)
    words = Counter(compress(chain.from_iterable(s.lemmas for s in sentences), is_independent))
    terms = Counter(filter(None, chain.from_iterable(s.terms for s in sentences)))
    found.add("yule_k", yule_k(words), tally=terms.most_common(3))
    read = list(accumulate(chain.from_iterable(s.reading_lengths for s in sentences), initial=0))
    nouns = [read[noun.end()] - read[noun.start()] for noun in _NOUN.finditer(tags)]
    found.add("big_words", sum(length >= BIG_WORD_READING for length in nouns) / max(len(nouns), 1))


def _style(found: Findings, sentences: Sequence[Sentence]) -> None:
    """The share of statements in the essay's less used style, です・ます or だ・である."""
    polite: list[Sentence] = []
    plain: list[Sentence] = []
    depth = 0
    for s in sentences:
        depth = max(depth + s.text.count("「") - s.text.count("」"), 0)
        if depth == 0 and _ENDS_IN_PREDICATE.search(s.tags):
            (plain if _POLITE.isdisjoint(s.lemmas[-5:]) else polite).append(s)
    fewer = min(polite, plain, key=len)
    found.add(
        "mixed_style", len(fewer) / max(len(polite) + len(plain), 1), quote=fewer[0].text if fewer else ""
    )


def _grammar(found: Findings, sentences: Sequence[Sentence], usual: frozenset[tuple[str, str]]) -> None:
    odd = [len(s.roles) - sum(map(usual.__contains__, role_pairs(s))) for s in sentences]
    found.add("odd_grammar", sum(odd) / sum(len(s.roles) for s in sentences), by_sentence=odd)


def measure_rhetoric(
    found: Findings, sentences: Sequence[Sentence], usual_role_pairs: frozenset[tuple[str, str]]
) -> None:
    for measure in (_lengths, _kanji, _syntax, _vocabulary, _style):
        measure(found, sentences)
    _grammar(found, sentences, usual_role_pairs)
