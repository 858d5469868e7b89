"""Wording that the reference texts would not have."""

import numpy as np

from xlgen.essays.features.findings import Findings
from xlgen.essays.model.language import Language
from xlgen.essays.model.logistic import sigmoid
from xlgen.essays.model.particles import clues_at, is_joint
from xlgen.essays.text.arrays import Keys
from xlgen.essays.text.words import Text

# The log odds against any one particle being wrong.
_PRESUMED_RIGHT = 3


def role_pairs(text: Text) -> Keys:
    """Each word's grammatical role with that of the word before."""
    return np.concatenate(([0], text.roles[:-1])) << 31 ^ text.roles


def measure_grammar(found: Findings, text: Text, language: Language) -> None:
    is_word = ~text.tagged("\n")
    odd = text.per_sentence(~language.role_pairs.knows(role_pairs(text)) & is_word)
    found.add("odd_grammar", odd.sum() / is_word.sum(), by_sentence=odd)
    joints = is_joint(text).nonzero()[0]
    chances = sigmoid(language.wrong_particle.log_odds(clues_at(text, joints)) - _PRESUMED_RIGHT)
    worst = text.sentences[text.sentence_of[joints[chances.argmax()]]] if len(joints) else ""
    found.add("odd_particles", chances.sum() / max(len(joints), 1), quote=worst)
