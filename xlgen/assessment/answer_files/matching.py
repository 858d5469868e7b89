"""Which columns are which question's: by title, by number, by content, and last by position."""

from collections.abc import Callable, Sequence

from xlgen.errors import Message, XlgenError
from xlgen.ordering.answer_files.candidates import Candidate, Search, one_column
from xlgen.ordering.answer_files.contents import Fit
from xlgen.ordering.answer_files.headings import is_the_answer, question_number
from xlgen.ordering.grid import Grid, heading_parts
from xlgen.ordering.quiz import Question
from xlgen.readers import Table, heading_key, listed


class Matching:
    """`taken` maps each question, by its index, to its columns. One that is only room may have none."""

    def __init__(
        self, table: Table, questions: Sequence[Question], searches: Sequence[Search], free: list[int]
    ) -> None:
        self.table, self.questions, self.searches, self.free = table, questions, searches, free
        # Questions with the same items share one search.
        found = {search: search.candidates(free) for search in set(searches)}
        self.fits = [found[search] for search in searches]
        self.taken: dict[int, Candidate] = {}
        self._used: set[int] = set()
        for index in self._left():
            self._by_heading([index], self._has_title)
        self._by_heading(self._left(), self._has_number)
        unnamed = self._left()
        self._by_content(self._suits_best)
        self._by_content(lambda index, candidate: self.fits[index][candidate].is_possible)
        # Headings that name every item are enough, whatever stands under them.
        self._by_content(lambda _, candidate: candidate.layout == "place-per-item")
        self._by_position()
        for index in unnamed:
            self._refuse_if_unsure(index)

    def unused_answers(self) -> list[Candidate]:
        """What else could have been taken for a question."""
        every = (
            each for index in self.taken for each in self._open(index) if self.fits[index][each].is_possible
        )
        return list(dict.fromkeys(every))

    def _left(self) -> list[int]:
        return [index for index in range(len(self.questions)) if index not in self.taken]

    def _open(self, index: int) -> list[Candidate]:
        """A question's candidates that no question has taken, from left to right."""
        untaken = (each for each in self.fits[index] if self._used.isdisjoint(each.columns))
        return sorted(untaken, key=lambda each: min(each.columns))

    def _take(self, chosen: dict[int, Candidate]) -> bool:
        columns = [column for each in chosen.values() for column in each.columns]
        if len(set(columns)) < len(columns):
            return False
        self.taken |= chosen
        self._used.update(columns)
        return True

    def _has_title(self, index: int, candidate: Candidate) -> bool:
        heading = self.table.headings[min(candidate.columns)]
        title = heading_key(self.questions[index].title)
        return bool(title) and title in (heading_key(heading), heading_key(heading_parts(heading)[0]))

    def _has_number(self, index: int, candidate: Candidate) -> bool:
        is_only = len(self.questions) == 1 and is_the_answer(candidate.headings[0])
        return is_only or number_of(self.table, candidate) == index + 1

    def _by_heading(self, indexes: list[int], is_named: Callable[[int, Candidate], bool]) -> None:
        """All or none: a test's Q2 is not this quiz's second question if its Q1 was of another kind."""
        chosen = {}
        for index in indexes:
            named = [each for each in self._open(index) if is_named(index, each)]
            named = [each for each in named if self.fits[index][each].is_possible] or named
            if len(named) != 1:
                return
            chosen[index] = named[0]
        for index, own in chosen.items():
            fits = self.fits[index]
            others = (each for each in self._open(index) if each not in chosen.values())
            if not fits[own].is_possible and any(fits[each].is_possible for each in others):
                return
        self._take(chosen)

    def _suits_best(self, index: int, candidate: Candidate) -> bool:
        """A few students who leave out E do not make a column of ABCDE into one of ABCD."""
        own = self.fits[index][candidate]
        return own.is_good and all(2 * own.whole >= fits.get(candidate, Fit()).whole for fits in self.fits)

    def _by_content(self, suits: Callable[[int, Candidate], bool]) -> None:
        """Questions that suit the same columns take them in order, if there are just enough."""
        while True:
            rivals: dict[tuple[Candidate, ...], list[int]] = {}
            for index in self._left():
                suited = tuple(each for each in self._open(index) if suits(index, each))
                rivals.setdefault(suited, []).append(index)
            if not any(self._share_out(indexes, list(suited)) for suited, indexes in rivals.items()):
                return

    def _share_out(self, indexes: list[int], candidates: list[Candidate]) -> bool:
        if len(indexes) == 1 and len(candidates) > 1 and self._all_agree(indexes[0], candidates):
            self._used.update(column for twin in candidates[1:] for column in twin.columns)
            candidates = candidates[:1]
        if len(candidates) != len(indexes):
            return False
        if all(number_of(self.table, each) for each in candidates):
            candidates.sort(key=lambda each: number_of(self.table, each) or 0)
        return self._take(dict(zip(indexes, candidates, strict=True)))

    def _all_agree(self, index: int, candidates: list[Candidate]) -> bool:
        """Some files give the same answers twice, once in each layout."""
        scheme = self.searches[index].judge.scheme
        layouts = {each.layout for each in candidates}
        if scheme is None or None in layouts or len(layouts) < len(candidates):
            return False
        readings = set()
        for each in candidates:
            answers = each.answers(self.table.columns)
            read = scheme.parse(answers.joined() if isinstance(answers, Grid) else answers)
            readings.add((read.status.tobytes(), read.places.tobytes(), read.distractors_used.tobytes()))
        return len(readings) == 1

    def _by_position(self) -> None:
        """The plain case: after the names there is one column for each question, whatever is in it."""
        self._by_heading(self._left(), self._has_number)
        for index in self._left():
            if not self.questions[index].key:
                self._by_heading([index], self._has_number)
        left = self._left()
        rest = [one_column(self.table, each) for each in self._unused_columns()]
        if not any(self.questions[index].key for index in left[len(rest) :]):
            left = left[: len(rest)]
        if not any(self.questions[index].is_grid for index in left):
            self._share_out(left, rest)

    def _unused_columns(self) -> list[int]:
        return [each for each in self.free if each not in self._used and self.table.headings[each]]

    def _refuse_if_unsure(self, index: int) -> None:
        table, question = self.table, self.questions[index]
        possible = [each for each in self._open(index) if self.fits[index][each].is_possible]
        if index in self.taken:
            # Where partial answers are expected, the fullest column need not be the students'.
            if not (possible and question.scores_incomplete):
                return
            possible.insert(0, self.taken[index])
        elif not question.key and not self._unused_columns():
            return
        if possible:
            raise XlgenError(
                "files.answers.which_columns" if len(possible) > 1 else "files.answers.too_few_columns",
                where=table.where,
                number=index + 1,
                columns=listed([each.name(table) for each in possible]),
                example=possible[0].letters(),
            )
        raise XlgenError(
            "files.answers.no_column",
            where=table.where,
            number=index + 1,
            columns=table.column_names(),
            hint=Message(f"files.answers.hint.{question.layout or 'cell'}"),
        )


def number_of(table: Table, candidate: Candidate) -> int | None:
    """The question number that the columns' headings agree on."""
    numbers = {question_number(table.headings[each]) for each in candidate.columns if table.headings[each]}
    return numbers.pop() if len(numbers) == 1 else None
