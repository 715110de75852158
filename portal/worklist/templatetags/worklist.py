from typing import Any
from uuid import UUID

from django import template

from agents.runs.candidates import Candidate
from agents.runs.models import Run
from governance.access.keeping import first_of, ids_for
from governance.subjects.models import Patient
from knowledge.facts import Finding
from portal.worklist import queries
from portal.worklist.models import Item
from portal.worklist.occurrences import evidence_in, key_of
from portal.worklist.presenters import rows_of

register = template.Library()

ON_THE_CHART = 6
_ITEMS = Item.objects.select_related("patient", "owner")


@register.inclusion_tag("worklist/link.html", takes_context=True)
def worklist_link(context: template.Context) -> dict[str, Any]:
    return {"waiting": queries.waiting_for(context["user"])}


@register.inclusion_tag("worklist/panel.html", takes_context=True)
def items_panel(context: template.Context, patient: Patient) -> dict[str, Any]:
    """On a page that records its own read of this chart."""
    by = context["user"]
    items = first_of(by, queries.open_about, patient.id, most=None, rows=_ITEMS)
    return {
        "patient": patient,
        "rows": rows_of(items[:ON_THE_CHART], by=by),
        "count": len(items),
        "has_closed": bool(ids_for(by, queries.closed_about, patient.id, most=1)),
        "csrf_token": context["csrf_token"],
    }


@register.simple_tag(takes_context=True)
def items_raised(context: template.Context, run: Run, candidate: Candidate) -> Any:
    """None where this reader can raise none."""
    findings, patient = [*candidate.risks, *candidate.findings], run.grant.patient
    if not (findings and patient and context["may"]["read"]):
        return None
    return queries.items_from(findings, patient, by=context["user"])


@register.inclusion_tag("worklist/remind.html", takes_context=True)
def reminder_of(
    context: template.Context, finding: Finding, raised: dict[UUID, Item]
) -> dict[str, Any]:
    """Where it went or, if it may have something to add to that, a button."""
    item = raised.get(key := key_of(finding))
    is_covered = item and (
        item.run_id == context["run"].id
        or (
            set(evidence_in(finding.sources)) <= set(item.sources)
            and (item.is_open or item.encounter_id == context["run"].grant.encounter_id)
            and item.severity == finding.severity
        )
    )
    return {
        "key": key,
        "item": item if is_covered else None,
        "run": context["run"],
        "skill": context["skill"],
    }
