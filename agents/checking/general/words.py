"""A clause as a set of things said: figures, concepts, and words in one spelling."""

import re
from dataclasses import dataclass
from functools import lru_cache

from Stemmer import Stemmer

from knowledge.terms.table import named_in
from knowledge.text.folding import fold

NOT, IF = "~not", "~if"
FORBIDDING = frozenset({NOT, "~ban", "~stop"})
GROUPS = frozenset({"~child", "~newborn", "~elderly"})  # Of patients, to whom a rule is limited.
KEPT = GROUPS | {  # Never left out.
    *("~ban", "~stop", "~may", "~optional", "~caution", "~only"),
    *("~most", "~loading", "~rarely", "~doubt", "~formerly"),
}
OPPOSITES = [{"~up", "~down"}, {"~high", "~low"}, {"~before", "~after"}]
_SAME = {
    "": r"with or without|无论|不论|不超过(?=\D)|\bnot only",
    "~optional": r"不必|无需|不需要?|\bneed not|\bno need",
    "~doubt": r"证据不足|不确定|尚?不明确|\b(?:uncertain|unclear|whether|insufficient evidence)\b",
    "~most": r"最[大高多]|极量|\bmax(?:imum|imal)?\b",
    "~loading": r"负荷|\bloading\b",
    "~rarely": r"[很极]少|[罕少偶]见|\b(?:rarely|seldom)\b",
    "~formerly": r"曾经?(?=推荐|建议)|\bformerly\b",
    "~child": r"儿童|小儿|患儿|\b(?:child(?:ren)?|pa?ediatric)\b",
    "~newborn": r"新生儿|\b(?:neonat\w+|newborns?)\b",
    "~elderly": r"老年人?|\belderly\b",
    "~ban": r"禁用|禁止|禁忌|严禁|忌用|避免|\b(?:contraindicat\w+|avoid\w*)",
    "~stop": r"停用|停药|停止|停|\b(?:stop\w*|discontinu\w+|withh[oe]ld\w*)",
    NOT: r"不[宜得能应可要]?|没有?|[无未勿非]|\b(?:not|no|never|without|cannot|unless)\b|n't\b"
    r"|\bfail(?:s|ed)? to\b|(?:(?<=recommend )|(?<=recommends )|(?<=recommended ))against\b",
    "~may": r"可能|考虑|酌情|可以?|\b(?:may|might|can|could|consider\w*|possibl\w+)\b",
    "~caution": r"慎用|谨慎|权衡|\b(?:cauti\w+|weigh(?:ed|ing)?\b)",
    "~only": r"仅|只有?|\bonly\b",
    "~up": r"升高|上升|增加|增高|\b(?:rais(?:e[sd]?|ing)|ris(?:es?|ing)|increas\w+)\b",
    "~down": r"降低|下降|减少|减|\b(?:lower(?:s|ed|ing)|falls?|decreas\w+|reduc\w+)\b",
    "~high": r"高|\bhigh(?:er)?\b",
    "~low": r"低|\blow(?:er)?\b",
    "~before": r"之?前|\b(?:before|prior)\b",
    "~after": r"之?后|\bafter(?:wards)?\b",
    "~advise": r"建议|推荐|\b(?:recommend|advis|suggest)\w*",
    "give": r"给予|\bgiv(?:es?|en|ing)\b",
    "check": r"\b(?:recheck\w*|measure[sd]?\b)",
    IF: r"如果|若|(?<![小同及按随暂])时(?![间限])|(?<![患或])者"
    r"|(?<![排切摘拔清消解去])除(?=.{1,20}外)|\b(?:if|when(?:ever)?|provided|except)\b",
}
_COMPARED = {
    "≥": r"≥|>=|at least|no less than|不[低少小]于|至少",
    "≤": r"≤|<=|at most|up to|no more than|不[高多大]于|不超过",
    "<": r"<|below|under|less than|lower than|[低少小]于|不足",
    ">": r">|above|over|more than|greater than|higher than|[高多大]于|超过",
}
_UNIT = r"(?:[mμun]?(?:g|mol|l)|mcg|kg|mmhg|i?u|units?|mm|cm)\b(?:/(?:1\.73 ?m²|[a-z]+))*|%"
_TIMES = {
    "minute": "分钟",
    "hour": "小时",
    "day": "天",
    "week": "周",
    "month": "个月",
    "year": "年",
}
_MINUS = r"(?:(?<![%)天周月年次岁])(?<![\d%] )-)"
_NUMBER = r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?万?"
_FIGURE = (
    rf"(?:(?P<than>{'|'.join(_COMPARED.values())}) ?)?(?<![a-z\d.])"
    rf"(?P<number>{_MINUS}?{_NUMBER}(?:(?: ?[-~至/] ?| to ){_NUMBER})?)"
    rf" ?(?P<unit>{_UNIT}|(?:{'|'.join(_TIMES)})s?\b|{'|'.join(_TIMES.values())}|[岁次])?"
    r"(?P<more> ?or (?:more|above|over|higher)|及?以上)?"
    r"(?P<less> ?or (?:less|below|lower)|及?以下)?"
)
_MARKED = re.compile(
    rf"{_FIGURE}|(?P<column>{_UNIT.replace('(?:[m', '(?<![a-z])(?:[m', 1)})|"
    + "|".join(f"(?P<w{n}>{words})" for n, words in enumerate(_SAME.values()))
    + r"|(?P<word>[a-z][a-z\d]*|[^\W\d_])"
)
_FILLER = """a an the of to in on at by for from with and or but as is are be been being it its this
    that these those there their they them has have do does should must will then also both still
    which who so patient patients people"""
_PARTICLES = "的了是为在于和与及或且并而但应当需要须必则即再也均都其对把将患者这该此种有"
_FREE = frozenset([*_FILLER.split(), *_PARTICLES])


@dataclass(frozen=True, slots=True)
class Word:
    key: str  # "=<30" for a figure, "#drug:warfarin" for a concept, "~ban" for a class of words.
    start: int
    end: int
    unit: str = ""

    @property
    def is_figure(self) -> bool:
        return self.key[0] == "="

    @property
    def sort(self) -> str:
        """Things of one sort can be mistaken for each other. Empty: a plain word."""
        if self.key[0] == "#":
            return self.key.partition(":")[0].replace("herb", "drug")
        pair = next((min(pair) for pair in OPPOSITES if self.key in pair), "")
        return "=" if self.is_figure else pair


@lru_cache(maxsize=512)
def words_in(text: str) -> list[Word]:
    folded, found = fold(text), []
    for concept, (start, end) in named_in(text):
        if folded[start:end] in ("fall", "falls"):  # Of a value, far more often than of a person.
            continue
        found.append(Word(f"#{concept.kind}:{concept.id}", start, end))
        folded = folded[:start] + " " * (end - start) + folded[end:]
    stem = Stemmer("english", 0).stemWord
    for match in _MARKED.finditer(folded):
        if match["number"]:
            found.append(_figure(match))
        elif match["column"]:
            found.append(Word(match["column"].replace(" ", ""), *match.span()))
        elif match["word"]:
            if match["word"] not in _FREE or text[slice(*match.span())] == "WHO":
                found.append(Word(stem(match["word"]), *match.span()))
        elif key := list(_SAME)[int(str(match.lastgroup)[1:])]:
            found.append(Word(key, *match.span()))
    return sorted(found, key=lambda word: word.start)


def _figure(match: re.Match[str]) -> Word:
    signs = (sign for sign, words in _COMPARED.items() if re.fullmatch(words, match["than"] or ""))
    sign = next(signs, "≥" if match["more"] else "≤" if match["less"] else "")
    number = re.sub(r" ?[-~至] ?| to ", "-", match["number"]).replace(" ", "").replace(",", "")
    unit = (match["unit"] or "").replace(" ", "")
    return Word(f"={sign}{number}", *match.span(), _TIMES.get(unit.removesuffix("s"), unit))
