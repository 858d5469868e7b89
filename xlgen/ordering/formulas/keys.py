"""The Keys sheet: each key read once, with its settings, and why it cannot be marked if it cannot."""

from dataclasses import dataclass
from string import ascii_lowercase

from xlgen.assessment import limits
from xlgen.assessment.sheets.handles import Exam
from xlgen.book import Column, Rows, Workings
from xlgen.formula import Expr, Operand, cases, contains, flag, fn, join, when
from xlgen.ordering.formulas.items import Items, spell_items
from xlgen.ordering.formulas.naming import Named, name_items
from xlgen.ordering.formulas.reading import Reader, reader
from xlgen.ordering.formulas.room import Room
from xlgen.ordering.formulas.splitting import Problems, Split, split_keys
from xlgen.ordering.formulas.typed import Part, Typed, typed_texts
from xlgen.ordering.key.items import SHOWN_LENGTH
from xlgen.ordering.key.separators import ANSWER_DIVIDERS, SIGNS
from xlgen.ordering.methods import ASKED_METHODS, METHODS, marking_methods
from xlgen.spelling.formulas import occurrences, substituted
from xlgen.spelling.table import each

# Labels are handed out in this order.
_ALPHABETS = ascii_lowercase + "アイウエオカキクケコサシスセソタチツテト"


@dataclass(frozen=True)
class Settings:
    """Columns of the table of keys. `method` counts in the list of all methods."""

    method_id: Column
    method: Column
    needs_matchings: Column
    needs_every_item: Column
    scores_incomplete: Column
    # The places asked for, with a space on each side of each, and how many they are.
    asked: Column
    asked_count: Column
    alpha: Column
    power: Column


@dataclass(frozen=True)
class Keys:
    """`by_label` has the items' signs in the order of their labels, or is empty if those have no order."""

    sheet: Workings
    typed: Typed
    split: Split
    named: Named
    items: Items
    settings: Settings
    by_label: Column
    problems: Problems

    def reader(self, rows: Rows, key: Column, slots: int | None = None) -> Reader:
        return reader(rows, self.items, key, all_slots=self.split.items.slots, slots=slots)

    def shown_name(self, key: Expr, item: Operand) -> Expr:
        return fn.MID(
            self.items.patterns.name.pick((key - 1) * self.split.items.slots + item), 3, SHOWN_LENGTH
        )

    def in_own_form(self, tidied: Expr, folded: Expr, key: Expr) -> Expr:
        return fn.IF(self.items.spelled.keeps_form.pick(key), tidied, folded)


def _settings(
    sheet: Workings, typed: Typed, n: Column, total: Column, room: int
) -> tuple[Settings, Problems]:
    rows, say, in_use = typed.keys, typed.keys.pages.worded("ordering").say, typed.question
    places = fn.TRIM(
        substituted(typed.part(Part.ASKED, in_use, folded=True), each(ANSWER_DIVIDERS[:2] + "、-/", " "))
    )
    asked = rows.add("asked", when(in_use, " " & places & " "))
    asked_count = rows.add("asked_count", fn.IF(fn.TRIM(asked).eq(""), 0, occurrences(asked, " ") - 1))
    well_formed = rows.chained(
        "asked",
        [when((n >= k) * contains(asked, f" {k} "), f"{k} ") for k in range(1, room + 1)],
        join,
        asked_count,
    )
    chosen = typed.exam.questions.method.pick(in_use)
    name = rows.add(
        "method_id",
        when(
            in_use,
            cases(
                (asked_count * chosen.ne(ASKED_METHODS[1]), ASKED_METHODS[0]),
                (chosen.ne(""), chosen),
                otherwise="lm",
            ),
        ),
    )

    def is_among(ids: list[str]) -> Expr:
        return contains(f" {' '.join(ids)} ", " " & name & " ")

    all_ids = sheet.step("methods", f" {' '.join(METHODS)} ")
    method = rows.add(
        "method", fn.IFERROR(occurrences(fn.LEFT(all_ids, fn.FIND(" " & name & " ", all_ids)), " "), 1)
    )
    incomplete = fn.IF(in_use, typed.setting("incomplete"), "")
    scores_incomplete = rows.add(
        "scores_incomplete", flag(fn.OR(incomplete.eq("score"), total > n)) * asked_count.eq(0)
    )
    in_turn = is_among([each.id for each in marking_methods() if each.matches_in_turn])
    alpha = rows.add("alpha", fn.IF(in_use, typed.setting("continuity_alpha"), 0))
    settings = Settings(
        method_id=name,
        method=method,
        needs_matchings=rows.add("needs_matchings", flag(fn.OR(scores_incomplete, fn.NOT(in_turn)))),
        needs_every_item=rows.add(
            "every_item", flag(is_among([each.id for each in METHODS.values() if each.needs_every_item]))
        ),
        scores_incomplete=scores_incomplete,
        asked=asked,
        asked_count=asked_count,
        alpha=alpha,
        power=rows.add("power", fn.IF(in_use, fn.IF(typed.setting("continuity_log10"), 1 / fn.LN(10), 1), 1)),
    )
    return settings, [
        (fn.NOT(is_among([each.id for each in marking_methods()])), say("refusal.other_kinds_method")),
        (
            fn.OR(alpha <= 0, alpha > limits.MAX_CONTINUITY_ALPHA),
            say("refusal.continuity_alpha", limit=limits.MAX_CONTINUITY_ALPHA),
        ),
        ((total > n) * incomplete.eq("flag"), say("refusal.distractors_flagged")),
        (asked_count * asked.ne(" " & well_formed), say("refusal.asked_places", count=n)),
    ]


def _sorted_signs(split: Split, name: str, rank: Column) -> Column:
    """In the table of keys, the signs of the items that have a rank, from the lowest."""
    items = split.items
    nth = items.within(
        name, rank, lambda block: fn.IFERROR(fn.MATCH(fn.SMALL(block, items.slot), block, 0), 0)
    )
    return items.last(
        name, items.running(name, nth, lambda before: before & fn.MID(SIGNS[: items.slots], nth, 1))
    )


def read_keys(exam: Exam, sheet: Workings, room: Room) -> Keys:
    typed = typed_texts(exam, sheet, room)
    split = split_keys(typed, sheet, room.slots)
    named = name_items(typed, split)
    items = spell_items(typed, split, named)
    settings, setting_problems = _settings(sheet, typed, split.n, named.total, room.items)
    table, label = split.items, fn.LOWER(items.label)
    is_places = table.of_key(named.is_places)
    number = fn.IFERROR(
        label + 0,
        fn.IFERROR(fn.MID(label, 2, 9) + 0, fn.IF(fn.LEN(label).eq(1), fn.FIND(label, _ALPHABETS), "")),
    )
    rank = table.rows.add(
        "label_rank", when(label.ne(""), fn.IF(is_places, named.number, fn.IFERROR(number, "")))
    )
    in_order = _sorted_signs(split, "by_label", rank)
    by_label = typed.keys.add("by_label", when(fn.LEN(in_order).eq(named.total), in_order))
    problems = [*split.problems, *named.problems, *items.problems, *setting_problems]
    return Keys(sheet, typed, split, named, items, settings, by_label, problems)
