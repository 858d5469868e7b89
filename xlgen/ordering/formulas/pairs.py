"""A table of the Pairs sheet: each answer's places, its n(n−1)/2 pair columns, every method, and its share."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from xlgen.assessment.limits import DECIMALS
from xlgen.book import Cell, Column, Range, Rows, across, row_sum, stretches
from xlgen.formula import Expr, Operand, add, contains, fn, join, when
from xlgen.ordering.formulas.answers import Answer, Context, read_answer
from xlgen.ordering.formulas.dealing import Dealt
from xlgen.ordering.formulas.orders import NOTHING
from xlgen.ordering.formulas.remarks import Words, remarks
from xlgen.ordering.methods import ASKED_METHODS, METHODS, Method
from xlgen.ordering.methods.cells import Cells
from xlgen.spelling.formulas import rewrite

# More than any count of pairs, so that pairs in order only break ties between shares.
_ABOVE_PAIRS = 5000
# From the pair columns to the mark, a doubting teacher must be able to follow each formula.
_SHORT = 199
# Other sheets look these up, so they come first and stand in the same columns in every table.
_LEADING = {"who": 20, "answer": 24, "code": 8, "outcome": 9}


@dataclass(frozen=True)
class Pairs:
    """`outcome` and `words` hold for the whole answer in its first row. `best` is the row that gave them."""

    dealt: Dealt
    answer: Answer
    cells: Cells
    text: Column
    code: Column
    is_sure: Column
    outcome: Column
    pairs: list[Column]
    # The share is multiplied by this, for the order's credit and for distractors.
    factor: Column
    best: Expr
    settled: Column
    words: Words
    # Whether the answer has a remark beside its share, and the student's number in her answers' first rows.
    is_noted: Expr
    first: Column


def share_of(method: Method, cells: Cells, maximum: Operand) -> Expr:
    share = cells[method.id] / maximum if isinstance(maximum, Expr) else cells[method.id]
    share = fn.MEDIAN(0, 1, share) if method.can_leave_range else share
    return share * cells.placed / cells.n if method.needs_every_item else share


def _largest(parts: Sequence[Operand]) -> Expr:
    return fn.MAX(*parts) if parts else add([])


def _above(rows: Rows, columns: Sequence[Column], numbers: Sequence[int]) -> list[Cell]:
    """Fixed numbers in the free row over some columns' headings."""
    sheet = next(each for each in rows.pages.book.sheets if each.name == rows.table.sheet)
    return [
        sheet.put(rows.table.top - 1, own.col, number, "note centre small")
        for own, number in zip(columns, numbers, strict=True)
    ]


def _span(cells: Sequence[Cell]) -> Range:
    return cells[0].to(cells[-1])


def _settled(context: Context, answer: Answer, settled: Column) -> tuple[Column, Column]:
    """Items that may swap take their ranks in the order that the student gave them. It gives the plan, and the
    number of asked places that are right."""
    rows, orders, width = answer.reader.rows, context.orders, context.orders.width
    asked, items = (
        answer.reader.of_key(context.keys.settings.asked_count),
        range(1, answer.reader.slots + 1)[:width],
    )
    whole = orders.asked_whole.pick(answer.order)
    pattern = fn.IF(fn.LEN(answer.signs).eq(asked), fn.SUBSTITUTE(whole, NOTHING, ""), whole) & fn.REPT(
        NOTHING, width
    )
    plan = rows.add("plan", when(answer.is_scored, orders.plan.pick(answer.order) & when(asked, pattern)))
    signs, groups = ([fn.MID(plan, part * width + k, 1) for k in items] for part in (1, 2))
    has_none = fn.IF(answer.is_scored, orders.has_groups.pick(answer.order).eq(0), 1)
    grouped = rewrite(rows, "grouped", answer.kept, [*zip(signs, groups, strict=True)], skip=has_none)
    dealt_out = [(group, sign, 1) for sign, group in zip(signs, groups, strict=True)]
    last = rewrite(rows, "settled", grouped, dealt_out, skip=fn.EXACT(grouped, answer.kept))
    settled.formula = when(answer.is_scored, last)
    right = [fn.EXACT(fn.MID(grouped, k, 1), fn.MID(plan, 3 * width + k, 1)) for k in items]
    return plan, rows.chained("asked_right", right, add, fn.LEN(plan) > 3 * width)


def pairs_table(context: Context, dealt: Dealt) -> Pairs:
    rows, keys, orders, room, pages = (
        dealt.rows,
        context.keys,
        context.orders,
        dealt.size.items,
        dealt.rows.pages,
    )
    who, text, code, outcome = (
        rows.headed(pages.text(f"column.{key}"), key, width=width) for key, width in _LEADING.items()
    )
    outcome.style = "precise"
    words = Words(*(rows.add(key) for key in ("remark", "move", "given", "in_signs")))
    settled = rows.headed(pages.text("column.settled"), "settled", width=12)
    values = {
        name: rows.headed(name, name, style="integer" if method.is_whole else "precise")
        for name, method in METHODS.items()
    }
    indexes = [*combinations(range(room), 2)]
    pairs = {
        (i, j): rows.headed(_pair_heading(context, dealt, i, j), "pair", style="centre", width=7)
        for i, j in indexes
    }
    places = [
        rows.headed(pages.text("column.place_of", item=item + 1), "place", style="centre", width=7)
        for item in range(room)
    ]
    who.formula = when(dealt.student, keys.typed.exam.responses.who.pick(dealt.student))
    answer = read_answer(context, dealt, text, code)
    of_key, settings, more = answer.reader.of_key, keys.settings, answer.more

    plan, asked_right = _settled(context, answer, settled)
    n = rows.add("n", fn.IF(answer.is_scored, of_key(keys.split.n) * of_key(settings.asked_count).eq(0), 0))
    for item, place in enumerate(places, start=1):
        place.formula = fn.IF(n < item, 0, fn.IFERROR(fn.FIND(fn.MID(plan, item, 1), settled), 0))
    # An item that is left out has the place 0, and comes before nothing.
    for (i, j), pair in pairs.items():
        pair.formula = when(n > j, (places[i] > 0) * (places[i] < places[j]))
    # The longest chain in order that ends at each item comes straight from the pair columns.
    chains: list[Column] = []
    for j, place in enumerate(places):
        chains.append(
            rows.chained("chain", [1, *(pairs[i, j] * chains[i] + 1 for i in range(j))], _largest, place)
        )
    longest = rows.add("longest_chain", fn.MAX(across(chains)))
    streaks: list[Column] = []
    for earlier, later in pairwise(places):
        streaks.append(
            rows.add("streak", fn.IF(earlier * later.eq(earlier + 1), streaks[-1] + 1 if streaks else 1, 0))
        )
    neighbours = rows.chained("neighbours", [pairs[i, i + 1] for i in range(room - 1)], join, n)
    tests = [
        contains(neighbours, fn.REPT(1, links) if links > len("REPT(1,9)") else "1" * links)
        for links in range(1, room)
    ]
    runs = rows.chained("longest_run", tests, add, n, limit=_SHORT)
    all_pairs, placed = [*pairs.values()], fn.LEN(answer.kept)
    gaps, parts = _above(rows, all_pairs, [j - i for i, j in indexes]), stretches(all_pairs)
    weighted = right_pairs = row_sum(all_pairs)
    if (weights := orders.weights.get(room)) is not None:
        own_row, is_weighted = orders.position.all.eq(answer.order), of_key(orders.is_weighted)
        products = [
            fn.SUMPRODUCT(
                own_row * weights[some][0].all.to(weights[some][-1].all) * across(all_pairs[some]).eq(1)
            )
            for some in parts
        ]
        weighted = fn.IF(
            is_weighted, rows.chained("weighted", products, add, fn.IF(n, is_weighted, 0)), right_pairs
        )
    cells = Cells(
        n=n,
        pair_count=n * (n - 1) / 2,
        placed=placed,
        all_places=across(places),
        own_places=_span(_above(rows, places, range(1, room + 1))),
        right_pairs=right_pairs,
        right_gaps=add(fn.SUMPRODUCT(across(all_pairs[some]), _span(gaps[some])) for some in parts),
        weighted_pairs=weighted,
        longest_chain=longest,
        longest_run=runs,
        adjacent=rows.add("adjacent", fn.IF(n, fn.COUNTIF(across(streaks), ">0"), 0)),
        right_runs=[fn.COUNTIF(across(streaks), f">{links}") for links in range(room - 1)],
        first_right=places[0].eq(1),
        last_right=(placed > 0) * fn.INDEX(across(places), 1, n).eq(placed),
        continuity_alpha=rows.add("alpha", fn.IF(n, of_key(settings.alpha), 0)),
        continuity_power=of_key(settings.power),
        total=lambda key, terms: rows.chained(key, terms, add, n),
        values=values,
    )
    is_sure = rows.add("is_sure", fn.IF(n, of_key(orders.is_sure) * (1 - of_key(context.dealing.is_lean)), 0))
    for name, method in METHODS.items():
        value = (
            method.formula(cells) * answer.distractors.eq(0)
            if method.all_or_nothing
            else method.formula(cells)
        )
        if more is not None and dealt.stride and not method.follows_others:
            value = fn.MAX(value, fn.IF(more > 1, values[name].shifted(dealt.stride), 0))
        asked = (
            fn.INT(asked_right / of_key(settings.asked_count)) * answer.distractors.eq(0)
            if method.all_or_nothing
            else asked_right
        )
        otherwise = when(answer.is_scored > n, asked) if name in ASKED_METHODS else ""
        values[name].formula = fn.IF(n if method.matches_in_turn else is_sure, value, otherwise)

    size = of_key(keys.split.n)
    factor = rows.add(
        "factor",
        fn.IF(answer.is_scored, orders.credit.pick(answer.order) * size / (size + answer.distractors), 0),
    )
    chosen = rows.add("chosen", when(answer.is_scored, fn.CHOOSE(of_key(settings.method), *values.values())))
    earned = fn.MEDIAN(0, 1, chosen / of_key(context.maximum))
    share = rows.add(
        "share",
        when(answer.is_scored, earned * factor * fn.IF(of_key(settings.needs_every_item), placed / n, 1)),
        "precise",
    )
    best: Expr = rows.position
    best_share: Expr = share
    if more is not None and dealt.stride:
        rank, best = rows.add("rank"), rows.add("best")
        own = fn.ROUND(share * 10**DECIMALS, 0) * _ABOVE_PAIRS + fn.N(values["lm"])
        rank.formula = fn.IF(answer.is_scored, fn.MAX(own, fn.IF(more, rank.shifted(dealt.stride), 0)), 0)
        best.formula = fn.IF(
            more * answer.is_scored,
            fn.IF(rank > own, best.shifted(dealt.stride), rows.position),
            rows.position,
        )
        best_share = fn.IF(more, share.pick(best), share)
    first = (
        rows.add("first", fn.IF(dealt.student, dealt.student * dealt.nth.eq(0), 0))
        if dealt.stride
        else dealt.student
    )
    outcome.formula = when(answer.reader.key, fn.IF(answer.is_scored, best_share, 0 - code))
    is_noted = remarks(
        context, dealt, answer, text, code, places, chains, longest, values["mrs"], best, words
    )
    return Pairs(
        dealt,
        answer,
        cells,
        text,
        code,
        is_sure,
        outcome,
        all_pairs,
        factor,
        best,
        settled,
        words,
        is_noted,
        first,
    )


def _pair_heading(context: Context, dealt: Dealt, first: int, second: int) -> Expr | str:
    """By the items' names where the table has one question, and otherwise by their places in the key."""
    pages = dealt.rows.pages
    if dealt.index is None:
        return pages.text("column.before", first=f"#{first + 1}", second=f"#{second + 1}")
    keys = context.keys
    key = keys.typed.key_rows[0].at(dealt.index)
    names = [keys.shown_name(key, item + 1) for item in (first, second)]
    return fn.IFERROR(
        when(keys.split.n.pick(key) > second, pages.say("column.before", first=names[0], second=names[1])), ""
    )
