"""The Wording sheet, and the columns of Workings that choose each essay's comments from it."""

from dataclasses import dataclass

from xlgen.book import Column
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.scoring.comments import MOST_COMMENTS, QUOTE, wording
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.sheets.inputs import Measures
from xlgen.essays.sheets.parts import HEADER_ROW, Pages
from xlgen.essays.sheets.settings import SettingCells
from xlgen.essays.sheets.workings import STATES, Workings
from xlgen.formula import NEWLINE, Expr, cases, fn, join, when


@dataclass(frozen=True)
class Comments:
    status: Column
    headline: Column
    """The chief thing to say of the essay, or why it has no score."""
    all: Column


def _add_wording(pages: Pages) -> dict[str, Column]:
    sheet = pages.sheets["wording"]
    sheet.put(1, 0, pages.say("wording.note"), "note")
    sheet.landscape = sheet.fit_width = True
    rules = sheet.table(HEADER_ROW, len(RULES))
    columns = {
        part: rules.add(
            pages.say(f"wording.parts.{part}"),
            values=[wording(rule, part, pages.book.lang) for rule in RULES],
            style="wrap top",
            width=width,
        )
        for part, width in (("name", 32), ("mild", 44), ("plain", 44), ("advice", 70))
    }
    places = [list(FEATURES).index(rule.feature) + 1 for rule in RULES]
    columns["feature"] = rules.add(pages.say("wording.feature"), values=places, style="top centre", width=12)
    states = sheet.table(rules.first_row + rules.rows + 1, len(STATES))
    for key, part in (("status", "name"), ("reason", "reason")):
        words = [pages.say(f"state.{state}.{part}") for state in STATES]
        columns[key] = states.add(pages.say(f"wording.{key}"), values=words, style="wrap top")
    sheet.heights |= dict.fromkeys(range(rules.top, states.first_row + states.rows), 34)
    return columns


def _add_ranking(pages: Pages, workings: Workings, least_cost: Expr) -> list[Column]:
    """The places in RULES of the costliest faults, or 0."""
    table = workings.table
    keys = []
    for index, rule in enumerate(RULES):
        cost = fn.ROUND(workings.deductions[rule.id], 6)
        # Whole numbers, whose last two digits settle a tie in favour of the earlier rule.
        key = fn.IF(fn.AND(cost > 0, cost >= least_cost), fn.ROUND(cost * 10**8, 0) + (99 - index), 0)
        header = pages.say("workings.priority", rule=pages.say(f"rule.{rule.id}.name"))
        keys.append(table.add(header, key, style="integer", width=13))
    chosen = (fn.LARGE(keys[0].through(keys[-1]), place + 1) for place in range(MOST_COMMENTS))
    return [
        table.add(
            pages.say("workings.fault", place=place), fn.IF(key > 0, 100 - fn.MOD(key, 100), 0), width=13
        )
        for place, key in enumerate(chosen, 1)
    ]


def _in_row(columns: dict[str, Column], place: Expr) -> Expr:
    first, *_, last = columns.values()
    return fn.INDEX(first.through(last), 1, place)


def add_comments(pages: Pages, measures: Measures, cells: SettingCells, workings: Workings) -> Comments:
    words, table = _add_wording(pages), workings.table

    def add(key: str, formula: Expr, **values: object) -> Column:
        return table.add(pages.say(f"workings.{key}", **values), formula, style="indent", width=24)

    verdicts, comments = [], []
    for place, fault in enumerate(_add_ranking(pages, workings, cells.least_cost), 1):
        start, limit = (cells.thresholds[field].pick(fault) for field in ("start", "limit"))
        value = _in_row(measures.features, words["feature"].pick(fault))
        is_plain = fn.OR(
            cells.options["original_rules"].eq(1), fn.ROUND(((value - start) / (limit - start)) ** 2, 6) >= 1
        )
        verdict = fn.IF(is_plain, words["plain"].pick(fault), words["mild"].pick(fault))
        verdicts.append(add("verdict", when(fault > 0, verdict), place=place))
        advice = fn.SUBSTITUTE(words["advice"].pick(fault), QUOTE, _in_row(measures.quotes, fault) & "")
        comment = pages.fill("comment.fault", verdict=verdicts[-1], advice=advice)
        comments.append(add("comment", when(fault > 0, comment), place=place))

    characters, longest = measures.features["characters"], cells.options["max_length"]
    on_length = cases(
        (fn.NOT(workings.is_scored), ""),
        (
            fn.AND(fn.NOT(fn.ISBLANK(longest)), characters > longest),
            pages.fill("comment.too_long", characters=characters, length=longest),
        ),
        (
            characters < cells.shortest,
            pages.fill("comment.too_short", characters=characters, length=cells.wanted_length),
        ),
        otherwise="",
    )
    length = add("length_comment", on_length)
    headline = cases(
        (fn.NOT(workings.is_scored), words["reason"].pick(workings.state)),
        (length.ne(""), length),
        (verdicts[0].ne(""), verdicts[0]),
        otherwise=pages.say("comment.none"),
    )
    headline = add("headline", headline)
    lines = join(when(comment.ne(""), NEWLINE & "・" & comment) for comment in (length, *comments))
    has_faults = fn.AND(workings.is_scored, (length & verdicts[0]).ne(""))
    every = add("comments", fn.IF(has_faults, fn.MID(lines, 2, 32000), headline))
    pages.book.name("comments", every)
    return Comments(add("status", words["status"].pick(workings.state)), headline, every)
