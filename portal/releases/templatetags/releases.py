from typing import Any

from django import template

from governance.approval.models import State
from portal.releases import presenters
from portal.releases.comparing import Report
from portal.releases.models import Release
from portal.releases.standing import evaluations_of, standing_of

register = template.Library()

SHOWN = 5  # Reasons. The evaluation's own page has the rest.


@register.inclusion_tag("admin/releases/panel.html")
def release_panel(item: Release) -> dict[str, Any]:
    standing = standing_of(item) if item.state == State.IN_REVIEW else None
    last = standing.evaluation if standing else evaluations_of(item).first()
    report = Report.load(last.report if last else {})
    notes = [*presenters.reasons_of(report), *presenters.troubles_of(report)]
    return {"item": item, "standing": standing, "evaluation": last, "notes": notes[:SHOWN]}
