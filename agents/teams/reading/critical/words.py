"""Critical results that come as words: a culture that grew, a report that names an emergency."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from agents.teams.reading.passages import Passage, sentences_of
from agents.teams.reading.results import is_isolate
from governance.sources import Span
from knowledge.facts import Fact, Flag
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood
from knowledge.text.mentions import mentions
from knowledge.text.reading import read

# What is only suspected, or "cannot be excluded", is called through like what is certain.
_NOT_FOUND = Mood.NEGATED | Mood.CONDITIONAL | Mood.RELATIVE
_REQUEST = re.compile(
    r"(?:clinical (?:history|information|indication)|history|indications?|reason for \w+"
    r"|临床(?:诊断|病史|信息)|病史|检查目的|申请[^:]{0,4}) ?:"
)
_OVER_BEFORE = re.compile(
    r"(?:陈旧性?|既往|(?<![病高])原(?![发因位])"
    r"|\b(?:old|remote|prior|resolved|history of|resolution of))[^,，;]{0,14}$"
)
# An age, or the study that this one is compared with.
_NOT_OF_THE_FINDING = re.compile(
    r"(?:year|month|week|day)s?[ -]old"
    r"|\b(?:compar\w+ (?:to|with)|relative to|since|from|than) (?:the )?prior"
)
_OVER_AFTER = re.compile(
    r"[^,，;未]{0,6}(?:术后|后遗|病史|(?:已|完全|基本)吸收)"
    r"|(?:[灶影现已均]|征象?|较前片?|基本|完全)*消失| protocol| study| repair"
)
# In 气胸肺纹理消失 it is the lung's markings that have gone.
_GONE_WITH_IT = re.compile(r"(?:纹理|沟|池|间隙|脑室|信号|血流|搏动|滑动)[^,，;]{0,4}消失")
# Of an organism that did grow: 无乳链球菌, coagulase-negative staphylococci.
_TRAIT = re.compile(
    r"(?:\b(?:gram(?: stain)?|coag|\w+ase|lactose|meca)|esbls?|革兰氏?(?:染色)?|酶(?:试验)?)"
    r"[ :(-]{0,2}(?:negative|阴性)|无(?=[乳色名绿]|动力|芽[孢胞])"
)
_NO_GROWTH = re.compile(
    r"no (?:\w+ ){0,3}(?:growth|organisms?|microorganisms?|isolated)|negative"
    r"|not (?:detected|isolated)|sterile|无(?!耐药|需)|未(?:见|检出|培养出|找到|生长)|阴性"
)
_BETWEEN_CLAUSES = re.compile(
    r"[,，;。\n]|(?<!\b[a-z])\.(?: |$)|(?<=瓶[阳阴]性)|(?<=bottle (?:posi|nega)tive)"
)
_GROWTH = re.compile(
    r"positive|grew|grow(?:th|ing)|cocci|rods?\b|bacill|yeast|阳性|报阳|生长|检出|菌"
)
_SMALL_PRINT = re.compile(r"(?:screened for|detection of|reference range|参考[值范])[^.。\n]*")


def is_positive(fact: Fact) -> bool:
    """One bottle that grew is enough, whatever is said of the other."""
    if is_isolate(fact) or fact.flag not in (None, Flag.NORMAL):
        return True
    said = _SMALL_PRINT.sub("", fold(fact.text))
    clauses = _BETWEEN_CLAUSES.split(_TRAIT.sub("", said))
    return any(_tells_of_growth(clause) for clause in clauses if not _NO_GROWTH.search(clause))


def is_negative(fact: Fact) -> bool:
    return _NO_GROWTH.search(fold(fact.text)) is not None and not is_positive(fact)


def saying(report: Fact, words: tuple[str, ...]) -> Passage | None:
    """The last sentence, which is nearest to the conclusion, that finds one of these."""
    pattern = _pattern(words)
    if not pattern.search(fold(report.text)):
        return None
    found = (p for p in findings_of(report) if any(_found(p.typed, pattern)))
    return next(reversed(list(found)), None)


def findings_of(report: Fact) -> list[Passage]:
    """Its sentences, less those that repeat the request."""
    return [p for p in sentences_of(report) if not _REQUEST.match(p.folded)]


def _tells_of_growth(clause: str) -> bool:
    if re.search(r"继续培养|最终报告|to follow|pending", clause) and "菌" not in clause:
        return False
    is_named = any(m.concept.kind == "organism" and not m.negated for m in mentions(clause))
    return is_named or _GROWTH.search(clause) is not None


@lru_cache(maxsize=256)
def _pattern(words: Iterable[str]) -> re.Pattern[str]:
    """British and American spellings alike."""
    spelled = (re.sub(r"a?e(?=m)", "a?e", re.escape(word)) for word in words)
    return re.compile(rf"(?<![a-z])(?:{'|'.join(spelled)})(?![a-z])|" + _in_han(words))


def _in_han(words: Iterable[str]) -> str:
    return "|".join(re.escape(word) for word in words if not word.isascii()) or "(?!)"


def _found(sentence: str, pattern: re.Pattern[str]) -> Iterator[bool]:
    folded = fold(sentence)
    for match in pattern.finditer(folded):
        before = _NOT_OF_THE_FINDING.sub("", folded[: match.start()])
        is_over = _OVER_BEFORE.search(before) or _OVER_AFTER.match(folded, match.end())
        is_back = re.search(
            r"增[多大加]|加重|进展|新[发见]|increas|enlarg|wors|larger|\bnew\b", folded
        )
        mood = mood_at(sentence, match.span())
        is_ended = Mood.ENDED in mood and not _GONE_WITH_IT.search(folded, match.end())
        yield not (mood & _NOT_FOUND or is_ended or (is_over and not is_back))


def mood_at(sentence: str, span: Span) -> Mood:
    """That of the first word: in "pneumothorax without shift", the rest is another matter."""
    words = (
        token for token in read(sentence) if token.span[0] < span[1] and span[0] < token.span[1]
    )
    return next((token.mood for token in words), Mood.PLAIN)
