"""The ways of writing a place: 2, 2nd, Second, 2nd choice, 第2位, 2番目."""

from xlgen.spelling.folding import folded, replace_all
from xlgen.spelling.table import LINE_BREAK, Replacements

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
ENDINGS = ("st", "nd", "rd", "th", "choice", "place", "第", "位", "番目", "番", "ツ目", "希望")

# These apply to folded text.
PLACE_WORDS: Replacements = [
    *((word, f" {place} ") for place, word in enumerate(ORDINALS, start=1)),
    *((ending, " ") for ending in ENDINGS),
]


def place_in(cell: str) -> int | None:
    """The place that a cell names: 0 for an empty cell, and None for anything else."""
    text = replace_all(folded(cell), PLACE_WORDS).strip(
        f" .-{LINE_BREAK}" if "-" not in cell[:-1] else f" .{LINE_BREAK}"
    )
    if not text:
        return 0
    return int(text) if text.isascii() and text.isdigit() and text[0] != "0" and len(text) < 4 else None
