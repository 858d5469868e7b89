"""A question's Reading sheet: from the cell that was pasted to a status and a string of item codes."""

from xlgen.book import Column
from xlgen.formula import Expr, add, cases, contains, flag, fn, join, listed, when
from xlgen.ordering import parsing
from xlgen.ordering.grid import NO_PLACE
from xlgen.ordering.sheets.columns import ColumnsSheet
from xlgen.ordering.sheets.encoding import encode, sequence
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.key import Key
from xlgen.ordering.sheets.text_steps import as_number, rewrite, shortened, substituted
from xlgen.ordering.spelling import CODES, PLACES, TIE, UNCLEAR, UNKNOWN

_TEXT, _WHOLE_NUMBER, _OTHER_NUMBER, _ERROR = range(4)
_NAMED_AT_MOST = 4


class Reading:
    def __init__(self, key: Key, columns: ColumnsSheet, who: Column) -> None:
        self.key, self.columns, self.source = key, columns, columns.questions[key.index]
        work = Workings(key.frame, "reading", question=key.label)
        self.sheet, rows = work.sheet, work.students(who)
        self.rows = rows
        self.unread = key.in_use * self.source.col < 1
        self.text, self.kind = self._one_cell() if key.by_places is None else self._grid(key.by_places)
        encoded = encode(rows, self.text, key.items)
        self.by_text, self.order = encoded.by_text, rows.add("order", fn.SUBSTITUTE(encoded.spaced, " ", ""))
        self.found = found = sequence(rows, self.order, key.items)
        without_codes = [(code, " ") for code in CODES[: key.size.slots]]
        self.strange = rewrite(
            rows,
            "strange",
            encoded.spaced,
            without_codes,
            skip=found.surplus.eq(""),
            skipped="",
            finish=fn.TRIM,
        )
        self.code = rows.add("status_code", self._code(), "integer")
        override = columns.overrides[key.index]
        cell = columns.cell(override, rows.position)
        typed = cases(
            (key.in_use * override.col < 1, ""), (fn.ISBLANK(cell), ""), otherwise=as_number(cell, "")
        )
        self.override = rows.add("override", typed)

    def _one_cell(self) -> tuple[Column, Column | None]:
        cell = self.columns.cell(self.source, self.rows.position)
        text = self.rows.add("answer", fn.IF(self.unread, "", fn.IFERROR(cell & "", UNKNOWN)))
        number = fn.IFERROR(fn.IF(cell.eq(fn.ABS(fn.INT(cell))), _WHOLE_NUMBER, _OTHER_NUMBER), _ERROR)
        return text, self.rows.add(
            "kind", cases((text.eq(""), _TEXT), (fn.ISTEXT(cell), _TEXT), otherwise=number), "integer"
        )

    def _grid(self, by_places: Expr) -> tuple[Column, None]:
        """The twin of `grid.Grid.joined`."""
        rows, width, numbers = self.rows, self.source.width, range(1, self.key.size.slots + 1)
        cells = []
        for number in numbers:
            cell = fn.IFERROR(self.columns.cell(self.source, rows.position, number - 1) & "", UNKNOWN)
            cells.append(
                rows.add("grid_cell", fn.IF(fn.OR(self.unread, width < number), "", cell), number=number)
            )
        # Entries of one width, so that a place follows from where FIND meets it.
        known = "".join(f"|{entry}|".ljust(5) for entry in (*NO_PLACE, *numbers))
        places = []
        for number, cell in zip(numbers, cells, strict=True):
            entry = fn.FIND("|" & substituted(fn.UPPER(cell), PLACES) & "|", known)
            place = fn.IFERROR(fn.MAX(0, (entry - 1) / 5 - len(NO_PLACE) + 1), -1)
            places.append(
                rows.add("grid_place", fn.IF(fn.AND(by_places, cell.ne("")), place, 0), number=number)
            )
        across = places[0].through(places[-1])
        heading = self.columns.headings.item
        named = [
            rows.add(
                "grid_item",
                when(
                    by_places, fn.IFERROR(heading.pick(self.source.col + fn.MATCH(number, across, 0) - 1), "")
                ),
                number=number,
            )
            for number in numbers
        ]
        in_order = cases(
            (fn.OR(fn.MIN(across) < 0, fn.MAX(across) > width), UNKNOWN),
            (add(item.ne("") for item in named) < fn.COUNTIF(across, ">0"), TIE),
            otherwise=listed(((item.ne(""), item) for item in named), "; "),
        )
        return rows.add(
            "answer", fn.IF(by_places, in_order, listed(((cell.ne(""), cell) for cell in cells), "; "))
        ), None

    def _code(self) -> Expr:
        found = self.found
        of_text = cases(
            (self.order.eq(""), parsing.BLANK),
            (found.surplus.eq(""), fn.IF(fn.LEN(found.kept) < self.key.n, parsing.MISSING, parsing.OK)),
            (self.strange.eq(""), parsing.REPEATED),
            (fn.OR(contains(self.strange, UNCLEAR), contains(self.strange, TIE)), parsing.AMBIGUOUS),
            otherwise=parsing.UNKNOWN_TEXT,
        )
        if self.kind is None:
            return of_text
        may_be_date = fn.AND(found.distractors_used > 0, fn.LEN(self.text).eq(parsing.DATE_DIGITS))
        is_order = fn.AND(
            self.kind.eq(_WHOLE_NUMBER),
            found.surplus.eq(""),
            fn.LEN(found.kept).eq(self.key.n),
            fn.NOT(may_be_date),
        )
        return cases((self.kind.eq(_TEXT), of_text), (is_order, parsing.OK), otherwise=parsing.UNKNOWN_TEXT)

    def in_words(self) -> Expr:
        """The status, naming the item or the cause."""
        key, found, say = self.key, self.found, self.key.frame.say
        absent = join(fn.IF(contains(self.order, code), "", code) for code in CODES[: key.size.room])
        missing = self.rows.add(
            "missing", when(self.code.eq(parsing.MISSING), fn.LEFT(absent, key.n - fn.LEN(found.kept)))
        )
        names = listed(
            (fn.LEN(missing) >= k, key.items.name_of(fn.MID(missing, k, 1), self.by_text))
            for k in range(1, _NAMED_AT_MOST + 1)
        )
        names = names & when(fn.LEN(missing) > _NAMED_AT_MOST, "…")
        untouched = fn.EXACT(self.order, key.handed_out)
        unknown = say("status.unknown", item=shortened(self.strange, 16))
        if self.kind is not None:
            unknown = fn.CHOOSE(
                self.kind + 1, unknown, say("status.date"), say("status.date"), say("status.error")
            )
        return fn.CHOOSE(
            self.code + 1,
            cases(
                (untouched, say("status.untouched")),
                (found.distractors_used > 0, say("status.distractor")),
                otherwise=say("status.ok"),
            ),
            say("status.blank"),
            fn.IF(
                fn.LEN(missing) > 1,
                say("status.several_missing", items=names),
                say("status.missing", item=names),
            ),
            say("status.repeated", item=key.items.name_of(fn.LEFT(found.surplus, 1), self.by_text)),
            unknown,
            say("status.ambiguous"),
        )

    def is_scored(self) -> Expr:
        faulty_but_scored = fn.AND(
            self.key.scores_incomplete, self.code >= parsing.MISSING, self.code <= parsing.REPEATED
        )
        return flag(fn.AND(self.key.ready, fn.OR(self.code.eq(parsing.OK), faulty_but_scored)))
