"""What an assessment or a plan may add to its sources: advice and suspicion, never a fact.

Only known words can be an opinion, so an unknown drug or a run of nonsense is never excused.
"""

import re
from collections.abc import Sequence

from agents.checking.evidence import Evidence
from agents.checking.neighbours import beside, lead_in
from governance.sources import Span
from knowledge.text.grammar import Mood, Role
from knowledge.text.tokens import Token

_OPINION = Mood.DOUBTED | Mood.LIKENED | Mood.PROPOSED | Mood.CONDITIONAL
_FACTUAL = Mood.DONE | Mood.REPORTED | Mood.PAST | Mood.ALLERGEN | Mood.RELATIVE | Mood.UNRECORDED
_PROPOSED = frozenset({Role.DRUG, Role.TEST, Role.PROCEDURE, Role.SITE, Role.NOUN, Role.ROUTE})
_WATCHED = frozenset({Role.DISEASE, Role.FINDING, Role.QUALITY, Role.SITE, Role.NOUN, Role.TEST})
_WEIGHED = frozenset({"improved", "worsened", "stable", "good", "poor", "acute", "chronic"})
_ORDERS = frozenset({"stop", "hold", "resume", "lowered", "raised", "rose", "fell", "low"})
_TOPICS = frozenset({"condition", "symptom", "medicine", "adherence", "diet", "exacerbation"})
_FACTS = frozenset(
    {
        "today",
        "yesterday",
        "ago",
        "postoperative",
        "intraoperative",
        "confirmed",
        "refuse",
        "allergy",
        "male",
        "female",
    }
)
_POSSESSED = re.compile(r"(?:\b(?:his|her|patient's|existing|underlying) |其|现有的?|原有的?)$")
_SIGNS = {  # That a thing is already there.
    Role.DISEASE: ("control", "worsened", "improved", "recur", "exacerbation"),
    Role.DRUG: ("lowered", "raised", "rose", "fell", "resume", "adjust"),
    Role.PROCEDURE: ("resume",),
}
_CONTRARY = {"improved": "worsened", "stable": "worsened", "worsened": "improved"}


def excuses(token: Token, evidence: Evidence) -> bool:
    """Whether a token may go without a witness, as part of an opinion."""
    if token.key == "cause":  # To say why is to give an opinion, hedged or not.
        return not any(Mood.NEGATED in w.mood ^ token.mood for w in evidence.witnesses(token))
    factual = token.mood & _FACTUAL
    if factual is Mood.REPORTED and token.role is Role.DRUG and evidence.witnesses(token):
        factual = Mood.PLAIN  # "Stop her warfarin", where the sources show that she has some.
    if not token.mood & _OPINION or factual or token.key in _FACTS or token.when:
        return False
    witnesses = evidence.witnesses(token)
    if any(_rules_out(token, witness) for witness in witnesses):
        return False
    if not witnesses and _is_taken_for_granted(token):
        return False
    if not witnesses and token.key in _CONTRARY and evidence.saying(_CONTRARY[token.key]):
        return False
    if token.role is Role.WORD:
        return True
    if token.mood & Mood.CONDITIONAL and token.role in _WATCHED:
        return True
    if token.mood & Mood.PROPOSED and _may_be_advised(token, is_known=bool(witnesses)):
        return True
    if token.role is Role.DISEASE or token.key in _TOPICS or token.key in _WEIGHED:
        return bool(token.mood & (Mood.DOUBTED | Mood.LIKENED)) and not (
            token.mood & Mood.NEGATED and token.role is Role.DISEASE
        )
    return False


def _is_taken_for_granted(token: Token) -> bool:
    """To speak of "her diabetes", or of less warfarin, is to say that there is some."""
    if token.role not in _SIGNS or Mood.CONDITIONAL in token.mood:
        return False
    said = (word for word in beside(token) if token in word.owners or word.role is Role.WORD)
    return any(word.key in _SIGNS[token.role] for word in said) or bool(
        _POSSESSED.search(lead_in(token))
    )


def _rules_out(token: Token, witness: Token) -> bool:
    if token.mood & (Mood.NEGATED | Mood.ENDED):
        return False
    if token.role is Role.DRUG:
        is_stopped = witness.mood & Mood.ENDED and token.mood & Mood.CURRENT
        return bool(is_stopped or witness.mood & Mood.ALLERGEN)
    is_excluded = token.role is Role.DISEASE and witness.mood & Mood.NEGATED
    return bool(is_excluded and not token.mood & Mood.CONDITIONAL)


def _may_be_advised(token: Token, *, is_known: bool) -> bool:
    if token.role in (Role.DRUG, Role.PROCEDURE) and token.mood & (Mood.CURRENT | Mood.ENDED):
        return is_known  # To continue or stop a treatment is to say that it is being given.
    of_drug = any(owner.role is Role.DRUG for owner in token.owners)
    if token.amount:
        return token.amount.is_duration and token.amount.ahead
    if token.role is Role.QUALITY:
        of_test = any(owner.role is Role.TEST for owner in token.owners)
        return token.key in _ORDERS and not of_test
    if token.role is Role.FREQUENCY:
        return not of_drug or token.key == "as_needed"
    return token.role in _PROPOSED or token.key in ("discharge", "admission", "transfer", "smoking")


def excuses_pairing(span: Span, claim: Sequence[Token]) -> bool:
    """Advice may pair a known drug with a known disease, but never move a value or a finding."""
    words = [token for token in claim if token.span == span]
    return all(t.mood & _OPINION and not t.amount and not t.mood & _FACTUAL for t in words)
