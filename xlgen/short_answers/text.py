"""A short text, which is right if it is one of the accepted ones once it is folded."""

from collections.abc import Sequence

from xlgen.short_answers.marking import ShortMarker, Verdict
from xlgen.short_answers.questions import Text
lazy from xlgen.assessment.sheets.handles import Exam
lazy from xlgen.formula import fn, lift
lazy from xlgen.short_answers.steps import Answers, Entries, Marking, in_version


class TextMarker(ShortMarker):
    def __init__(self, question: Text, version: str) -> None:
        super().__init__(question, version, keep_case=question.match_case)

    def verdicts(self, texts: Sequence[str]) -> list[Verdict]:
        return [self.accepted.get(text, 0.0) for text in texts]


def text_formulas(exam: Exam, entries: Entries, answers: Answers) -> Marking:
    lookup = entries.lookup([entry.said for entry in entries.all], exam.questions.kind.eq(Text.kind))
    share = answers.step("share", answers.credit(entries, lookup, in_version(answers.version, answers.said)))
    with_case, without = (
        entries.rows.pages.say(f"said.{key}", key=entries.typed_key) for key in ("text_with_case", "text")
    )
    return Marking(lift(""), fn.IF(exam.questions.settings["match_case"], with_case, without), share)
