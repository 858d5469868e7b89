"""Scores as CSV."""

import csv
from collections.abc import Iterable
from pathlib import Path

from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.marking import Measured
from xlgen.essays.scoring.comments import diagnose
from xlgen.essays.scoring.rules import POINTS
from xlgen.essays.scoring.score import Settings, score
from xlgen.output import csv_text

COLUMNS = ("id", "name", "total", *POINTS, *FEATURES, "length_penalty", "scaled", "status", "comments")


def _row(essay: Measured, settings: Settings, lang: str) -> dict[str, object]:
    who = essay.submission
    row: dict[str, object] = {"id": csv_text(who.id), "name": csv_text(who.name), "status": essay.status}
    if essay.findings:
        result = score(essay.findings.values, settings)
        row |= essay.findings.values
        row |= {str(area): points for area, points in result.areas.items()}
        row |= {"total": result.total, "length_penalty": result.length_penalty, "scaled": result.scaled}
        row["comments"] = " ".join(diagnose(essay.findings, result, settings, lang))
    return row


def write_csv(essays: Iterable[Measured], settings: Settings, lang: str, path: Path) -> None:
    # Without the byte-order mark, Excel reads Japanese in a CSV file as nonsense.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows(_row(essay, settings, lang) for essay in essays)
