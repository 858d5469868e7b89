"""One essay to its features."""

from collections.abc import Mapping

import numpy as np

from xlgen.essays.features.findings import Findings
from xlgen.essays.features.grammar import measure_grammar
from xlgen.essays.features.organization import measure_organization
from xlgen.essays.features.relevance import Prompt, measure_content
from xlgen.essays.features.repetition import repeated_shares
from xlgen.essays.features.rhetoric import measure_rhetoric
from xlgen.essays.model.particles import clues_at, is_joint
from xlgen.essays.model.terms import Terms
from xlgen.essays.text.words import Text, is_among
from xlgen.essays.uses import Uses


def measure(text: Text, prompt: Prompt, forward_after: Mapping[str, float]) -> Findings:
    """The features of an essay of at least one sentence. `forward_after` is a profile's trigram table."""
    found, language = Findings(text.sentences), prompt.language
    lengths = np.array([*map(len, text.sentences)])
    found.add("characters", characters := int(lengths.sum()))
    found.add("sentences", len(lengths))
    terms = Terms.of(text, language.words)
    measure_rhetoric(found, text, terms)
    repeated = repeated_shares(text, prompt.runs)
    found.add("repetition", repeated @ lengths / characters, by_sentence=repeated * lengths)
    measure_organization(found, text, terms, forward_after, language.succession)

    is_use = is_among(text.lemmas, prompt.keys)
    joints, uses = is_joint(text).nonzero()[0], is_use.nonzero()[0]
    clues = clues_at(text, np.concatenate((joints, uses)))
    measure_grammar(found, text, joints, clues[:, : len(joints)], language)
    measure_content(found, Uses(text, terms, is_use, uses, clues[:, len(joints) :]), repeated, prompt)
    return found
