"""Signs that the prompt's words were added to an essay. Most lie in the pattern of uses, not in any one."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from xlgen.essays.features.findings import Findings
from xlgen.essays.lip_service import measure_lip_service
from xlgen.essays.model.language import Language, Lexicon
from xlgen.essays.model.particles import heads_phrase
from xlgen.essays.text.words import NOUNS, Mask, Text, is_among, key_of, keys_of, tally
from xlgen.essays.uses import FEWEST_FOR_A_HABIT, Uses, some_added

# From a word onward: a noun phrase that no particle takes up, or a verb alone between commas.
_LOOSE = re.compile(r"[NJ][NTMXSJ(.]*+[,DPVWY\n]|T\.*\n|(?<![^,\n])[VWY]+(?:,|\.*\n)")
_GLOSS = re.compile(r"(?<=[NTS]\().\.")
_MAKES_A_VERB = key_of("為る")
_PHRASE, _PHRASE_MIX = np.arange(-1, 3)[:, None], 1 << np.arange(0, 32, 8)

# A turn of phrase that one noun in fifty has, such as a plain は or を, is no formula.
_ORDINARY_FRAME = np.log(50)
_SUBJECT_MARKERS = keys_of(*"はがも")
# No tail at all, or a particle that makes the word a part of its clause.
_PLAIN_TAILS = np.concatenate(([0], _SUBJECT_MARKERS, keys_of(*"をのにとや")))

_NOUN_PHRASE = re.compile(f"[{NOUNS}]+")
# What can hang a word on the noun after it, and on the noun before it.
_LINKS = {1: ("の", "な", "や", "・"), -1: ("や", "・", "（")}
# These count less: technical prose is full of compounds, and 日本の料理は… says what its clause is about.
_IN_COMPOUND, _OPENING_CLAUSE = 0.3, 0.5
_FREE_MODIFIERS = 3


def _is_gloss(uses: Uses, place: int) -> bool:
    """Whether it stands alone in round brackets, after a word that is not the prompt's."""
    text = uses.text
    return (
        bool(_GLOSS.match(text.tags, place))
        and text.spelled(place - 1, place) == "（"
        and not uses.is_use[place - 2]
    )


def _is_loose(uses: Uses, place: int) -> bool:
    """Two of the prompt's words may share a particle: 中学校、高校では."""
    tags = uses.text.tags
    shares_particle = tags.startswith(",Np", place + 1) and uses.is_use[place + 2]
    return not shares_particle and bool(_LOOSE.match(tags, place, place + 40))


def _forced(found: Findings, uses: Uses) -> Mask:
    """Uses beyond the first that have no part in the grammar, or stand in a repeated sentence."""
    text, places = uses.text, uses.places
    copies = Counter(text.sentences)
    is_forced = np.array(
        [
            copies[text.sentences[sentence]] > 1 or _is_gloss(uses, place) or _is_loose(uses, place)
            for place, sentence in zip(places.tolist(), uses.sentences.tolist(), strict=True)
        ],
        bool,
    )
    for step in (1, 2):
        is_forced |= text.lemmas.take(places + step, mode="clip") == uses.lemmas
    # Each counts less, the more often its word is also put to work.
    every, forced = Counter(uses.lemmas.tolist()), Counter(uses.lemmas[is_forced].tolist())
    count = sum(times * times / every[word] for word, times in forced.items())
    found.add("forced_keywords", max(count - 1, 0), by_sentence=uses.by_sentence(is_forced))
    return is_forced


def _misplaced(found: Findings, uses: Uses, language: Language) -> None:
    """The evidence that some uses were put in at random: in place of a noun, or between words or phrases."""
    text, places = uses.text, uses.places
    # A phrase that recurs is evidence once, and one made of the prompt's words is none.
    in_phrase = _PHRASE_MIX @ text.lemmas.take(places + _PHRASE, mode="wrap")
    phrases = tally(np.where(text.lemmas[places + 1] == _MAKES_A_VERB, uses.lemmas, in_phrase))
    weights = ~(uses.is_use[places - 1] | uses.is_use[places + 1]) / phrases.counts[phrases.which]
    ways = (
        (language.for_a_noun.log_odds(uses.clues), weights),
        (language.between_words.log_odds(uses.clues), weights),
        (language.between_phrases.log_odds(uses.clues), weights * heads_phrase(text)[places]),
    )
    evidence = [some_added(*way) for way in ways]
    log_odds, weights = ways[evidence.index(max(evidence))]
    by_sentence = uses.by_sentence(np.maximum(log_odds, 0) * weights)
    found.add("misplaced_keywords", max(evidence), by_sentence=by_sentence)


def _formulaic(found: Findings, uses: Uses, usual: Lexicon) -> None:
    """How unlikely it is that the subject would come again and again in the same turns of phrase."""
    frames = tally(uses.frames * (uses.ends_mention & ~uses.text.tagged("VWYvwy")[uses.places]))
    surprise = np.maximum(usual.rarity_of(frames.keys) - _ORDINARY_FRAME, 0)
    parts = (surprise * (1 - 1 / frames.counts))[frames.which]
    found.add("formulaic_keywords", parts.sum(), by_sentence=uses.by_sentence(parts))


def _prefaces(found: Findings, uses: Uses) -> None:
    """Clauses, after the first sentence, that open by announcing the subject: 読書について言えば、."""
    text, places = uses.text, uses.places
    pauses = text.tagged(",\n").nonzero()[0]
    clauses = pauses.searchsorted(places)
    ends = pauses[clauses]
    others = ((text.is_term | text.tagged("P")) & ~uses.is_use).cumsum()
    opens = (others[places] == others[pauses[clauses - 1]]) & (uses.sentences > 0)
    is_adverbial = uses.ends_mention & ~is_among(uses.frames >> 1, _PLAIN_TAILS)
    says_no_more = (
        (others[ends] - others[places] <= 1)
        & text.tagged(",")[ends]
        & ~text.tagged(NOUNS + ".")[ends - 1]
        & ~is_among(text.lemmas[ends - 1], _SUBJECT_MARKERS)
    )
    is_preface = opens & (is_adverbial | says_no_more)
    rate = len(set(clauses[is_preface].tolist())) / max(len(text.sentences), FEWEST_FOR_A_HABIT)
    found.add("prefaces", rate, by_sentence=uses.by_sentence(is_preface))


def _attachments(text: Text, place: int) -> Iterator[tuple[int, float]]:
    """The place of each noun that a word is attached to, and how far that counts as tacking on."""
    tags = text.tags
    for step in (1, -1):
        beside, beyond = place + step, place + 2 * step
        if tags[beside] == "N":
            yield beside, _IN_COMPOUND
        elif (
            tags[beside] != "\n"
            and tags[beyond] in NOUNS
            and text.spelled(beside, beside + 1) in _LINKS[step]
        ):
            yield beyond, _OPENING_CLAUSE if tags[place - 1] in ",\n" else 1


def _tacked_on(found: Findings, uses: Uses) -> None:
    """The share of noun phrases that attach a prompt word to yet another noun, beyond the first few."""
    phrases = {
        uses.text.spelled(min(noun, place), max(noun, place) + 1): weight
        for place in uses.places.tolist()
        for noun, weight in _attachments(uses.text, place)
        if not uses.is_use[noun]
    }
    beyond = max(sum(phrases.values()) - _FREE_MODIFIERS, 0)
    share = beyond and min(beyond / len(_NOUN_PHRASE.findall(uses.text.tags)), 1)
    found.add("tacked_keywords", share, words=list(phrases)[:5])


def measure_stuffing(found: Findings, uses: Uses, language: Language) -> Mask:
    """Returns which uses are forced in."""
    _misplaced(found, uses, language)
    _formulaic(found, uses, language.frames)
    _prefaces(found, uses)
    _tacked_on(found, uses)
    measure_lip_service(found, uses)
    return _forced(found, uses)
