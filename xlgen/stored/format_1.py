"""The migration of format 1 workbooks: ordering questions with a set of sheets each, and overrides on Answers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import combinations

from xlgen.assessment.answer_files.reading import Answers
from xlgen.assessment.grid import Grid, heading_parts
from xlgen.assessment.question import AcceptedOrder, Question
from xlgen.assessment.quiz import OtherMark, Quiz
from xlgen.assessment.responses import Responses
from xlgen.errors import Message, XlgenError, inside
from xlgen.ordering.handout.shuffle import MAX_SEED, shuffled_labels
from xlgen.ordering.key.splitting import split_key
from xlgen.ordering.question import Ordering
from xlgen.readers import Cell, Table, heading_key, shown
from xlgen.readers.numbers import as_marks
from xlgen.stored.inputs import Inputs, number_in
from xlgen.students.rows import students_of
from xlgen.students.words import FORMS_TIMES

_HEADING_WITHIN_ROWS = 10


class Format1:
    def __init__(self, inputs: Inputs, where: Message) -> None:
        self.inputs, self.where = inputs, where
        self._others = [k for k in inputs.numbers("column_other_{}") if inputs.text(f"other_maximum_{k}")]
        questions = []
        for k in inputs.numbers("rounding_{}"):
            with inside("files.place.problem", where=where), inside("question.in_question", number=k):
                questions.append(self._question(k))
        self.quiz = Quiz(
            questions,
            title=inputs.text("test_title"),
            other_marks=[
                OtherMark(
                    inputs.text(f"other_name_{k}") or inputs.text(f"column_other_{k}"),
                    inputs.number(f"other_maximum_{k}", 0),
                )
                for k in self._others
            ],
            attempt=inputs.choice("attempt", "attempt", "last"),
            spare=bool(inputs.cell("spare")),
        )

    def _question(self, k: int) -> Ordering:
        inputs, (key, items) = self.inputs, self._key_and_items(k)
        if f"weights_{k}" not in inputs:
            raise XlgenError("commands.stored.deleted", name=f"weights_{k}")
        matrix = inputs.values.block(f"weights_{k}")
        names = split_key(key).names[: len(matrix)] if key else []
        distractors = inputs.text(f"distractors_{k}")
        layout = inputs.choice(f"layout_{k}", "layout", "item-per-place") if f"layout_{k}" in inputs else None
        return Ordering(
            key=key,
            points=inputs.number(f"points_{k}", 0) if key else 1,
            method=inputs.choice(f"method_{k}", "method", "lm"),
            title=inputs.text(f"title_{k}"),
            items=items,
            also_correct=[
                AcceptedOrder(typed, inputs.number(f"credit_{k}_{order}", 1))
                for order in inputs.numbers(f"also_correct_{k}_{{}}")
                if (typed := inputs.text(f"also_correct_{k}_{order}"))
            ],
            distractors=[distractors] if distractors else [],
            incomplete=inputs.choice(f"incomplete_{k}", "incomplete", "flag"),
            weights={
                f"{names[first]}; {names[second]}": weight
                for first, second in combinations(range(len(names)), 2)
                if (weight := number_in(matrix[first][second], 1)) != 1
            },
            rounding=inputs.choice(f"rounding_{k}", "rounding", "none"),
            answers_use=inputs.choice(f"answers_use_{k}", "answers_use", "either"),
            layout=layout,
            handed_out=inputs.text(f"handed_out_{k}"),
            continuity_alpha=inputs.number(f"continuity_alpha_{k}", Ordering.continuity_alpha),
            continuity_log10=inputs.choice(f"continuity_log10_{k}", "switch") == "yes",
            room=len(matrix),
        )

    def _key_and_items(self, k: int) -> tuple[str, dict[str, str]]:
        """Texts without labels or a key were shuffled by the handout's number."""
        inputs = self.inputs
        key = inputs.text(f"key_{k}")
        rows = zip(inputs.texts(f"item_labels_{k}"), inputs.texts(f"item_texts_{k}"), strict=False)
        items = [(label, text) for label, text in rows if text]
        labels, texts = [label for label, _ in items], [text for _, text in items]
        if texts and not key and not any(labels):
            seed = inputs.number("seed", 1)
            if seed % 1 or not 1 <= seed <= MAX_SEED:
                raise XlgenError("commands.stored.seed", limit=MAX_SEED)
            labels = shuffled_labels(len(texts), int(seed), k)
            key = " ".join(labels)
        if texts and not (key and all(labels) and len(set(labels)) == len(labels)):
            raise XlgenError("commands.stored.labels")
        return key, dict(zip(labels, texts, strict=True))

    @property
    def heading_row(self) -> int:
        filled = Counter(row for row, _ in self.inputs.sheet_of("answers_sheet"))
        usual = next((row for row in range(_HEADING_WITHIN_ROWS) if filled[row] > 1), 0)
        return max(1, int(self.inputs.number("column_heading_row", usual + 1)))

    def answers(self, quiz: Quiz) -> Answers:
        """Every row under the headings, even those past the workbook's room, through the columns picked."""
        table = self.inputs.table("answers_sheet", self.heading_row, self.where)
        roles = {role: self._picked(table, role) for role in ("id", "name", "email", "class")}
        if roles["id"] == [0] and _is_forms_export(table):
            roles["id"] = []
        people = students_of(table, roles | {"number": []})
        questions = [
            replace(each, layout=own.layout)
            for each, own in zip(quiz.questions, self.quiz.questions, strict=True)
        ]

        def marks(name: str, maximum: float) -> list[Cell]:
            return [
                cell
                for column in self._picked(table, name)
                for cell in as_marks(table.columns[column], maximum)
            ]

        responses = Responses(
            people,
            [self._answers(table, k, question) for k, question in enumerate(questions, start=1)],
            overrides={
                index: own
                for index, each in enumerate(questions)
                if (own := marks(f"override_{index + 1}", each.points))
            },
            other_marks={
                index: own
                for index, k in enumerate(self._others)
                if (own := marks(f"other_{k}", self.quiz.other_marks[index].maximum))
            },
        )
        return Answers(replace(self.quiz, questions=questions), responses, table.row_numbers, table.notes)

    def _picked(self, table: Table, name: str, *, or_grid: bool = False) -> list[int]:
        """The one column whose heading is picked on the Columns sheet, or none."""
        pick = " ".join(self.inputs.text(f"column_{name}").lower().split())
        alike = [col for col, heading in enumerate(table.headings) if pick and heading.lower() == pick]
        if any(map(table.is_filled, alike[1:])):
            raise XlgenError(
                "commands.stored.heading_twice", where=self.where, columns=table.column_names(alike)
            )
        if or_grid and pick and not alike:
            alike = [
                col for col, heading in enumerate(table.headings) if heading_parts(heading)[0].lower() == pick
            ]
        return alike[:1]

    def _answers(self, table: Table, k: int, question: Question) -> Sequence[Cell] | Grid:
        nothing = [None] * len(table)
        if not (picked := self._picked(table, f"answer_{k}", or_grid=question.is_grid)):
            if question.key:
                raise XlgenError("commands.stored.no_column", where=self.where, number=k)
            return nothing
        if question.layout is None:
            return table.columns[picked[0]]
        stem = heading_parts(table.headings[picked[0]])[0]
        alike = sum(heading_parts(heading)[0] == stem for heading in table.headings) if stem else 0
        usual = alike if alike > 1 or not question.key else question.marker().cells
        width = max(1, int(self.inputs.number(f"column_count_{k}", usual)))
        some = slice(picked[0], picked[0] + width)
        return Grid(question.layout, table.headings[some], table.columns[some])


def _is_forms_export(table: Table) -> bool:
    times = [cell for column in table.columns[1:3] for cell in column[:1]]
    are_times = len(times) == 2 and all(
        isinstance(cell, datetime) or ":" in shown(cell)[:-3] for cell in times
    )
    return table.headings[0].upper() == "ID" and (
        are_times or heading_key("".join(table.headings[1:2])) in FORMS_TIMES
    )
