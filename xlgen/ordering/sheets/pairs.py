"""A Pairs sheet: the linearity matrix laid out in one row for each student, and every method worked from it."""

from itertools import combinations

from xlgen.book import Cell, Column, Range
from xlgen.formula import Expr, Operand, cases, flag, fn, listed, when
from xlgen.ordering.limits import MAX_WEIGHT
from xlgen.ordering.methods import METHODS, Method, marking_methods
from xlgen.ordering.methods.cells import Cells, across
from xlgen.ordering.sheets.encoding import settle
from xlgen.ordering.sheets.frame import Workings
from xlgen.ordering.sheets.key import Key
from xlgen.ordering.sheets.reading import Reading
from xlgen.ordering.spelling import CODES

# Rows above the table that hold one figure for each column.
_ITEM_ROW, _WEIGHT_ROW, _HEADER_ROW = 1, 2, 3
_NO_ITEM = "#"


def share_of(method: Method, value: Expr, of: object) -> Expr:
    assert method.share
    share: Expr = method.share(value, of)
    return fn.MAX(0, fn.MIN(1, share)) if method.can_leave_range else share


class Pairs:
    """The workings against one accepted order. Items count from 0 in that order."""

    def __init__(self, key: Key, order: int, reading: Reading, weights: Range, who: Column) -> None:
        self.key, self.right, self.reading = key, key.orders[order], reading
        self.items = range(key.size.room)
        work = Workings(
            key.frame, "further_pairs" if order else "pairs", question=key.label, number=order + 1
        )
        self.sheet, self.rows = work.sheet, work.students(who, _HEADER_ROW)
        scored = (
            reading.is_scored() if not order else flag(fn.AND(reading.is_scored(), self.right.codes.ne("")))
        )
        self.n = self.rows.add("items_scored", scored * key.n, "integer")
        self.settled = settle(self.rows, reading.found.kept, self.right.swaps, self.right.has_ties)
        self.placed = self._result("placed", fn.LEN(self.settled))
        self._places()
        self._pairs(weights)
        self.chains = self._chains()
        self.longest_chain = self._result("longest_chain", fn.MAX(across(self.chains)))
        self.stays = self._stays()
        self.cells = self._cells()
        for method in METHODS.values():
            formula = method.formula(self.cells)
            formula = formula * reading.found.distractors_used.eq(0) if method.all_or_nothing else formula
            self.cells.values[method.id] = self.rows.narrow(
                method.id, when(self.n, formula), "integer" if method.is_whole else "precise"
            )
        self.move = self._result(
            "move", listed((fn.ISTEXT(stay) * stay.ne(""), stay) for stay in self.stays), "general"
        )
        self.factor = self._result(
            "factor", self.right.credit * self.n / (self.n + reading.found.distractors_used), "precise"
        )
        shares = [share_of(method, self.cells[method.id], self.cells) for method in marking_methods()]
        self.share = self._result("share", fn.CHOOSE(key.method, *shares) * self.factor, "precise")

    def _result(self, key: str, formula: Expr, style: str = "integer") -> Column:
        return self.rows.add(key, when(self.n, formula), style)

    def _of_item(self, key: str, item: int, formula: Operand, style: str = "integer") -> Column:
        """Beyond the key's end, and in a row that is not scored, the cell looks empty."""
        header = self._header(item, self.key.frame.say(f"workings.column.{key}", item=self.names[item]))
        return self.rows.narrow(header, when(self.n > item, formula), style)

    def _header(self, item: int, words: Expr) -> Expr:
        return when(self.codes[item].ne(_NO_ITEM), words)

    def _above(self, row: int, column: Column, content: Operand) -> Cell:
        return self.sheet.put(row, column.col, content, "note small centre")

    def _figure(self, key: str, row: int, col: int, content: Operand) -> Cell:
        self.sheet.put(row, col, self.key.frame.text(f"workings.step.{key}"), "note small right")
        return self.sheet.put(row, col + 1, content, "note small centre")

    def _places(self) -> None:
        self.places = [self.rows.narrow(None) for _ in self.items]
        self.codes, self.names = [], []
        for item, place in enumerate(self.places):
            code = self._above(
                _ITEM_ROW, place, fn.MID(self.right.codes & _NO_ITEM * len(self.items), item + 1, 1)
            )
            name = self._above(_WEIGHT_ROW, place, fn.IFERROR(self.key.items.name_of(code), ""))
            self.codes.append(code)
            self.names.append(name)
            place.header = self._header(item, self.key.frame.say("workings.column.place", item=name))
            place.formula = when(self.n, fn.IFERROR(fn.FIND(code, self.settled), 0))

    def _pairs(self, matrix: Range) -> None:
        self.pair: dict[tuple[int, int], Column] = {}
        gradients, weights = [], []
        in_key = [fn.FIND(code, CODES[: len(self.items)]) + 1 for code in self.codes]
        for first, second in combinations(self.items, 2):
            header = self._header(
                second,
                self.key.frame.say(
                    "workings.column.pair", first=self.names[first], second=self.names[second]
                ),
            )
            is_right = (self.places[first] > 0) * (self.places[first] < self.places[second])
            column = self.pair[first, second] = self.rows.narrow(header, when(self.n > second, is_right))
            gradients.append(
                self._above(_ITEM_ROW, column, self._header(second, self.key.n - (second - first)))
            )
            ends = in_key[first], in_key[second]
            typed = fn.INDEX(
                matrix,
                *(
                    (first + 2, second + 2)
                    if self.right is self.key.orders[0]
                    else (fn.MIN(*ends), fn.MAX(*ends))
                ),
            )
            weight = fn.IFERROR(cases((fn.ISBLANK(typed), 1), (fn.ISNUMBER(typed), typed), otherwise=-1), -1)
            weights.append(self._above(_WEIGHT_ROW, column, self._header(second, weight)))
        self.gradient, self.weights = gradients[0].to(gradients[-1]), weights[0].to(weights[-1])
        columns = [*self.pair.values()]
        self.block = columns[0].all.to(columns[-1].all)

    def weight_problem(self) -> tuple[Expr, Expr]:
        is_bad = fn.OR(fn.MIN(self.weights) < 0, fn.MAX(self.weights) > MAX_WEIGHT, fn.SUM(self.weights) <= 0)
        return is_bad, self.key.frame.say("ordering.setting.weights")

    def _chains(self) -> list[Column]:
        """The longest ascending chain that ends at each item. The paper's column for each subset is not needed."""
        chains: list[Column] = []
        for item in self.items:
            extends = [self.pair[earlier, item] * chains[earlier] for earlier in range(item)]
            own = fn.SIGN(self.places[item])
            chains.append(self._of_item("chain", item, own + fn.MAX(*extends) if extends else own))
        return chains

    def _stays(self) -> list[Column]:
        """From the last item back, keep each whose chain is as long as what is still wanted.

        No check of places is needed: of the items with equal chains, the later always stands further forward.
        """
        stays = [self._of_item("stays", item, "", "general") for item in self.items]
        for item, (stay, place) in enumerate(zip(stays, self.places, strict=True)):
            kept_later = fn.SUM(across(stays[item + 1 :])) if stays[item + 1 :] else 0
            name = self.key.items.name_of(fn.MID(self.reading.found.kept, place, 1), self.reading.by_text)
            stay.formula = when(
                fn.N(place), fn.IF((self.chains[item] + kept_later).eq(self.longest_chain), 1, name)
            )
        return stays

    def _cells(self) -> Cells:
        runs: list[Column] = []
        streaks: list[Column] = []
        for item in self.items[1:]:
            runs.append(self._of_item("run", item, self.pair[item - 1, item] * (runs[-1] if runs else 1) + 1))
        for item in self.items[1:]:
            follows = self.pair[item - 1, item] * (self.places[item] - self.places[item - 1]).eq(1)
            streaks.append(self._of_item("streak", item, follows * (streaks[-1] if streaks else 1) + 1))
        key, settled = self.key, self.settled
        last_right = self._result(
            "last_right", flag(fn.EXACT(fn.RIGHT(settled, 1), fn.RIGHT(self.right.codes, 1)))
        )
        pair_count = self._figure("pair_count", _ITEM_ROW, 0, key.n * (key.n - 1) / 2)
        self.total_weight = self._figure("total_weight", _WEIGHT_ROW, 0, fn.SUM(self.weights))
        return Cells(
            n=self.n,
            pair_count=pair_count,
            placed=self.placed,
            places=self.places,
            pairs=across([*self.pair.values()]),
            longest_chain=self.longest_chain,
            longest_run=fn.MAX(across(runs)),
            streaks=streaks,
            adjacent=self._result("adjacent", fn.COUNTIF(across(streaks), ">1")),
            first_right=flag(self.places[0].eq(1)),
            last_right=last_right,
            gradient=self.gradient,
            weights=self.weights,
            total_weight=self.total_weight,
            is_weighted=self._figure(
                "is_weighted",
                _WEIGHT_ROW,
                2,
                flag(fn.OR(fn.MIN(self.weights).ne(1), fn.MAX(self.weights).ne(1))),
            ),
            continuity_alpha=self._figure("continuity_alpha", _ITEM_ROW, 2, key.continuity_alpha),
            continuity_log10=key.continuity_log10,
        )
