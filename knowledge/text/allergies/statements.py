"""What is found, and what reading it takes in either language."""

import re
from dataclasses import dataclass

from governance.sources import Span
from knowledge.facts import Status
from knowledge.terms.table import concepts_in

SEPARATOR = re.compile(r"(?:[,，、;]|以及|[及和与或]| and | or )(?![^()]{0,80}\))")
REACTION = re.compile(
    r"皮疹|红疹|风团|荨麻疹|瘙痒|休克|水肿|肿胀|呼吸困难|胸闷|恶心|呕吐|腹泻|表现为"
    r"|\b(?:rash|hives|urticaria|itch\w*|anaphylaxis|angioedema|swelling|nausea|vomiting|cough)"
)
UNASKED = re.compile(
    r"不详|不清楚|不明|未知|无法(?:询问|获[取知得]|提供|采集|确认|核实|回答)"
    r"|未能?(?:询问|问及|获[取得]|采集)|\bunknown|unobtainable"
    r"|\b(?:unable to|could not|cannot|not)(?: be)? (?:ask|obtain|assess|verif|determin|confirm)\w*"
)
# What may happen, what to ask and what to do about it: none of these says that it has happened.
RISK = re.compile(r"风险|并发症|意外|可能(?:会|[出发][现生])|\brisks?\b|complications")
_SUPPOSED = re.compile(
    r"如[有果出发对若遇]|^如|若|一旦|可能?(?:会|[出发][现生]|引|导致)|[预谨]防|警惕|注意|观察|避免"
    r"|有无|是否|询问|(?<![不未])(?<![不未]能)(?:除外|排除)"
    r"|\b(?:if|may|might|could|in case|monitor|watch|ask(?:ed)?|whether"
    r"|rule out|unless|patients|screen\w*|test\w* for)\b"
    # A transcript's questions, which may lack their mark.
    r"|\b(?:are|were|do|did|have) (?:you|they)\b|\b(?:is|was|does|has) s?he\b"
    r"|(?:^|[:\]] ?)(?:and |okay ,? ?)?any\b|有没有|[你您]对"
)
_DOUBT = re.compile(
    r"可疑|疑似|怀疑|考虑|可能|排除|除外|\?"
    r"|\b(?:possibl[ey]|probabl[ey]|suspected|questionable|perhaps)\b"
)
_RELATIVE = (
    r"父亲|母亲|父母|其[父母子女兄姐弟妹]|儿子|女儿|[兄弟姐妹哥]{2}|[祖姥爷奶][父母姥爷奶]"
    r"|配偶|丈夫|妻子|爱人|家[族人中]|子女|\b(?:family|relatives?|mom|mum|dad|wife|husband|partner"
    r"|(?:grand)?(?:mother|father|son|daughter|parent)s?|brothers?|sisters?|siblings?|aunt|uncle)\b"
)
_WHO = re.compile(  # A relative who speaks for the patient is not the one spoken of.
    rf"(?P<patient>(?:据|\bper |according to )(?:\w+ )?(?:{_RELATIVE})"
    rf"|(?:{_RELATIVE})(?:代?[诉述]|告知|否认|提供| (?:reports?|states?|says|denies))(?!自己|本人)"
    rf"|患[者儿](?!的?(?:{_RELATIVE}))|本人|\b(?:patient|pt)\b(?!'s))|(?P<relative>{_RELATIVE})"
)
_COMMON_ALLERGEN = re.compile(
    r"海鲜|虾|蟹|鸡蛋|牛奶|花生|坚果|芒果|花粉|尘螨|酒精|乳胶|胶布|碘|造影剂|对比剂"
    r"|\b(?:pcn|latex|iodine|contrast|tape|adhesive|peanut|nut|egg|shellfish|milk|soy|bee)s?\b"
)
_OTHER = re.compile(r"其[他它余]|\bother\b|^余")
_DRUGS = re.compile(r"药|drug|medic[ai](?!l)|nkf?[dm]f?a|n\.k\.d")
_FOODS = re.compile(r"食|food|nkd?f")
_TRIMMED = " \t.。:|*•·-?\"'“”"


@dataclass(frozen=True, slots=True)
class AllergyStatement:
    category: str  # One of an allergy fact's.
    name: str
    reaction: str = ""
    status: Status = Status.ACTIVE
    span: Span = (0, 0)  # Of the sentence.


@dataclass(frozen=True, slots=True)
class Piece:
    """Some of a note: folded for matching, and as written for quoting."""

    folded: str
    written: str

    def __getitem__(self, part: slice) -> "Piece":
        return Piece(self.folded[part], self.written[part])

    def at(self, span: Span) -> "Piece":
        return self[span[0] : span[1]]

    def after(self, pattern: re.Pattern[str] | str) -> "Piece":
        """Without what the pattern matches at the start."""
        found = re.match(pattern, self.folded)
        return self[found.end() :] if found else self

    def before(self, pattern: re.Pattern[str] | str) -> "Piece":
        found = re.search(pattern, self.folded)
        return self[: found.start()] if found else self

    def trimmed(self) -> "Piece":
        start = len(self.folded) - len(self.folded.lstrip(_TRIMMED))
        return self[start : len(self.folded.rstrip(_TRIMMED))]

    def split(self, separator: re.Pattern[str] | str = SEPARATOR) -> list["Piece"]:
        marks = (edge for mark in re.finditer(separator, self.folded) for edge in mark.span())
        edges = [0, *marks, len(self.folded)]
        pieces = (self.at(span).trimmed() for span in zip(edges[::2], edges[1::2], strict=True))
        return [piece for piece in pieces if piece.folded]


def allergen(name: Piece, reaction: str = "", *, context: str = "") -> AllergyStatement:
    status = Status.SUSPECTED if _DOUBT.search(context) else Status.ACTIVE
    return AllergyStatement("allergen", name.written, reaction, status)


def denial(scope: str, words: Piece) -> list[AllergyStatement]:
    """To deny food allergies, or "any others", says nothing of drugs."""
    drugs, foods = _DRUGS.search(scope), _FOODS.search(scope)
    if _OTHER.search(scope) or (not drugs and (foods or re.search("latex|environmental", scope))):
        return []
    category = "no_drug_allergy" if drugs and not foods else "none_known"
    return [AllergyStatement(category, words.written)]


def is_known(name: str) -> bool:
    return bool(_COMMON_ALLERGEN.search(name) or concepts_in("drug", name))


def has_happened(sentence: str, clause: Span, at: int) -> bool:
    """Whether the mention `at` is about this patient, and neither a risk nor a question."""
    start, end = clause
    is_history = re.search("史|history", sentence[start:end])
    return not (
        RISK.search(sentence, start if is_history else 0, min(end, at + 12))
        or _SUPPOSED.search(sentence[start:at])
        or is_of_a_relative(sentence[:at])
    )


def is_of_a_relative(before: str) -> bool:
    """Whether the last person named is a relative. In "否认家族史、药物过敏史" none is."""
    before = re.sub(r"家族\w{0,5}史(?=[、,，;及和])", "", before)
    return [found.lastgroup for found in _WHO.finditer(before)][-1:] == ["relative"]
