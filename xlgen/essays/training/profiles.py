"""Learning profiles from model texts."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from xlgen.errors import XlgenError
from xlgen.essays.features.catalogue import FEATURES, OF_THE_PROMPT
from xlgen.essays.features.connectives import find_connectives, pattern_of, train_trigrams
from xlgen.essays.features.measure import measure
from xlgen.essays.features.prompt import Prompt
from xlgen.essays.marking import text_status
from xlgen.essays.model.language import LANGUAGE_FILE, Language, load_language
from xlgen.essays.reading.submissions import Submission
from xlgen.essays.scoring.profile import BUILT_IN, PERCENTILES, Profile, Spread, load_profile
from xlgen.essays.scoring.rules import RULES
from xlgen.essays.text.characters import normalise
from xlgen.essays.text.layout import read_layout
from xlgen.essays.text.tokenizer import analyse
from xlgen.essays.training.corpora import CREDITS, ModelText, read_corpora
from xlgen.essays.training.language import train_language
from xlgen.output import check_target, finished_file

FEWEST_MODELS, SHORTEST_MODEL = 10, 300


def train_profile(
    name: str,
    models: Sequence[ModelText],
    language: Language,
    *,
    excerpts: Sequence[ModelText] = (),
    credits: Sequence[str] = (),
) -> Profile:
    """The spread of each feature. Excerpts, whose paragraphs need not follow on, count for rhetoric only."""
    texts = [analyse(normalise(model.text)) for model in (*models, *excerpts)]
    forward_after = train_trigrams(pattern_of(find_connectives(text)) for text in texts[: len(models)])
    measured = [
        measure(text, Prompt(model.title, language), forward_after).values
        for text, model in zip(texts, [*models, *excerpts], strict=True)
    ]
    of_rhetoric = {rule.feature for rule in RULES if rule.area == "rhetoric"}
    spreads = {}
    for feature in FEATURES:
        values = [each[feature] for each in measured[: None if feature in of_rhetoric else len(models)]]
        spreads[feature] = Spread(*np.percentile(values, PERCENTILES).round(4).tolist())
    chances = {history: round(chance, 4) for history, chance in forward_after.items()}
    return Profile(name, len(texts), tuple(credits), chances, spreads)


def train_built_in(corpora: Mapping[str, Sequence[ModelText]]) -> tuple[Language, list[Profile]]:
    language = train_language(chain.from_iterable(corpora.values()))
    # Aozora's essays are all from before 1968. Some modern prose keeps today's spelling within the range.
    modern = corpora["wikipedia"][::3]
    essay_credits = [CREDITS["aozora"], CREDITS["wikipedia"]]
    return language, [
        train_profile("essay", corpora["aozora"], language, excerpts=modern, credits=essay_credits),
        train_profile("formal", corpora["white_papers"], language, credits=[CREDITS["white_papers"]]),
    ]


def write_built_in(corpora_folder: Path, folder: Path, *, force: bool) -> list[str]:
    """Build the shipped files from everything but the held-out texts. Returns their names."""
    names = [LANGUAGE_FILE, *(f"{name}.json" for name in BUILT_IN)]
    for name in names:
        check_target(folder / name, force=force)
    language, profiles = train_built_in(read_corpora(corpora_folder, "training", "tuning"))
    for name, save in zip(names, (language.save, *(profile.save for profile in profiles)), strict=True):
        with finished_file(folder / name, force=force) as scratch:
            save(scratch)
    return names


def train_own(source: Path, submissions: Iterable[Submission]) -> Profile:
    """A profile of a teacher's model texts. The vocabulary, which needs thousands, stays built in."""
    texts = [read_layout(each.text or "", "").body for each in submissions]
    models = [
        ModelText("", text) for text in texts if len(text) >= SHORTEST_MODEL and text_status(text) == "ok"
    ]
    if len(models) < FEWEST_MODELS:
        limits = {"shortest": SHORTEST_MODEL, "fewest": FEWEST_MODELS}
        raise XlgenError("essays.error.few_models", path=source, count=len(models), **limits)
    own = train_profile("own", models, load_language())
    # Model texts come without their prompts, so they say nothing of how near to one a text should be.
    built_in = load_profile().spreads
    borrowed = {feature.id: built_in[feature.id] for feature in OF_THE_PROMPT}
    return own._replace(spreads=own.spreads | borrowed)
