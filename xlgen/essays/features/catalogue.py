"""Every feature, in the order of the CSV file and the Measures sheet."""

from typing import NamedTuple

from xlgen.essays.features.connectives import CLASSES


class Feature(NamedTuple):
    id: str
    style: str = "integer"
    """Its number format on a sheet."""
    least_spread: float = 0
    """The least distance from where a deduction starts to its limit, however alike the model texts are."""


OF_THE_PROMPT = (
    Feature("relevance"),
    Feature("word_overlap", "number"),
    Feature("lsi", "number", 0.1),
    Feature("prompt_echo", "percent"),
)
FEATURES = {
    feature.id: feature
    for feature in (
        Feature("characters"),
        Feature("sentences"),
        Feature("sentence_median", "tenths", 8),
        Feature("sentence_max", "integer", 40),
        Feature("clause_median", "tenths", 4),
        Feature("clause_max", "integer", 20),
        Feature("bunsetsu_median", "tenths", 2),
        Feature("bunsetsu_max", "integer", 5),
        Feature("kanji_ratio", "percent", 0.06),
        Feature("embedded", "number", 0.7),
        Feature("chain_max", "integer", 3),
        Feature("yule_k", "integer", 100),
        Feature("big_words", "percent", 0.06),
        Feature("passives", "percent", 0.2),
        Feature("repetition", "percent_tenths"),
        Feature("padding", "percent", 0.2),
        Feature("odd_grammar", "percent_tenths", 0.015),
        Feature("odd_particles", "percent_tenths"),
        Feature("fragments", "percent", 0.15),
        Feature("splices", "number", 0.4),
        Feature("mixed_style", "percent"),
        Feature("connective_rate", "number", 0.2),
        Feature("connective_openings", "number"),
        Feature("connective_asides", "percent"),
        Feature("connective_pattern", "number", 0.8),
        Feature("signposts_astray"),
        Feature("cohesion", "tenths"),
        Feature("unity", "number"),
        Feature("dangling_start"),
        *OF_THE_PROMPT,
        *(Feature(kind) for kind in CLASSES),
    )
}
