"""What an essay's sentences have in common with each other."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from xlgen.essays.model.terms import Terms
from xlgen.essays.text.arrays import Numbers, tally
from xlgen.essays.text.words import Text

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
    uses = (
        (terms.sentences >= first) & (terms.sentences < stop) & (terms.counts > 1)[terms.which]
    ).nonzero()[0]
    sentences, columns = terms.sentences[uses[::-1]], tally(terms.which[uses[::-1]])
    early = np.zeros((stop - first, len(columns.keys)))
    early[sentences - first, columns.which] = 1 / (2 + terms.places[uses[::-1]] - text.starts[sentences])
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
