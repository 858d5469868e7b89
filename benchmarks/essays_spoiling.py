"""Ways to spoil a good text. Each takes a Case and returns the spoiled text."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, cycle, pairwise

from xlgen.essays.prose import normalise
from xlgen.essays.words import Sentence, analyse, tokenizer

CONNECTIVES = (
    "しかし",
    "また",
    "したがって",
    "つまり",
    "例えば",
    "さらに",
    "一方",
    "だから",
    "そして",
    "ただし",
)
REMARKS = (
    "これはとても大切なことだと思う。",
    "いろいろな考え方があるだろう。",
    "本当にそのとおりである。",
    "よく考えなければならない問題だ。",
    "私はそのように感じている。",
)
FRAMES = (
    "{}について考えることは大切だ。",
    "多くの人が{}に関心を持っている。",
    "私も{}のことをもっと知りたい。",
    "これからも{}は話題になるだろう。",
    "誰もが{}と無関係ではいられない。",
)
LONGER_FRAMES = (
    "現代の社会において、{}は避けて通れない課題となっている。",
    "{}をめぐっては、以前からさまざまな議論が重ねられてきた。",
    "ここで改めて、{}の持つ意味を問い直す必要があるだろう。",
    "{}に対する見方は、立場によって大きく異なるものである。",
    "私たちは{}と真剣に向き合っていかなければならない。",
)
HIRAGANA = str.maketrans({chr(code): chr(code - 0x60) for code in range(ord("ァ"), ord("ヶ") + 1)})


@dataclass
class Case:
    title: str
    text: str
    other_text: str
    chance: random.Random

    @cached_property
    def analysed(self) -> list[Sentence]:
        return analyse(normalise(self.text))

    @property
    def sentences(self) -> list[str]:
        return [sentence.text for sentence in self.analysed]

    @cached_property
    def keywords(self) -> list[str]:
        title = analyse(normalise(self.title))
        words = [word for s in title for word, term in zip(s.surfaces, s.terms, strict=True) if term]
        return words or [self.title]


def _words(case: Case) -> list[tuple[str, str]]:
    return [word for s in case.analysed for word in zip(s.surfaces, s.tags, strict=True)]


def run_on(case: Case) -> str:
    """Three full stops in four become commas."""
    return "".join(s if place % 4 == 3 else s.replace("。", "、") for place, s in enumerate(case.sentences))


def chopped(case: Case) -> str:
    """Every comma becomes a full stop."""
    return case.text.replace("、", "。")


def all_kana(case: Case) -> str:
    words = (word for sentence in case.sentences for word in tokenizer().tokenize(sentence))
    spelled = (w.reading_form() if re.search("[一-鿿]", w.surface()) else w.surface() for w in words)
    return "".join(spelled).translate(HIRAGANA)


def looped(case: Case) -> str:
    """The first third, three times."""
    return "".join(case.sentences[: max(len(case.sentences) // 3, 1)]) * 3


def too_short(case: Case) -> str:
    """The sentences that end within the first 250 characters, or the first 250 characters."""
    return re.sub("(?<=。)[^。]*$", "", normalise(case.text)[:250])


def keywords_in_sentences(case: Case) -> str:
    """One of the prompt's words and a comma before every sentence."""
    return "".join(f"{case.chance.choice(case.keywords)}、{sentence}" for sentence in case.sentences)


def keywords_appended(case: Case) -> str:
    """Thirty of the prompt's words in a list at the end."""
    return case.text + "、".join(case.chance.choices(case.keywords, k=30)) + "。"


def keyword_sentences(case: Case) -> str:
    """After every third sentence, one that says that the prompt's subject is important."""
    filler = f"{case.title}は重要である。"
    return "".join(s + filler * (place % 3 == 0) for place, s in enumerate(case.sentences))


def keywords_scattered(case: Case) -> str:
    """One of the prompt's words after one word in twenty, wherever that falls."""
    return "".join(
        w + case.chance.choice(case.keywords) * (case.chance.random() < 0.05) for w, _ in _words(case)
    )


def keywords_in_varied_sentences(case: Case) -> str:
    """Five different, grammatical sentences about the prompt's words, at the end."""
    return case.text + "".join(frame.format(case.chance.choice(case.keywords)) for frame in FRAMES)


def keywords_as_modifiers(case: Case) -> str:
    """One of the prompt's words and の before half the nouns that follow a particle."""
    return "".join(
        f"{case.chance.choice(case.keywords)}の" * (before + tag == "pN" and case.chance.random() < 0.5)
        + word
        for (_, before), (word, tag) in pairwise([("", ""), *_words(case)])
    )


def keywords_for_nouns(case: Case) -> str:
    """One noun in five is replaced by one of the prompt's words."""
    return "".join(
        case.chance.choice(case.keywords) if tag == "N" and case.chance.random() < 0.2 else word
        for word, tag in _words(case)
    )


def keywords_in_brackets(case: Case) -> str:
    """One of the prompt's words in brackets after one noun in five."""
    return "".join(
        word + f"（{case.chance.choice(case.keywords)}）" * (tag == "N" and case.chance.random() < 0.2)
        for word, tag in _words(case)
    )


def keywords_in_longer_sentences(case: Case) -> str:
    """Five longer sentences about the prompt's words, each at a random place."""
    sentences = case.sentences
    for frame in LONGER_FRAMES:
        sentence = frame.format(case.chance.choice(case.keywords))
        sentences.insert(case.chance.randint(1, len(sentences)), sentence)
    return "".join(sentences)


def connectives(case: Case) -> str:
    """A connective before every sentence."""
    return "".join(f"{case.chance.choice(CONNECTIVES)}、{sentence}" for sentence in case.sentences)


def connectives_after_commas(case: Case) -> str:
    return re.sub("、", lambda _: f"、{case.chance.choice(CONNECTIVES)}、", case.text)


def shuffled(case: Case) -> str:
    return "".join(case.chance.sample(case.sentences, len(case.sentences)))


Spoiler = Callable[[Case], str]

TUNED: tuple[Spoiler, ...] = (
    run_on,
    chopped,
    all_kana,
    looped,
    too_short,
    keywords_in_sentences,
    keywords_appended,
    keyword_sentences,
    keywords_scattered,
    keywords_in_varied_sentences,
    keywords_as_modifiers,
    keywords_for_nouns,
    keywords_in_brackets,
    keywords_in_longer_sentences,
    connectives,
    connectives_after_commas,
    shuffled,
)


# No feature or weight was tuned on the kinds below.


def run_on_with_particles(case: Case) -> str:
    """Four sentences at a time are joined grammatically, by が or し."""
    joined = (
        s if n % 4 == 3 else re.sub("。$", case.chance.choice("がし") + "、", s)
        for n, s in enumerate(case.sentences)
    )
    return "".join(joined)


def no_commas(case: Case) -> str:
    return case.text.replace("、", "")


def chopped_at_particles(case: Case) -> str:
    """A full stop after every third particle."""
    particles = count()
    return "".join(word + "。" * (tag == "p" and next(particles) % 3 == 2) for word, tag in _words(case))


def half_in_kana(case: Case) -> str:
    """Every other sentence is in kana."""
    return "".join(all_kana(replace(case, text=s)) if n % 2 else s for n, s in enumerate(case.sentences))


def ending_repeated(case: Case) -> str:
    """The last quarter is said twice."""
    return case.text + "".join(case.sentences[-len(case.sentences) // 4 :])


def padded(case: Case) -> str:
    """One of five empty remarks after every other sentence."""
    return "".join(s + case.chance.choice(REMARKS) * (n % 2) for n, s in enumerate(case.sentences))


def title_as_preamble(case: Case) -> str:
    """Every other sentence begins "as for" the prompt."""
    return "".join(f"{case.title}について言えば、" * (n % 2) + s for n, s in enumerate(case.sentences))


def keywords_as_phrases(case: Case) -> str:
    """After half the commas, one of the prompt's words with "for", "about", "by" or "in"."""
    endings = ("のために", "について", "によって", "では")
    return re.sub(
        "(?<=、)",
        lambda _: (
            (case.chance.choice(case.keywords) + case.chance.choice(endings)) * (case.chance.random() < 0.5)
        ),
        case.text,
    )


def words_shuffled(case: Case) -> str:
    """The words of each sentence in a random order."""
    bodies = ((s.surfaces[:-1], s.surfaces[-1]) for s in case.analysed)
    return "".join("".join(case.chance.sample(body, len(body))) + stop for body, stop in bodies)


def particles_wrong(case: Case) -> str:
    """One particle in three is replaced by another."""
    return "".join(
        case.chance.choice("がをにでのはと") if tag == "p" and case.chance.random() < 1 / 3 else word
        for word, tag in _words(case)
    )


def mistyped(case: Case) -> str:
    """One character in twenty is replaced by a random hiragana."""
    return "".join(
        chr(case.chance.randint(0x3042, 0x3093)) if case.chance.random() < 0.05 else c for c in case.text
    )


def half_from_another_text(case: Case) -> str:
    """Every other sentence comes from another text."""
    others = cycle(replace(case, text=case.other_text).sentences)
    return "".join(next(others) if n % 2 else s for n, s in enumerate(case.sentences))


def reversed_order(case: Case) -> str:
    return "".join(reversed(case.sentences))


UNTUNED: tuple[Spoiler, ...] = (
    run_on_with_particles,
    no_commas,
    chopped_at_particles,
    half_in_kana,
    ending_repeated,
    padded,
    title_as_preamble,
    keywords_as_phrases,
    words_shuffled,
    particles_wrong,
    mistyped,
    half_from_another_text,
    reversed_order,
)
