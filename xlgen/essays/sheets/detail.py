"""The Detail sheet: one essay, with each feature against the model texts' range."""

from xlgen.book import Cell, Pages, Sheet
from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.features.connectives import CLASSES
from xlgen.essays.scoring.profile import Profile, Spread
from xlgen.essays.scoring.rules import POINTS, RULES
from xlgen.essays.sheets.feedback import score_lines
from xlgen.essays.sheets.scores import Scores
from xlgen.formula import NEWLINE, Expr, add, cases, flag, fn, shortened, when

_WIDTHS = frozendict(feature=42, value=9, range_from=9, range_to=9, position=11, lost=8, quote=58)
_SPAN, _TOP, _TEXT_SHOWN = len(_WIDTHS), 7, 1600


def _add_feature(
    pages: Pages,
    sheet: Sheet,
    row: int,
    feature: str,
    spread: Spread,
    scores: Scores,
    number: Cell,
    is_scored: Expr,
) -> None:
    style, rules = f"ruled centre {FEATURES[feature].style}", [r for r in RULES if r.feature == feature]
    sheet.put(row, 0, pages.text(f"feature.{feature}"), "ruled shrink")
    value = sheet.put(row, 1, when(is_scored, scores.inputs.features[feature].pick(number)), f"{style} bold")
    low, high = (
        sheet.put(row, 2, spread.lower_quartile, style),
        sheet.put(row, 3, spread.upper_quartile, style),
    )
    # Only a side on which points can be lost gets an arrow.
    arrows = {rule.side: "▲ " if rule.side == "high" else "▼ " for rule in rules}
    position = cases(
        (value < low, arrows.get("low", "") + pages.text("detail.below")),
        (value > high, arrows.get("high", "") + pages.text("detail.above")),
        otherwise=pages.text("detail.within"),
    )
    sheet.put(row, 4, when(is_scored, position), "ruled centre")
    costs = {rule.id: scores.deductions[rule.id].pick(number) for rule in rules}
    lost = sheet.put(row, 5, when(is_scored, add(costs.values())) if rules else "", "ruled centre number")
    quotes = (
        (cost > scores.least_cost / 4, scores.inputs.quotes[rule].pick(number) & "")
        for rule, cost in costs.items()
    )
    sheet.put(row, 6, when(is_scored, cases(*quotes, otherwise="")), "ruled small wrap")
    sheet.highlight(value.to(lost), fn.N(lost) >= scores.least_cost, "warning")
    sheet.heights[row] = 26 if rules else 17
    pages.book.name(f"detail_{feature}", value.to(lost))


def add_detail(pages: Pages, profile: Profile, scores: Scores) -> None:
    sheet, count, measured = pages.page("detail", "result"), len(scores.rows), scores.inputs.measured
    sheet.widths, sheet.frozen = dict(enumerate(_WIDTHS.values())), (3, 0)
    pages.paragraph(sheet, 1, pages.text("detail.note"), span=_SPAN)
    sheet.put(2, 0, pages.text("detail.choose"), "bold right")
    number, no_such = sheet.put(2, 1, 1, "input centre bold"), pages.text("detail.no_such", count=count)
    sheet.offer(number, scores["number"].all, no_such)
    pages.book.name("chosen_essay", number)
    exists = fn.IF(
        fn.ISNUMBER(number), flag(fn.AND(number >= 1, number <= count, number.eq(fn.INT(number)))), 0
    ).eq(1)
    is_scored = fn.IF(exists, scores["state"].pick(number), 0).eq(1)
    who = fn.TRIM(scores["id"].pick(number) & " " & scores["name"].pick(number))
    sheet.put(2, 2, fn.IF(exists, who, no_such), "heading indent", span=_SPAN - 2)
    lines = fn.MID(score_lines(pages, scores, lambda column: column.pick(number)), 2, 1000)
    pages.book.name("detail_score", sheet.put(4, 0, when(is_scored, lines), "box wrap top bold large"))
    sheet.put(4, 1, when(exists, scores["comments"].pick(number)), "box wrap top", span=_SPAN - 1)
    heading, flags, slip = (measured[key].pick(number) & "" for key in ("heading", "flags", "slip"))
    found = when(heading.ne(""), pages.say("detail.heading", words=heading) & NEWLINE) & when(
        flags.ne(""), flags & NEWLINE
    )
    pages.book.name(
        "detail_found", sheet.put(5, 0, when(is_scored, found & slip), "box wrap top small", span=_SPAN)
    )
    sheet.heights |= {2: 22, 3: 6, 4: 150, 5: pages.height_of(11), 6: 6, _TOP: 48}
    for col, key in enumerate(_WIDTHS):
        sheet.put(
            _TOP,
            col,
            pages.text(f"detail.{key}"),
            "header" if key in ("feature", "quote") else "header centre",
        )
    sections = {f"column.{area}": [rule.feature for rule in RULES if rule.area == area] for area in POINTS}
    row = _TOP
    for key, features in (
        sections | {"detail.counts": ["characters", "sentences", *CLASSES], "column.essay": []}
    ).items():
        sheet.put(row := row + 1, 0, pages.text(key), "subheader", span=_SPAN)
        sheet.page_breaks += [row] * (key == "column.organization")
        for feature in dict.fromkeys(features):
            _add_feature(
                pages, sheet, row := row + 1, feature, profile.spreads[feature], scores, number, is_scored
            )
    sheet.put(
        row + 1,
        0,
        when(exists, shortened(measured["essay"].pick(number) & "", _TEXT_SHOWN)),
        "wrap top",
        span=_SPAN,
    )
    sheet.heights[row + 1] = 400
