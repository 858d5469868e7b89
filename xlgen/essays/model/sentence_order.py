"""Which sentence is likely to follow which, from how each opens and ends and what it takes up."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from xlgen.essays.model.lsi import Terms
from xlgen.essays.text.arrays import Keys, Numbers, multipliers, next_wanted, tally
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
# Sentences are compared within stretches of at most this many, which keeps the work linear in their number.
_LONGEST_STRETCH = 150


class Links(NamedTuple):
    """Tables of a stretch's sentences by its sentences. What few sentences share counts most."""

    sentences: slice
    likeness: Numbers
    taken_up: Numbers
    """How far the column's sentence opens with terms that the row's has."""


def _links(text: Text, terms: Terms, first: int, stop: int) -> Links:
    # Backwards, so that a term's first place in a sentence is the one that stays in the table.
    is_inside = (terms.sentences >= first) & (terms.sentences < stop)
    uses = (is_inside & (terms.counts > 1)[terms.which]).nonzero()[0][::-1]
    sentences, columns = terms.sentences[uses], tally(terms.which[uses])
    early = np.zeros((stop - first, len(columns.keys)))
    early[sentences - first, columns.which] = 1 / (2 + terms.places[uses] - text.starts[sentences])
    has = np.sign(early)
    spread = has.sum(axis=0)
    likeness = np.sqrt(np.einsum("ik,jk->ij", has * (terms.rarity[columns.keys] / spread**2), has))
    np.fill_diagonal(likeness, 0)
    return Links(slice(first, stop), likeness, np.einsum("ik,jk->ij", has / spread, early))


def stretches_of(text: Text, terms: Terms) -> Iterator[Links]:
    count = len(text.sentences)
    stretches = math.ceil(count / _LONGEST_STRETCH)
    for first, stop in pairwise(count * cut // stretches for cut in range(stretches + 1)):
        yield _links(text, terms, first, stop)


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
