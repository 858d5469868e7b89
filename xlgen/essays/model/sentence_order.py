"""Which sentence is likely to follow which, from how each opens and ends and what it takes up."""

import numpy as np

from xlgen.essays.model.sentence_links import Links
from xlgen.essays.text.arrays import Keys, multipliers, next_wanted
from xlgen.essays.text.words import Text

_FACTS = "any first_word opening first_kind first_particle last_two last_three last_four size".split()  # noqa: SIM905
# A fact of the earlier sentence with one of the later.
_CLUES = """
    any first_word, any opening, any first_particle, any last_four, last_four any, first_word any, opening any,
    last_two first_word, last_three opening, last_four first_word, last_three first_particle,
    first_word first_word, opening opening, first_kind first_kind, first_particle first_particle,
    last_two last_two, last_three last_three, size size,
    first_particle first_word, size first_word, first_word last_three
""".split(",")  # noqa: SIM905
_EARLIER, _LATER = np.array([[*map(_FACTS.index, clue.split())] for clue in _CLUES]).T
_EARLIER_MIX, _LATER_MIX, _SALT = multipliers(3 * len(_CLUES)).reshape(3, -1, 1)
_LINK_MIX = multipliers(100)[-2:, None, None]
_LINK_GRADES = np.array([0.001, 0.02, 0.05, 0.1, 0.2])
_BACK = np.arange(1, 5)[:, None]


def _facts(text: Text, links: Links) -> Keys:
    """A row for each fact. A column for each sentence, and one for what lies beyond either end."""
    starts, ends = text.starts[links.sentences], text.ends[links.sentences]
    shapes = np.where(text.is_term, text.kinds, text.lemmas)
    last = shapes.take(ends - _BACK, mode="wrap")
    last_two = last[1] * 7 + last[0]
    last_three = last_two * 7 + last[2]
    facts = np.zeros((len(_FACTS), len(starts) + 1), np.int64)
    facts[:, :-1] = (
        np.ones_like(starts),
        text.lemmas[starts],
        shapes[starts] * 7 + shapes[starts + 1],
        text.kinds[starts],
        text.lemmas[next_wanted(text.tagged("p\n"), starts)],
        last_two,
        last_three,
        last_three * 7 + text.lemmas.take(ends - 4, mode="wrap"),
        np.frexp(ends + 1 - starts)[1],
    )
    return facts


def clues_of(text: Text, links: Links) -> Keys:
    """For each clue, a table of earlier sentences by later ones."""
    facts = _facts(text, links)
    size = facts.shape[1]
    clues = np.zeros((len(_CLUES) + 2, size, size), np.int64)
    earlier, later = facts[_EARLIER] * _EARLIER_MIX + _SALT, facts[_LATER] * _LATER_MIX
    np.add(earlier[:, :, None], later[:, None], out=clues[2:])
    grades = _LINK_GRADES.searchsorted(links.taken_up) + 1
    clues[:2, :-1, :-1] = (grades, grades.T) * _LINK_MIX
    return clues
