"""Wording that the reference texts would not have."""

import numpy as np

from xlgen.essays.features.findings import Findings
from xlgen.essays.model.language import Language
from xlgen.essays.text.words import Keys, Places, Text

# The log odds against any one particle being wrong.
_PRESUMED_RIGHT = 3


def role_pairs(text: Text) -> Keys:
    """Each word's grammatical role with that of the word before."""
    return np.concatenate(([0], text.roles[:-1])) << 31 ^ text.roles


def measure_grammar(found: Findings, text: Text, joints: Places, clues: Keys, language: Language) -> None:
    is_word = ~text.tagged("\n")
    odd = text.per_sentence(~language.role_pairs.knows(role_pairs(text)) & is_word)
    found.add("odd_grammar", odd.sum() / is_word.sum(), by_sentence=odd)
    chances = 1 / (1 + np.exp(_PRESUMED_RIGHT - language.wrong_particle.log_odds(clues)))
    worst = text.sentences[text.sentence_of[joints[chances.argmax()]]] if len(joints) else ""
    found.add("odd_particles", chances.sum() / max(len(joints), 1), quote=worst)
