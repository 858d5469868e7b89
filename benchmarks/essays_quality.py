"""Does an intact text score above its spoiled copy? Prints the tables of docs/essay-figures.md.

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
from xlgen.essays.features.measure import measure
from xlgen.essays.features.prompt import Prompt
from xlgen.essays.model.language import Language, load_language
from xlgen.essays.model.lsi import Topic, bags_of
from xlgen.essays.scoring.profile import BUILT_IN, Profile, load_profile
from xlgen.essays.scoring.score import Settings, score, thresholds_of
from xlgen.essays.text.characters import kanji_and_kana, normalise
from xlgen.essays.text.tokenizer import analyse
from xlgen.essays.training.corpora import ModelText, read_corpora
from xlgen.essays.training.profiles import train_built_in

OTHER_TITLES = 10
SCHOOL_ESSAYS = Path(__file__).with_name("model-written-school-essays.csv")
SPOILERS = (*chain.from_iterable(KINDS.values()), *FURTHER, *UNTUNED)
# The comments that suggest a writer is gaming the score.
ACCUSING = {"repeats", "echoes_prompt"}
FRAMED = ("framed", "named_midway")
RULE_SETS = ("graded", "original")
Values = dict[str, float]
Outcomes = dict[tuple[str, str], np.ndarray]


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


def framed(case: Case, prompt: Prompt) -> list[str]:
    """The text with two sentences that name the prompt's subject: around it, and in its middle."""
    subject, middle = "と".join([*prompt.words.values()][:3]), len(case.sentences) // 2
    opening, close = (
        f"私は{subject}について考えてみたい。",
        f"このように、{subject}は大切な問題だと私は考える。",
    )
    before, after = "".join(case.sentences[:middle]), "".join(case.sentences[middle:])
    return [opening + before + after + close, before + opening + close + after]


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
        framings = map(analyse, framed(case, prompts[others[0].title]))
        variants += [(kind, text, others[0].title) for kind, text in zip(FRAMED, framings, strict=True)]
        whole = Topic(bags_of(case.analysed, case.analysed.is_term), language)
        for kind, text, title in variants:
            values = measure(text, prompts[title], profile.forward_after).values
            if text is case.analysed:
                # The baseline sees the whole text, the opening and close included.
                values["tf_idf"] = next(whole.overlaps(prompts[title].topic))
            values["is_changed"] = kind == "other_prompt" or text.letters != case.analysed.letters
            measured[kind].append(values)
    return measured


def outcomes(texts: Sequence[ModelText], language: Language, profile: Profile) -> Outcomes:
    """What each row of the table is worked out from. A tie is a loss, and an unchanged copy is no pair."""
    measured, found = measure_genre(texts, language, profile), {}
    for rules in RULE_SETS:
        settings = Settings(thresholds=thresholds_of(profile), original_rules=rules == "original")
        scores = {form: [score(values, settings) for values in each] for form, each in measured.items()}
        intact = found["median intact score", rules] = np.array([each.total for each in scores["intact"]])
        wins = {}
        for form in ("other_prompt", *(spoiler.__name__ for spoiler in SPOILERS)):
            spoiled = np.array([each.total for each in scores[form]]).reshape(len(intact), -1)
            is_pair = np.array([values["is_changed"] for values in measured[form]])
            wins[form] = (intact[:, None] > spoiled + 1e-9).ravel()[is_pair]
        for kind, forms in KINDS.items():
            found[f"**{kind}**", rules] = np.concatenate([wins[form.__name__] for form in forms])
        found |= {(form, rules): won for form, won in wins.items()}
        content = {form: np.array([each.areas["content"] for each in own]) for form, own in scores.items()}
        for form in FRAMED:
            gains = content[form] - content["other_prompt"][::OTHER_TITLES]
            found[f"mean gain, {form}", rules], found[f"gain over 0.4, {form}", rules] = (
                gains / 100,
                gains > 0.4,
            )
        for name, faults in (("accused", ACCUSING), ("told it is far from the prompt", {"off_topic"})):
            found[name, rules] = np.array([bool(faults & {*each.faults}) for each in scores["intact"]])
        found["under half the content points", rules] = content["intact"] < 1.5
        for side in ("intact", "other_prompt"):
            found[f"AUC of content, {rules}", side] = content[side]
            for feature in ("tf_idf", "lsi"):
                found[f"AUC of {feature}", side] = np.array([values[feature] for values in measured[side]])
    return found


def figures(found: Outcomes) -> dict[str, str]:
    """Each row of the table: an AUC, or "graded (original)"."""
    table = {"texts": str(len(found["median intact score", "graded"]))}
    for row in dict.fromkeys(row for row, _ in found):
        if row.startswith("AUC"):
            own, other = found[row, "intact"], found[row, "other_prompt"]
            table[row] = f"{mannwhitneyu(own, other).statistic / len(own) / len(other):.3f}"
        else:
            both = (found[row, rules] for rules in RULE_SETS)
            cells = (np.median(each) if row.startswith("median") else 100 * each.mean() for each in both)
            table[row] = ("{:.2f} ({:.2f})" if row.startswith("mean") else "{:.1f} ({:.1f})").format(*cells)
    return table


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
            f"{genre}, `{p.name}`": pool.submit(outcomes, genres[genre], language, p) for genre, p in runs
        }
    found = {heading: each.result() for heading, each in started.items()}
    corpora = list(found.values())[:3]
    together = {key: np.concatenate([each[key] for each in corpora]) for key in corpora[0]}
    columns = {heading: figures(each) for heading, each in ({"all three corpora": together} | found).items()}
    print("| |", " | ".join(columns), "|\n|---" + "|---" * len(columns) + "|")
    for row in next(iter(columns.values())):
        print(f"| {row} |", " | ".join(column[row] for column in columns.values()), "|")


if __name__ == "__main__":
    main()
