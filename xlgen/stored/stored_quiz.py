"""The quiz that a teacher typed into a workbook, read back by its defined names."""

import math
from itertools import combinations, count, takewhile
from pathlib import Path
from typing import Any

from xlgen.book.values import Values
from xlgen.errors import XlgenError
from xlgen.ordering.key_text import split_key
from xlgen.ordering.limits import FORMAT_VERSION, MAX_QUESTIONS
from xlgen.ordering.parsing import typed_text
from xlgen.ordering.quiz import AcceptedOrder, OtherMark, Question, Quiz
from xlgen.ordering.results import typed_number
from xlgen.ordering.shuffle import MAX_SEED, shuffled_labels
from xlgen.ordering.spelling import fold

# One name on each sheet that holds input.
INPUT_NAMES = ("format_version", "test_title", "attempt", "seed", "weights_1", "column_id", "answers_sheet")


class StoredQuiz:
    def __init__(self, values: Values, path: Path) -> None:
        if "format_version" not in values.names:
            raise XlgenError("ordering.stored.not_ours", path=path)
        if values.cell("format_version") != FORMAT_VERSION:
            raise XlgenError("ordering.stored.too_new", path=path)
        self.values = values
        self.questions = [
            number for number in range(1, MAX_QUESTIONS + 1) if f"rounding_{number}" in values.names
        ]
        others = takewhile(lambda number: f"column_other_{number}" in values.names, count(1))
        self.others = [number for number in others if self.text(f"other_maximum_{number}")]

    def cell(self, name: str) -> Any:
        return self.values.cell(name) if name in self.values.names else None

    def text(self, name: str) -> str:
        return typed_text(self.cell(name)).strip()

    def number(self, name: str, default: float) -> float:
        return default if math.isnan(typed := typed_number(self.cell(name))) else typed

    def choice(self, name: str, setting: str, default: str = "") -> Any:
        """Through the workbook's own list, so that its language and wording do not matter."""
        choices = self.values.block(f"choices_{setting}")
        typed = self.text(name) or default or choices[0][1]
        return next((own for label, own in choices if typed.lower() in (label.lower(), own)), typed)

    def layout(self, k: int) -> Any:
        return self.choice(f"layout_{k}", "layout") if f"layout_{k}" in self.values.names else None

    def other_marks(self) -> list[OtherMark]:
        return [
            OtherMark(
                self.text(f"other_name_{k}") or self.text(f"column_other_{k}"),
                self.number(f"other_maximum_{k}", 0),
            )
            for k in self.others
        ]

    def quiz(self) -> Quiz:
        return Quiz(
            [self._question(number) for number in self.questions],
            title=self.text("test_title"),
            other_marks=self.other_marks(),
            attempt=self.choice("attempt", "attempt", "last"),
            spare=bool(self.cell("spare")),
        )

    def _question(self, k: int) -> Question:
        key, items = self._key_and_items(k)
        matrix = self.values.block(f"weights_{k}")
        n = min(len(split_key(key).names), len(matrix))
        weights = {(i, j): matrix[i][j] for i, j in combinations(range(n), 2) if matrix[i][j] is not None}
        further = takewhile(lambda order: f"also_correct_{k}_{order}" in self.values.names, count(1))
        return Question(
            key=key,
            points=self.number(f"points_{k}", 0) if key else 1,
            method=self.choice(f"method_{k}", "method"),
            title=self.text(f"title_{k}"),
            items=items,
            also_correct=[
                AcceptedOrder(typed, self.number(f"credit_{k}_{order}", 1))
                for order in further
                if (typed := self.text(f"also_correct_{k}_{order}"))
            ],
            distractors=[*filter(None, [self.text(f"distractors_{k}")])],
            incomplete=self.choice(f"incomplete_{k}", "incomplete"),
            weights={
                pair: weight if isinstance(weight, int | float) else -1 for pair, weight in weights.items()
            },
            rounding=self.choice(f"rounding_{k}", "rounding"),
            answers_use=self.choice(f"answers_use_{k}", "answers_use"),
            layout=self.layout(k),
            handed_out=self.text(f"handed_out_{k}"),
            continuity_alpha=self.number(f"continuity_alpha_{k}", Question.continuity_alpha),
            continuity_log10=self.choice(f"continuity_log10_{k}", "switch") == "yes",
            room=len(matrix),
        )

    def _key_and_items(self, k: int) -> tuple[str, dict[str, str]]:
        key = self.text(f"key_{k}")
        names = f"item_labels_{k}", f"item_texts_{k}"
        columns = (
            [*map(typed_text, self.values.column(name))] for name in names if name in self.values.names
        )
        rows = [(row[0].strip(), row[-1]) for row in zip(*columns, strict=False) if fold(row[-1])]
        labels, texts = [label for label, _ in rows], [text for _, text in rows]
        if texts and not key and not any(labels):
            seed = self.number("seed", 1)
            if seed % 1 or not 1 <= seed <= MAX_SEED:
                raise XlgenError("ordering.setting.seed")
            labels = shuffled_labels(len(texts), int(seed), k)
            key = " ".join(labels)
        if texts and not (key and all(labels)):
            raise XlgenError("ordering.key.unlabelled_text" if key else "ordering.key.no_key")
        if twice := [label for label in labels if labels.count(label) > 1]:
            raise XlgenError("ordering.key.stray_text", item=twice[0])
        return key, dict(zip(labels, texts, strict=True))
