"""One essay to its features."""

from collections.abc import Mapping, Sequence

from xlgen.essays.content import Prompt, measure_content
from xlgen.essays.findings import Findings
from xlgen.essays.organization import measure_organization
from xlgen.essays.repetition import repeated_shares
from xlgen.essays.rhetoric import measure_rhetoric
from xlgen.essays.words import Sentence


def measure(sentences: Sequence[Sentence], prompt: Prompt, forward_after: Mapping[str, float]) -> Findings:
    """The features of an essay of at least one sentence. `forward_after` is a profile's trigram table."""
    found = Findings([s.text for s in sentences])
    characters = sum(len(s.text) for s in sentences)
    found.add("characters", characters)
    found.add("sentences", len(sentences))
    measure_rhetoric(found, sentences, prompt.language.grammar.usual)
    repeated = repeated_shares(sentences, prompt.sentences)
    repeated_characters = [share * len(s.text) for s, share in zip(sentences, repeated, strict=True)]
    found.add("repetition", sum(repeated_characters) / characters, by_sentence=repeated_characters)
    measure_organization(found, sentences, forward_after)
    measure_content(found, sentences, repeated, prompt)
    return found
