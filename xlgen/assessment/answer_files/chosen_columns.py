"""The answer columns that the user names."""

import re
from collections.abc import Sequence

from xlgen.errors import XlgenError
from xlgen.ordering.answer_files.candidates import Candidate, Search, one_column
from xlgen.ordering.grid import heading_parts
from xlgen.readers import Table, heading_key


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


def chosen_candidates(table: Table, searches: Sequence[Search], names: Sequence[str]) -> dict[int, Candidate]:
    if len(names) != len(searches):
        raise XlgenError("files.answers.column_count", given=len(names), count=len(searches))
    chosen = {}
    for number, (search, name) in enumerate(zip(searches, names, strict=True), start=1):
        columns = named_columns(table, name)
        if search.layout is not None and (search.layout == "cell") != (len(columns) == 1):
            raise XlgenError("files.answers.wrong_width", number=number, layout=search.layout, name=name)
        candidate = one_column(table, columns[0]) if len(columns) == 1 else search.grid(columns)
        if candidate is None:
            raise XlgenError(
                "files.answers.not_items",
                where=table.where,
                number=number,
                columns=table.column_names(columns),
            )
        chosen[number - 1] = candidate
    return chosen
