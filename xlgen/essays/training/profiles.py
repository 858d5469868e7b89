"""Learning the language model and the profiles from model texts."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, hstack
from scipy.sparse.linalg import svds

from xlgen.errors import XlgenError
from xlgen.essays.features.connectives import find_connectives, pattern_of, train_trigrams
from xlgen.essays.features.grammar import role_pairs
from xlgen.essays.features.measure import measure
from xlgen.essays.features.relevance import Prompt
from xlgen.essays.marking import text_status
from xlgen.essays.model.language import KANJI_IN_LSI, LANGUAGE_FILE, Language, Lexicon, Vectors, load_language
from xlgen.essays.model.lsi import bags_of
from xlgen.essays.model.particles import frames_at
from xlgen.essays.model.sentence_order import learn_succession
from xlgen.essays.reading.submissions import Submission
from xlgen.essays.scoring.faults import FEATURES, OF_THE_PROMPT, RULES
from xlgen.essays.scoring.profile import BUILT_IN, PERCENTILES, Profile, Spread, load_profile
from xlgen.essays.text.characters import normalise
from xlgen.essays.text.tokenizer import analyse
from xlgen.essays.text.words import Keys, Tally, Text, tally
from xlgen.essays.training.corpora import CREDITS, ModelText, read_corpora
from xlgen.essays.training.particles import learn_misfits
from xlgen.output import check_target, finished_file

LSI_RANK = 200
# The strongest axes tell one kind of writing from another, whatever the subject, so they are left out.
_AXES_OF_GENRE = 4
FEWEST_MODELS = 10
SHORTEST_MODEL = 300
_FEWEST_TEXTS_WITH_A_KEY = 3
_FEWEST_USES_OF_A_FRAME = 100


def _rarities(keys: Keys, total: int, fewest: int) -> Lexicon:
    distinct, counts, _ = tally(keys)
    known = counts >= fewest
    rarity = np.log((total + 2) / (np.append(counts[known], fewest // 2) + 1))
    return Lexicon(np.append(distinct[known], np.iinfo(np.int64).max), rarity.astype(np.float32))


def _lexicon(bags: Sequence[Tally]) -> Lexicon:
    return _rarities(np.concatenate([bag.keys for bag in bags]), len(bags), _FEWEST_TEXTS_WITH_A_KEY)


def _frames(texts: Iterable[Text]) -> Lexicon:
    frames = np.concatenate([frames_at(t, (t.is_term & t.tagged("N")).nonzero()[0])[0] for t in texts])
    return _rarities(frames, len(frames), _FEWEST_USES_OF_A_FRAME)


def _term_matrix(lexicon: Lexicon, bags: Sequence[Tally]) -> csr_matrix:
    columns, weights = (np.concatenate(part) for part in zip(*map(lexicon.weigh, bags), strict=True))
    rows = np.repeat(np.arange(len(bags)), [len(bag.keys) for bag in bags])
    known = columns < len(lexicon.keys) - 1
    return csr_matrix((weights * known, (rows, columns)), shape=(len(bags), len(lexicon.keys)))


def _analysed(texts: Iterable[ModelText]) -> list[Text]:
    return [analyse(normalise(model.text)) for model in texts]


def train_language(models: Iterable[ModelText]) -> Language:
    texts = _analysed(models)
    # The weights are learned in one pass, in which no genre must come last.
    random.Random(0).shuffle(texts)
    bags = list(zip(*(bags_of(text, text.is_term) for text in texts), strict=True))
    lexicons = tuple(map(_lexicon, bags))
    words, kanji = map(_term_matrix, lexicons[:2], bags, strict=False)
    rank = min(LSI_RANK + _AXES_OF_GENRE, len(texts) - 1)
    _, strengths, axes = svds(hstack([words, KANJI_IN_LSI * kanji]), rank, random_state=0)
    axes = axes[strengths.argsort()[:-_AXES_OF_GENRE]]
    word_vectors, kanji_vectors = map(Vectors.of, np.split(axes.T, [words.shape[1]]))
    return Language(
        words=lexicons[0],
        kanji=lexicons[1],
        pairs=lexicons[2],
        word_vectors=word_vectors,
        kanji_vectors=kanji_vectors,
        role_pairs=_lexicon([tally(role_pairs(text)) for text in texts]),
        frames=_frames(texts),
        succession=learn_succession(texts, lexicons[0]),
        **learn_misfits(texts),
    )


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
    forward_after = train_trigrams(pattern_of(find_connectives(text)) for text in texts[: len(models)])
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


def train_own(source: Path, submissions: Iterable[Submission]) -> Profile:
    """A profile of a teacher's model texts. The vocabulary, which needs thousands, stays built in."""
    texts = [normalise(each.text or "") for each in submissions]
    models = [
        ModelText("", text) for text in texts if len(text) >= SHORTEST_MODEL and text_status(text) == "ok"
    ]
    if len(models) < FEWEST_MODELS:
        raise XlgenError(
            "essays.error.few_models",
            path=source,
            count=len(models),
            shortest=SHORTEST_MODEL,
            fewest=FEWEST_MODELS,
        )
    own = train_profile("own", models, load_language())
    # Model texts come without their prompts, so they say nothing of how near to one a text should be.
    built_in = load_profile().spreads
    borrowed = {feature.id: built_in[feature.id] for feature in OF_THE_PROMPT}
    return own.model_copy(update={"spreads": own.spreads | borrowed})
