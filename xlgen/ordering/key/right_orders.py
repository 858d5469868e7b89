"""The orders that a question accepts, each with the items that may swap in it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from xlgen.assessment.question import AcceptedOrder, Array
from xlgen.errors import XlgenError
from xlgen.ordering.key.items import Items, groups_of
from xlgen.ordering.reference.parsing import Parser, Places
from xlgen.ordering.reference.tokens import TIED


@dataclass(frozen=True)
class RightOrder:
    """`items` lists the key's items, by index, in this order. `groups` are places in it, from 0."""

    items: Array
    groups: list[list[int]]
    credit: float = 1

    def settled(self, places: Places) -> Places:
        """Answers' places by this order's items. Those that may swap rank as the student gave them."""
        settled = places[self.items]
        for group in self.groups:
            # Unsigned, 0 - 1 is the largest, so unplaced members sort last.
            settled[group] = np.sort(settled[group].view(np.uint8) - np.uint8(1), axis=0).view(np.int8) + 1
        return settled

    def matchings(self, key: Items) -> Iterator[list[int]]:
        """Every way to match identical items with their mentions, as an order of the rows of `settled`.

        The first matches them in turn. The workbook counts through them in the same way.
        """
        texts = key.first_with_text[: key.n]
        stands = {text: [at for at, item in enumerate(self.items) if texts[item] == text] for text in texts}
        for number in range(matching_count(key)):
            free, rows = {text: [*places] for text, places in stands.items()}, [0] * key.n
            for text in texts:
                mention = stands[text][-len(free[text])]
                number, choice = divmod(number, len(free[text]))
                rows[free[text].pop(choice)] = mention
            yield rows


def matching_count(key: Items) -> int:
    return math.prod(math.factorial(len(group)) for group in groups_of(key.first_with_text))


def right_order(key: Items, symbols: Sequence[int], credit: float = 1) -> RightOrder | None:
    """It may have ties of its own. A tie in the key holds only where its items still stand together."""
    items = [symbol for symbol in symbols if symbol != TIED]
    tied = {later for earlier, later in pairwise(symbols) if earlier == TIED}
    if sorted(items) != [*range(key.n)] or len(tied & {*items[1:]}) != len(symbols) - key.n:
        return None
    in_key = {item: group[0] for group in key.groups for item in group}
    texts = [key.first_with_text[item] for item in items]
    leaders = [0]
    for place, (earlier, item) in enumerate(pairwise(items), start=1):
        if item in tied and max(texts.count(texts[place]), texts.count(texts[place - 1])) > 1:
            return None
        is_linked = item in tied or in_key.get(item, item) == in_key.get(earlier, earlier)
        leaders.append(leaders[-1] if is_linked else texts.index(texts[place]))
    return RightOrder(np.array(items), groups_of(leaders), credit) if any(leaders) else None


def further_order(key: Items, typed_under: Parser, accepted: AcceptedOrder) -> RightOrder:
    order = right_order(key, typed_under.symbols([accepted.order])[0][:-1].tolist(), accepted.credit)
    if order is None:
        raise XlgenError("ordering.refusal.bad_order", order=accepted.order)
    return order
