"""How an essay's sentences are joined into an argument."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from xlgen.essays.cohesion import cohesion
from xlgen.essays.connectives import CLASSES, Connective, find_connectives, pattern_fit, pattern_of
from xlgen.essays.findings import Findings
from xlgen.essays.words import Sentence

_POINTS_BACK = re.compile(
    r"そ[のれこうん]|これ[らにはをがもで]|こう[しい]|この(?:よう|うち|中|点|場合|こと|際)|同[社氏法年]|当該"
)
# An essay may well begin with these: they look ahead, or answer the prompt.
_MAY_OPEN = frozenset(
    ("まず", "先ず", "はじめに", "第一に", "確かに", "たしかに", "もちろん", "結論として", "例えば")
)
# So that a single connective in an essay with hardly a comma is no habit.
_FEWEST_PAUSES = 6


def _opens_with(connectives: Sequence[Connective]) -> str:
    return connectives[0].phrase if connectives and connectives[0].opens_sentence else ""


def measure_organization(
    found: Findings, sentences: Sequence[Sentence], forward_after: Mapping[str, float]
) -> None:
    by_sentence = [find_connectives(s) for s in sentences]
    connectives = list(chain.from_iterable(by_sentence))
    found.add("connective_rate", len(connectives) / len(sentences), by_sentence=list(map(len, by_sentence)))
    openers = Counter(each.phrase for each in connectives if each.opens_sentence or each.before_comma)
    found.add("connective_openings", openers.total() / len(sentences), tally=openers.most_common(4))
    asides = [
        sum(each.before_comma and s.text.endswith("、", 0, each.offset) for each in own)
        for s, own in zip(sentences, by_sentence, strict=True)
    ]
    pauses = sum(s.text.count("、") for s in sentences) - sum(asides)
    found.add("connective_asides", sum(asides) / max(pauses, _FEWEST_PAUSES), by_sentence=asides)
    found.add(
        "connective_pattern",
        pattern_fit(pattern_of(connectives), forward_after),
        quote="→".join(connective.phrase for connective in connectives),
    )
    kinds = Counter(connective.kind for connective in connectives)
    found.values.update({kind: kinds[kind] for kind in CLASSES})

    score, ties = cohesion(sentences)
    found.add("cohesion", score, by_sentence=ties)
    first, opener = sentences[0].text, _opens_with(by_sentence[0])
    dangles = opener not in _MAY_OPEN if opener else bool(_POINTS_BACK.match(first))
    found.add("dangling_start", int(dangles), quote=first)
