"""Every column, or run of columns, in which one question's answers could be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby

from xlgen.ordering.answer_files.contents import Fit, Judge, Kind
from xlgen.ordering.answer_files.headings import as_item, as_place, plain, question_number
from xlgen.ordering.grid import Grid, heading_item, place_in
from xlgen.ordering.quiz import Layout
from xlgen.readers import Cell, Table, column_letter


@dataclass(frozen=True)
class Candidate:
    """`layout` is None for a grid of digits that could be read either way."""

    columns: tuple[int, ...]
    layout: Layout | None
    headings: tuple[str, ...]

    def answers(self, columns: Sequence[Sequence[Cell]]) -> Sequence[Cell] | Grid:
        if self.layout == "cell":
            return columns[self.columns[0]]
        return Grid(self.layout or "item-per-place", self.headings, [columns[each] for each in self.columns])

    def name(self, table: Table) -> str:
        first, last = min(self.columns), max(self.columns)
        return table.column_name(first) + (f" – {table.column_name(last)}" if last > first else "")

    def letters(self) -> str:
        """As --answer-column would take it."""
        return ":".join(map(column_letter, sorted({min(self.columns), max(self.columns)})))


def one_column(table: Table, column: int) -> Candidate:
    return Candidate((column,), "cell", (table.headings[column],))


class Search:
    """One question's view of a table. `layout` is the teacher's setting, if she made one."""

    def __init__(self, table: Table, sample: list[list[str]], judge: Judge, layout: Layout | None) -> None:
        self.table, self.sample, self.judge, self.layout = table, sample, judge, layout

    def texts(self, candidate: Candidate) -> list[str]:
        if isinstance(answers := candidate.answers(self.sample), Grid):
            return answers.joined()
        return self.sample[candidate.columns[0]]

    def fit(self, candidate: Candidate) -> Fit:
        return self.judge.fit(self.texts(candidate))

    def is_one_items_ranks(self, column: int) -> bool:
        """An item may have a text that usually heads something else, such as "Class" or "Time"."""
        if self.judge.scheme is None or self.judge.kind(self.table.headings[column]) != Kind.ONE_ITEM:
            return False
        most = len(self.judge.scheme.items.all)
        return all((place := place_in(cell)) is not None and place <= most for cell in self.sample[column])

    def candidates(self, free: list[int]) -> dict[Candidate, Fit]:
        self.judge.learn(chain.from_iterable(self.sample[column] for column in free))
        found = [one_column(self.table, column) for column in free] if self.layout in (None, "cell") else []
        if self.layout != "cell" and self.judge.scheme:
            runs = chain(self._runs_of_items(free), self._runs_of_places(free))
            grids = (self.grid(piece) for run in runs for piece in self._pieces(run))
            found += [grid for grid in dict.fromkeys(grids) if grid]
        fits = {candidate: self.fit(candidate) for candidate in found}
        for grid in [each for each in fits if len(each.columns) > 1 and not any(each.headings[1:])]:
            # One heading over several columns: either the answers run on, or the rest are notes.
            if (first := one_column(self.table, grid.columns[0])) in fits:
                del fits[first if fits[grid] > fits[first] else grid]
        return fits

    def grid(self, columns: Sequence[int]) -> Candidate | None:
        """The columns as a grid, in the orientation that the setting, the headings or the cells settle."""
        headings = [self.table.headings[column] for column in columns]
        items = [item for heading in headings if (item := self._named_item(heading)[1])]
        names_items = len(items) == len(columns) and self.judge.kind("; ".join(items)) == Kind.WHOLE_ORDER
        if self.layout == "place-per-item":
            is_readable = names_items or not self.judge.scheme
            return self._by_item(columns, items) if is_readable else None
        cells = [cell for column in columns for cell in self.sample[column] if cell.strip() not in ("", "-")]
        in_range = {cell for cell in set(cells) if 0 < (place_in(cell) or 0) <= len(columns)}
        ranks = [cell for cell in cells if cell in in_range]
        if self.layout == "item-per-place" or 2 * len(ranks) < len(cells):
            return self._by_place(columns, "item-per-place")
        could_be_labels = self.judge.share(ranks, Kind.ONE_ITEM) >= 0.5 or not self.judge.scheme
        are_places = all(as_place(heading).is_sure for heading in headings)
        are_numbers = any(not any(map(str.isalpha, item)) for item in items)
        if names_items and not (could_be_labels and are_numbers):
            return self._by_item(columns, items)
        is_open = could_be_labels and not are_places
        return self._by_place(columns, None if is_open else "item-per-place")

    def _by_item(self, columns: Sequence[int], items: list[str]) -> Candidate:
        headings = [self.table.headings[column] for column in columns]
        if items:
            # A Grid finds the item again by `heading_item`, which knows only the usual forms.
            pairs = zip(headings, items, strict=True)
            headings = [each if heading_item(each) == item else f"[{item}]" for each, item in pairs]
        return Candidate(tuple(columns), "place-per-item", tuple(headings))

    def _by_place(self, columns: Sequence[int], layout: Layout | None) -> Candidate:
        columns = self._in_order_of_place(columns)
        return Candidate(tuple(columns), layout, tuple(self.table.headings[column] for column in columns))

    def _in_order_of_place(self, columns: Sequence[int]) -> Sequence[int]:
        """By the numbers in the headings, where they run without a gap: `Q1_10` may stand before `Q1_2`."""
        by_place = {as_place(self.table.headings[column]).place or 0: column for column in columns}
        is_numbered = 0 not in by_place and len(by_place) == len(columns) == max(by_place) - min(by_place) + 1
        return [by_place[place] for place in sorted(by_place)] if is_numbered else columns

    def _named_item(self, heading: str) -> tuple[str, str]:
        """The question and the item in a heading, or two empty texts."""
        ways = as_item(heading)
        kinds = self.judge.kinds([item for _, item in ways])
        return ways[kinds.index(Kind.ONE_ITEM)] if Kind.ONE_ITEM in kinds else ("", "")

    def _runs_of_items(self, free: list[int]) -> Iterator[list[int]]:
        """Neighbours whose headings name items of one question."""
        headings = self.table.headings
        self.judge.learn(item for column in free for _, item in as_item(headings[column]))
        named = {column: self._named_item(headings[column]) for column in free}
        for (is_named, _), run in groupby(free, lambda each: (bool(named[each][1]), plain(named[each][0]))):
            if is_named:
                yield list(run)

    def _runs_of_places(self, free: list[int]) -> Iterator[Sequence[int]]:
        """Neighbours that hold one item each: as the headings group them, or else as the cells do."""
        assert self.judge.scheme
        loose: list[int] = []
        for group in self._headed_alike(free):
            runs_on = len(group) > 1 and not any(self.table.headings[column] for column in group[1:])
            if len(group) >= self.judge.scheme.items.n and (runs_on or self._holds_items(group)):
                yield from (loose, self._in_order_of_place(group))
                loose = []
                continue
            for column in group:
                if self._holds_items([column]):
                    loose.append(column)
                else:
                    yield loose
                    loose = []
        yield loose

    def _headed_alike(self, free: list[int]) -> list[list[int]]:
        """Groups such as `Q1 [1st], Q1 [2nd]`, or `Q1` and the unheaded columns after it."""
        headings = self.table.headings
        groups: list[list[int]] = []
        stem, places = None, set[int | None]()
        for column in free:
            heading, own = headings[column], as_place(headings[column])
            group = groups[-1] if groups else []
            is_spanned = group[-1:] == [column - 1] and heading in ("", headings[column - 1])
            if is_spanned and stem is not None and len(group) > 1:
                if question_number(headings[group[-1]]) != question_number(headings[group[-2]]):
                    groups.append([group.pop()])
                else:
                    is_spanned = self._holds_items([column])
            if is_spanned:
                # One heading spans this group, so the next heading starts another.
                stem = None
            elif not heading or own.stem != stem or (own.place is not None and own.place in places):
                groups.append([])
                stem, places = own.stem if heading else None, set()
            groups[-1].append(column)
            places.add(own.place)
        return groups

    def _holds_items(self, columns: list[int]) -> bool:
        cells = [cell for column in columns for cell in self.sample[column]]
        return self.judge.share(cells, Kind.ONE_ITEM) >= 0.5

    def _pieces(self, run: Sequence[int]) -> list[Sequence[int]]:
        """A run that is several times as long as the question is that many questions."""
        assert self.judge.scheme
        items = self.judge.scheme.items
        if len(run) > len(items.all) and any(self.table.headings[column] for column in run[1:]):
            for size in (len(items.all), items.n):
                if len(run) % size == 0:
                    return [run[start : start + size] for start in range(0, len(run), size)]
        return [run] if len(run) >= items.n else []
