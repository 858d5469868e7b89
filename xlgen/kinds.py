"""The kinds of question. The first is the default."""

from xlgen.assessment.question import QuestionKind
from xlgen.ordering.question import Ordering
from xlgen.short_answers.questions import Choice, Choices, Number, Text

KINDS: dict[str, QuestionKind] = {kind.kind: kind for kind in (Ordering, Choice, Choices, Text, Number)}
