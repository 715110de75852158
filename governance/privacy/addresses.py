"""Postal addresses, and towns where someone is said to live."""

import re
from collections.abc import Iterator

from governance.privacy import english_words
from governance.privacy.identifiers import Found, Kind
from governance.privacy.spelling import HAN, any_of

_WORD = r"(?:[A-Z][A-Za-z'-]*|St\.|Mt\.|\d{1,3}(?:st|nd|rd|th)|[NSEW]\.)"
_TOWN_WORD = rf"(?!(?i:{any_of('clinical', 'statements')})\b|[AP]M\b){_WORD}"
_TOWN = rf"{_TOWN_WORD}(?: (?:upon |on |de |la )?{_TOWN_WORD}){{0,3}}"
_STREET, _STATE = rf"(?i:{any_of('english', 'streets')}e?s?)\b", any_of("english", "state names")
_USUAL_STREET = rf"(?i:{any_of('english', 'usual streets')})\b"
_UNIT = (
    r"(?i:(?:apt|apartment|suite|ste|unit|flat|studio|floor|room|#)\.? ?#?(?:\d+[a-z]?|[a-z]\d*)\b)"
)
_POSTCODE = r"(?:[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b"
_ZIP, _BREAK = r"\d{5}(?:-\d{4})?\b", r"(?:,? ?\n|, ?| )"
_CODE = f"(?:{_ZIP}|{_POSTCODE})"
_REGION = rf"{_BREAK}(?:(?:{_STATE}|[A-Z]{{2}})\b(?:,? {_CODE})?|{_CODE})"
_NUMBER = r"(?<![\w./:-])\d{1,6}[A-Za-z]?(?:[-/]\d{1,4})?,? "
_REST = (
    rf"(?: [NS]?[EW]?\b(?<! ))?(?:\.?{_BREAK}{_UNIT})?"
    rf"(?:\.?(?:{_BREAK}| in ){_TOWN}{_REGION}|\.?(?:, | in ){_TOWN})?"
)
_LIVES = r"(?i:(?:live[sd]?|living|reside[sd]?|residing|staying|moved|home|address)(?: \w+)?[: ]+)"
_ENGLISH = [
    re.compile(pattern)
    for pattern in (
        rf"{_UNIT}{_BREAK}(?:{_WORD} ){{1,3}}{_STREET}{_REST}",
        rf"\b(?:{_WORD} ){{1,3}}(?:Street|Road|Avenue|Boulevard)\b{_REST}",
        rf"{_LIVES}(?P<it>{_NUMBER}(?:[a-z]+ ){{1,3}}{_USUAL_STREET}{_REST})",
        rf"{_LIVES}(?P<it>{_NUMBER}{_TOWN}{_REST})",
        rf"{_NUMBER}(?:(?!(?:the|a|to|of|on|in) )[a-z]+\.? ){{1,3}}"
        rf"(?:street|road|avenue|ave|rd|blvd|st(?=\.?,? {_UNIT}))\b{_REST}",
        rf"(?i:\b(?:p\.? ?o\.?|rr \d+,?) box) \d+{_REST}",
        rf"\b(?:(?:PSC|Unit) \d+,? Box \d+|US(?:S|NS|NV|CGC) \w+){_BREAK}[AFD]PO A[AEP] {_ZIP}",
        rf"\b{_TOWN},? (?:(?:{_STATE}|(?<=, )[A-Z]{{2}}),? {_ZIP}|{_POSTCODE})|\b{_POSTCODE}",
        rf"\b{_TOWN}, {_STATE}\b",
    )
]
_HOUSE = re.compile(
    rf"(?:{_UNIT}{_BREAK})?{_NUMBER}(?P<name>(?:{_WORD} ){{1,4}})(?P<street>{_STREET}){_REST}"
)
_HOME_TOWN = re.compile(
    rf"\b(?i:(?:live[sd]?|living|reside[sd]?|residing|born|home) (?:\w+ )?(?:in|near)"
    rf"|resident of|native of|moved (?:to|from)|originally from) ({_TOWN})"
)

_NAME = rf"[{HAN}]"
_COUNT = r"(?:[A-Za-z]?\d{1,5}(?:-\d{1,4})*|[A-Za-z]|[一二三四五六七八九十]{1,3})"
_AREA = r"(?:省|自治区|特别行政区|市|自治州|地区|盟|区|县|旗|镇|乡|街道)"
_PLACE = (
    r"(?:(?<![通入尿旁回环径思管走套线])路|(?<![肠气尿产胆食吸化阴通管窦耳鼻瘘针泪隧知报])道|大街|街|巷|胡同"
    r"|里弄|村|屯|小区|社区|花园|家园|公寓|大厦|广场|苑|新城|山庄|家属院|宿舍)"
)
_DOOR = rf"(?: ?[甲乙丙]?{_COUNT} ?(?:号楼|号院|单元|[号弄栋幢座楼层室房户组队社期区段排门塔]))"
_LAST = r"(?:[ -]?\d{1,4}(?:-\d{1,4}){1,2}(?![\d年])|\d{3,4}(?![\d年-]))?(?:,? ?\d{6}(?!\d))?"
_CHAIN = re.compile(
    rf"(?:{_NAME}{{1,7}}?{_AREA} ?){{0,5}}(?:{_NAME}{{0,8}}?{_PLACE}{_DOOR}{{0,6}}){{0,4}}"
    rf"{_DOOR}{{0,6}}{_LAST}"
)
_MARK = re.compile(f"{_AREA}|{_PLACE}")
_CERTAIN = re.compile(
    rf"{_PLACE}(?:{_DOOR}|\d+-\d+-\d)"
    rf"|(?:省|自治区|(?<![超城上夜集])市).{{1,7}}(?:[市区县旗镇乡村]|{_PLACE})"
    rf"|县.{{1,6}}[镇乡村路街]"
    rf"|[镇乡].{{1,6}}村|区.{{2,6}}(?:街道|[路街镇]|小区|大道)|{_DOOR}{{3}}"
)
_HOME = (
    "住址|地址|家住|现住|居住[于在地]?|住[在于]|现居|籍贯|户籍地?|出生地|出生于|生于|来自|老家|家在"
)
_LEAD_IN = re.compile(rf".*(?:{_HOME}|[住址在于至到往从回为是的])(?=..)|.*?(?=新疆|.{{1,4}}$)")
_AT_HOME = re.compile(rf"(?:{_HOME})[为是在: ]*$")
_HISTORY = "无(?![锡为极棣])|未(?![央来])|否认|既往|不详|同上|本[地市院]|吸烟|饮酒|[已离]婚|患者"
_LABELLED = re.compile(
    rf"(?:住址|地址|籍贯|户籍地?|出生地) ?[:为是] ?(?={_NAME})((?:(?!{_HISTORY})[\w#-]){{2,}})"
)


def find(text: str) -> Iterator[Found]:
    for start, end in (*_english(text), *_chinese(text)):
        yield Found(start, end, Kind.ADDRESS)


def _english(text: str) -> Iterator[tuple[int, int]]:
    for pattern in _ENGLISH:
        for found in pattern.finditer(text):
            yield found.span(found.lastgroup or 0)
    yield from (found.span() for found in _HOUSE.finditer(text) if _is_house(found))
    for found in _HOME_TOWN.finditer(text):
        if found[1].lower() not in english_words.words("plain", "state names"):
            yield found.span(1)


def _is_house(found: re.Match[str]) -> bool:
    """Not "2 Chest Wall" or "day 1 Head CT"."""
    is_continued = re.search(r"\d", found.string[found.end("street") : found.end()])
    is_usual = re.fullmatch(_USUAL_STREET, found["street"]) and found["street"] not in ("CT", "ST")
    sorts = map(english_words.sort_of, found["name"].lower().split())
    return bool(is_continued or is_usual) or english_words.Sort.NAME in sorts


def _chinese(text: str) -> Iterator[tuple[int, int]]:
    yield from (found.span(1) for found in _LABELLED.finditer(text))
    done = 0
    for mark in _MARK.finditer(text):
        if mark.start() >= done and (start := _beginning(text, mark.start(), done)) is not None:
            chain = _CHAIN.match(text, start)
            is_home = _AT_HOME.search(text, max(start - 8, 0), start) and mark.start() - start > 1
            if chain and chain[0] and (is_home or _CERTAIN.search(chain[0])):
                yield start, (done := start + len(chain[0].rstrip()))


def _beginning(text: str, mark: int, least: int) -> int | None:
    """Of the place's name before its 市 or 路: after a word that leads in, or four characters."""
    before = re.search(rf"{_NAME}+$", text[max(mark - 8, least) : mark])
    lead_in = before and _LEAD_IN.match(before[0])
    return mark - len(before[0]) + lead_in.end() if before and lead_in else None
