"""What each heading of the Answers sheet says, so that an export can be pasted there whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from string import ascii_lowercase, digits

from xlgen.assessment import headings as known
from xlgen.assessment.sheets.answers import Answers
from xlgen.assessment.sheets.plan import Plan
from xlgen.assessment.sheets.typed import LONGEST_LOOKUP, Counter
from xlgen.book import Cell, Column, Rows
from xlgen.formula import Expr, cases, contains, flag, fn, when
from xlgen.spelling.formulas import occurrences, rewrite, substituted, without
from xlgen.spelling.places import ORDINALS
from xlgen.students import words
from xlgen.students.formulas import NARROWING, is_one_of

_WITHIN_ROWS = 6
_LONGEST_KEY = 60
_YEAR_2000 = 36_526
_MARK = "␛"
_PUNCTUATION = " .,:-_#()/'?*~"
RANKS = 100


class Role(IntEnum):
    """What a column holds, if it is not answers. Those up to VERSION can be picked or are read."""

    ID = auto()
    NUMBER = auto()
    LOGIN = auto()
    NAME = auto()
    GIVEN = auto()
    FAMILY = auto()
    EMAIL = auto()
    GROUP = auto()
    YEAR = auto()
    VERSION = auto()
    OVERRIDE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Headings:
    """A row for each column of Answers. `role` is its `Role` times RANKS plus how unsure its heading is, or 0."""

    rows: Rows
    row: Cell
    text: Column
    key: Column
    stem: Column
    part: Column
    filled: Column
    is_left_over: Column
    role: Column
    number: Column
    # What follows the number, and what the columns of one grid have in common.
    tail: Column
    family: Column


def _lookup(plan: Plan, key: str, meanings: Mapping[str, int]) -> tuple[Column, Column]:
    rows = plan.work.table(key, len(meanings))
    return rows.each("word", [*meanings]), rows.each("meaning", [*meanings.values()])


def _meaning(word: Expr, table: tuple[Column, Column]) -> Expr:
    return fn.IFERROR(table[1].pick(fn.MATCH(word, table[0].all, 0)), 0)


def _ranked(roles: Mapping[Role, Sequence[str]]) -> dict[str, int]:
    return {
        word: role * RANKS + min(rank, RANKS - 2)
        for role, own in roles.items()
        for rank, word in enumerate(own)
    }


def _last(text: Expr, part: str) -> Expr:
    return fn.FIND(_MARK, fn.SUBSTITUTE(text, part, _MARK, occurrences(text, part)))


def _heading_row(plan: Plan, answers: Answers, typed: Expr) -> Cell:
    """The first row with two of its first three cells filled: a title above it has only one."""
    rows = plan.work.table("top_rows", _WITHIN_ROWS)
    filled = rows.add("filled", flag(fn.COUNTA(*(answers.cell(rows.position, col) for col in (1, 2, 3))) > 1))
    chosen = plan.work.step("typed_heading_row", fn.IFERROR(fn.INT(typed + 0), 0))
    found = fn.IFERROR(fn.MATCH(1, filled.all, 0), 1)
    row = plan.work.step("heading_row", fn.IF(fn.AND(chosen >= 1, chosen < 1000), chosen, found))
    row.alias = "top_row"
    plan.book.name("heading_row", row)
    return row


def read_headings(plan: Plan, answers: Answers, filled_between: Counter, typed_row: Expr) -> Headings:
    row = _heading_row(plan, answers, typed_row)
    rows = plan.work.table("headings", answers.width)
    at = rows.position
    whole = rows.add("typed", fn.IFERROR(fn.TRIM(answers.cell(row, at) & ""), ""))
    text, has_text = rows.add("heading", fn.LEFT(whole, LONGEST_LOOKUP)), whole.ne("")
    below = answers.cell(row + 1, at), answers.cell(row + plan.students, at)
    filled = rows.add("filled", fn.IF(has_text, filled_between(*below), 0))
    prepared = rows.each("prepared", answers.prepared)
    changes = rows.running_total("changes", flag(text.ne(prepared & "")))
    # A narrower export leaves the prepared headings standing to its right.
    is_left_over = rows.add("is_left_over", flag(fn.AND(changes, filled.eq(0), text.eq(prepared & ""))))

    is_bracketed = fn.AND(fn.RIGHT(whole, 1).eq("]"), contains(whole, "["))
    cut = cases((is_bracketed, _last(whole, "[")), (contains(whole, " - "), _last(whole, " - ")), otherwise=0)
    cut = rows.add("cut", cut)
    stem = rows.add("stem", when(cut, fn.TRIM(fn.LEFT(whole, fn.MIN(cut - 1, LONGEST_LOOKUP)))))
    source = fn.LOWER(fn.LEFT(fn.IF(cut, stem, text), _LONGEST_KEY))
    plain = rewrite(rows, "narrow", source, NARROWING, skip=whole.eq(""), skipped="")

    def bare(name: str, words: Expr) -> Column:
        return rows.add(name, when(has_text, substituted(words, without(_PUNCTUATION))))

    key = bare("key", plain)
    start = rows.add(
        "digits_start", when(has_text, fn.MIN(*(fn.FIND(one, plain & digits) for one in digits)))
    )
    more = (is_one_of(fn.MID(plain, start + step, 1), digits) for step in range(3))
    length = rows.add(
        "digits", when(has_text, cases(*((fn.NOT(one), n) for n, one in enumerate(more)), otherwise=3))
    )
    after = rows.add("after_digits", when(has_text, fn.MID(plain, start + length, _LONGEST_KEY)))
    before, tail = bare("word", fn.LEFT(plain, start - 1)), bare("tail", after)

    # Moodle has each question's text beside its response.
    number_words = dict.fromkeys(known.QUESTION_WORDS, 1) | dict.fromkeys(known.TEXT_WORDS, 2)
    number_words |= dict.fromkeys(known.RESPONSE_WORDS, 3)
    number_words |= dict.fromkeys((*known.RIGHT_ANSWER_WORDS, *known.MARKING_WORDS), -1)
    beside = _lookup(plan, "number_words", number_words)
    meaning = rows.add("meaning", fn.IF(has_text, fn.IF(length, _meaning(before, beside), 0), 0))
    is_listed = fn.AND(before.eq(""), is_one_of(fn.LEFT(after, 1), ["", *".):"]))
    is_numbered = fn.AND(length, fn.OR(meaning > 0, is_listed), fn.NOT(is_one_of(fn.LEFT(after, 1), "位番")))
    number = rows.add("number", fn.IF(has_text, fn.IF(is_numbered, fn.MID(plain, start, length) + 0, 0), 0))
    has_responses = plan.work.step("has_responses", fn.COUNTIF(meaning.all, 3))

    is_part = fn.AND(number, tail.ne(""), fn.LEN(tail) < 4, is_one_of(fn.LEFT(after, 1), " _"))
    inside = fn.MID(whole, cut + fn.IF(is_bracketed, 1, 3), fn.LEN(whole) - cut - flag(is_bracketed))
    part = rows.add("part", when(has_text, cases((cut, inside), (is_part, fn.UPPER(tail)), otherwise=text)))
    is_lone_cell = fn.OR(
        is_one_of(key, [*ascii_lowercase, *"アイウエオカキクケコ", *ORDINALS]),
        fn.AND(before.eq(""), is_one_of(tail, ["st", "nd", "rd", "th", "位", "番目"])),
    )
    family = cases(
        (cut, "k" & key & "|" & fn.LEN(stem)), (is_part, "n" & number), otherwise=when(is_lone_cell, "c")
    )
    family = rows.add("family", when(has_text, family))

    is_beside_answers = fn.OR(
        meaning < 0,
        has_responses * meaning.eq(2),
        fn.IF(number, _meaning(fn.SUBSTITUTE(tail, "の", ""), beside) < 0, 0),
        fn.IF(cut, is_one_of(fn.LOWER(part), ["score", "feedback", "スコア", "フィードバック"]), 0),
        is_one_of(
            fn.LEFT(plain, fn.FIND(" - ", plain & " - ") - 1),
            ["points", "feedback", "点数", "フィードバック"],
        ),
        contains(plain & "_", "_do_"),
        contains(fn.LOWER(text), " - display order"),
    )
    is_beside = rows.add("is_beside", fn.IF(has_text, flag(is_beside_answers), 0))
    role = _roles(plan, rows, answers.cell(row + 1, at), key, filled, number, meaning, is_beside)
    return Headings(rows, row, text, key, stem, part, filled, is_left_over, role, number, tail, family)


def _roles(
    plan: Plan,
    rows: Rows,
    cell: Expr,
    key: Column,
    filled: Column,
    number: Column,
    meaning: Column,
    is_beside: Column,
) -> Column:
    """The twin of `students.columns`. `cell` is the column's first below its heading."""
    personal = {Role[role.upper()]: own for role, own in words.HEADINGS.items()}
    others = (*words.BOOKKEEPING, *known.RIGHT_ANSWER_WORDS, *known.MARKING_WORDS)
    table = _lookup(
        plan, "heading_words", _ranked({Role.OTHER: others, Role.VERSION: known.VERSION_WORDS} | personal)
    )
    first = rows.add("first_cell", when(filled, fn.IFERROR(cell, "")))
    is_time = fn.IF(
        fn.ISNUMBER(first),
        fn.AND(first > _YEAR_2000, first.ne(fn.INT(first))),
        fn.AND(fn.LEN(first) > 11, contains(fn.MID(first, 9, 8), ":"), is_one_of(fn.LEFT(first, 1), digits)),
    )
    is_time = rows.add("is_time", fn.IF(filled, flag(fn.AND(is_time, number.eq(0))), 0))
    is_override = fn.OR(*(contains(key, word) for word in known.OVERRIDE_WORDS))
    own = cases(
        (key.eq(""), 0),
        (fn.AND(is_override, fn.LEN(key) < 13), Role.OVERRIDE * RANKS),
        (is_beside + is_time, Role.OTHER * RANKS),
        otherwise=_meaning(key, table),
    )
    own = rows.add("role", own)

    is_open = fn.AND(own.eq(0), filled, meaning.eq(0), fn.LEN(key) <= known.LONGEST_REQUEST)
    asking = rows.add("asking", when(is_open, key))
    asked = {
        word: Role[role.upper()] * RANKS + RANKS - 1
        for role, some in words.ASKED_FOR.items()
        for word in some
    }
    word, asked_role = _lookup(plan, "asking_words", asked)
    asked_at = Rows(rows.pages, word.table, "asked").add(
        "column", fn.IFERROR(fn.MATCH("*" & word & "*", asking.all, 0), 0)
    )

    # Microsoft Forms, in any language, begins with a serial number, two times, the email and the name.
    has_times = fn.OR(is_time.at(1) * is_time.at(2), is_one_of(key.at(1), words.FORMS_TIMES))
    is_forms = plan.work.step("is_forms", flag(fn.AND(key.at(0).eq("id"), has_times)))
    in_forms = fn.CHOOSE(
        fn.MIN(rows.position, 6), *(role * RANKS for role in (Role.OTHER,) * 3 + (Role.EMAIL, Role.NAME)), 0
    )
    has_address = contains(first, "@")
    found = cases(
        (key.eq(""), 0),
        (is_forms * rows.position.eq(1), Role.OTHER * RANKS),
        (fn.AND(fn.INT(own / RANKS).eq(int(Role.LOGIN)), has_address), Role.EMAIL * RANKS + RANKS - 2),
        (own, own),
        (is_forms * in_forms, in_forms),
        otherwise=_meaning(rows.position, (asked_at, asked_role)),
    )
    return rows.add("role", found)
