"""Every column's part: who answered, the answers, and the teacher's own marks."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlgen.errors import Message
from xlgen.ordering.answer_files.candidates import Candidate, Search
from xlgen.ordering.answer_files.choices import Choices
from xlgen.ordering.answer_files.chosen_columns import chosen_candidates
from xlgen.ordering.answer_files.headings import holds_no_answers, override_number, question_number
from xlgen.ordering.answer_files.matching import Matching, number_of
from xlgen.ordering.answer_files.people import People
from xlgen.ordering.answer_files.teachers_marks import other_mark_columns, override_columns
from xlgen.ordering.quiz import Quiz
from xlgen.readers import Table, heading_key, is_blank, listed


@dataclass(frozen=True)
class Columns:
    """By the index of the question, or of the other mark."""

    people: People
    answers: dict[int, Candidate]
    overrides: dict[int, int]
    other_marks: dict[int, int]


def find_columns(table: Table, quiz: Quiz, searches: Sequence[Search], choices: Choices) -> Columns:
    distinct = set(searches)

    def holds_answers(column: int) -> bool:
        is_in_grid = table.headings[column].endswith("]")
        return is_in_grid or any(each.judge.fit(each.sample[column]).is_possible for each in distinct)

    for each in distinct:
        each.judge.learn(table.headings)
    ranks = {at for at in range(len(table.headings)) if any(each.is_one_items_ranks(at) for each in distinct)}
    other_marks = other_mark_columns(table, quiz.other_marks)
    answers = chosen_candidates(table, searches, choices.answer_columns) if choices.answer_columns else {}
    reserved = ranks.union(other_marks.values(), *(each.columns for each in answers.values()))
    people = People(table, choices, reserved, holds_answers)
    if not answers:
        free = (_could_hold_answers(table) | ranks) - people.personal - set(other_marks.values())
        matching = Matching(table, quiz.questions, searches, sorted(free))
        answers = dict(sorted(matching.taken.items()))
        if unused := [each.name(table) for each in matching.unused_answers()]:
            table.notes.append(Message("files.note.more_answers", columns=listed(unused)))
    overrides = override_columns(table, {index: number_of(table, each) for index, each in answers.items()})
    return Columns(people, answers, overrides, other_marks)


def _could_hold_answers(table: Table) -> set[int]:
    keys = [heading_key(heading) for heading in table.headings]
    # Moodle puts each question's text, as `Question 1`, beside its `Response 1`.
    responses = {question_number(key) for key in keys if key.startswith(("response", "解答"))}
    texts = {f"{word}{number}" for number in responses for word in ("question", "問題")}
    return {
        column
        for column, heading in enumerate(table.headings)
        if keys[column] not in texts
        and not holds_no_answers(heading)
        and override_number(heading) is None
        and (heading or not all(map(is_blank, table.columns[column])))
    }
