"""Compare one sentence with the sources that it cites."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from agents.checking.evidence import Evidence, evidence_in
from agents.checking.faults import Fault, Objection, fault
from agents.checking.rules import (
    attestation,
    bearing,
    certainty,
    compounds,
    governing,
    negation,
    opinion,
    ownership,
    pairing,
    person,
    presence,
    qualifying,
    readings,
    retraction,
    sequel,
    sequence,
    side,
    status,
    stopping,
    substance,
    timing,
    trend,
)
from governance.sources import Span
from knowledge.facts import Language
from knowledge.text.grammar import ATTRIBUTES, Mood
from knowledge.text.reading import read
from knowledge.text.tokens import Token

MAX_CLAIM_LENGTH = 2_000  # Characters.
MAX_SOURCES = 200
MAX_SOURCES_LENGTH = 50_000  # Characters, in all of them together.
MAX_COMPARISONS = 50_000  # Of a claim's words with those of its sources. Real ones need hundreds.
MAX_REASONS = 8

NO_SOURCES = fault("no_sources", "没有引用来源。", "No source is cited.")
TOO_LONG = fault(
    "too_long",
    "句子或来源过长，无法核对。",
    "The sentence or its sources are too long to check.",
)
_UNDERSTOOD = ("condition", "assay", "initial")  # They go without saying, and need no source.
AGREEMENTS = (
    negation,
    qualifying,
    person,
    attestation,
    certainty,
    status,
    side,
    ownership,
    timing,
    stopping,
    bearing,
    governing,
    compounds,
    readings,
    retraction,
    sequel,
)


class Verdict(StrEnum):
    FROM_RECORD = "from_record"  # Written by code. The checker never gives it.
    SUPPORTED = "supported"
    INFERENCE = "inference"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True, slots=True)
class Reason:
    code: str
    text: str
    span: Span | None = None  # In the claim.
    source: int | None = None  # Which of the sources has the words that it disagrees with,
    source_span: Span | None = None  # and where in it they are.


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    reasons: tuple[Reason, ...] = ()


def check(
    claim: str, sources: Sequence[str], *, language: Language = "en", judgement: bool = False
) -> Judgement:
    """`language` is that of the reasons. With `judgement`, a claim may be an opinion or a plan."""
    if refusal := _refusal(claim, sources):
        return _refused(refusal, language)
    tokens, evidence = read(claim), evidence_in(tuple(sources))
    assertions = [(token, part) for token in tokens for part in _assertions(token, evidence)]
    if sum(len(evidence.witnesses(part)) for _, part in assertions) > MAX_COMPARISONS:
        return _refused(TOO_LONG, language)
    objections, is_opinion = list[Objection](), False
    witnesses: dict[Token, list[Token]] = {}
    for token, part in assertions:
        agreeing, objection = _heard(part, evidence)
        witnesses.setdefault(token, []).extend(agreeing)
        if objection and qualifying.is_reworded(part, tokens, evidence):
            continue
        if objection and judgement and _is_opinion(part, evidence):
            is_opinion = True
        elif objection:
            objections.append(objection)
    for rule in (trend, sequence, person):
        objections += rule.objections(tokens, evidence)
    for objection in () if objections else pairing.objections(witnesses, evidence):
        if judgement and opinion.excuses_pairing(objection.span, tokens):
            is_opinion = True
        else:
            objections.append(objection)
    if objections:
        return Judgement(Verdict.UNSUPPORTED, _reasons(objections, claim, evidence, language))
    return Judgement(Verdict.INFERENCE if is_opinion else Verdict.SUPPORTED)


def _refused(why: Fault, language: Language) -> Judgement:
    return Judgement(Verdict.UNSUPPORTED, (Reason(why.code, why.wording[language]),))


def _refusal(claim: str, sources: Sequence[str]) -> Fault | None:
    too_much = len(sources) > MAX_SOURCES or sum(map(len, sources)) > MAX_SOURCES_LENGTH
    if too_much or len(claim) > MAX_CLAIM_LENGTH:
        return TOO_LONG
    if not any(source.strip() for source in sources):
        return NO_SOURCES
    return substance.lack_of(claim, read(claim), sources)


def _assertions(token: Token, evidence: Evidence) -> Iterable[Token]:
    """In "A and B were normal", each of the two needs a witness of its own."""
    if token.role in ATTRIBUTES and len(token.owners) > 1:
        return [token.but(owners=(owner,)) for owner in token.owners]
    return () if token.key in _UNDERSTOOD else evidence.in_parts([token])


def _heard(token: Token, evidence: Evidence) -> tuple[list[Token], Objection | None]:
    """The witnesses that agree in everything or, if none does, what is wrong with the nearest."""
    agreeing, nearest, furthest = [], None, -1
    for witness in evidence.witnesses(token):
        for passed, rule in enumerate(AGREEMENTS):
            if found := rule.disagrees(token, witness, evidence):
                if passed > furthest:
                    nearest, furthest = Objection(found, token.span, witness), passed
                break
        else:
            agreeing.append(witness)
    return agreeing, None if agreeing else nearest or presence.absence_of(token, evidence)


def _is_opinion(token: Token, evidence: Evidence) -> bool:
    """The cough of "possibly a drug-induced cough" is a fact inside an opinion."""
    unhedged = token.but(mood=token.mood & ~Mood.DOUBTED)
    return opinion.excuses(token, evidence) or bool(_heard(unhedged, evidence)[0])


def _reasons(
    objections: list[Objection], claim: str, evidence: Evidence, language: Language
) -> tuple[Reason, ...]:
    merged: list[Objection] = []
    for objection in sorted(objections, key=lambda objection: objection.span):
        start, end = objection.span
        if merged and merged[-1].fault == objection.fault and start <= merged[-1].span[1] + 1:
            objection = replace(merged[-1], span=(merged.pop().span[0], end))
        merged.append(objection)
    return tuple(
        Reason(
            each.fault.code,
            each.fault.wording[language].format(words=claim[slice(*each.span)]),
            each.span,
            *(evidence.place_of(each.against) if each.against else ()),
        )
        for each in merged[:MAX_REASONS]
    )
