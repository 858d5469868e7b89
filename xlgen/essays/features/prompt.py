"""The subject of a prompt, without its instructions."""

import re

from xlgen.essays.features.repetition import runs_of
from xlgen.essays.model.language import Language
from xlgen.essays.model.lsi import Topic, bags_of
from xlgen.essays.text.characters import normalise
from xlgen.essays.text.length import without_length
from xlgen.essays.text.tokenizer import analyse, lemma_of

# A prompt with a passage to read has many words, and only the rarest of them name its subject.
_MOST_KEYWORDS = 24
_INSTRUCTIONS = re.compile(
    r"(?:あなた|自分|自身)の(?:考え|意見|立場|経験|体験)"
    r"|(?:述べ|論じ|書き|記し|答え|まとめ|(?:説明|記述|論述)し)(?:なさい|よ|ましょう)"
    r"|(?:述べ|論じ|書い|答え|まとめ|(?:説明|記述|論述)し)て(?:ください|下さい)"
    r"|(?:具体例|理由|根拠|例)を(?:挙げ|あげ|示し|交え|まじえ)(?:ながら|つつ|て)?"
    r"|(?<=、)で(?=述|論|書|答|記|説|まと)|具体的に|自由に|小論文"
)


class Prompt:
    """A prompt, analysed once for all the essays that answer it."""

    def __init__(self, text: str, language: Language) -> None:
        self.language = language
        self.runs = runs_of(analyse(normalise(text)))[0]
        subject = analyse(_INSTRUCTIONS.sub("、", normalise(without_length(text))))
        # A prompt such as 私 or 時 has no term, and yet it names a subject.
        is_term = subject.is_term if subject.is_term.any() else subject.tagged("NTPDSvwy")
        self.topic = Topic(bags_of(subject, is_term), language)
        by_weight = (-self.topic.weights[0]).argsort(kind="stable")
        self.keys = self.topic.bags.words.keys[by_weight[:_MOST_KEYWORDS]]
        """The words that name its subject, the most telling first."""
        self.words = {key: lemma_of[key] for key in self.keys.tolist()}
        self.pairs = re.findall("(?=([^ぁ-ん ]{2}))", " ".join(self.words.values()))
        """Their pairs of letters, by which 温暖化 names 地球温暖化."""
        self.known_words = int(language.words.knows(self.keys).sum())
