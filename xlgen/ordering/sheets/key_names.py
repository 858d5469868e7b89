"""Splitting the typed key by formulas: the twin of `key_text`, with the shuffled key when none is typed."""

from dataclasses import dataclass

from xlgen.book import Cell, Column
from xlgen.formula import NEWLINE, Expr, contains, flag, fn, join, when
from xlgen.ordering.sheets.frame import Rows, Workings
from xlgen.ordering.sheets.item_texts import TypedItems
from xlgen.ordering.sheets.shuffling import shuffled_label
from xlgen.ordering.sheets.text_steps import as_number, folded, occurrences, rewrite, substituted, words
from xlgen.ordering.shuffle import MAX_SEED
from xlgen.ordering.spelling import DIVIDERS, JOINERS, PUNCTUATION, SPACES, TIE, UNCLEAR

# Stand-ins, while a list of texts is split at spaces, for the spaces and semicolons inside a text.
_INNER_SPACE, _INNER_SEMICOLON = "␣", "␞"

Problems = list[tuple[Expr, Expr]]


@dataclass(frozen=True)
class Texts:
    """The rows of the Items sheet. `labels` are folded, and empty beside an empty text."""

    shown_labels: Column
    labels: Column
    texts: Column
    count: Cell
    shuffled: Cell
    key: Expr
    problems: Problems


@dataclass(frozen=True)
class Names:
    rows: Rows
    number: Column
    name: Column
    tied: Column
    n: Cell
    total: Cell
    is_list: Cell
    problems: Problems


def read_texts(work: Workings, question: int, typed: TypedItems, typed_key: Cell, typed_seed: Cell) -> Texts:
    say, slots = work.frame.say, work.frame.sizes[question].slots
    rows = work.table("typed_items", slots)
    own_label = rows.add("typed_label", fn.IFERROR(fn.TRIM(fn.INDEX(typed.labels, rows.position + 1)), ""))
    own_text = rows.add("typed_text", fn.IFERROR(fn.INDEX(typed.texts, rows.position + 1) & "", ""))
    filled = rows.add("has_text", flag(fn.TRIM(substituted(own_text, SPACES)).ne("")))
    so_far = rows.running_total("texts_so_far", filled)
    count = work.step("texts", so_far.at(slots - 1))
    labelled = work.step("labelled_texts", fn.SUMPRODUCT(own_label.all.ne("") * filled.all))
    seed = work.step("seed", as_number(typed_seed, 1))
    has_key = fn.TRIM(substituted(typed_key, SPACES)).ne("")
    good_seed = fn.AND(seed >= 1, seed <= MAX_SEED, seed.eq(fn.INT(seed)))
    shuffled = work.step("to_shuffle", fn.IF(fn.OR(has_key, labelled > 0, fn.NOT(good_seed)), 0, count))
    drawn = shuffled_label(work, question, seed, shuffled, so_far)
    label = rows.add("label", when(filled, fn.IF(shuffled > 0, drawn, own_label)))
    key = fn.IF(
        shuffled > 0, fn.TRIM(join(label.at(row) & " " for row in range(slots))), when(has_key, typed_key)
    )
    unread = fn.COUNTA(typed.texts) - 1 > fn.SUMPRODUCT(own_text.all.ne("") * 1)
    problems = [
        (unread, say("ordering.key.no_room", count=fn.COUNTA(typed.texts) - 1)),
        (fn.AND(labelled > 0, fn.NOT(has_key)), say("ordering.key.no_key")),
        (fn.AND(fn.NOT(has_key), fn.NOT(good_seed)), say("ordering.setting.seed")),
        (fn.AND(has_key, labelled < count), say("ordering.key.unlabelled_text")),
    ]
    return Texts(label, words(rows, folded(rows, label)), own_text, count, shuffled, key, problems)


def _list_entries(rows: Rows, text: Column) -> Column:
    """The entries between semicolons, separated by single spaces."""
    inner = fn.SUBSTITUTE(fn.LEFT(text, fn.MAX(0, fn.LEN(text) - 1)), "; ", "")
    from_forms = fn.AND(fn.RIGHT(text, 1).eq(";"), contains(inner, ";"))
    guarded = fn.IF(from_forms, fn.SUBSTITUTE(text, "; ", f"{_INNER_SEMICOLON} "), text)
    swaps = [(" ;", ";"), ("; ", ";"), (" ", _INNER_SPACE), (";", " ")]
    return rows.add("list_entries", fn.TRIM(substituted(guarded, swaps)))


def _labels(divided: Column, joiner: str) -> Expr:
    text = fn.TRIM(substituted(divided, [(each, joiner) for each in JOINERS]))
    return substituted(text, [(f" {TIE}", TIE), (f"{TIE} ", TIE)])


def split_key(work: Workings, question: int, key: Expr, distractors: Expr) -> Names:
    say, size = work.frame.say, work.frame.sizes[question]
    rows = work.table("key_text", 2)
    narrow = rewrite(rows, "punctuation", rows.each("typed", [key, distractors]), PUNCTUATION)
    lined = fn.IF(contains(narrow, ";"), narrow, fn.SUBSTITUTE(narrow, NEWLINE, ";"))
    tidy = rewrite(rows, "spaces", lined, SPACES, finish=fn.TRIM)
    entries, divided = _list_entries(rows, tidy), rewrite(rows, "words", tidy, DIVIDERS)
    labels, unjoined = rows.add("labels", _labels(divided, " ")), rows.add("unjoined", _labels(divided, ""))
    unspaced = rows.add("unspaced", _labels(rewrite(rows, "words", tidy, [(" ", ""), *DIVIDERS]), " "))
    own, others = labels.at(0), labels.at(1)
    is_list = work.step("is_list", flag(contains(entries.at(0), " ")))
    by_character = work.step("by_character", flag(fn.AND(is_list.eq(0), fn.NOT(contains(own, " ")))))
    as_labels = fn.IF(by_character, fn.SUBSTITUTE(labels, " ", ""), fn.SUBSTITUTE(labels, TIE, f" {TIE}"))
    pieces = rows.add("pieces", fn.IF(is_list, entries, as_labels))
    by_spaces = occurrences(pieces, " ") + flag(pieces.ne(""))
    count = rows.add("items", fn.IF(by_character, fn.LEN(fn.SUBSTITUTE(pieces, TIE, "")), by_spaces))
    n, total = work.step("n", count.at(0)), work.step("with_distractors", count.at(0) + count.at(1))
    gap = when(by_character.eq(0), " ")
    everything = work.step("all_pieces", pieces.at(0) & gap & pieces.at(1) & gap)
    unclear = fn.OR(
        contains(own & others, UNCLEAR), contains(others, TIE), contains(TIE & own & TIE, TIE * 2)
    )
    gaps = [occurrences(closed_up.at(0), " ") for closed_up in (unjoined, unspaced)]
    is_mixed = fn.OR(*(fn.AND(each > 0, each.ne(occurrences(own, " "))) for each in gaps))
    problems = [
        (fn.AND(is_list.eq(0), own.ne(""), unclear), say("ordering.key.unclear")),
        (
            fn.AND(is_list.eq(0), is_mixed),
            say("ordering.key.mixed_separators"),
        ),
        (n < 2, say("ordering.key.too_short")),
        (fn.OR(n > size.room, total > size.slots), say("ordering.key.no_room", count=total)),
    ]

    items = work.table("items", size.slots)
    number, end = items.each("number", range(1, size.slots + 1)), items.add("piece_end")
    start = fn.N(end.above) + 1
    by_width = start + flag(fn.MID(everything, start, 1).eq(TIE))
    end.formula = fn.IFERROR(fn.IF(by_character, by_width, fn.FIND(" ", everything, start)), start)
    piece = items.add("piece", when(number <= total, fn.TRIM(fn.MID(everything, start, end - start + 1))))
    tied = items.add("tied", flag(fn.AND(is_list.eq(0), fn.LEFT(piece, 1).eq(TIE))))
    restored = substituted(
        fn.MID(piece, 1 + tied, fn.LEN(piece)), [(_INNER_SPACE, " "), (_INNER_SEMICOLON, ";")]
    )
    return Names(items, number, items.add("name", restored), tied, n, total, is_list, problems)
