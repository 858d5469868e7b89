"""The orders that a question accepts, each with the items that may swap in it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from xlgen.errors import XlgenError
from xlgen.ordering.items import groups_of
from xlgen.ordering.methods.orders import Array
from xlgen.ordering.parsing import Parser, Places
from xlgen.ordering.quiz import AcceptedOrder
from xlgen.ordering.tokens import TIED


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


def further_order(parser: Parser, accepted: AcceptedOrder) -> RightOrder:
    """It may have ties of its own. A tie in the key holds only where its items still stand together."""
    key, symbols = parser.items, parser.symbols([accepted.order])[0][:-1].tolist()
    items = [symbol for symbol in symbols if symbol != TIED]
    tied = {later for earlier, later in pairwise(symbols) if earlier == TIED}
    refusal = XlgenError("ordering.setting.bad_order", order=accepted.order)
    if sorted(items) != [*range(key.n)] or len(tied & {*items[1:]}) != len(symbols) - key.n:
        raise refusal
    in_key = {item: group[0] for group in key.groups for item in group}
    texts = [key.first_with_text[item] for item in items]
    leaders = [0]
    for place, (earlier, item) in enumerate(pairwise(items), start=1):
        if item in tied and max(texts.count(texts[place]), texts.count(texts[place - 1])) > 1:
            raise refusal
        is_linked = item in tied or in_key.get(item, item) == in_key.get(earlier, earlier)
        leaders.append(leaders[-1] if is_linked else texts.index(texts[place]))
    if not any(leaders):
        raise refusal
    return RightOrder(np.array(items), groups_of(leaders), accepted.credit)
