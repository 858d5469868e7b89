"""An answer's text to a string of item codes (③④①②⑤) by formulas: the twin of `tokens` and `parsing`."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.book import Column
from xlgen.formula import Expr, Operand, add, contains, flag, fn, when
from xlgen.ordering.sheets.frame import Rows
from xlgen.ordering.sheets.key_items import KeyItems
from xlgen.ordering.sheets.text_steps import Swaps, folded, rewrite, substituted
from xlgen.ordering.spelling import CODES, SEPARATORS

_COMMON_SEPARATORS = ",->;→"


@dataclass(frozen=True)
class Encoded:
    """`spaced` has a code for each item named, and whatever else the answer held."""

    spaced: Column
    by_text: Column


@dataclass(frozen=True)
class Sequenced:
    """`surplus` is all but one mention of each item. `kept` lacks repeated items and distractors."""

    surplus: Column
    kept: Column
    distractors_used: Column


def _doubly_spaced(text: Expr) -> Expr:
    """Doubled spaces let neighbouring words each have their own boundary."""
    return " " & fn.SUBSTITUTE(fn.TRIM(text), " ", "  ") & " "


def _is_plain(rows: Rows, text: Column, items: KeyItems) -> Column:
    """Most answers hold only the key's own spellings and a common separator, and can skip 500 replacements."""
    spellings = items.spellings
    texts = [(phrase, "") for phrase, _ in spellings.phrases]
    # Taking the label 1 out of the label 10 leaves a 0.
    labels: Swaps = [
        *((label, "") for label in spellings.labels),
        *((each, "") for each in f" 0{_COMMON_SEPARATORS}"),
    ]
    upper = fn.UPPER(text)
    rest = rewrite(rows, "without_texts", upper, texts, skip=spellings.uses_texts.eq(0))
    return rewrite(
        rows, "is_plain", rest, labels, skip=rest.eq(""), skipped=1, finish=lambda left: flag(left.eq(""))
    )


def encode(rows: Rows, text: Column, items: KeyItems) -> Encoded:
    spellings = items.spellings
    codes, no_texts = CODES[: items.size.slots], spellings.uses_texts.eq(0)
    is_plain = _is_plain(rows, text, items).eq(1)
    same_form = folded(rows, text, skip=is_plain)
    phrases = rewrite(rows, "phrases_found", same_form, spellings.phrases, skip=no_texts)
    common = substituted(phrases, [(separator, " ") for separator in _COMMON_SEPARATORS])
    apart = rewrite(
        rows,
        "words",
        phrases,
        SEPARATORS,
        skip=is_plain,
        skipped=_doubly_spaced(common),
        finish=_doubly_spaced,
    )
    texts = rewrite(rows, "texts_found", apart, spellings.bare_texts, skip=no_texts)
    by_text = rows.add(
        "by_text", fn.IF(no_texts, 0, fn.IF(fn.EXACT(same_form & apart, phrases & texts), 0, 1))
    )
    # Among whole texts, the mistyped word "bad" must not be read as the labels B, A and D.
    run_together = spellings.compact > by_text
    whole = rewrite(
        rows, "labels_found", texts, [*zip(spellings.spaced_labels, codes, strict=True)], skip=run_together
    )
    single = [*zip(spellings.labels, codes, strict=True)]
    found = rewrite(rows, "letters_found", whole, single, skip=spellings.compact <= by_text)
    # Each mention of a shared text goes to the next item that has it; any mention too many, to the last.
    shared = [*zip(spellings.text_groups, codes, strict=True)]
    swaps = [*((*swap, 1) for swap in shared), *reversed(shared)]
    return Encoded(rewrite(rows, "texts_shared", found, swaps, skip=spellings.shares_texts.eq(0)), by_text)


def sequence(rows: Rows, order: Column, items: KeyItems) -> Sequenced:
    n, total = items.names.n, items.names.total
    codes = CODES[: items.size.slots]
    surplus = rewrite(rows, "surplus", order, [(code, "", 1) for code in codes], skip=order.eq(""))
    unwanted = [
        (when(fn.OR(n <= item, contains(surplus, code)), code), "") for item, code in enumerate(codes)
    ]
    kept = rewrite(rows, "kept", order, unwanted, skip=fn.AND(surplus.eq(""), n.eq(total)))
    used = add(contains(order, code) * (n <= item) for item, code in enumerate(codes))
    return Sequenced(surplus, kept, rows.add("distractors_used", fn.IF(n.eq(total), 0, used), "integer"))


def tie_swaps(codes: Sequence[Operand], groups: Sequence[Operand]) -> Swaps:
    """Every member of a group becomes the group's code, and these are dealt out again in the right order."""
    pairs = [*zip(codes, groups, strict=True)]
    return [*pairs, *((group, code, 1) for code, group in pairs)]


def settle(rows: Rows, kept: Column, swaps: Swaps, has_ties: Expr) -> Column:
    return rewrite(rows, "settled", kept, swaps, skip=has_ties.eq(0))
