"""The options of a choice, and an answer as its ticks: the labels of the options that it names."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from xlgen.assessment.question import Question
from xlgen.errors import XlgenError
from xlgen.spelling.folding import folded_lines, replace_all, trim
from xlgen.spelling.table import ITEM_SIGNS, Replacements, each, span

MOST_OPTIONS = 10
BY_TEXT = "␛"
"""Stands before the label of an option that was named by its text, which is the same in every version."""
TEN = ITEM_SIGNS[9]
# An unlisted option that a key gives as text is labelled with one of these.
STAND_INS = ITEM_SIGNS[10:]
ALPHABETS = (
    ascii_lowercase,
    span("1", "9") + TEN + "0-/",
    "アイウエオカキクケコサシスセソタチツテト",
    "イロハニホヘトチリヌ",
)

TO_PIECES: Replacements = [*each(",、", ";"), ("; ", ";"), (" ;", ";"), (";", ";;")]
TO_TICKS: Replacements = [("10", TEN), *each("().:", " ")]


def pieces(text: str) -> str:
    """Each piece between semicolons of its own, so that an option's text is found only whole."""
    return f";{replace_all(text, TO_PIECES)};"


def plain_ticks(text: str) -> str:
    return Options("", {}).ticks(text)


@dataclass(frozen=True)
class Options:
    """`texts` are by label. `are_texts` says that nothing is listed, and that the key gives its options' texts."""

    labels: str
    texts: dict[str, str]
    are_texts: bool = False

    def ticks(self, text: str) -> str:
        """One space stands between the ticks. Among texts, each piece that names no option is one word."""
        longest_first = sorted(self.texts.items(), key=lambda entry: -len(entry[1]))
        found = [(pieces(own), f";{BY_TEXT}{label};") for label, own in longest_first]
        ticks = replace_all(pieces(text), [*found, *TO_TICKS, *[(" ", "")] * self.are_texts])
        return trim(ticks.replace(";", " "))


def alphabet_of(ticks: str) -> str:
    return next((letters for letters in ALPHABETS if {ticks[:1], ticks[-1:]} <= set(letters)), "")


def listed_options(question: Question) -> Options:
    labels = [*map(plain_ticks, folded_lines([*question.items]))]
    texts = folded_lines([*question.items.values()])
    if len(labels) > MOST_OPTIONS:
        raise XlgenError("short_answers.key.too_many", limit=MOST_OPTIONS)
    if any(len(label) != 1 for label in labels) or len({*labels}) < len(labels):
        raise XlgenError("short_answers.key.labels")
    if len({*filter(None, texts)}) < len(texts) - texts.count(""):
        raise XlgenError("short_answers.key.same_texts")
    return Options("".join(labels), {label: text for label, text in zip(labels, texts, strict=True) if text})


def options_from(texts: Sequence[str]) -> Options:
    distinct = [*dict.fromkeys(filter(None, map(trim, texts)))]
    if len(distinct) > MOST_OPTIONS:
        raise XlgenError("short_answers.key.too_many", limit=MOST_OPTIONS)
    return Options(STAND_INS, dict(zip(STAND_INS, distinct, strict=False)), are_texts=True)
