"""What the user may settle where a file does not."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from xlgen.assessment.answer_files.contents import Candidate, View
from xlgen.assessment.answer_files.grids import as_grid
from xlgen.assessment.grid import heading_parts
from xlgen.errors import XlgenError
from xlgen.readers import Table, heading_key


@dataclass(frozen=True)
class Options:
    """A column is named by its heading or its letter. `people` go by role, `answer_columns` by question."""

    sheet: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    people: Mapping[str, str] = field(default_factory=dict)
    version_column: str | None = None
    answer_columns: Sequence[str] = ()


def named_columns(table: Table, name: str) -> list[int]:
    """One column, a range such as `C:G`, a list such as `C,E,G`, or a grid's question."""
    if name.strip() not in table.headings:
        key = heading_key(name)
        grid = [
            at for at, each in enumerate(table.headings) if key and heading_key(heading_parts(each)[0]) == key
        ]
        if len(grid) > 1:
            return grid
        if key not in map(heading_key, table.headings) or re.fullmatch(
            "[A-Za-z]{1,3}[:,][A-Za-z]{1,3}", name
        ):
            if len(ends := name.split(":")) == 2:
                first, last = sorted(map(table.column, ends))
                return list(range(first, last + 1))
            return [table.column(each) for each in name.split(",")]
    return [table.column(name)]


def chosen_candidates(views: Sequence[View], names: Sequence[str]) -> dict[int, Candidate]:
    if len(names) != len(views):
        raise XlgenError("files.answers.column_count", given=len(names), count=len(views))
    chosen = {}
    for number, (view, name) in enumerate(zip(views, names, strict=True), start=1):
        table, layout = view.table, view.layout if view.cells or not view.marker else "cell"
        columns = named_columns(table, name)
        if layout is not None and (layout == "cell") != (len(columns) == 1):
            raise XlgenError("files.answers.wrong_width", number=number, layout=layout, name=name)
        candidate = Candidate(tuple(columns)) if len(columns) == 1 else as_grid(view, columns)
        if candidate is None:
            names_of = table.column_names(columns)
            raise XlgenError("files.answers.not_items", where=table.where, number=number, columns=names_of)
        chosen[number - 1] = candidate
    return chosen
