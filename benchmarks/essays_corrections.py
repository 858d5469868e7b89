"""How many slips the corrections find, and how often they fire on professional writing.

python -m benchmarks.essays_corrections ../shared/data/essays [--manuals FOLDER ...] [--every-rule]
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.essays_quality import manual_sections
from xlgen.essays.corrections.finding import Correction, corrections_by_rule, find_corrections, load_rules
from xlgen.essays.text.characters import normalise
from xlgen.essays.text.layout import read_layout
from xlgen.essays.text.tokenizer import analyse
from xlgen.essays.training.corpora import ModelText, read_corpora

SLIPS = Path(__file__).with_name("model-written-slips.txt")
_SLIP = re.compile(r"\{(\w+)\|(.*?)\|(.*?)\}", re.DOTALL)
# The test set's kinds, and ours that answer to each.
_KINDS = {
    "ra": {"ra_nuki"},
    "i": {"i_nuki"},
    "sa": {"sa_ire"},
    "spoken": {"spoken"},
    "subject": {"mismatch", "no_reason"},
    "pair": {"no_reason", "single_tari", "no_negative"},
    "conversion": {"conversion", "spelling"},
    "style": {"polite", "plain"},
    "long": {"long_sentence"},
    "paragraphs": {"no_paragraphs"},
}


class Outcome(NamedTuple):
    kind: str
    """Empty for a correction that answers to no labelled slip."""
    words: str
    correction: Correction | None


def slip_outcomes(path: Path = SLIPS) -> Iterator[Outcome]:
    """A slip is found if a correction of its kind touches its words.

    The labels for a long sentence and for missing paragraphs only mark where the sentence or the essay starts.
    """
    for labelled in re.sub(r"(?m)^#.*\n", "", path.read_text(encoding="utf-8")).strip().split("\n\n"):
        layout = read_layout(_SLIP.sub(r"\2", labelled), "")
        text = analyse(layout.body)
        places = {
            each: range(
                start := len("".join(text.sentences[: each.number - 1])) + len(each.before),
                start + len(each.words),
            )
            for each in find_corrections(text, layout.paragraphs)
        }
        unused = dict(places)
        for slip in _SLIP.finditer(labelled):
            kind, words = slip[1], normalise(slip[2])
            start = len(normalise(_SLIP.sub(r"\2", labelled[: slip.start()])))
            touching = [
                each
                for each, place in places.items()
                if each.kind in _KINDS[kind]
                and (
                    kind == "paragraphs"
                    or (kind == "long" and (each.before + each.words).startswith(words))
                    or (place.start < start + len(words) and start < place.stop)
                )
            ]
            unused = {each: place for each, place in unused.items() if each not in touching}
            yield Outcome(kind, words, touching[0] if touching else None)
        yield from (Outcome("", each.words, each) for each in unused)


def alarms(corpora: Mapping[str, Sequence[ModelText]]) -> dict[str, Counter[str]]:
    """For each corpus and for "all": corrections by their rule's example, and the count of "characters"."""
    counts = {corpus: Counter() for corpus in corpora}
    for corpus, models in corpora.items():
        for model in models:
            layout = read_layout(model.text, model.title)
            counts[corpus]["characters"] += len(layout.body)
            counts[corpus].update(
                r.example for r, _ in corrections_by_rule(analyse(layout.body), layout.paragraphs)
            )
    return {"all": sum(counts.values(), Counter()), **counts}


def rate(counts: Counter[str], *examples: str) -> float:
    """Per 10,000 characters."""
    return 10_000 * sum(counts[example] for example in examples) / counts["characters"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--every-rule", action="store_true", help="also give a row for each rule")
    parser.add_argument(
        "--manuals", type=Path, nargs="*", default=[], help="folders of Japanese HTML manuals"
    )
    args = parser.parse_args()
    outcomes = list(slip_outcomes())
    print("| Slip | Labelled | Found |\n|---|---|---|")
    for name, kinds in [*((kind, [kind]) for kind in _KINDS), ("all", _KINDS), ("not labelled", [""])]:
        found = [each.correction is not None for each in outcomes if each.kind in kinds]
        print(f"| {name} | {len(found)} | {sum(found)} |")

    counts, rules = alarms(read_corpora(args.corpora, "held_out")), load_rules()[0]
    for folder in args.manuals:
        counts[folder.name] = alarms({"": [*dict.fromkeys(manual_sections(folder))]})["all"]
    print("\nCharacters:", {corpus: each["characters"] for corpus, each in counts.items()})
    print(
        "\n| Kind | Rules |",
        " | ".join(counts),
        "| Its most frequent rule, on all |\n" + "|---" * (len(counts) + 3) + "|",
    )
    rows = {rule.kind: [each.example for each in rules if each.kind == rule.kind] for rule in rules}
    rows["all"] = [rule.example for rule in rules]
    rows |= {rule.example.replace("|", "→"): [rule.example] for rule in rules if args.every_rule}
    for name, examples in rows.items():
        rates = [rate(each, *examples) for each in counts.values()]
        rates.append(max(rate(counts["all"], example) for example in examples))
        print(f"| {name} | {len(examples)} |", " | ".join(f"{each:.2f}" for each in rates), "|")


if __name__ == "__main__":
    main()
