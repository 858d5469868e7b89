"""Every feature, in the order of the CSV file and the Measures sheet."""

from dataclasses import dataclass

from xlgen.essays.features.connectives import CLASSES


@dataclass(frozen=True)
class Feature:
    id: str
    decimals: int
    is_share: bool = False
    least_spread: float = 0
    """The least distance from where a deduction starts to its limit, however alike the model texts are."""

    @property
    def style(self) -> str:
        """Its number format on a sheet."""
        return (("percent", "percent_tenths") if self.is_share else ("integer", "tenths", "number"))[
            self.decimals
        ]


OF_THE_PROMPT = (
    Feature("relevance", 0),
    Feature("word_overlap", 2),
    Feature("lsi", 2, least_spread=0.1),
    Feature("prompt_echo", 0, is_share=True),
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
        Feature("repetition", 1, is_share=True),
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
