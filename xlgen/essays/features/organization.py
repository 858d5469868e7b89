"""How an essay's sentences are joined into an argument."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf

import numpy as np

from xlgen.essays.features.cohesion import cohesion, unity
from xlgen.essays.features.connectives import (
    CLASSES,
    PHRASES,
    REVERSE,
    USES,
    Connective,
    find_connectives,
    pattern_fit,
    pattern_of,
)
from xlgen.essays.features.findings import Findings
from xlgen.essays.model.logistic import Weights
from xlgen.essays.model.lsi import Terms
from xlgen.essays.text.words import Text

_POINTS_BACK = re.compile(
    r"そ[のれこうん]|これ[らにはをがもで]|こう[しい]|この(?:よう|うち|中|点|場合|こと|際)|同[社氏法年]|当該"
)
# So that a single connective in an essay with hardly a comma is no habit.
_FEWEST_PAUSES = 6
STEP_OF = {phrase: step for step, phrases in enumerate(PHRASES["steps"].values()) for phrase in phrases}
_SENTENCES_TO_ANSWER = 4


def _out_of_order(connectives: Sequence[Connective], sentences: int) -> list[int]:
    """The sentences that take a step before an earlier one, conclude early, or concede and never turn back."""
    openers = [each for each in connectives if each.opens_sentence]
    first_at = {STEP_OF[each.phrase]: each.sentence for each in reversed(openers) if each.phrase in STEP_OF}
    astray = [at for step, at in first_at.items() if first_at.get(step - 1, at) > at]
    for each in openers:
        if each.phrase in USES["concluding"] and each.sentence < sentences / 2:
            astray.append(each.sentence)
        elif each.phrase in USES["conceding"]:
            turns = (
                turn.sentence for turn in connectives if turn.kind in REVERSE and turn.offset > each.offset
            )
            if next(turns, inf) > each.sentence + _SENTENCES_TO_ANSWER:
                astray.append(each.sentence)
    return sorted(astray)


def measure_organization(
    found: Findings, text: Text, terms: Terms, forward_after: Mapping[str, float], sentence_order: Weights
) -> None:
    connectives, count = find_connectives(text), len(text.sentences)
    by_sentence = np.bincount([each.sentence for each in connectives], minlength=count)
    found.add("connective_rate", len(connectives) / count, by_sentence=by_sentence)
    openers = Counter(each.phrase for each in connectives if each.opens_sentence or each.before_comma)
    # Numbering one's points is no mannerism.
    openers -= Counter(openers.keys() & STEP_OF)
    found.add("connective_openings", openers.total() / count, tally=openers.most_common(4))
    asides = [c.sentence for c in connectives if c.before_comma and text.letters[c.offset - 1] == "、"]
    pauses = max(text.letters.count("、") - len(asides), _FEWEST_PAUSES)
    found.add("connective_asides", len(asides) / pauses, by_sentence=np.bincount(asides, minlength=count))
    phrases = "→".join(each.phrase for each in connectives)
    found.add("connective_pattern", pattern_fit(pattern_of(connectives), forward_after), quote=phrases)
    kinds = Counter(connective.kind for connective in connectives)
    found.values.update({kind: kinds[kind] for kind in CLASSES})
    astray = _out_of_order(connectives, count)
    found.add("signposts_astray", len(astray), quote=text.sentences[astray[0]] if astray else "")

    score, ties = cohesion(text, terms, sentence_order)
    found.add("cohesion", score, by_sentence=ties)
    shared, turn = unity(terms)
    found.add("unity", shared, quote=text.sentences[turn])
    first = text.sentences[0]
    opener = connectives[0].phrase if by_sentence[0] and connectives[0].opens_sentence else ""
    dangles = opener not in USES["may_open"] if opener else bool(_POINTS_BACK.match(first))
    found.add("dangling_start", int(dangles), quote=first)
