"""The first part of a row of Pairs: from the student's text to a status, and to the items that are scored."""

from dataclasses import dataclass

from xlgen.assessment.statuses import Status
from xlgen.book import Column, Range
from xlgen.formula import add, cases, contains, flag, fn, when
from xlgen.ordering.formulas.dealing import Dealing, Dealt
from xlgen.ordering.formulas.grids import Layouts
from xlgen.ordering.formulas.keys import Keys
from xlgen.ordering.formulas.orders import Orders
from xlgen.ordering.formulas.reading import Reader, Written, in_order, read
from xlgen.ordering.formulas.typed import AREA, forms_of
from xlgen.ordering.key.separators import TIE, UNCLEAR
from xlgen.ordering.reference.parsing import DATE_DIGITS
from xlgen.spelling.formulas import rewrite, without
from xlgen.spelling.places import PLACE_WORDS


@dataclass(frozen=True)
class Context:
    """What every table of Pairs draws on. `texts` has each student's answers: tidied, folded, and as places."""

    keys: Keys
    orders: Orders
    layouts: Layouts
    dealing: Dealing
    texts: Range
    # For each key: the value that earns all the points, and the order in which students met the items.
    maximum: Column
    handed_out: Column


def answer_forms(keys: Keys, layouts: Layouts) -> Range:
    responses = keys.typed.exam.responses
    rows = responses.rows.worded(AREA)
    forms = forms_of(rows, responses.texts.forms)
    any_places = keys.sheet.step("any_places", flag(fn.MAX(layouts.written.all) > int(Written.ITEMS)))
    places = rewrite(rows, "places", fn.LOWER(forms.folded), PLACE_WORDS, skip=any_places.eq(0), skipped="")
    side_by_side = [rows.add("answers", column) for column in (forms.folded, forms.tidied, places)]
    return side_by_side[0].all.to(side_by_side[-1].all)


@dataclass(frozen=True)
class Answer:
    """`order` is a row of the accepted orders, or 0. `more` is 1 if the answer has a next row, and 2 if that is
    another matching against the same order. `signs` is all that the answer names, and `kept` what is scored.
    """

    reader: Reader
    order: Column
    more: Column | None
    by_text: Column
    written: Column
    strange: Column
    signs: Column
    surplus: Column
    kept: Column
    distractors: Column
    # A number that is no whole order, and may be what the spreadsheet made of 3-1-2.
    is_number: Column
    is_scored: Column


def read_answer(context: Context, dealt: Dealt, text: Column, code: Column) -> Answer:
    """Fills in `text` and `code`, which stand among the first columns."""
    keys, orders, layouts, rows = context.keys, context.orders, context.layouts, dealt.rows
    typed, exam, student = keys.typed, keys.typed.exam, dealt.student
    columns, is_lean = exam.questions.columns, context.dealing.is_lean
    version = exam.responses.version.pick(student)
    key, order = rows.add("key"), rows.add("order_row")
    own_key = typed.key_row(dealt.question, version)
    if dealt.stride is None:
        key.formula, order.formula, more = (
            fn.IF(student, own_key, 0),
            fn.IF(key, orders.first.pick(key), 0),
            None,
        )
    else:
        own = rows.add("key", fn.IF(student, own_key, 0))
        nth = rows.add(
            "nth", fn.IF(student, dealt.nth * fn.IF(is_lean.pick(own), orders.matchings.pick(own), 1), 0)
        )
        key.formula = fn.IF(student, own * (nth < orders.count.pick(own) * orders.matchings.pick(own)), 0)
        order.formula = fn.IF(key, orders.first.pick(key) + nth, 0)
        following = order.shifted(dealt.stride)
        # SUM takes whatever stands below the table's end for 0.
        has_next = key * fn.SUM(key.shifted(dealt.stride)) * (fn.SUM(nth.shifted(dealt.stride)) > nth)
        if dealt.index is not None:
            has_next = has_next * (dealt.nth < dealt.size.rows - 1)
        more = rows.add("more", fn.IF(has_next, 1 + fn.SIGN(orders.matching.pick(following)), 0))
    reader = keys.reader(rows, key, dealt.size.slots)
    of_key, signs = reader.of_key, reader.signs

    start = (
        fn.INDEX(columns[0].all.to(columns[-1].all), dealt.question, version)
        if columns[1:]
        else columns[0].pick(dealt.question)
    )
    column = rows.add("column", fn.IF(key, start, 0))
    written = rows.add("written", fn.IF(key, of_key(layouts.written), int(Written.ITEMS)))
    joined = fn.INDEX(
        context.texts,
        student,
        fn.IF(written > int(Written.ITEMS), 3, 1 + of_key(keys.items.spelled.keeps_form)),
    )
    text.formula = when(column, exam.responses.texts.cut(joined, column))
    found = read(reader, text, written)
    named = in_order(reader, found, written, layouts.whose)

    n, total, asked = of_key(keys.split.n), of_key(keys.named.total), of_key(keys.settings.asked_count)
    is_empty = named.eq("")
    surplus = rewrite(rows, "surplus", named, [(sign, "", 1) for sign in signs], skip=is_empty)
    # In a short answer a distractor fills its place, and costs no more than that.
    size = rows.add("size", fn.IF(is_empty, 0, fn.IF(fn.LEN(named).eq(asked), total, n)))
    unwanted = [
        (when(fn.OR(size < k, contains(surplus, sign)), sign), "") for k, sign in enumerate(signs, start=1)
    ]
    kept = rewrite(rows, "kept", named, unwanted, skip=fn.IF(is_empty, 1, surplus.eq("") * size.eq(total)))
    used = [contains(named, sign) * (size < k) for k, sign in enumerate(signs, start=1) if k > 2]
    distractors = rows.chained("distractors", used or [0], add, fn.LEN(kept) < fn.LEN(named))

    is_whole = surplus.eq("") * fn.OR(fn.LEN(kept).eq(n), fn.LEN(named).eq(asked))
    cell = exam.responses.cell(student, column)
    may_be_date = (distractors > 0) * fn.LEN(text).eq(DATE_DIGITS)
    is_doubtful = fn.OR(
        is_whole.eq(0), may_be_date, contains(text, "."), contains(text, ","), contains(text, "-")
    )
    is_number = rows.add(
        "is_number",
        fn.IF(text.eq(""), 0, fn.IF(is_doubtful, fn.ISNUMBER(cell) * (1 - of_key(layouts.is_grid)), 0)),
    )
    strange = rewrite(rows, "strange", surplus, without(signs), skip=surplus.eq(""))
    scores_incomplete = of_key(keys.settings.scores_incomplete)
    # Nothing says which item's place was left out of a list of places.
    missing = fn.IF(
        scores_incomplete * written.eq(int(Written.PLACES)), int(Status.AMBIGUOUS), int(Status.MISSING)
    )
    status = cases(
        (is_number, int(Status.UNKNOWN)),
        (is_empty, int(Status.BLANK)),
        (is_whole, int(Status.OK)),
        (surplus.eq(""), missing),
        (strange.eq(""), int(Status.REPEATED)),
        (contains(strange, UNCLEAR) + contains(strange, TIE), int(Status.AMBIGUOUS)),
        otherwise=int(Status.UNKNOWN),
    )
    code.formula = when(key, status)
    is_faulty = (code >= int(Status.MISSING)) * (code <= int(Status.REPEATED))
    is_scored = rows.add(
        "is_scored", fn.IF(key, flag(fn.OR(code.eq(int(Status.OK)), is_faulty * scores_incomplete)), 0)
    )
    return Answer(
        reader,
        order,
        more,
        found.by_text,
        written,
        strange,
        named,
        surplus,
        kept,
        distractors,
        is_number,
        is_scored,
    )
