"""A review as the API gives it, in the shape that `schema.py` describes.

Twenty drugs make 190 pairs, which a serializer would take longer to write than code to check.
"""

from collections.abc import Iterable
from functools import cache, partial

import orjson

from governance.sources import Source
from knowledge.drugs.orders import Confidence, Order
from knowledge.drugs.review.values import Finding, Gap, Ground, Result
from knowledge.facts import Language
from portal.pharmacy.models import Prescription, Step

Json = dict[str, object]


def reply_of(asked: Prescription, steps: Iterable[Step], language: Language) -> bytes:
    review, ground = asked.review, cache(partial(_ground, language))
    drugs = [_drug(order) for order in review.orders]
    reply = {
        "id": asked.id,
        "version": asked.version,
        "state": asked.state,
        "patient": asked.patient_id,
        "reference": asked.reference,
        "rerun_of": asked.rerun_of_id,
        "as_of": review.as_of,
        "input_drugs": asked.drugs,
        "normalized_drugs": drugs[: review.prescribed],
        "current_drugs": drugs[review.prescribed :],
        "query_scope": review.query_scope,
        "context_used": review.context_used,
        "evidence_status": review.evidence_status,
        "gap_type": review.gap_type,
        "gaps": list(dict.fromkeys(gap.type for gap in review.gaps)),
        "gap_details": [_gap(gap, language) for gap in review.gaps],
        "findings": [_finding(f, list(map(ground, f.grounds)), language) for f in review.findings],
        "checks": list(map(_result, review.checks)),
        "pairs": list(map(_result, review.pairs)),
        "knowledge_version": review.knowledge_version,
        "tool_version": asked.tool_version,
        "ehr_write_state": review.ehr_write_state,
        "escalation": review.escalation,
        "agent_statement": review.statement[language],
        "needs_attention": asked.needs_attention,
        "interrupts": review.interrupts,
        "steps": list(map(_step, steps)),
    }
    return orjson.dumps(reply, option=orjson.OPT_NON_STR_KEYS | orjson.OPT_UTC_Z)


def _drug(order: Order) -> Json:
    """A name that was read only in part has no standard id."""
    ids = [ingredient.id for ingredient in order.ingredients]
    return {
        "input_name": order.text,
        "standard_id": "+".join(ids) if ids and order.confidence is not Confidence.LOW else None,
        "mapping_confidence": order.confidence,
        "ingredients": ids,
        "route": order.route,
        "suggestions": [suggestion.name for suggestion in order.suggestions],
    }


def _gap(gap: Gap, language: Language) -> Json:
    return {
        "type": gap.type,
        "cause": gap.cause,
        "text": gap.text[language],
        "checks": gap.checks,
        "orders": gap.orders,
    }


def _finding(finding: Finding, grounds: list[Json], language: Language) -> Json:
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "drugs": finding.drugs,
        "ingredients": finding.ingredients,
        "text": finding.text[language],
        "category": finding.category,
        "sources": list(map(_source, finding.sources)),
        "grounds": grounds,
        "is_conflict": finding.is_conflict,
        "interrupts": finding.interrupts,
    }


def _ground(language: Language, ground: Ground) -> Json:
    return {
        "severity": ground.severity,
        "text": ground.text[language],
        "source": ground.source and _source(ground.source),
        "source_name": ground.source_name and ground.source_name[language],
        "is_local": ground.is_local,
        "is_exception": ground.is_exception,
        "is_stale": ground.is_stale,
        "when": ground.when,
        "references": [{"kind": r.kind, "id": r.id, "title": r.title} for r in ground.references],
        "population": ground.population and ground.population[language],
        "limits": ground.limits and ground.limits[language],
    }


def _source(source: Source) -> Json:
    return {"kind": source.kind, "id": source.id, "version": source.version}


def _result(result: Result) -> Json:
    return {
        "check": result.check,
        "orders": result.orders,
        "state": result.state,
        "gaps": result.gaps,
        "severity": result.severity,
    }


def _step(step: Step) -> Json:
    by = step.by and step.by.username
    return {"move": step.move, "by": by, "at": step.at, "reason": step.reason}
