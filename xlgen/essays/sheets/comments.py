"""The Wording sheet, and the columns of Workings that choose each essay's comments from it."""

from functools import partial

from xlgen.book import Cell, Column, Pages, Workings, across
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.scoring.comments import FEWEST_IN_A_CLASS, MOST_COMMENTS, QUOTE, wording
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.sheets.scores import STATES, Scores
from xlgen.formula import NEWLINE, Expr, cases, flag, fn, join, listed, when


def _add_wording(pages: Pages, scores: Scores, faults: dict[str, Expr]) -> dict[str, Column]:
    """`faults` counts the essays that have each fault."""
    workings, scored = Workings(pages, "wording", steps=False), fn.SUM(scores["can_score"].all)
    rows, states = workings.table("faults", len(faults)), workings.table("states", len(STATES))
    columns = {"name": rows.each("fault_name", [wording(fault, "name", pages.book.lang) for fault in faults])}
    for part in ("mild", "plain", "advice"):
        columns[part] = rows.each(part, [wording(rule.id, part, pages.book.lang) for rule in RULES])
    columns["feature"] = rows.each("feature", [[*FEATURES].index(rule.feature) + 1 for rule in RULES])
    count = rows.each("count", [*faults.values()])
    columns["common"] = rows.add("common", flag(fn.AND(2 * count > scored, scored >= FEWEST_IN_A_CLASS)))
    for key, part in (("status", "name"), ("reason", "reason")):
        columns[key] = states.each(key, [pages.text(f"state.{state}.{part}") for state in STATES])
    workings.sheet.widths |= dict(enumerate((36, 80, 80, 80)))
    return columns


def _add_ranking(pages: Pages, scores: Scores, is_common: Column) -> list[Column]:
    """The places in RULES of the costliest faults that most of the class does not share, or 0."""
    keys = []
    for index, (rule, cost) in enumerate(scores.deductions.items()):
        is_said = fn.AND(cost >= scores.least_cost, is_common.at(index).eq(0))
        # Whole numbers, whose last two digits settle a tie in favour of the earlier rule.
        key = fn.IF(is_said, fn.ROUND(cost * 10**6, 0) * 100 + (99 - index), 0)
        keys.append(scores.rows.add("priority", key, "integer", rule=pages.text(f"rule.{rule}.name")))
    chosen = {place: fn.LARGE(across(keys), place) for place in range(1, MOST_COMMENTS + 1)}
    return [
        scores.rows.add("fault", fn.IF(key > 0, 100 - fn.MOD(key, 100), 0), place=n)
        for n, key in chosen.items()
    ]


def _in_row(columns: dict[str, Column], place: Expr) -> Expr:
    first, *_, last = columns.values()
    return fn.INDEX(first.through(last), 1, place)


def add_comments(pages: Pages, scores: Scores) -> Cell:
    """Adds `status`, `headline` and `comments` to the scores. Returns the faults that fit most of the class."""
    inputs, settings, rows = scores.inputs, scores.settings, scores.rows
    characters, least, most = inputs.features["characters"], scores["least"], scores["most"]
    lengths = {"too_short": flag(characters < least), "too_long": flag(fn.AND(most > 0, characters > most))}
    outside = {fault: rows.add(fault, formula) for fault, formula in lengths.items()}
    counts = {
        rule: fn.SUMPRODUCT((cost.all >= scores.least_cost) * 1) for rule, cost in scores.deductions.items()
    }
    words = _add_wording(pages, scores, counts | {fault: fn.SUM(own.all) for fault, own in outside.items()})
    verdicts, comments = [], []
    for place, fault in enumerate(_add_ranking(pages, scores, words["common"]), 1):
        start, limit = (settings.thresholds[field].pick(fault) for field in ("start", "limit"))
        value = _in_row(inputs.features, words["feature"].pick(fault))
        severity = fn.ROUND(((value - start) / (limit - start)) ** 2, 6)
        is_plain = fn.OR(settings.options["original_rules"].eq(1), severity >= 1)
        verdict = fn.IF(is_plain, words["plain"].pick(fault), words["mild"].pick(fault))
        verdicts.append(rows.add("verdict", when(fault > 0, verdict), "shrink", place=place))
        advice = fn.SUBSTITUTE(words["advice"].pick(fault), QUOTE, _in_row(inputs.quotes, fault) & "")
        comment = pages.say("comment.fault", verdict=verdicts[-1], advice=advice)
        comments.append(rows.add("comment", when(fault > 0, comment), "shrink", place=place))
    say = partial(pages.say, characters=characters, least=least, most=most)
    places = enumerate(outside.items(), len(RULES))
    said = (when(own > words["common"].at(n), say(f"comment.{fault}")) for n, (fault, own) in places)
    length = rows.add("length_comment", join(said), "shrink")
    unscored = fn.NOT(scores.is_scored), words["reason"].pick(scores["state"])
    headline = scores.add("headline", cases(unscored, (length.eq(""), verdicts[0]), otherwise=length))
    lines = fn.MID(join(when(each.ne(""), NEWLINE & "・" & each) for each in (length, *comments)), 2, 32000)
    every = cases(unscored, (headline.ne(""), lines), otherwise=pages.text("comment.checked"))
    scores.add("comments", every, "shrink")
    scores.add("status", words["status"].pick(scores["state"]))
    common = ((words["common"].at(n).eq(1), words["name"].at(n)) for n in range(len(RULES) + len(outside)))
    return scores.workings.step("common", listed(common, " / "))
