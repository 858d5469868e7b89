"""The Detail sheet: one essay, with each feature against the model texts' range."""

from functools import partial

from xlgen.book import Cell, Pages, Sheet
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.features.connectives import CLASSES
from xlgen.essays.scoring.profile import Profile
from xlgen.essays.scoring.rules import POINTS, RULES
from xlgen.essays.sheets.feedback import score_lines
from xlgen.essays.sheets.scores import Scores
from xlgen.formula import NEWLINE, Expr, add, cases, fn, shortened, when

_WIDTHS = frozendict(feature=42, value=9, range_from=9, range_to=9, position=11, lost=8, quote=58)
_SPAN, _TOP, _TEXT_SHOWN = len(_WIDTHS), 7, 1600


def _add_features(
    pages: Pages, sheet: Sheet, profile: Profile, scores: Scores, number: Cell, shown: Expr
) -> int:
    """Returns the row under the table."""
    sections = {f"column.{area}": [rule.feature for rule in RULES if rule.area == area] for area in POINTS}
    sections["detail.counts"], row = ["characters", "sentences", *CLASSES], _TOP
    for key, features in sections.items():
        sheet.put(row := row + 1, 0, pages.text(key), "subheader", span=_SPAN)
        sheet.page_breaks += [row] if key == "column.organization" else []
        for feature in dict.fromkeys(features):
            put, style = partial(sheet.put, row := row + 1), f"ruled centre {FEATURES[feature].style}"
            rules, spread = [rule for rule in RULES if rule.feature == feature], profile.spreads[feature]
            put(0, pages.text(f"feature.{feature}"), "ruled shrink")
            value = put(1, when(shown, scores.inputs.features[feature].pick(number)), f"{style} bold")
            low, high = put(2, spread.lower_quartile, style), put(3, spread.upper_quartile, style)
            # Only a side on which points can be lost gets an arrow.
            arrows = {rule.side: "▲ " if rule.side == "high" else "▼ " for rule in rules}
            below = value < low, arrows.get("low", "") + pages.text("detail.below")
            above = value > high, arrows.get("high", "") + pages.text("detail.above")
            put(4, when(shown, cases(below, above, otherwise=pages.text("detail.within"))), "ruled centre")
            costs = [scores.deductions[rule.id].pick(number) for rule in rules]
            lost = put(5, when(shown, add(costs)) if rules else "", "ruled centre number")
            quotes = (scores.inputs.quotes[rule.id].pick(number) & "" for rule in rules)
            where = cases(
                *zip([cost > scores.least_cost / 4 for cost in costs], quotes, strict=True), otherwise=""
            )
            put(6, when(shown, where), "ruled small wrap")
            sheet.highlight(value.to(lost), fn.N(lost) >= scores.least_cost, "warning")
            sheet.heights[row] = 26 if rules else 17
            pages.book.name(f"detail_{feature}", value.to(lost))
    return row + 1


def add_detail(pages: Pages, profile: Profile, scores: Scores) -> None:
    sheet, count = pages.page("detail", "result"), len(scores.rows)
    sheet.widths, sheet.frozen = dict(enumerate(_WIDTHS.values())), (3, 0)
    pages.paragraph(sheet, 1, pages.text("detail.note"), span=_SPAN)
    sheet.put(2, 0, pages.text("detail.choose"), "bold right")
    number, no_such = sheet.put(2, 1, 1, "input centre bold"), pages.text("detail.no_such", count=count)
    sheet.offer(number, scores["number"].all, no_such)
    pages.book.name("chosen_essay", number)
    exists = fn.ISNUMBER(fn.MATCH(number, scores["number"].all, 0))
    shown = fn.IF(exists, scores["state"].pick(number), 0).eq(1)
    sheet.put(2, 2, fn.IF(exists, scores["student"].pick(number), no_such), "heading indent", span=_SPAN - 2)
    lines = fn.MID(score_lines(pages, scores, lambda column: column.pick(number)), 2, 1000)
    pages.book.name("detail_score", sheet.put(4, 0, when(shown, lines), "box wrap top bold large"))
    sheet.put(4, 1, when(exists, scores["comments"].pick(number)), "box wrap top", span=_SPAN - 1)
    keys = "heading", "flags", "slip", "essay"
    heading, flags, slip, essay = (scores.inputs.measured[key].pick(number) & "" for key in keys)
    found = when(heading.ne(""), pages.say("detail.heading", words=heading) & NEWLINE)
    found &= when(flags.ne(""), flags & NEWLINE) & slip
    pages.book.name("detail_found", sheet.put(5, 0, when(shown, found), "box wrap top small", span=_SPAN))
    for col, key in enumerate(_WIDTHS):
        sheet.put(_TOP, col, pages.text(f"detail.{key}"), "header centre")
    row = _add_features(pages, sheet, profile, scores, number, shown)
    sheet.put(row, 0, when(exists, shortened(essay, _TEXT_SHOWN)), "box wrap top", span=_SPAN)
    sheet.heights |= {2: 22, 3: 6, 4: 120, 5: pages.height_of(12), 6: 6, _TOP: 48, row: 400}
