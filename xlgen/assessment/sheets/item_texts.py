"""The Items sheet: each question's texts, for answers given as texts and for the handout."""

from dataclasses import dataclass

from xlgen.book import Cell, Range
from xlgen.ordering.sheets.frame import Frame
from xlgen.ordering.shuffle import MAX_SEED

_TOP = 5
_LAST_ROW = 999


@dataclass(frozen=True)
class TypedItems:
    """Both ranges start at the header and run far past the prepared rows, so editing cannot break them."""

    labels: Range
    texts: Range
    check: Cell


class ItemsSheet:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        sheet = self.sheet = frame.page("items", "input", note_span=2, note_height=78)
        sheet.protected, sheet.landscape, sheet.fit_width = False, True, False
        sheet.put(2, 0, frame.text("items.seed"), "bold wrap")
        sheet.heights |= {2: 32, _TOP - 1: 34}
        self.seed = sheet.put(2, 1, 1, "input left")
        sheet.limit(self.seed, 1, MAX_SEED, frame.text("ordering.setting.seed"))
        frame.book.name("seed", self.seed)
        self.questions = [self._block(index) for index in frame.questions]
        sheet.column_breaks = [3 * index for index in frame.questions[1:]]

    def _block(self, index: int) -> TypedItems:
        frame, sheet, left = self.frame, self.sheet, 3 * index
        items = frame.quiz.questions[index].items
        table = sheet.table(_TOP, max(frame.sizes[index].slots, len(items)), left=left)
        sheet.widths[left + 2] = 3
        sheet.put(_TOP - 1, left, frame.label(index), "heading")
        ranges = []
        for key, values, width in (("label", [*items], 12), ("text", [*items.values()], 88)):
            column = table.add(
                frame.text(f"items.{key}"), values=values, style="input text wrap", width=width
            )
            ranges.append(sheet.area(_TOP, column.col, _LAST_ROW, column.col))
            frame.book.name(f"item_{key}s_{index + 1}", column)
        return TypedItems(ranges[0], ranges[1], sheet.put(_TOP - 1, left + 1, None, "wrap"))
