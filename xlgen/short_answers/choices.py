"""Several choices: tick all that apply, in any order."""

from collections.abc import Sequence

from xlgen.assessment.statuses import Status
from xlgen.errors import XlgenError
from xlgen.short_answers.marking import ShortMarker, Verdict, accepted_answers
from xlgen.short_answers.options import (
    BY_TEXT,
    MOST_OPTIONS,
    Options,
    all_accepted,
    alphabet_of,
    listed_options,
    options_from,
    pieces,
    plain_ticks,
)
from xlgen.short_answers.questions import Choices


class ChoicesMarker(ShortMarker):
    def __init__(self, question: Choices, version: str) -> None:
        super().__init__(question, version)
        self._subtracts = question.method == "right_minus_wrong"
        in_a = accepted_answers(question, "A")
        self._options = _options(question, next(iter(in_a)))
        self._by_label = [(self._ticked(text), credit) for text, credit in self.accepted.items()]
        by_text = self.accepted if self._options.are_texts else in_a
        self._by_text = [(self._ticked(text), credit) for text, credit in by_text.items()]
        if not all(ticks and not others for (ticks, others), _ in self._by_label + self._by_text):
            raise XlgenError("short_answers.key.not_an_option")

    def _ticked(self, text: str) -> tuple[frozenset[str], int]:
        """The options that a text names, and how many other things it names."""
        ticks = self._options.ticks(text).replace(BY_TEXT, "")
        ticked = frozenset(ticks) & set(self._options.labels)
        if self._options.are_texts:
            own = sum(pieces(self._options.texts[label]).count(";") // 2 for label in ticked)
            return ticked, pieces(text.strip(";")).count(";") // 2 - own
        is_clean = len(ticks.replace(" ", "")) == len(ticked) and ticks.count(" ") in (0, len(ticked) - 1)
        return ticked, int(not is_clean)

    def verdicts(self, texts: Sequence[str]) -> list[Verdict]:
        return [*map(self._verdict, texts)]

    def _verdict(self, text: str) -> Verdict:
        ticked, others = self._ticked(text)
        if others and not self._options.are_texts:
            return Status.UNKNOWN
        accepted = self._by_text if BY_TEXT in self._options.ticks(text) else self._by_label
        whole = next((credit for (right, _), credit in accepted if right == ticked and not others), 0.0)
        key = accepted[0][0][0]
        return max(whole, self._subtracts * (len(ticked & key) - len(ticked - key) - others) / len(key))


def _options(question: Choices, key: str) -> Options:
    if question.items:
        options = listed_options(question)
        if any(len(text) == 1 and text in options.labels and text != label for label, text in options.texts.items()):
            raise XlgenError("short_answers.key.clash")
        return options
    ticks = plain_ticks(key)
    labels, run = alphabet_of(ticks)[:MOST_OPTIONS], ticks.replace(" ", "")
    if set(run) <= set(labels) and ticks.count(" ") in (0, len(run) - 1):
        return Options(labels, {})
    if not set(key) & set(";,、") and " " in (key[1:2], key[-2:-1]):
        raise XlgenError("short_answers.key.list_options")
    divided = (text if ";" in text else text.replace("、", ";").replace(",", ";") for text in all_accepted(question))
    return options_from(";".join(divided).split(";"))
