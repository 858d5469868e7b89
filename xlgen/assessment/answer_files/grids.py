"""Finding answers that take one column for each item or place."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, groupby

from xlgen.assessment.answer_files.contents import Candidate, Content, View
from xlgen.assessment.grid import heading_item, heading_parts
from xlgen.assessment.headings import as_item, as_place, plain
from xlgen.assessment.question import Layout
from xlgen.spelling.places import place_in

_FULLEST_FIRST = (Content.WHOLE_ANSWER, Content.MOST_ITEMS)


def candidates(view: View, free: Sequence[int]) -> list[Candidate]:
    """Every column and grid in which the question's answers could be, from left to right."""
    singles = {Candidate((column,)) for column in free if view.layout in (None, "cell") or not view.cells}
    if view.layout == "cell" or not view.cells:
        return sorted(singles, key=lambda each: each.columns)
    headings = view.table.headings
    view.contents(chain.from_iterable(view.sample[column] for column in free))
    view.contents(item for column in free for _, item in as_item(headings[column]))
    found = (as_grid(view, piece) for group in _groups(view, free) for piece in _pieces(view, group))
    grids = set(filter(None, found))
    for grid in [each for each in grids if not any(each.headings[1:])]:
        # One heading over several columns: either the answers run on, or the rest are notes.
        if (first := Candidate(grid.columns[:1])) in singles:
            shares = [[view.share(each, least) for least in _FULLEST_FIRST] for each in (grid, first)]
            singles.remove(first) if shares[0] > shares[1] else grids.remove(grid)
    return sorted(singles | grids, key=lambda each: sorted(each.columns))


def as_grid(view: View, columns: Sequence[int]) -> Candidate | None:
    """The columns as a grid, in the layout that the setting, the headings or the cells settle."""
    headings = [view.table.headings[column] for column in columns]
    items = [_named_item(view, heading)[1] for heading in headings]
    names_items = view.content("; ".join(filter(None, items))) >= Content.WHOLE_ANSWER
    if view.layout == "place-per-item":
        return _by_item(columns, headings, items) if names_items or not view.marker else None
    cells = [cell for column in columns for cell in view.sample[column] if place_in(cell) != 0]
    ranks = [cell for cell in cells if 0 < (place_in(cell) or 0) <= len(columns)]
    if view.layout == "item-per-place" or 2 * len(ranks) < len(cells):
        return _by_place(view, columns, "item-per-place")
    could_be_labels = view.are_items(ranks) or not view.marker
    if names_items and not (could_be_labels and any(not any(map(str.isalpha, item)) for item in items)):
        return _by_item(columns, headings, items)
    # A question that is answered in places reads both layouts alike.
    is_settled = all(as_place(each).is_sure for each in headings) or view.content("1st") == Content.ONE_ITEM
    return _by_place(view, columns, None if could_be_labels and not is_settled else "item-per-place")


def holds_one_items_places(view: View, column: int) -> bool:
    """An item may have a text that usually heads something else, such as "Class" or "Time"."""
    if view.content(view.table.headings[column]) != Content.ONE_ITEM:
        return False
    return all((place := place_in(cell)) is not None and place <= view.cells for cell in view.sample[column])


def _by_item(columns: Sequence[int], headings: list[str], items: list[str]) -> Candidate:
    # A Grid finds the item again by `heading_item`, which knows only the usual forms.
    pairs = zip(headings, items, strict=True)
    usual = tuple(each if item in ("", heading_item(each)) else f"[{item}]" for each, item in pairs)
    return Candidate(tuple(columns), "place-per-item", usual)


def _by_place(view: View, columns: Sequence[int], layout: Layout | None) -> Candidate:
    columns = _in_order_of_place(view, columns)
    return Candidate(tuple(columns), layout, tuple(view.table.headings[column] for column in columns))


def _in_order_of_place(view: View, columns: Sequence[int]) -> Sequence[int]:
    """By the numbers in the headings, where they run without a gap: `Q1_10` may stand before `Q1_2`."""
    by_place = {as_place(view.table.headings[column]).place or 0: column for column in columns}
    is_numbered = 0 not in by_place and len(by_place) == len(columns) == max(by_place) - min(by_place) + 1
    return [by_place[place] for place in sorted(by_place)] if is_numbered else columns


def _named_item(view: View, heading: str) -> tuple[str, str]:
    """The question and the item in a heading, or two empty texts."""
    return next((way for way in as_item(heading) if view.content(way[1]) == Content.ONE_ITEM), ("", ""))


def _groups(view: View, free: Sequence[int]) -> Iterator[Sequence[int]]:
    """Columns that belong together: by the items in their headings, under one heading, as a family of headings
    such as `Stu1, Stu2`, or else as neighbours that hold one item each.
    """
    headings = view.table.headings

    def hold_items(*columns: int) -> bool:
        return view.are_items(cell for column in columns for cell in view.sample[column])

    def is_part(column: int) -> bool:
        return hold_items(column) or not any(view.contents(view.sample[column]))

    named = {
        column: (plain(way[0]), way[1]) for column in free if (way := _named_item(view, headings[column]))[1]
    }
    # A column for a write-in, such as `Sort [Other]`, belongs to its grid.
    stems = {stem for stem, _ in named.values()} - {""}
    others = {at: (stem, "") for at in free if (stem := plain(heading_parts(headings[at])[0])) in stems}
    named = others | named
    yield from _families(sorted(named), named.__getitem__)
    rest: list[int] = []
    for span in _spans(headings, free):
        while len(span) > view.size and not is_part(span[-1]):
            span.pop()
        if len(span) >= view.size:
            yield span
        else:
            rest += [column for column in span if headings[column]]
    places = {column: as_place(headings[column]) for column in rest}
    loose = set()
    for family in _families(rest, lambda column: (places[column].stem, places[column].place)):
        if len(family) == 1:
            loose |= set(filter(hold_items, family))
        elif hold_items(*family) and len(family) <= view.cells:
            yield family
        elif hold_items(*(parts := list(filter(is_part, family)))):
            yield _in_order_of_place(view, parts)
    yield from (list(run) for is_loose, run in groupby(free, loose.__contains__) if is_loose)


def _spans(headings: Sequence[str], free: Sequence[int]) -> list[list[int]]:
    """Each column with those after it that repeat its heading, or have none."""
    spans: list[list[int]] = []
    for column in free:
        if not spans or spans[-1][-1] != column - 1 or headings[column] not in ("", headings[column - 1]):
            spans.append([])
        spans[-1].append(column)
    return spans


def _families(columns: Sequence[int], parts: Callable[[int], tuple[str, Hashable]]) -> list[list[int]]:
    """Columns whose headings share a stem, side by side or not. A member that comes again starts a new family."""
    families: list[list[int]] = []
    latest: dict[str, tuple[list[int], set[Hashable]]] = {}
    for column in columns:
        stem, member = parts(column)
        if stem not in latest or (member and member in latest[stem][1]):
            families.append([])
            latest[stem] = families[-1], set()
        latest[stem][0].append(column)
        latest[stem][1].add(member)
    return families


def _pieces(view: View, group: Sequence[int]) -> list[Sequence[int]]:
    """A group that is several times as long as the question is that many questions."""
    if len(group) > view.cells and any(view.table.headings[column] for column in group[1:]):
        for size in (view.cells, view.size):
            if len(group) % size == 0:
                return [group[start : start + size] for start in range(0, len(group), size)]
    return [group] if len(group) >= max(2, view.size) else []
