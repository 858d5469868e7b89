"""What headings mean, in English and Japanese, as teachers and their form tools write them."""

import re
import unicodedata
from dataclasses import dataclass

from xlgen.ordering.grid import heading_parts
from xlgen.readers import heading_key

# As `heading_key` gives them, the surest first. Microsoft Forms adds a digit to a heading that it has used.
_PERSON = {
    "id": "studentid studentnumber studentno studentidnumber idnumber idno sisuserid "
    "学籍番号 学生番号 生徒番号 受験番号 学生id 生徒id idナンバ idナンバー id id1 id2 出席番号 "
    "candidatenumber candidateid rollnumber rollno externaldatareference externalreference "
    "userid username ユーザ名 ユーザー名 ユーザid ユーザーid 番号 number no 番",
    "name": "name fullname studentname studentsname 氏名 名前 お名前 生徒氏名 学生氏名 生徒名 学生名 "
    "姓名 なまえ name1 name2 名前1 名前2 names student pupil learner participant 生徒 学生",
    "given": "firstname givenname forename recipientfirstname 名",
    "family": "lastname surname familyname recipientlastname 姓 名字 苗字 氏",
    "email": "email emailaddress mail studentemail recipientemail メール メールアドレス eメール 電子メール "
    "email1 email2 メール1 メール2",
    "class": "class classname section クラス クラス名 組 学級 年組 homeroom group groups グループ",
    "year": "学年 年 year yeargroup",
}
PERSON = {role: words.split() for role, words in _PERSON.items()}
# A form asks in a sentence: "What is your student number?"
ASKS_FOR = {
    "id": "student(id|number|no$)|your(id|number)$|(学籍|学生|生徒|受験|出席)番号",
    "name": "(your|full|student)name|氏名|名前",
    "email": "email|メールアドレス",
    "class": "(your|which)class|クラス",
}
FORMS_TIMES = ("starttime", "completiontime", "開始時刻", "完了時刻")

_BOOKKEEPING = (
    "timestamp|date|time|(start|end|recorded)date|(start|completion|lastmodified)time|started(on)?|completed|"
    "timetaken|duration(inseconds)?|state|status|responseid|タイムスタンプ|日付|日時|(開始|完了|最終変更)時刻|"
    "開始日時|受験完了|所要時間|状態|ふりがな|フリガナ"
)
_QUESTION = r"(?:question|q|answer|ans|response|task|problem|設問|問題|質問|大問|問|解答|回答|第)"
_RIGHT_ANSWER = "(?:right|correct|model)(?:answer|order|response)|(?:answer)?key|solution|正解|正答|模範解答"
_MARKING = (
    "(?:total)?(?:points?|score|marks?)|grade|total|feedback|comments?|notes?|"
    "(?:合計)?点数|得点|評点|合計|スコア|フィードバック|備考"
)
_NUMBERED = rf"(?:{_QUESTION}?\d+問?の?)?"
# A column of right answers would pass every test of content, and give each student full marks.
_NO_ANSWERS = rf"{_BOOKKEEPING}|{_NUMBERED}(?:{_RIGHT_ANSWER}|{_MARKING}){_NUMBERED}"
_BESIDE_A_QUESTION = (
    r"(?:points|feedback|点数|フィードバック) - .*|.*\[(?:score|feedback|スコア|フィードバック)\]"
)
_ONLY_ANSWER = "(?:your|student)?(?:answers?|response|order)|解答|回答|答え"
_OVERRIDE = rf"(?:override|修正点){_QUESTION}?(\d*)問?|{_QUESTION}(\d+)問?の?(?:override|修正点)"

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_SURE_PLACE = (
    rf"(?<![a-z])({'|'.join(_ORDINALS)})(?![a-z])|(?<!\d)(\d++) ?(?:(?:st|nd|rd|th)(?![a-z])|位|番目|つ目)"
    r"|(?:place|position)[ _]?(\d+)"
)


def plain(heading: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", heading).casefold().split())


def holds_no_answers(heading: str) -> bool:
    """Whether it heads times, marks, feedback or the right answer."""
    # `Q1 points` holds marks, but `Q1 (5 points)` holds answers.
    key = heading_key(re.sub(r"(?<=\d)\W+\d+(\.\d+)? ?(points?|marks?)", "", plain(heading)))
    return bool(re.fullmatch(_NO_ANSWERS, key) or re.fullmatch(_BESIDE_A_QUESTION, plain(heading)))


def is_personal(heading: str) -> bool:
    key = heading_key(heading)
    return any(key in words for words in PERSON.values())


def is_the_answer(heading: str) -> bool:
    return bool(re.fullmatch(_ONLY_ANSWER, heading_key(heading)))


def question_number(heading: str) -> int | None:
    """3 for `Q3`, `Response 3`, `問3（5点）` or `3. Put these in order`."""
    found = re.match(
        rf"{_QUESTION}[ #.:_-]*(\d{{1,4}})(?![\d位]|番目)|(\d{{1,4}})[.):] *[^\d\s]", plain(heading)
    )
    return int(found[1] or found[2]) if found else None


def override_number(heading: str) -> int | None:
    """3 for `Override Q3`, and 0 for a bare `Override`."""
    found = re.fullmatch(_OVERRIDE, heading_key(heading)[:40])
    return int(found[1] or found[2] or 0) if found else None


def is_known(heading: str) -> bool:
    """Whether a row with this text in it is likely to be the header."""
    key = heading_key(heading)
    return bool(
        is_personal(heading)
        or re.fullmatch(f"{_BOOKKEEPING}|{_ONLY_ANSWER}|{_OVERRIDE}", key)
        or re.match(rf"{_QUESTION}\d", key)
    )


@dataclass(frozen=True)
class PlaceHeading:
    """A heading read as one place of a grid. The grid's columns share a `stem`.

    `is_sure` for `2nd` or `Place 2`; a bare 2 could as well be the label of an item.
    """

    stem: str
    place: int | None
    is_sure: bool


def as_place(heading: str) -> PlaceHeading:
    question, own = heading_parts(plain(heading))
    sure = re.search(_SURE_PLACE, own)
    found = sure or re.search(r"(?<!\d)(\d++)(?=\D*+$)", own)
    if not found:
        return PlaceHeading(question or own, None, is_sure=False)
    number = next(filter(None, found.groups()))
    place = _ORDINALS.index(number) + 1 if number in _ORDINALS else int(number[:9])
    return PlaceHeading(question or own[: found.start()] + own[found.end() :], place, is_sure=bool(sure))


def as_item(heading: str) -> list[tuple[str, str]]:
    """Each way of reading a heading as a question and one of its items, the likeliest first."""
    question, item = heading_parts(heading)
    # An item's own text may have " - " in it.
    ways = [
        (question, item),
        *((heading[: at.start()], heading[at.end() :]) for at in re.finditer(" - ", heading)),
    ]
    ways.append(("", heading))
    if labelled := re.match(r"[(（]?(\w{1,3})[.):．）：]", item):
        ways.append((question, labelled[1]))
    if suffixed := re.fullmatch(r"(.+)[\s_.:-](\w+)", heading):
        ways.append((suffixed[1], suffixed[2]))
    return ways
