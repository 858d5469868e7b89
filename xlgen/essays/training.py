"""Learning the language model and the profiles from model texts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from scipy.sparse.linalg import svds

from xlgen.essays.connectives import find_connectives, pattern_of, train_trigrams
from xlgen.essays.content import Prompt
from xlgen.essays.corpora import CREDITS, ModelText, read_corpora
from xlgen.essays.language import KANJI_IN_LSI, LANGUAGE_FILE, Language, Lexicon, bags_of
from xlgen.essays.measure import measure
from xlgen.essays.profile import BUILT_IN, PERCENTILES, Profile, Spread
from xlgen.essays.prose import normalise
from xlgen.essays.rules import FEATURES, RULES
from xlgen.essays.rhetoric import role_pairs
from xlgen.essays.words import Sentence, analyse
from xlgen.output import check_target, finished_file

LSI_RANK = 200
_FEWEST_TEXTS_WITH_A_KEY = 3


def _lexicon(bags: Sequence[Counter[str]]) -> Lexicon:
    spread = Counter(chain.from_iterable(bags))
    keys = sorted(key for key, texts in spread.items() if texts >= _FEWEST_TEXTS_WITH_A_KEY)
    return Lexicon.of(keys, np.log((len(bags) + 2) / (np.array([*map(spread.get, keys), 1]) + 1)))


def _term_matrix(lexicon: Lexicon, bags: Sequence[Counter[str]]) -> csr_matrix:
    columns, weights = (np.concatenate(part) for part in zip(*map(lexicon.weigh, bags), strict=True))
    rows = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
    known = columns < len(lexicon.rows)
    return csr_matrix((weights * known, (rows, columns)), shape=(len(bags), len(lexicon.rarity)))


def _analysed(texts: Iterable[ModelText]) -> list[list[Sentence]]:
    return [analyse(normalise(model.text)) for model in texts]


def train_language(models: Iterable[ModelText]) -> Language:
    texts = _analysed(models)
    bags = list(zip(*map(bags_of, texts), strict=True))
    lexicons = tuple(map(_lexicon, bags))
    words, kanji = map(_term_matrix, lexicons[:2], bags)
    _, _, axes = svds(hstack([words, KANJI_IN_LSI * kanji]), min(LSI_RANK, len(texts) - 1), random_state=0)
    vectors: list[NDArray[np.float32]] = np.split(axes.T.astype(np.float32), [words.shape[1]])
    spread = Counter(chain.from_iterable({pair for s in text for pair in role_pairs(s)} for text in texts))
    usual = frozenset(pair for pair, count in spread.items() if count >= _FEWEST_TEXTS_WITH_A_KEY)
    return Language(lexicons, tuple(vectors), usual)


def train_profile(
    name: str,
    models: Sequence[ModelText],
    language: Language,
    *,
    excerpts: Sequence[ModelText] = (),
    credits: Sequence[str] = (),
) -> Profile:
    """The spread of each feature. Excerpts, whose paragraphs need not follow on, count for rhetoric only."""
    texts = _analysed([*models, *excerpts])
    forward_after = train_trigrams(
        pattern_of(chain.from_iterable(map(find_connectives, text))) for text in texts[: len(models)]
    )
    measured = [
        measure(text, Prompt(model.title, language), forward_after).values
        for text, model in zip(texts, [*models, *excerpts], strict=True)
    ]
    of_rhetoric = {rule.feature for rule in RULES if rule.area == "rhetoric"}
    spreads = {}
    for feature in FEATURES:
        counted = measured if feature in of_rhetoric else measured[: len(models)]
        spreads[feature] = Spread(
            *np.percentile([v[feature] for v in counted], PERCENTILES).round(4).tolist()
        )
    return Profile(
        name=name,
        texts=len(texts),
        credits=tuple(credits),
        forward_after={history: round(chance, 4) for history, chance in forward_after.items()},
        spreads=spreads,
    )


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
