"""A list of allergens, as in "penicillin (rash), sulfa - hives, and latex"."""

import re
from dataclasses import replace

from knowledge.text.allergies.chinese import DENIAL
from knowledge.text.allergies.statements import REACTION, UNASKED, AllergyStatement, Piece, allergen

NEGATION = re.compile(r"\b(?:no|not|never|denie[sd]|without|negative)\b|n't")
SUBJECT = re.compile(r"(?:he|she|they|the patient|patient|pt|there|his|her)\b|患[者儿]")
_END = re.compile(
    r"[,，]? (?:but|which|who|so|with|as|since|in|when|that|causing"
    r"|and (?:has|is|was|had|takes|he|she|\w+ (?:that|the|an?|to)))\b"
)
_LEAD_IN = re.compile(
    r"(?:(?:and|to|some|possibl[ey]|perhaps|also|allerg\w+)\b ?|有\(?|可疑|疑似)*"
)
_NAME_END = re.compile(rf"\(|\)| - |--|:|\|| allerg| causes?\b|{REACTION.pattern}")
_PROSE = re.compile(r"过敏|皮试|耐受|tolerat|\bnk|\(-\)|阴性")
_NO_NAME = re.compile(r"[用予史详者]|\b(?:does|is|has|was)\b|^[\W\d]*$")


def listed(body: Piece, *, context: str = "") -> list[AllergyStatement]:
    found: list[AllergyStatement] = []
    for item in body.before(_END).split():
        if REACTION.match(item.folded):
            if found and not found[-1].reaction:
                found[-1] = replace(found[-1], reaction=item.written)
            continue
        rest = item.after(_LEAD_IN).trimmed()
        name = rest.before(_NAME_END).trimmed()
        if _is_a_name(name.folded) and not _PROSE.search(item.folded):
            tail = rest[len(name.folded) :].trimmed()
            reaction = "" if "allerg" in tail.folded else tail.written.strip("()（） ")
            found.append(allergen(name, reaction, context=f"{context} {item.folded}"))
    return found


def _is_a_name(text: str) -> bool:
    is_short = len(text.split()) <= 4 and len(text.encode(errors="replace")) <= 48
    is_a_remark = any(start.match(text) for start in (NEGATION, DENIAL, UNASKED, SUBJECT))
    return is_short and not is_a_remark and not _NO_NAME.search(text)
