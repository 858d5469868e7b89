"""How an essay's sentences are joined into an argument."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np

from xlgen.essays.features.cohesion import cohesion, unity
from xlgen.essays.features.connectives import CLASSES, USES, find_connectives, pattern_fit, pattern_of
from xlgen.essays.features.findings import Findings
from xlgen.essays.features.signposts import STEP_OF, out_of_order
from xlgen.essays.model.logistic import Weights
from xlgen.essays.model.terms import Terms
from xlgen.essays.text.words import Text

_POINTS_BACK = re.compile(
    r"そ[のれこうん]|これ[らにはをがもで]|こう[しい]|この(?:よう|うち|中|点|場合|こと|際)|同[社氏法年]|当該"
)
# So that a single connective in an essay with hardly a comma is no habit.
_FEWEST_PAUSES = 6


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
    asides = [
        each.sentence for each in connectives if each.before_comma and text.letters[each.offset - 1] == "、"
    ]
    pauses = max(text.letters.count("、") - len(asides), _FEWEST_PAUSES)
    found.add("connective_asides", len(asides) / pauses, by_sentence=np.bincount(asides, minlength=count))
    found.add(
        "connective_pattern",
        pattern_fit(pattern_of(connectives), forward_after),
        quote="→".join(connective.phrase for connective in connectives),
    )
    kinds = Counter(connective.kind for connective in connectives)
    found.values.update({kind: kinds[kind] for kind in CLASSES})
    astray = out_of_order(connectives, count)
    found.add("signposts_astray", len(astray), quote=text.sentences[astray[0]] if astray else "")

    score, ties = cohesion(text, terms, sentence_order)
    found.add("cohesion", score, by_sentence=ties)
    shared, turn = unity(terms)
    found.add("unity", shared, quote=text.sentences[turn])
    first = text.sentences[0]
    opener = connectives[0].phrase if by_sentence[0] and connectives[0].opens_sentence else ""
    dangles = opener not in USES["may_open"] if opener else bool(_POINTS_BACK.match(first))
    found.add("dangling_start", int(dangles), quote=first)
