"""One choice, given as a label or as the option's text."""

from collections.abc import Sequence

from xlgen.assessment.statuses import Status
from xlgen.errors import XlgenError
from xlgen.short_answers.marking import NO_ANSWER, ShortMarker, Verdict, accepted_answers, all_accepted
from xlgen.short_answers.options import (
    BY_TEXT,
    Options,
    alphabet_of,
    listed_options,
    options_from,
    plain_ticks,
)
from xlgen.short_answers.questions import Choice

lazy from xlgen.assessment.sheets.handles import Exam
lazy from xlgen.formula import Expr, add, cases, contains, fn, when
lazy from xlgen.short_answers.lanes import Entries, KindSteps, Lane, LaneResult, in_version
lazy from xlgen.short_answers.option_cells import OptionCells

# What may follow a label that stands before its option's text, as in "B. Paris".
_AFTER_LABEL = (". ", ") ", ": ")
_MOST_TICKS = 9
# "bd" is two ticks, but "Paris" is no five.
_USUAL_LABELS = 13
TWO_TICKS = "␜"
"""In the workbook, the reading of an answer that names several options."""


class ChoiceMarker(ShortMarker):
    def __init__(self, question: Choice, version: str) -> None:
        super().__init__(question, version)
        in_a = accepted_answers(question, "A")
        self._key = plain_ticks(next(iter(in_a)))
        if question.items:
            self._options = listed_options(question)
        elif len(self._key) == 1:
            self._options = Options(alphabet_of(self._key), {})
        else:
            self._options = options_from(all_accepted(question))
        self._by_label, self._by_text = self._credits(self.accepted), self._credits(in_a)
        if self._options.are_texts:
            self._by_text = self._by_label

    def _credits(self, accepted: dict[str, float]) -> dict[str, float]:
        credits: dict[str, float] = {}
        for text, credit in accepted.items():
            label = plain_ticks(text)
            label = label if self._is_label(label) else self._options.ticks(text).removeprefix(BY_TEXT)
            if not self._is_label(label):
                raise XlgenError("short_answers.key.not_an_option")
            credits.setdefault(label, credit)
        return credits

    def _is_label(self, ticks: str) -> bool:
        return len(ticks) == 1 and ticks in (self._options.labels or ticks)

    def verdicts(self, texts: Sequence[str]) -> list[Verdict]:
        ticks = [*map(self._options.ticks, texts)]
        uses_texts = any(own[:1] == BY_TEXT and len(text) > 1 for text, own in zip(texts, ticks, strict=True))
        uses_labels = any(len(own) == 1 and own not in NO_ANSWER for own in ticks)
        return [self._verdict(*answer, uses_texts, uses_labels) for answer in zip(texts, ticks, strict=True)]

    def _verdict(self, text: str, ticks: str, uses_texts: bool, uses_labels: bool) -> Verdict:
        if len(ticks) == 2 and ticks[0] == BY_TEXT:
            # The text "a" beside the label A is read as the rest of the class answered.
            if not self._is_label(text) or text == ticks[1] or uses_texts > uses_labels:
                return self._by_text.get(ticks[1], 0.0)
            return self._by_label.get(text, 0.0) if uses_labels > uses_texts else Status.AMBIGUOUS
        if self._options.are_texts:
            may_be_label = len(ticks) == 1 and not ticks.isdigit() and (not uses_texts or self._key[:2] == ticks + " ")
            return Status.UNKNOWN if may_be_label else 0.0
        is_before_text = len(ticks) > 3 and text.replace("(", "")[1:3] in _AFTER_LABEL
        if self._is_label(ticks[:1]) and (len(ticks) == 1 or is_before_text):
            return self._by_label.get(ticks[0], 0.0)
        run = ticks.replace(" ", "")
        are_labels = 1 < len(ticks) <= _MOST_TICKS and {*run[:2], run[-1]} <= set(self._options.labels[:_USUAL_LABELS])
        return 0.0 if are_labels or BY_TEXT in ticks else Status.UNKNOWN


def choice_steps(exam: Exam, entries: Entries, options: OptionCells) -> KindSteps:
    rows, say, is_own = entries.rows, entries.rows.pages.say, exam.questions.kind.eq(Choice.kind)

    def is_label(labels: Expr, ticks: Expr) -> Expr:
        return fn.LEN(ticks).eq(1) * fn.OR(labels.eq(""), contains(labels, ticks))

    labels = [
        rows.add("label", fn.IF(is_label(options.labels, plain), plain, fn.SUBSTITUTE(ticks, BY_TEXT, "", 1)))
        for plain, ticks in zip(options.plain, options.of_entries, strict=True)
    ]
    key_start = rows.add("key_start", fn.LEFT(options.plain[0], 2))

    def lane(lane: Lane) -> LaneResult:
        said, own, are_texts = lane.said, lane.at(options.labels), lane.at(options.are_texts)
        ticks = lane.step(options.ticks(said, lane.at))
        first, last, is_single = fn.LEFT(ticks), fn.RIGHT(ticks), fn.LEN(ticks).eq(1)
        uses_texts = lane.count(fn.SIGN(fn.COUNTIFS(ticks.all, BY_TEXT + "*", said.all, "??*")))
        dashes = add(fn.COUNTIF(ticks.all, mark) for mark in NO_ANSWER[1:])
        uses_labels = lane.count(fn.SIGN(fn.COUNTIF(ticks.all, "?") - dashes))
        is_unclear = fn.LEN(said).eq(1) * contains(own, said) * said.ne(last)
        by_text = cases(
            (is_unclear * (uses_texts <= uses_labels), fn.IF(uses_labels > uses_texts, in_version(lane.version, said), -Status.AMBIGUOUS)),
            otherwise=in_version(fn.IF(are_texts, lane.version, 1), last),
        )
        after = fn.MID(fn.SUBSTITUTE(said, "(", "") & "|||", 2, 2)
        is_before_text = (fn.LEN(ticks) > 3) * contains("|".join(_AFTER_LABEL), after) * fn.RIGHT(after).eq(" ")
        is_by_label = (is_single + is_before_text) * contains(own & when(own.eq(""), first), first)
        named = lane.step(cases((ticks.eq(BY_TEXT & last), by_text), (is_by_label, in_version(lane.version, first)), otherwise=""))
        may_be_label = is_single * fn.ISERROR(ticks + 0) * fn.OR(uses_texts.eq(0), lane.at(key_start).eq(ticks & " "))
        ends = (first, fn.LEFT(fn.TRIM(fn.MID(ticks, 2, 2))), last)
        are_labels = fn.AND(fn.LEN(ticks) > 1, fn.LEN(ticks) <= _MOST_TICKS, *(contains(fn.LEFT(own, _USUAL_LABELS), end) for end in ends))
        reading = lane.step(
            cases(
                (named.ne(""), named),
                (fn.OR(contains(ticks, BY_TEXT), are_labels), TWO_TICKS),
                otherwise=-Status.UNKNOWN * fn.IF(are_texts, may_be_label, 1),
            )
        )
        return LaneResult(reading, tally=lambda _, label: (reading.all, in_version(1, label)))

    strays = [entry.said.ne("") * (1 - is_label(options.labels, label)) for entry, label in zip(entries.few, labels, strict=True)]
    problem = when(rows.chained("problem", strays, add, is_own), say("key.not_an_option"))
    return KindSteps(
        fn.IF(options.problem.eq(""), problem, options.problem),
        fn.IF(options.are_texts, say("said.option_text", key=entries.typed_key), say("said.option", key=entries.typed_key)),
        lane,
        entries.lookup(labels, is_own),
    )
