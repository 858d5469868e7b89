"""Every fault that can cost points. One list feeds the reference, the workbook and the comments."""

from dataclasses import dataclass
from typing import Literal

from xlgen.essays.features.connectives import CLASSES
from xlgen.essays.features.findings import Side

Area = Literal["rhetoric", "organization", "content"]
POINTS: dict[Area, float] = {"rhetoric": 5, "organization": 2, "content": 3}


@dataclass(frozen=True)
class Feature:
    id: str
    decimals: int
    is_share: bool = False
    least_spread: float = 0
    """The least distance from where a deduction starts to its limit, however alike the model texts are."""


OF_THE_PROMPT = (
    Feature("relevance", 0),
    Feature("word_overlap", 2),
    Feature("lsi", 2, least_spread=0.1),
    Feature("prompt_echo", 0, is_share=True),
    Feature("forced_keywords", 1),
    Feature("misplaced_keywords", 1),
    Feature("formulaic_keywords", 1),
    Feature("prefaces", 2),
    Feature("tacked_keywords", 0, is_share=True),
    Feature("empty_mentions", 1),
    Feature("stray_mentions", 1),
)
FEATURES = {
    feature.id: feature
    for feature in (
        Feature("characters", 0),
        Feature("sentences", 0),
        Feature("sentence_median", 1, least_spread=8),
        Feature("sentence_max", 0, least_spread=40),
        Feature("clause_median", 1, least_spread=4),
        Feature("clause_max", 0, least_spread=20),
        Feature("bunsetsu_median", 1, least_spread=2),
        Feature("bunsetsu_max", 0, least_spread=5),
        Feature("kanji_ratio", 0, is_share=True, least_spread=0.06),
        Feature("embedded", 2, least_spread=0.7),
        Feature("chain_max", 0, least_spread=3),
        Feature("yule_k", 0, least_spread=100),
        Feature("big_words", 0, is_share=True, least_spread=0.06),
        Feature("passives", 0, is_share=True, least_spread=0.2),
        Feature("repetition", 1, is_share=True, least_spread=0.06),
        Feature("padding", 0, is_share=True, least_spread=0.2),
        Feature("odd_grammar", 1, is_share=True, least_spread=0.015),
        Feature("odd_particles", 1, is_share=True),
        Feature("fragments", 0, is_share=True, least_spread=0.15),
        Feature("splices", 2, least_spread=0.4),
        Feature("mixed_style", 0, is_share=True),
        Feature("connective_rate", 2, least_spread=0.2),
        Feature("connective_openings", 2),
        Feature("connective_asides", 0, is_share=True),
        Feature("connective_pattern", 2, least_spread=0.8),
        Feature("signposts_astray", 0),
        Feature("cohesion", 1),
        Feature("unity", 2),
        Feature("dangling_start", 0),
        *OF_THE_PROMPT,
        *(Feature(kind, 0) for kind in CLASSES),
    )
}


@dataclass(frozen=True)
class Rule:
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
    Rule("repeats", "rhetoric", "repetition", "high", 0.2),
    Rule("pads", "rhetoric", "padding", "high", 0.1),
    Rule("broken_grammar", "rhetoric", "odd_grammar", "high", 0.12),
    Rule("wrong_particles", "rhetoric", "odd_particles", "high", 0.2, fixed=(0.03, 0.08)),
    Rule("unfinished_sentences", "rhetoric", "fragments", "high", 0.12),
    Rule("spliced_sentences", "rhetoric", "splices", "high", 0.08),
    Rule("mixes_styles", "rhetoric", "mixed_style", "high", 0.04, fixed=(0, 0.2)),
    # Added words spoil the writing too, and an essay far from its prompt has no content points left to lose.
    Rule("echoes_prompt", "rhetoric", "prompt_echo", "high", 0.12, fixed=(0.15, 0.3)),
    Rule("stuffs_keywords", "rhetoric", "forced_keywords", "high", 0.12, fixed=(0, 3)),
    Rule("misplaces_keywords", "rhetoric", "misplaced_keywords", "high", 0.28, fixed=(2, 10)),
    Rule("uses_formulas", "rhetoric", "formulaic_keywords", "high", 0.1, fixed=(2, 20)),
    Rule("announces", "rhetoric", "prefaces", "high", 0.22, fixed=(0.12, 0.45)),
    Rule("tacks_on_keywords", "rhetoric", "tacked_keywords", "high", 0.6, fixed=(0.03, 0.09)),
    Rule("pays_lip_service", "rhetoric", "empty_mentions", "high", 0.35, fixed=(1.5, 4)),
    Rule("strays", "rhetoric", "stray_mentions", "high", 0.35, fixed=(1, 8)),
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
