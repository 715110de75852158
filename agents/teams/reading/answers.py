"""Which sentences of the passages that a search found answer the question."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import log

from agents.teams.reading.tables import are_akin
from governance.sources import Span
from knowledge.facts import Code, Fact
from knowledge.library.index.words import (
    MEDICINES,
    is_aside,
    kin,
    namings_in,
    terms_asked,
    terms_in,
    worth,
)
from knowledge.terms.table import Concept, named_in
from knowledge.text.folding import fold
from knowledge.text.sentences import language_of, sentence_spans

TABLE = Code("layout", "table")  # Its text is a line for each row, which no span can point to.
IN_TITLE, IN_HEADING = 0.5, 0.9  # What a word counts for when the sentence itself lacks it.
FITTING = 0.4  # Added for giving the kind of thing that is asked for, or a contraindication.
CONCEPT = 2.0  # A name in the table of terms, beside a word.
EACH_RANK = 0.88  # What is left of a score at each place down the search's order.

# What is asked for, and how a sentence that gives it reads, in either language.
ASPECTS = [
    (re.compile(asked), re.compile(given))
    for asked, given in (
        (
            r"剂量|用量|用法|减量|\bdos(?:e|es|ing|age)\b",
            r"\d ?(?:[mμu]?g|ml|i?u|单位|克)(?![a-z/])",
        ),
        (
            r"多少|多[久长高低]|几[天小次分]|目标|标准|阈值|时限|何时|什么时候"
            r"|\b(?:how (?:much|many|long|often|soon)|when|target|threshold|level|limit|range)",
            r"\d",
        ),
        (
            r"禁|能[否不用吃和与]|可以|安全|\b(?:contraindicat|avoid|safe|can|stop)",
            r"禁|不[宜可得能应推]|避免|停|\b(?:contraindicat|avoid|not |stop|never)",
        ),
    )
]
_FORBIDS = re.compile(
    r"禁用(?!界)|禁止|严禁|忌用|\b(?:is|are) contraindicated|\bmust not\b|\bnever (?:give|use)"
)
# The words that ask for the whole of one of the chart's lists.
LISTS = {
    "problems": r"诊断|病史|什么病|哪些病|\b(?:diagnos|problems|history|conditions)",
    "medicines": r"[么些啥的前]药|用药|医嘱|\b(?:medic[ai]|meds|drugs|taking|orders)",
    "results": r"化验|检验|异常|结果|\b(?:labs?|results|abnormal|bloods)\b",
    "vitals": r"体征|\bvital",
    "reports": r"报告|影像|\b(?:reports?|imaging|scans?)\b",
    "allergies": r"过敏|\ballerg",
}
_THEM = re.compile(
    r"^(?:[这该][位个]?)?(?:患者|病人|[他她])|\b(?:(?:the|this) patient|s?he|his|her)\b"
)
_ADVICE = re.compile(
    r"[该应需要能可]|怎么|如何|建议|\b(?:should|can|could|how|why|need|avoid|best)\b"
)
_ITEM = re.compile(r"(?:[-•*·]|\(?\d{1,2}[.、)）]|[①-⑨])")
_LEANS = re.compile(
    r"(?:it|its|they|this|these|those|that|such|then|otherwise|but|however|except|unless)\b"
    r"|[该此其这它但]|否则|除非|不过|上述|然后"
)


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """The least that can be quoted fairly: a row, a whole list, a sentence with its exception."""

    fact: Fact
    span: Span
    score: float = 0

    @property
    def text(self) -> str:
        return self.fact.text[slice(*self.span)]

    @property
    def size(self) -> int:
        """In English characters, or as many as would say the same."""
        return len(self.text) * (3 if language_of(self.text) == "zh" else 1)


@lru_cache(maxsize=16)  # The quotes, the excerpts and the chart's lines all start from this.
def ranked(question: str, passages: tuple[Fact, ...]) -> list[Piece]:
    """Best first. `passages` are in the search's order."""
    useful = [fact for fact in passages if not is_aside(fact.site.rpartition(" › ")[2])]
    wanted, drugs = _wanted(question), _medicines(question)
    pieces = [piece for fact in useful for piece in pieces_of(fact)]
    pieces = [piece for piece in pieces if not _is_of_another(piece, drugs)] or pieces
    title = {fact: _met(wanted, fact.name) for fact in useful}
    heading = {fact: _met(wanted, fact.site) for fact in useful}
    met = {piece: _met(wanted, piece.text) for piece in pieces}
    counts = Counter(each for some in met.values() for each in some)
    weights = {w: weight * log(2 + len(met) / (1 + counts[w])) for w, weight in wanted.items()}
    aspects = [given for asked, given in ASPECTS if asked.search(fold(question))]

    def score(piece: Piece) -> float:
        shares = dict.fromkeys(title[piece.fact], IN_TITLE)
        shares |= dict.fromkeys(heading[piece.fact], IN_HEADING) | dict.fromkeys(met[piece], 1)
        words = sum(share * weights[each] for each, share in shares.items())
        fits = [*(given.search(fold(piece.text)) for given in aspects), bans(piece.text, drugs)]
        fit = 1 + FITTING * sum(map(bool, fits))
        return (words + 0.1) * fit * EACH_RANK ** useful.index(piece.fact)

    return sorted((replace(p, score=score(p)) for p in pieces), key=lambda piece: -piece.score)


def is_of_the_chart(question: str) -> bool:
    """“What is she taking?” matches passages by its words, and no passage can answer it."""
    words = fold(question)
    is_plain = not (named_in(question) or _ADVICE.search(_THEM.sub("", words)))
    return is_plain and bool(_THEM.search(words) and re.search("|".join(LISTS.values()), words))


def bans(text: str, drugs: Collection[Concept]) -> bool:
    """Whether it forbids one of these."""
    return bool(_FORBIDS.search(fold(text))) and any(names(text, drug) for drug in drugs)


def names(text: str, concept: Concept) -> bool:
    """By the same name, a broader or a narrower one."""
    return are_akin((each for each, _ in named_in(text)), [concept])


def within(pieces: Sequence[Piece], room: int) -> list[Piece]:
    """The first, and as many more as fit, in their passage's order."""
    kept: list[Piece] = []
    for piece in pieces:
        if not kept or piece.size <= room:
            kept.append(piece)
            room -= piece.size
    return sorted(kept, key=lambda piece: piece.span)


def pieces_of(fact: Fact) -> Iterator[Piece]:
    text = fact.text
    if TABLE in fact.codes:
        yield from (Piece(fact, line.span()) for line in re.finditer(r".+", text))
        return
    spans: list[Span] = []
    for start, end in sentence_spans(text):
        if spans and _goes_on(text, spans[-1], start):
            start = spans.pop()[0]
        spans.append((start, end))
    yield from (Piece(fact, span) for span in spans)


def _goes_on(text: str, before: Span, start: int) -> bool:
    """An item means nothing without its lead, nor "but" without what it qualifies."""
    earlier, opening = text[slice(*before)], fold(text[start : start + 12])
    if earlier.endswith((":", "：")):
        return True
    is_new_line = "\n" in text[before[1] : start]
    if re.search(r"[:：]\s*\n", earlier):
        return not is_new_line or bool(_ITEM.match(opening))
    return not is_new_line and bool(_LEANS.match(opening))


def _medicines(text: str) -> set[Concept]:
    return {concept for concept, _ in named_in(text) if concept.kind in MEDICINES}


def _is_of_another(piece: Piece, drugs: Collection[Concept]) -> bool:
    """The next row's dose answers nothing, and could be taken for this drug's."""
    above = f"{piece.fact.name} {piece.fact.site}"
    is_a_list = TABLE in piece.fact.codes and _medicines(above).isdisjoint(drugs)  # Of their class.
    said = piece.text if is_a_list else f"{above} {piece.text}"
    return bool(drugs and _medicines(piece.text)) and not any(names(said, d) for d in drugs)


def _wanted(question: str) -> dict[frozenset[int], float]:
    """Each thing that is asked about, as the terms of which any one will do."""
    terms = terms_asked(question).terms.tolist()
    words = {frozenset([term]): float(worth(term)) for term in terms}
    return words | {frozenset(kin()[each.concept.id]): CONCEPT for each in namings_in(question)}


def _met(wanted: dict[frozenset[int], float], text: str) -> set[frozenset[int]]:
    held = {*terms_in(text).terms.tolist(), *(each.term for each in namings_in(text))}
    return {terms for terms in wanted if not terms.isdisjoint(held)}
