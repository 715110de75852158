"""Smoking and drinking. "Does not" is an answer, and is kept as one."""

import re
from collections.abc import Iterator
from itertools import takewhile

from governance.sources import Span
from knowledge.facts import Kind, Status, Text
from knowledge.text.extraction.history import own_sentences
from knowledge.text.extraction.pages import Found, Page
from knowledge.text.sections import Topic

NAMES = {"smoking": Text("吸烟情况", "Smoking status"), "alcohol": Text("饮酒情况", "Alcohol use")}
ANSWERS = {
    "smoking": {
        "yes": Text("吸烟", "smokes"),
        "ever": Text("有吸烟史", "has smoked"),
        "former": Text("已戒烟", "former smoker"),
        "no": Text("不吸烟", "does not smoke"),
    },
    "alcohol": {
        "yes": Text("饮酒", "drinks"),
        "ever": Text("有饮酒史", "has drunk alcohol"),
        "former": Text("已戒酒", "former drinker"),
        "no": Text("不饮酒", "does not drink"),
    },
}
_MENTIONS = {
    "smoking": re.compile(
        r"[吸抽戒嗜]烟|烟(?=、?酒)|\b(?:non-?|ex-)?smok(?:e[sdr]?|ing)\b|\b(?:tobacco"
        r"|cigarettes?)\b"
    ),
    "alcohol": re.compile(
        r"[饮喝戒嗜酗]酒|(?<=烟)酒|(?<=烟、)酒|\b(?:alcohol|alcoholic (?:bev|drink)\w+|etoh"
        r"|(?:non-?)?drinker)\b|\bdrinks?\b(?= (?:socially|occasionally|rarely|heavily"
        r"|[\w -]{0,24}(?:beers?|wine))|[.,]|$| (?:or|and|nor)\b)"
    ),
}
_ANY = re.compile(r"[烟酒]|smok|tobacco|cigarette|alcohol|etoh|drink")
_TOPICS = (
    *(Topic.BACKGROUND, Topic.PAST_HISTORY, Topic.PRESENT_ILLNESS, Topic.OPENING, Topic.OTHER),
)
_NOT_AN_ANSWER = re.compile(
    r"[父母]|丈夫|妻|配偶|家[人属族]|同事|二手|被动|建议|嘱|劝|宣教|不详|酒[后精]|[如若]|是否|有无"
    r"|\b(?<!per )(?:mother|father|mom|dad|parents?|brothers?|sisters?|sons?|daughters?|child\w*"
    r"|friends?|wife|husband|partner|family|grand\w+|uncle|aunt|household|home|house|second-?hand"
    r"|passive|expos\w+|advi[sc]\w+|counsel\w+|encourag\w+|recommend\w*|discuss\w+|should|if"
    r"|unknown|unclear|marijuana|cannabis|weed|crack|chew\w*|smokeless|detectors?)\b"
)
_NO = re.compile(
    r"[无不否]|从未|没有|\b(?:no|not|never|den(?:y|ie[sd])|negative|none|neither|nor|without|non)\b"
    r"|n't\b"
)
_NO_AFTER = re.compile(
    r"(?:史| use| history| status)? ?[:-] ?(?:[无否]|no\b|non|never|denie[sd]|negative)"
)
# To deny heavy drinking is not to deny drinking.
_EXCESS = re.compile(
    r"[酗嗜]酒|大量|长期|\b(?:abus\w+|heav\w+|excess\w*|significant|problem|regular\w*|much)\b"
)
_QUIT = re.compile(
    r"已(?:经|成功)?戒|戒[烟酒除]?[约已近]?[\d一两二三四五六七八九十半数多]|[前后]戒|\b(?:quit"
    r"|stopped|gave up|former(?:ly)?|ex-\w+|used to|previous(?:ly)?|in the past|no longer|any ?more"
    r"|sober|remote|abstinent)\b"
)
_STILL = re.compile(
    r"[未不]戒|复吸|\b(?:(?:to|her|him) quit|quitting|not quit|resumed|restarted|again|still"
    r"|continues)\b"
)
_NOW = re.compile(
    r"\b(?:smokes|smoker|drinks|drinker|does|is smoking|current(?:ly)?|uses|admits?|social\w*"
    r"|occasional\w*|rare\w*)\b|偶"
)
_EVER = re.compile(r"史|\d|[一两二三四五六七八九十]|\b(?:history|smoked|packs?|positive|uses?)\b")
_CLAUSE = re.compile(r"[^，;。]+?(?:[，;。]|$|,? (?=but\b|and (?:he|she|is|drinks|smokes|does)\b))")
# Something new is said, which no denial before it reaches: 无疫区接触史 吸烟30年.
_RESUMES = re.compile(
    r", (?=(?:he|she|drinks|smokes|quit|occasional|social|rare|former|current))"
    r"|(?:(?<=[史烟酒]) |(?<=史))(?=(?:有|偶尔?)[吸抽饮喝][烟酒]"
    r"|[吸抽饮喝][烟酒]史?约?[\d一两二三四五六七八九十数多])"
)


def habits_in(page: Page) -> Found:
    said: dict[str, list[tuple[str, Span, Span]]] = {habit: [] for habit in NAMES}
    for sentence in _sentences(page):
        clauses = list(_clauses(page.folded, sentence))
        for habit, mention in _MENTIONS.items():
            for place, clause in enumerate(clauses):
                found, following = mention.search(page.folded, *clause), clauses[place + 1 :][:3]
                if found and (answer := _answer(page.folded, found, clause, following)):
                    said[habit].append((answer, clause, sentence))
    for habit, answers in said.items():
        given = {answer for answer, *_ in answers}
        if not answers or ({"yes", "no"} <= given and "former" not in given):
            continue
        answer = "former" if {"ever", "no"} <= given else ""
        answer = answer or next(each for each in ("former", "yes", "no", "ever") if each in given)
        _, span, sentence = next((each for each in answers if each[0] == answer), answers[0])
        name, text = NAMES[habit][page.language], ANSWERS[habit][answer][page.language]
        values = {"category": "social", "status": Status.DONE, "text": text}
        yield habit, page.fact(Kind.OBSERVATION, name, span, sentence, **values)


def _sentences(page: Page) -> Iterator[Span]:
    for section in page.sections:
        if section.topic in _TOPICS and _ANY.search(page.folded, *section.span):
            yield from (s for s in own_sentences(page, section) if _ANY.search(page.folded, *s))


def _clauses(folded: str, sentence: Span) -> Iterator[Span]:
    """As far as the first that is about someone else, or about what should be."""
    for match in _CLAUSE.finditer(folded, *sentence):
        cuts = [cut.end() for cut in _RESUMES.finditer(folded, *match.span())]
        for start, end in zip([match.start(), *cuts], [*cuts, match.end()], strict=True):
            if _NOT_AN_ANSWER.search(folded, start, end):
                if _ANY.search(folded, start, end) or not folded[start:end].isascii():
                    return
            elif words := folded[start:end].strip(" ,，;。."):
                first = folded.index(words, start)
                yield first, first + len(words)


def _answer(folded: str, mention: re.Match[str], clause: Span, following: list[Span]) -> str:
    words = folded[clause[0] : clause[1]]
    later = (folded[start:end] for start, end in following)
    sequel = " ".join(takewhile(lambda more: not _ANY.search(more), later))
    if _STILL.search(words) or _STILL.search(sequel):
        return "yes"
    before = folded[clause[0] : mention.start()]
    is_denied = (
        _NO.search(before) or mention[0].startswith("non") or _NO_AFTER.match(folded, mention.end())
    )
    if is_denied and not re.search(
        r"no longer|any ?more|\b(?:since\b|(?:for|in) .*\d)|不再", words
    ):
        return "" if _EXCESS.search(words) and mention.re is _MENTIONS["alcohol"] else "no"
    if is_denied or _QUIT.search(words) or _QUIT.search(sequel):
        return "former"
    return "yes" if _NOW.search(words) else "ever" if _EVER.search(words + sequel[:8]) else ""
