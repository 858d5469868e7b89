"""Learning the language model from the reference texts."""

import random
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_matrix, hstack
from scipy.sparse.linalg import svds

from xlgen.essays.model.language import KANJI_IN_LSI, Language, Lexicon, Vectors
from xlgen.essays.model.lsi import bags_of
from xlgen.essays.text.arrays import Tally, tally
from xlgen.essays.text.characters import normalise
from xlgen.essays.text.tokenizer import analyse
from xlgen.essays.training.corpora import ModelText
from xlgen.essays.training.weights import learn_particles, learn_sentence_order

LSI_RANK = 200
# The strongest axes tell one kind of writing from another, whatever the subject, so they are left out.
_AXES_OF_GENRE = 4
_FEWEST_TEXTS_WITH_A_KEY = 3


def _lexicon(bags: Sequence[Tally]) -> Lexicon:
    """Each key's inverse document frequency. An unknown key counts as if one text had it."""
    keys, counts, _ = tally(np.concatenate([bag.keys for bag in bags]))
    known = counts >= _FEWEST_TEXTS_WITH_A_KEY
    rarity = np.log((len(bags) + 2) / (np.append(counts[known], 1) + 1))
    return Lexicon(np.append(keys[known], np.iinfo(np.int64).max), rarity.astype(np.float32))


def _term_matrix(lexicon: Lexicon, bags: Sequence[Tally]) -> csr_matrix:
    columns, weights = (np.concatenate(part) for part in zip(*map(lexicon.weigh, bags), strict=True))
    rows = np.repeat(np.arange(len(bags)), [len(bag.keys) for bag in bags])
    known = columns < len(lexicon.keys) - 1
    return csr_matrix((weights * known, (rows, columns)), shape=(len(bags), len(lexicon.keys)))


def train_language(models: Iterable[ModelText]) -> Language:
    texts = [analyse(normalise(model.text)) for model in models]
    # The weights are learned in one pass, in which no genre must come last.
    random.Random(0).shuffle(texts)
    bags = list(zip(*(bags_of(text, text.is_term) for text in texts), strict=True))
    known_words, known_kanji, pairs = map(_lexicon, bags)
    words, kanji = _term_matrix(known_words, bags[0]), _term_matrix(known_kanji, bags[1])
    rank = min(LSI_RANK + _AXES_OF_GENRE, len(texts) - 1)
    _, strengths, axes = svds(hstack([words, KANJI_IN_LSI * kanji]), rank, random_state=0)
    axes = axes[strengths.argsort()[:-_AXES_OF_GENRE]]
    word_vectors, kanji_vectors = map(Vectors.of, np.split(axes.T, [words.shape[1]]))
    role_pairs = _lexicon([tally(text.role_pairs) for text in texts])
    weights = learn_sentence_order(texts, known_words), learn_particles(texts)
    return Language(known_words, known_kanji, pairs, word_vectors, kanji_vectors, role_pairs, *weights)
