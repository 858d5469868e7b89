"""The orders that a question accepts, and the order handed out, by formulas: the twin of `right_orders`."""

from dataclasses import dataclass

from xlgen.book import Cell, Column
from xlgen.formula import Expr, cases, contains, flag, fn, join, when
from xlgen.ordering.sheets.encoding import encode, sequence, settle, tie_swaps
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.key_items import GROUP_CODES, KeyItems
from xlgen.ordering.sheets.text_steps import Swaps
from xlgen.ordering.spelling import CODES, TIE


@dataclass(frozen=True)
class RightOrder:
    """`codes` is empty while a spare order is not typed. `leaders` has the first place of each place's group."""

    codes: Cell
    credit: Expr | int
    leaders: Column
    swaps: Swaps
    has_ties: Cell


class TypedOrders:
    """Row 0 is the order handed out, and the rest are further orders. They are read just as answers are."""

    def __init__(self, work: Workings, items: KeyItems, typed: list[Expr]) -> None:
        self.work, self.items, self.n = work, items, items.names.n
        rows = self.rows = work.table("typed_orders", len(typed))
        self.typed, is_handed = rows.each("typed", typed), rows.position.eq(1)
        self.with_ties = rows.add("order", fn.SUBSTITUTE(encode(rows, self.typed, items).spaced, " ", ""))
        by_default = fn.AND(is_handed, self.typed.eq(""))
        read = cases(
            (by_default, self._labels_in_order()),
            (is_handed, self.with_ties),
            otherwise=fn.SUBSTITUTE(self.with_ties, TIE, ""),
        )
        self.order = rows.add("order", read)
        self.found = found = sequence(rows, self.order, items)
        only_the_key = fn.AND(
            found.distractors_used.eq(0), fn.NOT(contains(TIE & self.with_ties & TIE, TIE * 2))
        )
        is_whole = fn.AND(found.surplus.eq(""), fn.LEN(found.kept).eq(self.n), fn.OR(is_handed, only_the_key))
        self.codes = rows.add("complete_order", when(is_whole, found.kept))

    def _labels_in_order(self) -> Cell:
        """Unless the teacher says otherwise, the items were handed out as A, B, C or 1, 2, 3."""
        names, label, length, slots = (
            self.items.names,
            self.items.label,
            self.items.label_length,
            self.items.size.slots,
        )
        earlier = (length.all > 0) * ((length.all < length) + length.all.eq(length) * (label.all < label))
        rank = names.rows.add("label_rank", when(length > 0, fn.SUMPRODUCT(earlier) + 1))
        code = names.rows.add(
            "by_label", fn.IFERROR(fn.MID(CODES[:slots], fn.MATCH(names.number, rank.all, 0), 1), "")
        )
        return self.work.step("labels_in_order", join(code.at(row) for row in range(slots)))

    def is_unreadable(self, row: int) -> Expr:
        return fn.AND(self.typed.at(row).ne(""), self.codes.at(row).eq(""))

    def key_order(self) -> RightOrder:
        codes, spellings = (
            self.work.step("key_codes", fn.LEFT(CODES[: self.items.size.room], self.n)),
            self.items.spellings,
        )
        return RightOrder(
            codes,
            1,
            self.items.leader,
            tie_swaps(CODES[: self.items.size.slots], spellings.tie_groups),
            spellings.has_ties,
        )

    def further_order(self, row: int, credit: Cell) -> tuple[RightOrder, Expr]:
        """The order, and whether its ties are contradictory."""
        items, codes, room = self.items, self.codes.at(row), self.items.size.room
        rows = self.work.table("further_order", room, number=row + 1)
        place = rows.each("number", range(1, room + 1))
        code = rows.add("order", fn.MID(codes, place, 1))
        is_used = code.ne("")
        item = rows.add("right_item", when(is_used, fn.FIND(code, CODES[:room])))
        in_key = rows.add("leader_in_key", when(is_used, items.leader.pick(item)))
        shared = rows.add("shares_text", fn.IF(is_used, items.shared.pick(item), 0))
        tied = rows.add("tied", flag(fn.AND(is_used, contains(self.with_ties.at(row), TIE & code))))
        leader = rows.add("leader")
        is_linked = fn.OR(tied, in_key.eq(in_key.above))
        leader.formula = when(
            is_used,
            cases((shared, fn.MATCH(in_key, in_key.all, 0)), (is_linked, leader.above), otherwise=place),
        )
        size = rows.add("group_size", when(is_used, fn.COUNTIF(leader.all, leader)))
        group = rows.add("tie_group", fn.IF(fn.N(size) > 1, fn.MID(GROUP_CODES[:room], leader, 1), code))
        twice = rows.add("has_problem", tied * (shared + fn.N(shared.above)))
        has_ties = self.work.step("has_ties", flag(fn.MAX(size.all) > 1))
        swaps = tie_swaps([code.at(k) for k in range(room)], [group.at(k) for k in range(room)])
        return RightOrder(codes, credit, leader, swaps, has_ties), fn.OR(
            fn.MAX(twice.all) > 0, fn.MAX(size.all).eq(self.n)
        )

    def handed_out_is_among(self, orders: list[RightOrder]) -> Expr:
        settled = (settle(self.rows, self.found.kept, right.swaps, right.has_ties).at(0) for right in orders)
        is_right = fn.OR(*(fn.EXACT(own, right.codes) for own, right in zip(settled, orders, strict=True)))
        return fn.AND(self.codes.at(0).ne(""), is_right, self.found.distractors_used.at(0).eq(0))
