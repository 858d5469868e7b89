"""Ways to spoil a good text. Each takes a Case and returns the spoiled text."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, cycle

from xlgen.essays.text.characters import normalise
from xlgen.essays.text.tokenizer import analyse, tokenizer
from xlgen.essays.text.words import Text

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
HIRAGANA = str.maketrans({chr(code): chr(code - 0x60) for code in range(ord("ァ"), ord("ヶ") + 1)})


@dataclass
class Case:
    title: str
    text: str
    other_text: str
    chance: random.Random

    @cached_property
    def analysed(self) -> Text:
        return analyse(normalise(self.text))

    @property
    def sentences(self) -> list[str]:
        return list(self.analysed.sentences)


def _words(case: Case) -> list[tuple[str, str]]:
    text = case.analysed
    return [(text.spelled(place, place + 1), tag) for place, tag in enumerate(text.tags) if tag != "\n"]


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


def connectives(case: Case) -> str:
    """A connective before every sentence."""
    return "".join(f"{case.chance.choice(CONNECTIVES)}、{sentence}" for sentence in case.sentences)


def connectives_without_commas(case: Case) -> str:
    """A connective, with no comma, before two sentences in three."""
    return "".join(case.chance.choice(CONNECTIVES) * (n % 3 > 0) + s for n, s in enumerate(case.sentences))


def connectives_after_commas(case: Case) -> str:
    return re.sub("、", lambda _: f"、{case.chance.choice(CONNECTIVES)}、", case.text)


def shuffled(case: Case) -> str:
    return "".join(case.chance.sample(case.sentences, len(case.sentences)))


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


def words_shuffled(case: Case) -> str:
    """The words of each sentence in a random order."""
    text = case.analysed
    places = (
        place
        for start, end in zip(text.starts, text.ends, strict=True)
        for place in (*case.chance.sample(range(start, end - 1), end - 1 - start), end - 1)
    )
    return "".join(text.spelled(place, place + 1) for place in places)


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


def particles_dropped(case: Case) -> str:
    """Three particles in ten are left out."""
    return "".join(word for word, tag in _words(case) if tag != "p" or case.chance.random() > 0.3)


def first_quarter(case: Case) -> str:
    return "".join(case.sentences[: max(len(case.sentences) // 4, 1)])


def ends_as_another_text(case: Case) -> str:
    """The second half comes from another text."""
    own, other = case.sentences, replace(case, text=case.other_text).sentences
    return "".join(own[: len(own) // 2] + other[len(other) // 2 :])


Spoiler = Callable[[Case], str]

KINDS: dict[str, tuple[Spoiler, ...]] = {
    "shuffled": (shuffled,),
    "run-on": (run_on, run_on_with_particles),
    "chopped": (chopped, chopped_at_particles),
    "in kana": (all_kana, half_in_kana),
    "looped": (looped, ending_repeated),
    "stuffed with connectives": (connectives, connectives_without_commas, connectives_after_commas),
}
"""The main kinds of spoiling, each with its forms."""

FURTHER: tuple[Spoiler, ...] = (
    no_commas,
    padded,
    words_shuffled,
    particles_wrong,
    particles_dropped,
    mistyped,
    first_quarter,
    half_from_another_text,
    ends_as_another_text,
    reversed_order,
)


# No feature or weight was tuned on the kinds below.


def no_stops(case: Case) -> str:
    return case.text.replace("。", "")


def chopped_blindly(case: Case) -> str:
    """A full stop after every twelfth character."""
    return re.sub("(.{12})", r"\1。", re.sub("[、。]", "", normalise(case.text)))


def all_katakana(case: Case) -> str:
    return all_kana(case).translate({ord(small): large for large, small in HIRAGANA.items()})


def looped_with_changes(case: Case) -> str:
    """The first half, and then again without three nouns in ten."""
    half = replace(case, text="".join(case.sentences[: max(len(case.sentences) // 2, 1)]))
    return half.text + "".join(word for word, tag in _words(half) if tag != "N" or case.chance.random() > 0.3)


def nouns_shuffled(case: Case) -> str:
    """The nouns change places throughout the text."""
    nouns = [word for word, tag in _words(case) if tag == "N"]
    case.chance.shuffle(nouns)
    return "".join(nouns.pop() if tag == "N" else word for word, tag in _words(case))


def halves_swapped(case: Case) -> str:
    middle = len(case.sentences) // 2
    return "".join(case.sentences[middle:] + case.sentences[:middle])


UNTUNED: tuple[Spoiler, ...] = (
    no_stops,
    chopped_blindly,
    all_katakana,
    looped_with_changes,
    nouns_shuffled,
    halves_swapped,
)
