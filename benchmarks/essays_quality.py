"""Does an intact text score above its spoiled copy? Prints the tables of docs/essays.md.

python -m benchmarks.essays_quality ../shared/data/essays [--manuals FOLDER ...] [--tuning]
"""

import argparse
import csv
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path

import lxml.html
import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.essays_spoiling import FURTHER, KINDS, UNTUNED, Case
from xlgen.essays.bags import bags_of
from xlgen.essays.content import Prompt, Topic
from xlgen.essays.corpora import ModelText, read_corpora
from xlgen.essays.language import Language, load_language
from xlgen.essays.measure import measure
from xlgen.essays.profile import BUILT_IN, Profile, load_profile
from xlgen.essays.prose import kanji_and_kana, normalise
from xlgen.essays.rules import RULES
from xlgen.essays.scoring import Settings, score, thresholds_of
from xlgen.essays.training import train_built_in
from xlgen.essays.words import analyse

OTHER_TITLES = 10
SCHOOL_ESSAYS = Path(__file__).with_name("model-written-school-essays.csv")
STUFFING = [rule.id for rule in RULES if rule.feature.endswith(("_keywords", "_mentions", "prefaces"))]
SPOILERS = (*chain.from_iterable(KINDS.values()), *FURTHER, *UNTUNED)
Values = dict[str, float]


def manual_sections(folder: Path) -> Iterator[ModelText]:
    """The sections of Japanese HTML manuals that are as long as the reference texts."""
    for path in sorted(filter(Path.is_file, folder.rglob("*.html"))):
        sections: list[list[str]] = [[""]]
        for element in lxml.html.fromstring(path.read_bytes()).iter("h1", "h2", "h3", "h4", "p", "div"):
            words = " ".join(element.text_content().split())
            if element.tag.startswith("h"):
                sections.append([re.sub(r"^[A-Z]?[\d. ]+|¶", "", words)])
            elif (element.tag == "p" or element.get("class") == "para") and words.endswith("。"):
                sections[-1].append(words)
        for title, *paragraphs in sections:
            text = "\n".join(dict.fromkeys(paragraphs))
            if title and 600 <= len(normalise(text)) <= 3000 and kanji_and_kana(text)[1] > len(text) / 3:
                yield ModelText(title, text)


def school_essays(tuning: bool) -> list[ModelText]:
    """Three model-written essays to each prompt. Every other prompt is held out."""
    with SCHOOL_ESSAYS.open(encoding="utf-8", newline="") as file:
        essays = [ModelText(row["Prompt"], row["Essay"]) for row in csv.DictReader(file)]
    return [essay for place, essay in enumerate(essays) if (place // 3 % 2 == 0) == tuning]


def measure_genre(
    texts: Sequence[ModelText], language: Language, profile: Profile
) -> dict[str, list[Values]]:
    """The features of every text: intact, spoiled in each way, and under other texts' titles."""
    chance, measured = random.Random(0), defaultdict(list)
    prompts = {model.title: Prompt(model.title, language) for model in texts}
    for model in texts:
        others = chance.sample([other for other in texts if other.title != model.title], OTHER_TITLES)
        case = Case(model.title, model.text, others[0].text, chance)
        variants = [("intact", case.analysed, model.title)]
        variants += [("other_prompt", case.analysed, other.title) for other in others]
        variants += [(s.__name__, analyse(normalise(s(case))), model.title) for s in SPOILERS]
        whole = Topic(bags_of(case.analysed, case.analysed.is_term), language)
        for kind, text, title in variants:
            values = measure(text, prompts[title], profile.forward_after).values
            if text is case.analysed:
                # The baseline sees the whole text, not what is left once forced words are struck out.
                values["tf_idf"] = next(whole.overlaps(prompts[title].topic))
            values["is_changed"] = kind == "other_prompt" or text.letters != case.analysed.letters
            measured[kind].append(values)
    return measured


def figures(measured: dict[str, list[Values]], profile: Profile) -> dict[str, str]:
    """Each row of the table, as "graded (original)". A tie is a failure, and an unchanged copy no pair."""
    rows = defaultdict(list)
    for original in (False, True):
        settings = Settings(thresholds=thresholds_of(profile), original_rules=original)
        totals = {kind: np.array([score(v, settings).total for v in each]) for kind, each in measured.items()}
        intact = totals.pop("intact")
        rows["median intact score"].append(f"{np.median(intact):.1f}")
        wins = {}
        for form, spoiled in totals.items():
            is_pair = np.array([values["is_changed"] for values in measured[form]])
            wins[form] = (intact[:, None] > spoiled.reshape(len(intact), -1) + 1e-9).ravel()[is_pair]
        pooled = {
            f"**{kind}**": np.concatenate([wins[f.__name__] for f in forms]) for kind, forms in KINDS.items()
        }
        for row, won in (pooled | wins).items():
            rows[row].append(f"{100 * won.mean():.1f}")
    table = {"texts": str(len(intact))} | {row: "{} ({})".format(*cells) for row, cells in rows.items()}
    graded = Settings(thresholds=thresholds_of(profile))
    deductions = [score(values, graded).deductions for values in measured["intact"]]
    accused = np.mean([sum(each[rule] for rule in STUFFING) > 1 for each in deductions])
    table["intact texts that lose over a point for stuffing"] = f"{100 * accused:.1f}"
    for values in (*measured["intact"], *measured["other_prompt"]):
        values["content"] = score(values, graded).areas["content"]
    for feature in ("content", "tf_idf", "lsi"):
        own, other = ([v[feature] for v in measured[kind]] for kind in ("intact", "other_prompt"))
        table[f"AUC of {feature}"] = f"{mannwhitneyu(own, other).statistic / len(own) / len(other):.3f}"
    return table


def column_of(texts: Sequence[ModelText], language: Language, profile: Profile) -> dict[str, str]:
    return figures(measure_genre(texts, language, profile), profile)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument(
        "--manuals", type=Path, nargs="*", default=[], help="folders of Japanese HTML manuals"
    )
    parser.add_argument("--tuning", action="store_true", help="train afresh, and test on the tuning texts")
    args = parser.parse_args()
    if args.tuning:
        language, (essay, formal) = train_built_in(read_corpora(args.corpora, "training"))
    else:
        language, (essay, formal) = load_language(), map(load_profile, BUILT_IN)
    genres = read_corpora(args.corpora, "tuning" if args.tuning else "held_out")
    runs = [("aozora", essay), ("white_papers", formal), ("wikipedia", essay), ("white_papers", essay)]
    for folder in args.manuals:
        genres[folder.name] = list(dict.fromkeys(manual_sections(folder)))
        runs.append((folder.name, essay))
    genres["school"] = school_essays(args.tuning)
    runs.append(("school", essay))
    with ProcessPoolExecutor() as pool:
        started = {
            f"{genre}, `{p.name}`": pool.submit(column_of, genres[genre], language, p) for genre, p in runs
        }
    columns = {heading: column.result() for heading, column in started.items()}
    print("| |", " | ".join(columns), "|\n|---" + "|---" * len(columns) + "|")
    for row in next(iter(columns.values())):
        print(f"| {row} |", " | ".join(column[row] for column in columns.values()), "|")


if __name__ == "__main__":
    main()
