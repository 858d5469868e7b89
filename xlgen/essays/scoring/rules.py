"""Every fault that can cost points. One list feeds the reference, the workbook and the comments."""

from typing import Literal, NamedTuple

from xlgen.essays.features.findings import Side

type Area = Literal["rhetoric", "organization", "content"]
POINTS = frozendict[Area, float]({"rhetoric": 5, "organization": 2, "content": 3})


class Rule(NamedTuple):
    """A feature that is too high or too low. A weight is the share of the area's points lost at the limit."""

    id: str
    area: Area
    feature: str
    side: Side
    weight: float
    original_weight: float = 0
    fixed: tuple[float, float] | None = None
    """Where the deduction starts and its limit, for a feature whose scale means the same in every genre."""
    original_fence: float | None = None
    """The paper's threshold, where it is not a fence of the model texts."""

    @property
    def sign(self) -> int:
        return 1 if self.side == "high" else -1


# The paper weighs its twelve rhetoric measures alike, but counts vocabulary diversity twice.
_PAPER = 1 / 13

# The graded weights and fixed thresholds are ours, tuned with benchmarks/essays_quality.py.
RULES = (
    Rule("long_sentences", "rhetoric", "sentence_median", "high", 0.08, _PAPER),
    Rule("short_sentences", "rhetoric", "sentence_median", "low", 0.1, _PAPER),
    Rule("longest_sentence", "rhetoric", "sentence_max", "high", 0.08, _PAPER),
    Rule("long_clauses", "rhetoric", "clause_median", "high", 0.04, _PAPER),
    Rule("longest_clause", "rhetoric", "clause_max", "high", 0.04, _PAPER),
    Rule("crowded_clauses", "rhetoric", "bunsetsu_median", "high", 0.04, _PAPER),
    Rule("most_crowded_clause", "rhetoric", "bunsetsu_max", "high", 0.04, _PAPER),
    Rule("many_kanji", "rhetoric", "kanji_ratio", "high", 0.04, _PAPER),
    Rule("few_kanji", "rhetoric", "kanji_ratio", "low", 0.08, _PAPER),
    Rule("many_embedded", "rhetoric", "embedded", "high", 0.04, _PAPER),
    Rule("long_chain", "rhetoric", "chain_max", "high", 0.08, _PAPER),
    Rule("narrow_vocabulary", "rhetoric", "yule_k", "high", 0.08, 2 * _PAPER),
    Rule("few_big_words", "rhetoric", "big_words", "low", 0.04, _PAPER),
    Rule("many_passives", "rhetoric", "passives", "high", 0.04, _PAPER),
    Rule("repeats", "rhetoric", "repetition", "high", 0.2, fixed=(0.08, 0.22)),
    Rule("pads", "rhetoric", "padding", "high", 0.1),
    Rule("broken_grammar", "rhetoric", "odd_grammar", "high", 0.12),
    Rule("wrong_particles", "rhetoric", "odd_particles", "high", 0.2, fixed=(0.03, 0.08)),
    Rule("unfinished_sentences", "rhetoric", "fragments", "high", 0.12),
    Rule("spliced_sentences", "rhetoric", "splices", "high", 0.08),
    Rule("mixes_styles", "rhetoric", "mixed_style", "high", 0.04, fixed=(0, 0.2)),
    Rule("echoes_prompt", "rhetoric", "prompt_echo", "high", 0.12, fixed=(0.2, 0.35)),
    Rule("few_connectives", "organization", "connective_rate", "low", 0.05, 1 / 2),
    Rule("many_connectives", "organization", "connective_rate", "high", 0.15, 1 / 2),
    Rule("mechanical_openings", "organization", "connective_openings", "high", 0.4, fixed=(0.33, 0.63)),
    Rule("interrupts", "organization", "connective_asides", "high", 0.25, fixed=(0.1, 0.4)),
    Rule("singular_pattern", "organization", "connective_pattern", "low", 0.03, 1 / 2, original_fence=0),
    Rule("misplaces_signposts", "organization", "signposts_astray", "high", 0.15, fixed=(0, 1.5)),
    Rule("loose_order", "organization", "cohesion", "low", 0.25, fixed=(4, 0)),
    Rule("drifts", "organization", "unity", "low", 0.2, fixed=(0.35, 0.1)),
    Rule("starts_midway", "organization", "dangling_start", "high", 0.2, fixed=(0, 1)),
    Rule("off_topic", "content", "relevance", "low", 0.64, fixed=(100, 20)),
    Rule("far_in_lsi", "content", "lsi", "low", 0, 1),
)
