"""`options.py` in formulas, as columns of the table of questions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from xlgen.assessment.sheets.gathering import piece
from xlgen.book import Column, Rows, across
from xlgen.formula import Expr, add, cases, contains, flag, fn, join, lift, when
from xlgen.short_answers.options import ALPHABETS, BY_TEXT, MOST_OPTIONS, STAND_INS, TO_PIECES, TO_TICKS
from xlgen.short_answers.steps import Answers, Entries
from xlgen.spelling.formulas import Swaps, occurrences, one_line, rewrite, substituted, without
from xlgen.spelling.table import NEXT_CELL


def _pieces(text: Expr) -> Expr:
    return ";" & substituted(text, TO_PIECES) & ";"


def _ticks(pieces: Expr) -> Expr:
    return fn.TRIM(substituted(pieces, [*TO_TICKS, (";", " ")]))


@dataclass(frozen=True)
class OptionCells:
    labels: Column
    each_label: Sequence[Column]
    each_text: Sequence[Column]
    are_texts: Column
    problem: Column
    # The accepted answers' ticks: without any text looked for, and with.
    plain: Sequence[Column]
    of_entries: Sequence[Column]
    # The ticks in the table of different answers.
    of_answers: Column


def _key_texts(rows: Rows, entries: Entries, wanted: Expr, is_several: Expr) -> tuple[list[Column], Column]:
    """The different texts that the accepted answers give, and what is left over."""

    def divided(said: Expr) -> Expr:
        commas = fn.IF(contains(said, ";"), said, substituted(said, [("、", ";"), (",", ";")]))
        return fn.IF(is_several, fn.SUBSTITUTE(commas, ";", NEXT_CELL), said) & NEXT_CELL

    whole = rows.chained("rest", [divided(entry.said) for entry in entries.few], join, wanted)
    # Doubled dividers let each of two equal neighbours be taken out.
    tight = [(f" {NEXT_CELL}", NEXT_CELL), (f"{NEXT_CELL} ", NEXT_CELL), (NEXT_CELL, NEXT_CELL * 2)]
    rest, texts = rows.add("rest", when(wanted, NEXT_CELL & substituted(whole, tight))), []
    for _ in range(MOST_OPTIONS):
        first = fn.FIND(fn.LEFT(fn.SUBSTITUTE(rest, NEXT_CELL, "") & "␞"), rest & "␞")
        tail = fn.MID(rest, first, fn.LEN(rest))
        texts.append(
            rows.add("option_text", when(wanted, fn.LEFT(tail, fn.FIND(NEXT_CELL, tail & NEXT_CELL) - 1)))
        )
        rest = rows.add("rest", fn.SUBSTITUTE(rest, NEXT_CELL & texts[-1] & NEXT_CELL, ""))
    return texts, rest


def option_cells(entries: Entries, answers: Answers, is_choice: Expr, is_several: Expr) -> OptionCells:
    rows, say, count = entries.rows, entries.rows.pages.say, entries.listed_count
    in_use, numbers = is_choice + is_several, range(1, MOST_OPTIONS + 1)
    plain = [rows.add("ticks", when(in_use, _ticks(_pieces(entry.said)))) for entry in entries.few]
    key, ends = plain[0], (fn.LEFT(plain[0]), fn.RIGHT(plain[0]))
    fitting = ((fn.AND(key.ne(""), *(contains(own, end) for end in ends)), own) for own in ALPHABETS)
    alphabet = rows.first_that_holds("alphabet", [*fitting], in_use)
    strays = rewrite(rows, "rest", key, without([" ", *(fn.MID(alphabet, k, 1) for k in numbers)]))
    is_spaced_evenly = occurrences(key, " ") * (fn.LEN(key) - 2 * occurrences(key, " ") - 1)
    are_texts = rows.add(
        "are_texts",
        cases(
            (in_use <= count, 0),
            (is_choice, flag(fn.LEN(key).ne(1))),
            otherwise=flag(fn.OR(strays.ne(""), is_spaced_evenly)),
        ),
    )
    from_key, left_over = _key_texts(rows, entries, are_texts, is_several)
    is_listed = [in_use * count >= k for k in numbers]
    texts = [
        rows.add("option_text", fn.IF(listed, one_line(piece(entries.listed_texts, k)), own))
        for k, listed, own in zip(numbers, is_listed, from_key, strict=True)
    ]
    names = [
        rows.add(
            "label", fn.IF(listed, _ticks(one_line(piece(entries.listed_labels, k))), when(are_texts, sign))
        )
        for k, listed, sign in zip(numbers, is_listed, STAND_INS, strict=True)
    ]
    labels = rows.add(
        "labels",
        cases(
            (count + are_texts, join(names)),
            (is_several, fn.LEFT(alphabet, MOST_OPTIONS)),
            otherwise=alphabet,
        ),
    )
    lengths = [rows.add("length", fn.LEN(text) * 100 - k) for k, text in zip(numbers, texts, strict=True)]
    swaps = []
    for k in numbers:
        length = fn.LARGE(across(lengths), k)
        text, name = (fn.INDEX(across(each), 1, fn.MOD(0 - length, 100)) for each in (texts, names))
        found = rows.add("found_as", when(length > 0, _pieces(text)))
        swaps.append((found, rows.add("becomes", when(found.ne(""), f";{BY_TEXT}" & name & ";"))))
    alike = [fn.EXACT(one, other) * one.ne("") for one, other in combinations(texts, 2)]
    twice = rows.chained("problem", alike, add, in_use * count)
    bad_labels = rows.chained(
        "problem",
        [
            (count >= k) * fn.OR(fn.LEN(name).ne(1), fn.LEN(fn.SUBSTITUTE(labels, name, "")).ne(count - 1))
            for k, name in zip(numbers, names, strict=True)
        ],
        add,
        in_use * count,
    )
    clashes = rows.chained(
        "problem",
        [
            fn.LEN(text).eq(1) * contains(labels, text) * text.ne(name)
            for text, name in zip(texts, names, strict=True)
        ],
        add,
        is_several * count,
    )
    said = entries.all[0].said
    is_unclear = fn.AND(
        is_several * are_texts,
        fn.EXACT(substituted(said, without(";,、")), said),
        fn.OR(fn.MID(said, 2, 1).eq(" "), fn.LEFT(fn.RIGHT(said, 2)).eq(" ")),
    )
    too_many = fn.OR(count > MOST_OPTIONS, fn.SUBSTITUTE(left_over, NEXT_CELL, "").ne(""))
    problem = rows.first_that_holds(
        "problem",
        [
            (too_many, say("key.too_many", limit=MOST_OPTIONS)),
            (bad_labels, say("key.labels")),
            (twice, say("key.same_texts")),
            (clashes, say("key.clash")),
            (is_unclear, say("key.list_options")),
        ],
        in_use,
    )
    gap = rows.add("gap", when(are_texts, " "))
    each_label = [rows.add("label", fn.MID(labels & fn.REPT(NEXT_CELL, k), k, 1)) for k in numbers]

    def ticks(table: Rows, said: Expr, at: Callable[[Column], Expr], wanted: Expr) -> Column:
        found: Swaps = [*((at(old), at(new)) for old, new in swaps), *TO_TICKS, (at(gap), ""), (";", " ")]
        return rewrite(table, "ticks", _pieces(said), found, skip=wanted.eq(0), skipped="", finish=fn.TRIM)

    of_entries = [ticks(rows, entry.said, lift, in_use * entry.said.ne("")) for entry in entries.few]
    of_answers = ticks(answers.rows, answers.said, answers.at, answers.is_own)
    return OptionCells(labels, each_label, texts, are_texts, problem, plain, of_entries, of_answers)
