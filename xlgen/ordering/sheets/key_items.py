"""A question's items and their spellings by formulas: the twin of `items`."""

from dataclasses import dataclass

from xlgen.book import Cell, Column
from xlgen.formula import Expr, cases, contains, flag, fn, when
from xlgen.ordering.items import SHOWN_LENGTH
from xlgen.ordering.limits import MAX_ITEMS
from xlgen.ordering.sheets.frame import Rows, Workings
from xlgen.ordering.sheets.key_names import Names, Problems, Texts
from xlgen.ordering.sheets.text_steps import NOT_FOUND, Swaps, first_equal, folded, rewrite, shortened, words
from xlgen.ordering.spelling import ALPHANUMERIC, CODES, STUB_ABOVE, STUB_ENDING, STUB_KEEPS, UNCLEAR

# The codes after the items' own stand for "any item of this group".
GROUP_CODES = CODES[MAX_ITEMS : 2 * MAX_ITEMS]
_LABELS_ONLY, _TEXTS_ONLY = 2, 3
_TAG_LENGTH, _FULL_LENGTH = 4, 48


@dataclass(frozen=True)
class Spellings:
    """What the reading of an answer needs. Each list has a cell for each item that there is room for."""

    phrases: Swaps
    bare_texts: Swaps
    labels: list[Cell]
    spaced_labels: list[Cell]
    text_groups: list[Cell]
    tie_groups: list[Cell]
    uses_texts: Cell
    compact: Cell
    shares_texts: Cell
    has_ties: Cell


def _cells(column: Column) -> list[Cell]:
    return [column.at(row) for row in range(column.table.rows)]


def _longest_first(rows: Rows, spelling: Column, meaning: Column) -> Swaps:
    """Longest first, because one text can contain another."""
    rank = rows.add("rank", fn.LEN(spelling) * 1000 + 1000 - rows.position)
    row = rows.add("longest_first", 1000 - fn.MOD(fn.LARGE(rank.all, rows.position), 1000))
    old, new = rows.add("find", spelling.pick(row)), rows.add("replace", " " & meaning.pick(row) & " ")
    return list(zip(_cells(old), _cells(new), strict=True))


class KeyItems:
    def __init__(self, work: Workings, question: int, names: Names, texts: Texts, answers_use: Cell) -> None:
        self.work, self.names, self.size = work, names, work.frame.sizes[question]
        rows, self.used = names.rows, names.number <= names.total
        self._labels_and_texts(texts)
        self.uses_labels = work.step(
            "uses_labels", flag(fn.AND(self.is_texts.eq(0), answers_use.ne(_TEXTS_ONLY)))
        )
        self.with_text = work.step("texts", fn.SUMPRODUCT(self.folded.all.ne("") * 1))
        self.uses_texts = work.step(
            "uses_texts", flag(fn.AND(self.with_text > 0, answers_use.ne(_LABELS_ONLY)))
        )
        self.compact = work.step("compact", flag(fn.MAX(self.label_length.all).eq(1)))
        self._groups()
        self.shown = rows.add("shown_label", shortened(names.name, SHOWN_LENGTH))
        self.shown_text = rows.add(
            "shown_text", fn.IF(self.folded.eq(""), self.shown, shortened(self.text, SHOWN_LENGTH))
        )
        self._for_reports()
        self.spellings = self._spellings()
        self.problems = self._problems(texts, answers_use)

    def _for_reports(self) -> None:
        """A matrix has room for a short label only, so where names are long the items go by number."""
        names, rows = self.names, self.names.rows
        by_number = self.work.step(
            "by_number", flag(fn.OR(self.is_texts, fn.MAX(self.label_length.all) > _TAG_LENGTH))
        )
        self.tag = rows.add("tag", when(self.used, fn.IF(by_number, names.number & "", names.name)))
        self.wording = rows.add(
            "wording", cases((self.folded.ne(""), self.text), (by_number, names.name), otherwise="")
        )
        quoted = self.work.frame.say("common.quoted", text=shortened(self.wording, SHOWN_LENGTH))
        self.described = rows.add("described", self.tag & when(self.wording.ne(""), quoted))
        self.in_full = rows.add(
            "in_full", shortened(self.tag & when(self.wording.ne(""), "  " & self.wording), _FULL_LENGTH)
        )

    def name_of(self, code: Expr, by_text: Expr | int = 0) -> Expr:
        """What to call the item that a code stands for."""
        return fn.INDEX(
            self.shown.all.to(self.shown_text.all), fn.FIND(code, CODES[: self.size.slots]), 1 + by_text
        )

    def _labels_and_texts(self, texts: Texts) -> None:
        names, rows = self.names, self.names.rows
        folded_name = folded(rows, names.name)
        label = words(rows, folded_name)
        single = rows.add("one_character", flag(fn.AND(fn.LEN(label).eq(1), fn.EXACT(label, folded_name))))
        is_texts = fn.AND(names.is_list.eq(1), texts.count.eq(0), fn.SUM(single.all) < names.total)
        self.is_texts = self.work.step("is_texts", flag(is_texts))
        self.label = rows.add("label", when(self.is_texts.eq(0), label))
        self.label_length = rows.add("length", fn.LEN(self.label))
        self.text_row = rows.add("text_row", first_equal(label, texts.labels))
        typed = when(self.text_row < NOT_FOUND, texts.texts.pick(self.text_row))
        self.text = rows.add("text", fn.IF(self.is_texts, names.name, typed))
        self.folded = text = folded(rows, self.text)
        self.words = words(rows, text)
        ends = [contains(ALPHANUMERIC, end(text & when(text.eq(""), " "), 1)) for end in (fn.LEFT, fn.RIGHT)]
        is_word = fn.AND(fn.EXACT(text, self.words), fn.NOT(contains(text, " ")), *ends)
        self.is_phrase = rows.add("is_phrase", fn.IF(is_word, 0, 1))
        stub = when(fn.LEN(self.text) > STUB_ABOVE, fn.LEFT(self.text, STUB_KEEPS) & STUB_ENDING)
        self.stub = folded(rows, rows.add("stub", stub))

    def _groups(self) -> None:
        names, rows = self.names, self.names.rows
        self.first = rows.add("first_with_text", fn.MIN(names.number, first_equal(self.folded, self.folded)))
        self.shared = rows.add("shares_text", flag(fn.COUNTIF(self.first.all, self.first) > 1))
        self.leader = rows.add("leader")
        self.leader.formula = fn.IF(names.tied, fn.MAX(1, fn.N(self.leader.above)), self.first)
        self.group_size = rows.add("group_size", fn.COUNTIF(self.leader.all, self.leader))

    def _spellings(self) -> Spellings:
        work, rows, slots = self.work, self.names.rows, self.size.slots
        own_code = fn.MID(CODES[:slots], self.names.number, 1)
        text_group = rows.add("text_group", fn.MID(GROUP_CODES[:slots], self.first, 1))
        tie_group = rows.add(
            "tie_group", fn.IF(self.group_size > 1, fn.MID(GROUP_CODES[:slots], self.leader, 1), own_code)
        )
        meaning = rows.add("stands_for", fn.IF(self.shared, text_group, own_code))
        label = rows.add("label_in_answers", when(self.uses_labels, self.label))
        spaced_label = rows.add("spaced_label", when(label.ne(""), " " & label & " "))

        # Where two texts come to the same words, only one that had no punctuation to lose is kept.
        distinct = rows.add("distinct_words", when(self.first.eq(self.names.number), self.words))
        twin = rows.add("first_equal", first_equal(distinct, distinct))
        is_clear = fn.OR(fn.COUNTIF(twin.all, twin).eq(1), self.is_phrase.eq(0))
        bare = rows.add(
            "bare_text",
            when(fn.AND(distinct.ne(""), is_clear), " " & fn.SUBSTITUTE(distinct, " ", "  ") & " "),
        )
        return Spellings(
            phrases=self._phrases(meaning),
            bare_texts=_longest_first(rows, bare, meaning),
            labels=_cells(label),
            spaced_labels=_cells(spaced_label),
            text_groups=_cells(text_group),
            tie_groups=_cells(tie_group),
            uses_texts=self.uses_texts,
            compact=self.compact,
            shares_texts=work.step("shares_texts", fn.MAX(self.shared.all)),
            has_ties=work.step("has_ties", flag(fn.MAX(self.group_size.all) > 1)),
        )

    def _phrases(self, meaning: Column) -> Swaps:
        rows = self.work.table("phrases", 2 * self.size.slots)
        item = rows.add("number", fn.INT((rows.position + 1) / 2))
        whole = when(self.is_phrase.pick(item), self.folded.pick(item))
        phrase = rows.add("phrase", fn.IF(fn.MOD(rows.position, 2), whole, self.stub.pick(item)))
        first, twin = (
            rows.add("first_with_text", self.first.pick(item)),
            rows.add("first_equal", first_equal(phrase, phrase)),
        )
        fits_two = fn.SUMPRODUCT(twin.all.eq(twin) * first.all.ne(first)) > 0
        return _longest_first(
            rows, phrase, rows.add("stands_for", fn.IF(fits_two, UNCLEAR, meaning.pick(item)))
        )

    def _problems(self, texts: Texts, answers_use: Cell) -> Problems:
        say, names, rows = self.work.frame.say, self.names, self.names.rows
        both = self.uses_labels * self.uses_texts
        swaps: Swaps = [(" ", ""), *((label, "") for label in self.spellings.labels)]
        not_labels = rewrite(rows, "without_labels", self.words, swaps, skip=both.eq(0))
        as_label = rows.add("first_equal", first_equal(self.words, self.label))
        spelt_by_labels = fn.AND(self.compact.eq(1), self.is_phrase.eq(1), not_labels.eq(""))
        clashes = fn.AND(
            both, self.words.ne(""), as_label.ne(names.number), fn.OR(as_label < NOT_FOUND, spelt_by_labels)
        )
        label_row = rows.add("first_equal", first_equal(self.label, self.label))
        is_cut = fn.AND(self.shared, self.is_texts, fn.RIGHT(self.folded, len(STUB_ENDING)).eq(STUB_ENDING))
        tied_to_next = fn.COUNTIF(self.leader.all, self.leader) > fn.COUNTIF(self.first.all, self.first)
        faults = {
            "bad_label": fn.AND(self.is_texts.eq(0), fn.OR(self.label.eq(""), contains(self.label, " "))),
            "repeated": label_row < names.number,
            "cut_texts": is_cut,
            "distractor_text": fn.AND(names.number > names.n, self.first < names.number),
            "tied_twice": fn.AND(self.shared, fn.OR(names.tied, tied_to_next)),
            "clash": clashes,
        }
        said = (
            (fault, say(f"ordering.key.{key}", item=self.shown, text=self.shown_text))
            for key, fault in faults.items()
        )
        problem = rows.add("problem", when(self.used, cases(*said, otherwise="")))
        faulty = rows.add("has_problem", flag(problem.ne("")))
        typed = Rows(rows.frame, texts.labels.table)
        taken = fn.COUNTIF(self.text_row.all, typed.position) > 0
        stray = typed.add("has_problem", flag(fn.AND(texts.shown_labels.ne(""), fn.NOT(taken))))
        return [
            (fn.MAX(faulty.all) > 0, problem.pick(fn.MATCH(1, faulty.all, 0))),
            (
                fn.MAX(stray.all) > 0,
                say("ordering.key.stray_text", item=texts.shown_labels.pick(fn.MATCH(1, stray.all, 0))),
            ),
            (self.group_size.at(0).eq(names.n), say("ordering.key.all_tied")),
            (fn.AND(answers_use.eq(_LABELS_ONLY), self.is_texts), say("ordering.key.no_labels")),
            (fn.AND(answers_use.eq(_TEXTS_ONLY), self.with_text < names.total), say("ordering.key.no_texts")),
        ]
