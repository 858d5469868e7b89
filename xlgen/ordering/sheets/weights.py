"""The Weights sheet: a matrix for each question, laid out as the paper's Table 11."""

from itertools import combinations

from xlgen.book import Column, Range
from xlgen.ordering.limits import MAX_WEIGHT
from xlgen.ordering.sheets.frame import TOP, Frame


class WeightsSheet:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        columns = max(frame.widest, 12) + 1
        self.sheet = frame.page("weights", "input", note_span=13, note_height=48)
        self.sheet.widths = {0: 36} | dict.fromkeys(range(1, columns), 6.5)
        self._top = TOP

    def matrix(self, question: int, tags: Column, names: Column) -> Range:
        """The question's block with its labels: the weight of key items i < j is in row i + 1, column j + 1."""
        frame, sheet, top = self.frame, self.sheet, self._top
        room, scheme = frame.sizes[question].room, frame.schemes[question]
        self._top += room + 2
        sheet.put(top, 0, frame.label(question), "header")
        for item in range(room):
            sheet.put(top, 1 + item, tags.at(item), "subheader centre small")
            sheet.put(top + 1 + item, 0, names.at(item), "band box shrink")
        typed = (
            {} if scheme is None else {scheme.weighted_pair(p): w for p, w in scheme.question.weights.items()}
        )
        for first, second in combinations(range(room), 2):
            sheet.put(top + 1 + first, 1 + second, typed.get((first, second)), "input centre")
        block = sheet.area(top + 1, 1, top + room, room)
        sheet.limit(block, 0, MAX_WEIGHT, frame.text("ordering.setting.weights"))
        frame.book.name(f"weights_{question + 1}", block)
        return sheet.area(top, 0, top + room + 1, room + 1)
