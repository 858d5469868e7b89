"""What a column's cells look like to a question, judged on a sample."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from xlgen.ordering.parsing import BLANK, MISSING, OK, REPEATED, typed_text
from xlgen.ordering.scheme import Scheme
from xlgen.readers import Table

SAMPLE_ROWS = 200
_AT_ONCE = 5_000


class Kind(IntEnum):
    NOTHING = 0
    ONE_ITEM = 1
    FEW_ITEMS = 2
    MOST_ITEMS = 3
    WHOLE_ORDER = 4
    OTHER = 5


@dataclass(frozen=True, order=True)
class Fit:
    """The shares of a column's filled cells that are whole orders, and that have at least most items."""

    whole: float = 0
    most: float = 0

    @property
    def is_good(self) -> bool:
        return self.whole >= 0.25

    @property
    def is_possible(self) -> bool:
        return self.is_good or self.most >= 0.5


def sample(table: Table) -> list[list[str]]:
    """Each column's cells in the same rows, spread over the whole table."""
    step = -(-len(table) // SAMPLE_ROWS) or 1
    return [[typed_text(cell) for cell in column[::step]] for column in table.columns]


class Judge:
    """Tells the kind of a text under one question. Without a key, every text is of the other kind."""

    def __init__(self, scheme: Scheme | None) -> None:
        self.scheme = scheme
        self._kinds: dict[str, int] = {"": Kind.NOTHING}

    def kinds(self, texts: Sequence[str]) -> list[int]:
        self.learn(texts)
        return [self._kinds[text] for text in texts]

    def kind(self, text: str) -> int:
        return self.kinds([text])[0]

    def learn(self, texts: Iterable[str]) -> None:
        """Reading many texts costs little more than reading one."""
        new = list(set(texts).difference(self._kinds))
        for start in range(0, len(new), _AT_ONCE):
            some = new[start : start + _AT_ONCE]
            self._kinds.update(zip(some, self._read(some), strict=True))

    def share(self, texts: Sequence[str], *kinds: Kind) -> float:
        counts = Counter(self.kinds(texts))
        return sum(counts[kind] for kind in kinds) / max(1, len(texts) - counts[Kind.NOTHING])

    def fit(self, texts: Sequence[str]) -> Fit:
        return Fit(self.share(texts, Kind.WHOLE_ORDER), self.share(texts, Kind.WHOLE_ORDER, Kind.MOST_ITEMS))

    def _read(self, texts: list[str]) -> list[int]:
        if self.scheme is None:
            return [Kind.OTHER] * len(texts)
        reading = self.scheme.parse(texts)
        status, named = reading.status, (reading.places > 0).sum(axis=0) + reading.distractors_used
        tests = {
            Kind.NOTHING: status == BLANK,
            Kind.WHOLE_ORDER: status == OK,
            Kind.ONE_ITEM: (status == MISSING) & (named == 1),
            Kind.MOST_ITEMS: (status <= REPEATED) & (2 * named >= self.scheme.items.n),
            Kind.FEW_ITEMS: status <= REPEATED,
        }
        kinds: list[int] = np.select(list(tests.values()), list(tests), Kind.OTHER).tolist()
        return kinds
