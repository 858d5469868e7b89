"""Scores as CSV."""

import csv
from collections.abc import Sequence
from pathlib import Path

from xlgen.essays.features.catalogue import FEATURES
from xlgen.essays.marking import Measured
from xlgen.essays.scoring.comments import MOST_CORRECTIONS, correction_lines, diagnose, fitting_most
from xlgen.essays.scoring.rules import POINTS
from xlgen.essays.scoring.score import Settings
from xlgen.output import csv_text

COLUMNS = ["id", "name", "total", *POINTS, *FEATURES, "length_penalty", "scaled", "status", "comments"]
COLUMNS += ["corrections", "flags", "correction_details", "flag_details"]


def write_csv(essays: Sequence[Measured], settings: Settings, lang: str, path: Path) -> None:
    scores = [essay.score(settings) for essay in essays]
    common = fitting_most([score.faults for score in scores if score])
    # Without the byte-order mark, Excel reads Japanese in a CSV file as nonsense.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter[str](file, COLUMNS)
        writer.writeheader()
        for essay, score in zip(essays, scores, strict=True):
            who, found = essay.submission, essay.findings
            row: dict[str, object] = {"id": csv_text(who.id), "name": csv_text(who.name)}
            if found and score:
                row |= found.values | {str(area): points for area, points in score.areas.items()}
                row |= {"total": score.total, "length_penalty": score.length_penalty, "scaled": score.scaled}
                row["comments"] = " ".join(diagnose(found, score, settings.limits(essay.asked), lang, common))
                row |= {"corrections": len(essay.corrections), "flags": " ".join(essay.flags)}
                row["correction_details"] = correction_lines(essay.corrections, MOST_CORRECTIONS, lang)
                row["flag_details"] = essay.flag_lines(lang)
            writer.writerow(row | {"status": essay.status})
