"""A short text, which is right if it is one of the accepted ones once it is folded."""

from collections.abc import Sequence

from xlgen.short_answers.marking import ShortMarker, Verdict
from xlgen.short_answers.questions import Text

lazy from xlgen.assessment.sheets.handles import Exam
lazy from xlgen.formula import fn, lift, when
lazy from xlgen.short_answers.lanes import Entries, KindSteps, Lane, LaneResult, credit_of, in_version
lazy from xlgen.spelling.formulas import substituted

ROWS = 10_000
"""More than any row's number, so that a count and a row fit in one number."""
# COUNTIF and MATCH take no longer text.
_LONGEST_LISTED = 80


class TextMarker(ShortMarker):
    def __init__(self, question: Text, version: str) -> None:
        super().__init__(question, version, keep_case=question.match_case)

    def verdicts(self, texts: Sequence[str]) -> list[Verdict]:
        return [self.accepted.get(text, 0.0) for text in texts]


def text_steps(exam: Exam, entries: Entries) -> KindSteps:
    rows = entries.rows
    lookup = entries.lookup([entry.said for entry in entries.all], exam.questions.kind.eq(Text.kind))

    def lane(lane: Lane) -> LaneResult:
        share = lane.step(credit_of(lane, entries, lookup, in_version(lane.version, lane.said)))
        # These two cells feed only the list of answers that earned nothing, so COUNTIF's looseness does no harm.
        plain = substituted(fn.LEFT(lane.said, _LONGEST_LISTED), [(wild, "_") for wild in "*?~"])
        missed = lane.step(when(share.eq(0), "_" & plain))
        is_first = fn.MATCH(missed, missed.all, 0).eq(lane.position)
        count = lane.step(fn.IF(share, "", when(is_first, fn.COUNTIF(missed.all, missed) * ROWS - lane.position)))
        return LaneResult(share, missed=count)

    said = fn.IF(
        exam.questions.settings["match_case"],
        rows.pages.say("said.text_with_case", key=entries.typed_key),
        rows.pages.say("said.text", key=entries.typed_key),
    )
    return KindSteps(lift(""), said, lane)
