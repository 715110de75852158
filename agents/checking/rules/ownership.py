"""A real value, route, flag or modifier must be said of the thing that it belongs to."""

import re

from agents.checking.evidence import Evidence
from agents.checking.faults import Fault, fault
from agents.checking.neighbours import lead_in, lead_out
from knowledge.text.cells import kind_of
from knowledge.text.grammar import AILMENTS, ATTRIBUTES, MEASURED, Mood, Role
from knowledge.text.lexicon import parts
from knowledge.text.owners import COURSES
from knowledge.text.tokens import Token
from knowledge.text.values import CHANGES

MISPLACED = fault(
    "owner",
    "来源中的“{words}”属于另一项内容。",
    "In the sources, “{words}” belongs to something else.",
)
OTHER_VALUE = fault(
    "owner",
    "来源中的“{words}”对应另一个数值或剂量。",
    "In the sources, “{words}” goes with another value or dose.",
)
ONLY_AS_NEEDED = fault(
    "frequency", "来源中的“{words}”只在需要时使用。", "In the sources, “{words}” is only as needed."
)
MILD = fault("quality", "来源中的“{words}”只是轻度。", "In the sources, “{words}” is only slight.")

# True of one member, these say nothing of a whole class: one normal result is no normal panel.
_SWEEPING = frozenset({"normal", "negative", "stable", "resolved", "stop", "hold"})
_MEASURE = re.compile(r"\d ?[a-zμ%天周月年岁]")
_THE_PATIENT = ("condition", "symptom")


def disagrees(token: Token, witness: Token, evidence: Evidence) -> Fault | None:
    if token.role not in ATTRIBUTES:
        return (
            None
            if all(_modifies(witness, owner, evidence) for owner in token.owners)
            else MISPLACED
        )
    if token.amount and _is_a_grade(token) and _MEASURE.search(witness.text):
        return MISPLACED
    if not token.owners:
        if token.amount and witness.amount and token.amount.ahead > witness.amount.ahead:
            # "Come back in 7 days" is not "for 7 days".
            return MISPLACED if witness.owners and Mood.PLANNED in token.mood else None
        is_of_a_part = any(theirs.key not in _THE_PATIENT for theirs in witness.owners)
        return MISPLACED if token.key in _SWEEPING and is_of_a_part else None
    if token.role is Role.FREQUENCY and _has(witness, "as_needed") > _has(token, "as_needed"):
        return ONLY_AS_NEEDED
    if token.role is Role.QUALITY and _has(token, "marked") and _has(witness, "mild"):
        return MILD
    if token.role is Role.QUALITY and _is_of_the_same_value(token, witness):
        return None
    if not all(_owns(owner, token, witness, evidence) for owner in token.owners):
        return MISPLACED
    if token.value and witness.value and token.value.key not in witness.value.keys:
        return OTHER_VALUE if witness.value.key not in token.value.keys else None
    return None


def _is_a_grade(number: Token) -> bool:
    is_named = lead_in(number).endswith(("stage ", "grade ", "type ", "class "))
    return number.text.isdigit() and (is_named or lead_out(number).startswith(tuple("期级型类")))


def _is_a_part(theirs: Token, whole: Token, evidence: Evidence) -> bool:
    """As 结石 is of gallstones, where it stands with 胆囊."""
    is_named = not theirs.keys.isdisjoint(parts().get(whole.key, ()))
    return is_named and any(each.cell is theirs.cell for each in evidence.witnesses(whole))


def _has(token: Token, key: str) -> bool:
    return any(word.key == key for word in token.cell.tokens) if token.cell else False


def _is_of_the_same_value(token: Token, witness: Token) -> bool:
    """Then that value's own check settles whose it is."""
    if not (token.value and witness.cell and token.key in ("peak", "trough")):
        return False
    following = [t for t in witness.cell.tokens if t.amount and t.start > witness.start]
    theirs = witness.value or next(iter(following), None)
    return theirs is not None and theirs.key == token.value.key


def _is_of_the_patient(owner: Token, token: Token, witness: Token) -> bool:
    """One symptom's easing is the patient's, and the easing of "symptoms" is that of each."""
    if all(theirs.key in _THE_PATIENT for theirs in witness.owners):
        return owner.key in _THE_PATIENT or (owner.role in AILMENTS and token.key != "resolved")
    is_partial = token.key in ("improved", "worsened")
    return is_partial and owner.key in _THE_PATIENT and witness.owners[0].role not in MEASURED


def _stands_beside(owner: Token, token: Token, witness: Token, evidence: Evidence) -> bool:
    """In 反复胸闷气促5年 nothing says which of the two the years belong to, so they are of both."""
    cell = witness.cell and witness.cell.givers.get(kind_of(owner), witness.cell)
    beside = [theirs for theirs in evidence.witnesses(owner) if theirs.cell is cell]
    if not beside or not cell or any(_is_elsewhere(owner, t) for t in beside):
        return False
    return not any(
        rival.role is token.role
        and (rival.sense.reach, kind_of(rival)) == (token.sense.reach, kind_of(token))
        and beside[0] in rival.owners
        for rival in cell.tokens
        if rival.span != witness.span
    )


def _modifies(witness: Token, owner: Token, evidence: Evidence) -> bool:
    """It stands with the owner, or in the owner's sentence and with nothing else of that kind."""
    if _keeps_company(owner, witness):
        return True
    if owner.is_run:
        return False
    near = [
        t
        for t in evidence.witnesses(owner)
        if t.sentence == witness.sentence and t.within == witness.within
    ]
    kind = kind_of(owner)
    return bool(near) and not any(kind_of(theirs) == kind for theirs in witness.owners)


def _keeps_company(owner: Token, witness: Token) -> bool:
    if owner.is_run:  # Its characters may straddle words that stand apart in the source.
        return bool(owner.needs & witness.company)
    return owner.key in witness.company


def _owns(owner: Token, token: Token, witness: Token, evidence: Evidence) -> bool:
    if token.amount and owner.is_run and owner.text in evidence.valued_runs:  # 土茯苓, not 茯苓.
        return any(t.text == owner.text and not _is_elsewhere(owner, t) for t in witness.owners)
    if any(_is_same(owner, theirs, token) for theirs in witness.owners):
        return True
    if any(_is_a_part(theirs, owner, evidence) for theirs in witness.owners):
        return True
    if token.role is Role.QUALITY and witness.role in AILMENTS:  # The "poor" of anorexia.
        return any(theirs.cell is witness.cell for theirs in evidence.witnesses(owner))
    if token.key in COURSES and _is_of_the_patient(owner, token, witness):
        return True
    if owner.role is Role.NOUN and token.role in (Role.ROUTE, Role.FREQUENCY):
        return _keeps_company(owner, witness)  # An IV bolus, or a daily supplement.
    exacting = {Role.DRUG} if token.amount and token.amount.is_duration else MEASURED
    if any(t.role in exacting for t in (owner, *witness.owners)):
        return False
    if token.key not in _SWEEPING and _stands_beside(owner, token, witness, evidence):
        return True
    is_lasting = token.amount is not None and token.amount.is_duration
    has_its_own = all((is_lasting, key) in evidence.valued for key in owner.needs)
    if token.amount and witness.owners and has_its_own:
        return False
    # The days of 胸痛伴气促3天 are those of both.
    is_rival = not is_lasting and any(theirs.role is owner.role for theirs in witness.owners)
    is_rival |= any(_is_elsewhere(owner, theirs) for theirs in witness.owners)
    return not is_rival and token.key not in _SWEEPING and _modifies(witness, owner, evidence)


def _is_same(owner: Token, theirs: Token, token: Token) -> bool:
    if _is_elsewhere(owner, theirs):
        return False
    if owner.is_run or theirs.is_run:
        return owner.needs <= theirs.keys or theirs.needs <= owner.keys
    if token.key == "regular" and {owner.key, theirs.key} == {"heart_rate", "rhythm"}:
        return True
    if owner.key == theirs.key or (owner.role is Role.PROCEDURE and theirs.key in owner.keys):
        return True  # "The drain", of a chest drain.
    # Hypokalaemia of 3.1 may rise to 4.0, but hypokalaemia that only "fell" did not get worse.
    if (owner.measure == theirs.key or theirs.measure == owner.key) and (
        token.value or token.key not in CHANGES
    ):
        return True
    # When creatinine falls, renal function does not.
    inverts = owner.key.endswith("_function") and token.key in (*CHANGES, "high", "low")
    is_sweeping = token.key in _SWEEPING and owner.role not in (Role.DRUG, *AILMENTS)
    return owner.key in theirs.keys and not is_sweeping and not inverts and owner.key != "medicine"


def _is_elsewhere(owner: Token, theirs: Token) -> bool:
    """The length of the left kidney is not that of the right, nor of the liver."""
    sites = [site for t in (owner, theirs) for site in t.owners if site.role is Role.SITE]
    if len(sites) == 2 and not sites[0].keys & sites[1].keys and owner.role is not Role.SITE:
        return True
    mine, other = owner.side, theirs.side_nearby
    return bool(mine and other and mine.key != other.key and mine.key not in other.broader)
