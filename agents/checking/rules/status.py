"""Planned is not done, stopped is not current, and an allergen is not a treatment."""

import re

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from agents.checking.neighbours import after, before, beside, lead_in
from knowledge.text.grammar import AILMENTS, MEASURED, NAMED, Mood, Role
from knowledge.text.tokens import Token

ONLY_PLANNED = fault(
    "status",
    "来源中“{words}”只是计划或尚无结果。",
    "In the sources, “{words}” is only planned or pending.",
)
NOT_PLANNED = fault(
    "status",
    "来源中“{words}”不是计划中或待回报的事项。",
    "In the sources, “{words}” is not planned or pending.",
)
ENDED = fault("status", "来源中“{words}”已停止。", "In the sources, “{words}” has stopped.")
NOT_ENDED = fault(
    "status", "来源中“{words}”并未停用。", "In the sources, “{words}” has not stopped."
)
HISTORY = fault("status", "来源中“{words}”是既往史。", "In the sources, “{words}” is past history.")
NO_HISTORY = fault(
    "status", "来源中“{words}”是本次新发的。", "In the sources, “{words}” is new, not past history."
)
NEW = fault("status", "来源中“{words}”是新用的。", "In the sources, “{words}” is newly started.")
NOT_NEW = fault(
    "status", "来源中“{words}”不是新用的。", "In the sources, “{words}” is not newly started."
)
UNREAD = fault(
    "status",
    "无法从来源判断“{words}”是否已实施或仍在使用。",
    "The sources leave unclear whether “{words}” was done or goes on.",
)
ALLERGEN = fault(
    "allergy", "来源中“{words}”是过敏原。", "In the sources, “{words}” is an allergen."
)
NO_ALLERGEN = fault(
    "allergy",
    "来源没有把“{words}”列为过敏原。",
    "The sources do not give “{words}” as an allergen.",
)

_ACTS = MEASURED | {Role.PROCEDURE, Role.EVENT, Role.ATTESTATION}
_PLANNABLE = _ACTS | {Role.UNKNOWN, Role.NOUN, Role.QUALITY, Role.AMOUNT}
_NOT_PRESENT = Mood.NARRATED | Mood.PAST | Mood.DONE | Mood.NEGATED | Mood.STARTED | Mood.ALLERGEN
_NOT_PRESENT |= Mood.PLANNED
_EPISODES = frozenset(
    {"infection", "thrombosis", "embolism", "infarction", "bleeding", "stroke", "fracture", "shock"}
)
_UNDONE_BY = {"intubation": "extubation", "mechanical_ventilation": "extubation"}
_THIS_TIME = re.compile(r"[本此这]次[^,;，；]*$")
_KEPT = ("continu", "remain", "继续", "续")
_OVER = Mood.ENDED | Mood.NEGATED
_SENT = Mood.INTENDED | Mood.REPORTED  # A sample that was sent has been taken.
_ONGOING = Mood.CURRENT | Mood.SWITCHED | Mood.PLANNED


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    dropped, added = witness.mood & ~token.mood, token.mood & ~witness.mood
    if added & Mood.ALLERGEN or _is_the_wrong_culprit(token, witness, evidence):
        return NO_ALLERGEN
    if (
        dropped & Mood.ALLERGEN
        and token.role is Role.DRUG
        and not _names_its_reaction(token, witness)
    ):
        return ALLERGEN
    if dropped & Mood.ENDED and token.mood & _ONGOING and not token.mood & Mood.NEGATED:
        return ENDED
    if dropped & Mood.ENDED and is_told_as_present(token):
        return ENDED
    if added & Mood.STARTED and token.role is Role.DRUG and _was_there_before(witness):
        return NOT_NEW
    if added & Mood.REPLACED and witness.key not in evidence.ended and not witness.when:
        return NOT_ENDED
    if witness.mood & Mood.ENDED and added & Mood.CURRENT and token.mood & Mood.REPLACED:
        return ENDED
    if dropped & Mood.PAST and added & Mood.CURRENT and token.role is Role.DRUG:
        return HISTORY
    if added & Mood.PAST and dropped & (Mood.STARTED | Mood.SWITCHED) and token.role is Role.DRUG:
        return NEW
    if dropped & Mood.PAST and _is_an_episode(witness) and _is_told_as_now(token):
        return HISTORY
    if dropped & Mood.PAST and token.role in AILMENTS and token.phase and not witness.phase_nearby:
        return HISTORY
    if added & Mood.PAST and _is_of_this_visit(witness) and _is_told_as_history(token):
        return NO_HISTORY
    if _has_an_unread_verb(token, witness):
        return UNREAD
    return _plans(token, witness) or _overtaken(token, witness, evidence)


def _is_the_wrong_culprit(drug: Token, witness: Token, evidence: Evidence) -> bool:
    """In "anaphylaxis to cephalosporins", where the sources give that reaction to another."""
    words = before(drug)[:2] if drug.role is Role.DRUG else []
    if len(words) < 2 or words[0].key != "to" or Mood.ALLERGEN in witness.mood:
        return False
    told = evidence.witnesses(words[1]) if words[1].role in AILMENTS else ()
    return bool(told) and all(reaction.sentence != witness.sentence for reaction in told)


def _names_its_reaction(drug: Token, allergen: Token) -> bool:
    """As "codeine causes nausea" does, and "codeine for nausea" does not."""
    mine, theirs = (t.cell.tokens if t.cell else [] for t in (drug, allergen))
    is_a_cause = any(t.key in ("cause", "to", "reaction") for t in mine)
    reactions = {t.key for t in theirs if t.role in AILMENTS}
    return is_a_cause and any(t.key in reactions for t in mine)


def _has_an_unread_verb(token: Token, witness: Token) -> bool:
    """Whatever "biopsy aborted" may mean, it cannot show that one was done."""
    status = {Role.DRUG: Mood.CURRENT, Role.PROCEDURE: Mood.DONE}.get(token.role)
    if not status or status not in token.mood or not (token.cell and witness.cell):
        return False
    said, words = {word.key for word in token.cell.tokens}, witness.cell.tokens
    if any(word.role is Role.COLON or word.key == "shows" for word in words):
        return False  # It is a report, and the word is one of its findings.
    return any(
        w.role is Role.UNKNOWN and w.text.endswith("ed") and w.key not in said for w in words
    )


def _was_there_before(drug: Token) -> bool:
    """All that is said of it is that it goes on, or that it was stopped."""
    words = drug.cell.tokens if drug.cell else ()
    is_kept_or_ended = any(t.keys & {"stop", "hold"} or t.text.startswith(_KEPT) for t in words)
    is_given = (
        any(t.amount or t.role is Role.VERB for t in before(drug)) or Mood.STARTED in drug.mood
    )
    is_dosed = any(t.amount and drug in t.owners for t in words)
    is_kept_or_ended |= Mood.REPLACED in drug.mood and not (is_given or is_dosed)
    return is_kept_or_ended and not drug.mood & Mood.SWITCHED and len(drug.when_nearby) < 2


def is_told_as_present(token: Token) -> bool:
    """Chinese tells of a past symptom with no mark of tense, but not of a past drug or habit."""
    if token.mood & _NOT_PRESENT or token.when_nearby or token.phase_nearby == "admission":
        return False
    is_english_ailment = token.role in AILMENTS and token.text.isascii()
    return token.role is Role.DRUG or token.key in ("smoking", "alcohol") or is_english_ailment


def _is_an_episode(ailment: Token) -> bool:
    """A history of asthma is asthma, but a history of thrombosis is no thrombosis today."""
    return (
        ailment.role in AILMENTS
        and not _EPISODES.isdisjoint(ailment.keys)
        and not (ailment.mood & Mood.RELATIVE or "hepatitis" in ailment.keys)
    )


def _is_of_this_visit(ailment: Token) -> bool:
    if ailment.role in AILMENTS and any(word.key == "new" for word in before(ailment)):
        return True
    return ailment.role is Role.DISEASE and ailment.phase == "admission"


def _is_told_as_history(ailment: Token) -> bool:
    """Which "a two-day history of" is not."""
    return not ailment.phase and not any(word.amount for word in beside(ailment))


def _is_told_as_now(token: Token) -> bool:
    is_present_tense = token.text.isascii() and not token.mood & _NOT_PRESENT and not token.when
    is_this_time = Mood.PAST not in token.mood and bool(_THIS_TIME.search(lead_in(token)))
    return (
        is_present_tense
        or is_this_time
        or (Mood.CURRENT in token.mood and Mood.NEGATED not in token.mood)
    )


def _plans(token: Token, witness: Token) -> Fault | None:
    is_drug = any(t.role is Role.DRUG for t in (token, *token.owners))
    is_order = is_drug and not token.mood & Mood.DONE and token.key not in ("stop", "hold")
    if is_drug and Mood.ORDERED in witness.mood:
        is_given = Mood.DONE in token.mood and Mood.ORDERED not in token.mood
        has_begun = witness.mood & (Mood.ENDED | Mood.STARTED) or len(witness.when_nearby) > 1
        return ONLY_PLANNED if is_given and token.role is Role.DRUG and not has_begun else None
    is_plannable = token.role in _PLANNABLE or token.key in ("control", "assess")
    is_plannable &= _SENT not in witness.mood
    is_plannable &= not any(word.key == "refer" for word in after(token)[:1])
    is_plannable &= not (token.amount and token.amount.ahead) or _dates_a_deed(token)
    if witness.mood & ~token.mood & Mood.PLANNED and is_plannable:
        stands = token.mood & witness.mood & Mood.CURRENT or token.phase_nearby == "discharge"
        stands = stands or (witness.phase_nearby == "discharge" and not token.phase)
        return None if is_order and stands else ONLY_PLANNED
    if token.mood & ~witness.mood & Mood.PLANNED and not token.mood & (
        Mood.INTENDED | Mood.ORDERED
    ):
        stands = witness.mood & Mood.CURRENT or witness.phase_nearby == "discharge"
        is_act = token.role in _ACTS or (token.key in ("stop", "hold") and is_drug)
        is_act |= token.is_run and Mood.PROPOSED in token.mood and Mood.DONE in witness.mood
        return NOT_PLANNED if is_act and not (is_order and stands) else None
    return None


def _dates_a_deed(interval: Token) -> bool:
    """As that of "TSH was repeated in six weeks" does."""
    words = interval.cell.tokens if interval.cell else ()
    return any(
        t.role in _ACTS and Mood.DONE in t.mood and Mood.PLANNED not in t.mood for t in words
    )


def _overtaken(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    """A mention without a status does not outweigh another that says it is over."""
    is_now = token.mood & (Mood.CURRENT | Mood.PAST | Mood.ENDED | Mood.NEGATED) is Mood.CURRENT
    if token.role is Role.DRUG and is_now and _is_stopped_later(witness, evidence):
        return ENDED
    if is_now and token.key in _UNDONE_BY and Mood.CURRENT not in witness.mood:
        undoings = evidence.saying(_UNDONE_BY[token.key])
        if any(not each.mood & (Mood.PLANNED | Mood.NEGATED) for each in undoings):
            return ENDED
    if token.role in NAMED and token.mood & ~witness.mood & Mood.CURRENT:
        is_final = witness.mood & (Mood.SWITCHED | Mood.PLANNED) or token.mood & _OVER
        return ENDED if witness.key in evidence.ended and not is_final else None
    return None


def _is_stopped_later(drug: Token, evidence: Evidence) -> bool:
    """By the end of its own dates, or by a later word on it that is not about another dose."""
    if Mood.CURRENT not in drug.mood and [date.edge for date in drug.when][-1:] == ["end"]:
        return True
    is_recent = drug.when_nearby or drug.mood & (Mood.STARTED | Mood.SWITCHED)
    later = [
        each
        for each in evidence.saying(drug.key)
        if each.key == drug.key and Mood.PLANNED not in each.mood
        if (each.start > drug.start if each.within == drug.within else not is_recent)
    ]
    if not later or Mood.ENDED not in later[-1].mood:
        return False
    words = later[-1].cell.tokens if later[-1].cell else ()
    is_dosed = any(word.amount and later[-1] in word.owners for word in words)
    return later[-1].within == drug.within or not is_dosed
