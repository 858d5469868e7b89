"""One essay to its features."""

from collections.abc import Mapping

import numpy as np

from xlgen.essays.features.findings import Findings
from xlgen.essays.features.organization import measure_organization
from xlgen.essays.features.prompt import Prompt
from xlgen.essays.features.relevance import measure_relevance
from xlgen.essays.features.repetition import emptiness, repeated_shares
from xlgen.essays.features.rhetoric import measure_rhetoric
from xlgen.essays.model.lsi import Terms
from xlgen.essays.text.words import Text


def measure(text: Text, prompt: Prompt, forward_after: Mapping[str, float]) -> Findings:
    """The features of an essay of at least one sentence. `forward_after` is a profile's trigram table."""
    found, language = Findings(text.sentences), prompt.language
    lengths = np.array([*map(len, text.sentences)])
    found.add("characters", characters := int(lengths.sum()))
    found.add("sentences", len(lengths))
    terms = Terms.of(text, language.words)
    measure_rhetoric(found, text, terms, language)
    repeated = repeated_shares(text, prompt.runs)
    found.add("repetition", repeated @ lengths / characters, by_sentence=repeated * lengths)
    empty = emptiness(text, terms)
    found.add("padding", empty.mean(), by_sentence=empty)
    measure_organization(found, text, terms, forward_after, language.sentence_order)
    measure_relevance(found, text, repeated, prompt)
    return found
