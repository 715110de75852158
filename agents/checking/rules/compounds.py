"""A name that is only part of a longer expression does not say what it would say by itself.

"Seizure precautions" is no seizure, 化疗宣教 no chemotherapy, and the 1片 of 1片半 not the dose.
"""

import re

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault
from agents.checking.neighbours import after, before, is_repeated, lead_in, lead_out, sentence_of
from agents.checking.rules.governing import LEFT_OUT
from knowledge.text.grammar import AILMENTS, Mood, Role
from knowledge.text.tokens import Token

_UNASSERTED = Mood.CONDITIONAL | Mood.PLANNED | Mood.UNRECORDED
_TOPIC = re.compile(
    r" (?:education|teaching|work-?up|planning|prep|kit|window|criteria|ward|unit|clinic|service)\b"
    r"|-(?:like|free)\b|的?(?:宣教|教育|风险|标准|标记|时间窗|门诊|专科|前.{0,4}(?:评估|准备))"
)
# A scan may be done for one of these, so they count only after an ailment.
_OF_AN_AILMENT = re.compile(
    r" (?:precautions?|protocol|pathway|bundle|screen(?:ing)?|assessment|questionnaire|carrier"
    r"|tendency|time|index)\b"
    r"|的?(?:评估|筛查|量表|问卷|预防|处理方法|指数|菌素|中心|样(?!本)|前[期病])"
    r"|时(?:[可再]?(?:给?予|[含口]服|服用|肌注))(?!.*缓解)"
)
_SCORE = re.compile(r" (?:score|scale)\b|评分")
# Whole, since 高血压高危 is a grade and a PICC导管 is the PICC.
_PHRASES = re.compile(r"(?:跌倒|坠床|压疮|误吸|出血|血栓)[高中低]危|透析导管|dialysis catheter")
_NOT_QUITE = re.compile(
    r"(?:\b(?:threatened|latent|near|passive|second-?hand|(?:taught|educated) about) "
    r"|潜伏性?|被动|防)$"
)
_AS_NEEDED = re.compile(r"\b(?:as (?:needed|required)|prn)\b")
_ASSAYED = re.compile(r" (?:levels?|concentration|antibod\w+)\b|的?(?:血药|谷|峰)?浓度|抗体")
_FRACTION = re.compile(r"[1-3]/[2-4](?!\d)")
_WHOLE_PART = re.compile(r"(?:(?<![\d.:/-])[1-9] |[1-9一两二三]又)$")
_AND_A_HALF = re.compile(r"半(?![小个天月年卧流片粒])| and a half\b")


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.mood & _UNASSERTED:
        return None
    if _is_a_topic(witness) > _is_a_topic(token):
        rest = before(witness) if _NOT_QUITE.search(lead_in(witness)) else after(witness)
        # "Assessed for delirium" has the same words in another order.
        return None if any(is_repeated(word, token) for word in rest[:1]) else LEFT_OUT
    if _is_assayed(witness) > _is_assayed(token):  # A level may be given under the bare name.
        is_taken = Mood.CURRENT in token.mood or any(w.role is Role.VERB for w in before(token)[:1])
        return LEFT_OUT if is_taken else None
    return LEFT_OUT if _is_a_part(witness) > _is_a_part(token) else None


def _is_a_topic(token: Token) -> bool:
    if token.role not in AILMENTS and token.role not in (Role.DRUG, Role.PROCEDURE, Role.EVENT):
        return False
    onward = lead_out(token)
    phrase = _PHRASES.search(token.text + onward)
    if _TOPIC.match(onward) or (phrase and phrase.start() < len(token.text) < phrase.end()):
        return True
    if token.role not in AILMENTS:
        return False
    is_scored = _SCORE.match(onward) and "pain" not in token.keys
    is_awaited = lead_in(token).endswith(" for ") and _AS_NEEDED.search(sentence_of(token))
    is_qualified = _OF_AN_AILMENT.match(onward) or _NOT_QUITE.search(lead_in(token))
    return bool(is_scored or is_awaited or is_qualified)


def _is_assayed(token: Token) -> bool:
    return token.role is Role.DRUG and bool(_ASSAYED.match(lead_out(token)))


def _is_a_part(token: Token) -> bool:
    """Of a dose, or of the way to an end."""
    if token.role is Role.AMOUNT:
        is_fraction = _FRACTION.match(token.text) and _WHOLE_PART.search(lead_in(token))
        return bool(is_fraction or _AND_A_HALF.match(lead_out(token)))
    if token.role is Role.PROCEDURE or token.key in ("resolved", "healing"):
        return any(word.key == "partial" for word in before(token)[:1])
    return False
