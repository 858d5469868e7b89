"""`key/right_orders.py` in formulas: a row for each accepted order, and for each matching of identical items."""

from dataclasses import dataclass
from itertools import combinations, pairwise

from xlgen.assessment import limits
from xlgen.assessment.sheets.gathering import Gathered, piece
from xlgen.book import Column, Rows
from xlgen.formula import Expr, Operand, contains, flag, fn, join, lift, row_of, when
from xlgen.ordering.formulas.keys import Keys
from xlgen.ordering.formulas.reading import Written, in_order, read, signs_in
from xlgen.ordering.formulas.room import MATCHINGS_FOR_A_MARK, MATCHINGS_FOR_THE_REST, Room
from xlgen.ordering.formulas.splitting import Problems
from xlgen.ordering.formulas.typed import AREA, Part
from xlgen.ordering.key.separators import SIGNS, TIE
from xlgen.spelling.formulas import rewrite, without

NOTHING = "·"
"""Fills a text of signs to its full length."""
_ABOVE_ITEMS = 1000
_SHARED = "␜"


@dataclass(frozen=True)
class Orders:
    """`first`, `count`, `matchings`, `is_sure`, `is_weighted` and `total_weight` are in the table of keys.

    `plan` is three texts of signs, each filled to `width`: the right order under this row's matching, the same
    under the first matching, and each place's group. `asked_whole` has the groups of the places asked for.
    """

    rows: Rows
    width: int
    first: Column
    count: Column
    matchings: Column
    is_sure: Column
    is_weighted: Column
    total_weight: Column
    position: Column
    key: Column
    n: Column
    matching: Column
    credit: Column
    has_groups: Column
    plan: Column
    asked_whole: Column
    # By a table's number of items, a weight for each of its pair columns.
    weights: dict[int, list[Column]]
    problems: Problems


def _listed_signs(keys: Keys, listed: Gathered, part: Part, version: Operand) -> tuple[Rows, Column, Column]:
    """Each row of a list, read as an answer to its question. It gives the table, the key's row and the signs."""
    typed, rows = keys.typed, listed.rows.worded(AREA)
    own_key = typed.key_row(listed.question, version)
    key = rows.add("key", fn.IF(listed.question, own_key * (own_key <= len(typed.keys)), 0))
    tidied, folded = (
        rows.add("joined", when(key, typed.part(part, listed.question, folded=own))) for own in (False, True)
    )
    joined = rows.add("joined", when(key, keys.in_own_form(tidied, folded, key)))
    text = rows.add("typed", when(key, piece(joined, rows.position - listed.before.pick(listed.question))))
    reader = keys.reader(rows, key)
    if part == Part.WEIGHTS:
        return rows, key, rows.add("order", signs_in(read(reader, text)))
    written = rows.add(
        "written", fn.IF(key, int(Written.ITEMS) + keys.named.is_places.pick(key), int(Written.ITEMS))
    )
    return rows, key, in_order(reader, read(reader, text, written), written, keys.by_label)


def _further(keys: Keys, family: Column) -> tuple[Column, Column, Column, Column]:
    """The further orders' signs, credits, texts and codes. A code is the family and then the order's number in it."""
    listed, cells = keys.typed.lists[Part.FURTHER], keys.typed.exam.questions.lists["also_correct"]
    rows, key, signs = _listed_signs(keys, listed, Part.FURTHER, fn.MAX(1, cells.version.pick(listed.row)))
    own = rows.add("family", fn.IF(key, family.pick(key), 0))
    counts = [fn.COUNTIF(own.at(0).to(own.at(row)), own.at(row)) for row in range(len(rows))]
    code = rows.each("code", [own * _ABOVE_ITEMS + count for count in counts])
    credit = rows.add("credit", fn.IF(key, cells.value.pick(listed.row), 1))
    return signs, credit, rows.add("typed", when(key, cells.name.pick(listed.row))), code


def _weights(
    keys: Keys, rows: Rows, key: Column, items: list[Column], room: Room, family: Column
) -> tuple[Column, Column, dict[int, list[Column]], Problems]:
    typed, table, n, say = keys.typed, keys.typed.keys, keys.split.n, keys.sheet.pages.worded("ordering").say
    pair_count = n * (n - 1) / 2
    if Part.WEIGHTS not in typed.lists:
        return table.add("is_weighted", lift(0)), table.add("total_weight", pair_count), {}, []
    listed = typed.lists[Part.WEIGHTS]
    own, own_key, signs = _listed_signs(keys, listed, Part.WEIGHTS, 1)
    ends = [fn.FIND(end(signs), fn.LEFT(SIGNS[: room.slots], n.pick(own_key))) for end in (fn.LEFT, fn.RIGHT)]
    first, second = (
        own.add("item", fn.IF(own_key * fn.LEN(signs).eq(2), fn.IFERROR(end, 0), 0)) for end in ends
    )
    own_family = own.add("family", fn.IF(own_key, family.pick(own_key), 0))

    def code_of(family: Expr, one: Expr, other: Expr) -> Expr:
        return (family * _ABOVE_ITEMS + fn.MIN(one, other)) * _ABOVE_ITEMS + fn.MAX(one, other)

    code = own.add("code", code_of(own_family, first, second))
    weight = own.add(
        "weight", fn.IF(own_key, typed.exam.questions.lists["weights"].value.pick(listed.row), 1)
    )
    is_bad = own.add(
        "is_bad",
        fn.IF(
            own_key, flag(fn.OR((first * second * (first - second)).eq(0), fn.COUNTIF(code.all, code) > 1)), 0
        ),
    )
    out_of_range = own.add("is_bad", flag(fn.OR(weight < 0, weight > limits.MAX_WEIGHT)))

    def total(column: Column) -> Expr:
        return fn.SUMIF(own_family.all, family, column.all)

    count = table.add("is_weighted", fn.IF(family, fn.COUNTIF(own_family.all, family), 0))
    total_weight = table.add("total_weight", pair_count + fn.IF(count, total(weight) - count, 0))
    bad_pair = typed.exam.questions.lists["weights"].name.pick(listed.row.pick(fn.MATCH(1, is_bad.all, 0)))
    problems: Problems = [
        (fn.IF(count, total(is_bad), 0), say("refusal.weight_pair", pair=bad_pair)),
        (
            fn.IF(count, total(out_of_range) + (fn.ROUND(total_weight, limits.DECIMALS) <= 0), 0),
            say("refusal.weights"),
        ),
    ]
    weighted = rows.add("family", fn.IF(key, fn.SIGN(count.pick(key)) * family.pick(key), 0))
    blocks = {}
    for size in {size.items for size in room.sizes.values()}:
        blocks[size] = [
            rows.headed(
                rows.pages.text("column.pair_weight", first=one + 1, second=other + 1),
                "weight",
                fn.IF(
                    weighted,
                    fn.IFERROR(
                        weight.pick(fn.MATCH(code_of(weighted, items[one], items[other]), code.all, 0)), 1
                    ),
                    0,
                ),
            )
            for one, other in combinations(range(size), 2)
        ]
    return count, total_weight, blocks, problems


def accepted_orders(keys: Keys, room: Room) -> Orders:
    typed, table, items, settings = keys.typed, keys.typed.keys, keys.items, keys.settings
    say, width, signs = keys.sheet.pages.worded("ordering").say, room.items, SIGNS[: room.items]
    # Versions that differ only in their labels share their further orders and weights.
    family = table.add(
        "family",
        fn.IF(
            typed.question,
            fn.IF(
                keys.named.has_labels * keys.named.has_labels.pick(typed.first), typed.first, table.position
            ),
            0,
        ),
    )
    further = _further(keys, family) if Part.FURTHER in typed.lists else None
    others = (
        fn.COUNTIFS(
            further[3].all, ">" & family * _ABOVE_ITEMS, further[3].all, "<" & (family + 1) * _ABOVE_ITEMS
        )
        if further
        else 0
    )
    count = table.add(
        "orders", fn.IF(family * (keys.split.n > 1) * (keys.split.n <= width), 1 + lift(others), 0)
    )
    all_of_them = table.add("matchings", fn.IF(settings.asked_count, 1, items.matchings))
    most = fn.IF(settings.needs_matchings, MATCHINGS_FOR_A_MARK, MATCHINGS_FOR_THE_REST)
    wanted = table.add("matchings", fn.IF(all_of_them > most, 1, all_of_them))
    is_crowded = keys.sheet.step("crowded", flag(fn.SUMPRODUCT(count.all, wanted.all) > room.orders))
    matchings = table.add("matchings", fn.IF(is_crowded > settings.needs_matchings, 1, wanted))
    so_far = table.running_total("orders_so_far", count * matchings)
    first = table.add("first_order", so_far - count * matchings + 1)

    rows = keys.sheet.table("order", room.orders)
    position = rows.each("row", range(1, len(rows) + 1))
    key = rows.add("key", fn.IF(rows.position > so_far.last, 0, row_of(rows.position, so_far.all)))
    nth = rows.position - first.pick(key)
    number = rows.add("number", fn.IF(key, fn.INT(nth / matchings.pick(key)), 0))
    matching = rows.add("matching", fn.IF(key, fn.MOD(nth, matchings.pick(key)), 0))
    n, base = rows.add("n", fn.IF(key, keys.split.n.pick(key), 0)), rows.add("base", (key - 1) * room.slots)
    own: Expr = fn.LEFT(signs, n)
    credit, shown = rows.add("credit", lift(1)), rows.add("typed", lift(""))
    if further:
        listed = rows.add(
            "entry", fn.IF(number, fn.MATCH(family.pick(key) * _ABOVE_ITEMS + number, further[3].all, 0), 0)
        )
        own, credit.formula = (
            fn.IF(listed, further[0].pick(listed), own),
            fn.IF(listed, further[1].pick(listed), 1),
        )
        shown.formula = when(listed, further[2].pick(listed))
    tied = rows.add("order", own)
    order = rows.add("order", fn.SUBSTITUTE(tied, TIE, ""))
    in_key, texts = (
        rows.add("groups", when(key, column.pick(key))) for column in (items.groups, items.text_groups)
    )
    each_item = [
        rows.add("item", fn.IF(n < k, 0, fn.IFERROR(fn.FIND(fn.MID(order & NOTHING, k, 1), signs), 1)))
        for k in range(1, width + 1)
    ]
    groups = rows.add("groups", when(n, fn.MID(texts, each_item[0], 1)))
    for k, (earlier, item) in enumerate(pairwise(each_item), start=2):
        is_linked = contains(tied, TIE & fn.MID(order, k, 1)) + fn.EXACT(
            fn.MID(in_key, item, 1), fn.MID(in_key, earlier, 1)
        )
        groups = rows.add(
            "groups", groups & when(item, fn.IF(is_linked, fn.RIGHT(groups), fn.MID(texts, item, 1)))
        )

    numbered, is_idle = [*enumerate(signs, start=1)], key.eq(0)
    by_text = rewrite(
        rows, "by_text", order, [(sign, fn.MID(texts, k, 1)) for k, sign in numbered], skip=is_idle
    )
    in_turn = rewrite(
        rows, "in_turn", by_text, [(fn.MID(texts, k, 1), sign, 1) for k, sign in numbered], skip=is_idle
    )
    choices = [
        1 + fn.MOD(fn.INT(matching / items.matchings_before.pick(base + k)), items.remaining.pick(base + k))
        for k, _ in numbered
    ]
    swaps = [(fn.MID(texts, k, 1), sign, choice) for (k, sign), choice in zip(numbered, choices, strict=True)]
    matched = rewrite(rows, "matched", by_text, swaps, skip=matching.eq(0), skipped=in_turn)
    has_groups = rows.add(
        "has_groups", flag(fn.NOT(fn.EXACT(groups, by_text))) + fn.IF(key, items.shared.pick(key).ne(""), 0)
    )
    compared = rows.add("groups", fn.IF(has_groups, groups, in_turn))
    asked = rows.add("asked", when(key, settings.asked.pick(key)))
    masked = [fn.IF(contains(asked, f" {k} "), fn.MID(compared, k, 1), NOTHING) for k, _ in numbered]
    plan = rows.add(
        "plan", join(fn.LEFT(part & fn.REPT(NOTHING, width), width) for part in (matched, in_turn, compared))
    )

    lacking = rewrite(
        rows,
        "lacking",
        fn.LEFT(signs, n),
        without([fn.MID(order, k, 1) for k, _ in numbered]),
        skip=number.eq(0),
        skipped="",
    )
    shared = rows.add("shared", when(number, items.shared.pick(key)))
    marked = rewrite(
        rows,
        "shared",
        TIE & tied & TIE,
        [(fn.MID(shared, k, 1), _SHARED) for k, _ in numbered],
        skip=number.eq(0),
        skipped="",
    )
    inner = fn.MID(marked, 2, fn.LEN(tied))
    faults = [
        lacking.ne(""),
        fn.LEN(order).ne(n),
        contains(marked, TIE * 2),
        contains(inner, TIE + _SHARED),
        contains(inner, _SHARED + TIE),
    ]
    is_bad = rows.add(
        "bad_key",
        fn.IF(number, key * flag(fn.OR(*faults, fn.SUBSTITUTE(groups, fn.LEFT(groups), "").eq(""))), 0),
    )
    bad_credit = rows.add("bad_key", key * flag(fn.OR(credit <= 0, credit > 1)))
    bad_row = table.add("bad_order", fn.IFERROR(fn.MATCH(table.position, is_bad.all, 0), 0))
    is_weighted, total_weight, weights, weight_problems = _weights(keys, rows, key, each_item, room, family)
    shared_words = keys.sheet.pages.worded("question")
    problems: Problems = [
        (count > limits.MAX_ORDERS, shared_words.say("too_many_orders", limit=limits.MAX_ORDERS)),
        (settings.needs_matchings * all_of_them.ne(wanted), say("key.many_identical")),
        (so_far > room.orders, say("key.no_room_for_orders")),
        (bad_row, say("refusal.bad_order", order=shown.pick(bad_row))),
        (fn.COUNTIF(bad_credit.all, table.position), shared_words.say("credit")),
        *weight_problems,
    ]
    is_sure = table.add("is_sure", flag(matchings.eq(all_of_them)))
    asked_whole = rows.chained("asked", masked, join, fn.TRIM(asked).ne(""))
    return Orders(
        rows,
        width,
        first,
        count,
        matchings,
        is_sure,
        is_weighted,
        total_weight,
        position,
        key,
        n,
        matching,
        credit,
        has_groups,
        plan,
        asked_whole,
        weights,
        problems,
    )
