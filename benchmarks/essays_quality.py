"""Does an intact text score above its spoiled copy? Prints the tables of docs/essays.md.

python -m benchmarks.essays_quality ../shared/data/essays [--manuals FOLDER] [--tuning]
"""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import lxml.html
import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.essays_spoiling import TUNED, UNTUNED, Case
from xlgen.essays.content import Prompt, Topic
from xlgen.essays.corpora import ModelText, read_corpora
from xlgen.essays.language import Language, load_language
from xlgen.essays.measure import measure
from xlgen.essays.profile import BUILT_IN, Profile, load_profile
from xlgen.essays.prose import kana_of, normalise
from xlgen.essays.scoring import Settings, score, thresholds_of
from xlgen.essays.training import train_built_in
from xlgen.essays.words import analyse

OTHER_TITLES = 10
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
            if title and 600 <= len(normalise(text)) <= 3000 and len(kana_of(text)) > len(text) / 3:
                yield ModelText(title, text)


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
        variants += [(s.__name__, analyse(normalise(s(case))), model.title) for s in (*TUNED, *UNTUNED)]
        whole = Topic(case.analysed, language)
        for kind, sentences, title in variants:
            values = measure(sentences, prompts[title], profile.forward_after).values
            if sentences is case.analysed:
                # The baseline sees the whole text, not what is left once forced words are struck out.
                values["tf_idf"] = next(whole.overlaps(prompts[title].topic))
            measured[kind].append(values)
    return measured


def figures(measured: dict[str, list[Values]], profile: Profile) -> dict[str, str]:
    """Each row of the table, as "graded (original)". A tie counts as a failure."""
    rows = defaultdict(list)
    for original in (False, True):
        settings = Settings(thresholds=thresholds_of(profile), original_rules=original)
        totals = {kind: np.array([score(v, settings).total for v in each]) for kind, each in measured.items()}
        intact = totals.pop("intact")
        rows["median intact score"].append(f"{np.median(intact):.1f}")
        for kind, spoiled in totals.items():
            wins = intact[:, None] > spoiled.reshape(len(intact), -1) + 1e-9
            rows[kind].append(f"{100 * wins.mean():.1f}")
    table = {"texts": str(len(intact))} | {row: "{} ({})".format(*cells) for row, cells in rows.items()}
    for feature in ("relevance", "tf_idf", "lsi"):
        own, other = ([v[feature] for v in measured[kind]] for kind in ("intact", "other_prompt"))
        table[f"AUC of {feature}"] = f"{mannwhitneyu(own, other).statistic / len(own) / len(other):.3f}"
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--manuals", type=Path, help="a folder of Japanese HTML manuals, as a further genre")
    parser.add_argument("--tuning", action="store_true", help="train afresh, and test on the tuning texts")
    args = parser.parse_args()
    if args.tuning:
        language, (essay, formal) = train_built_in(read_corpora(args.corpora, "training"))
    else:
        language, (essay, formal) = load_language(), map(load_profile, BUILT_IN)
    genres = read_corpora(args.corpora, "tuning" if args.tuning else "held_out")
    runs = [("aozora", essay), ("white_papers", formal), ("wikipedia", essay), ("white_papers", essay)]
    if args.manuals:
        genres["manuals"] = list(dict.fromkeys(manual_sections(args.manuals)))
        runs.append(("manuals", essay))
    columns = {
        f"{genre}, `{profile.name}`": figures(measure_genre(genres[genre], language, profile), profile)
        for genre, profile in runs
    }
    print("| |", " | ".join(columns), "|\n|---" + "|---" * len(columns) + "|")
    for row in next(iter(columns.values())):
        print(f"| {row} |", " | ".join(column[row] for column in columns.values()), "|")


if __name__ == "__main__":
    main()
