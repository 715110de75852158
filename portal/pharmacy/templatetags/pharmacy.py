from typing import Any
from uuid import UUID

from django import template
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from governance.access.keeping import first_of
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.audit import actions as audit
from governance.subjects.models import Encounter, Patient
from knowledge.drugs.review import wording
from knowledge.drugs.review.gaps import label_by_key
from knowledge.drugs.review.states import tone_of
from knowledge.drugs.review.values import GapType, Result
from knowledge.drugs.rules import Severity
from knowledge.facts import Text
from portal.pharmacy import matrix, presenters, queries
from portal.pharmacy.categories import category
from portal.pharmacy.models import Prescription
from portal.pharmacy.queries import LISTED
from portal.pharmacy.summaries import Summary, summaries

register = template.Library()

ON_THE_CHART = 3
ON_THE_HOME_PAGE = 20
WORDS: dict[str, Any] = {
    "check": wording.CHECKS,
    "severity": wording.SEVERITIES,
    "state": wording.STATES,
    "write_state": wording.WRITE_STATES,
}


@register.inclusion_tag("pharmacy/panel.html", takes_context=True)
def prescriptions_panel(
    context: template.Context, patient: Patient, encounter: Encounter | None
) -> dict[str, Any]:
    """On a page that records its own read of this chart."""
    return {
        **{name: context[name] for name in ("csrf_token", "may")},
        "patient": patient,
        "encounter": encounter,
        "rows": first_of(context["user"], _past, patient.id, most=ON_THE_CHART, rows=LISTED),
    }


def _past(by: User, patient_id: UUID) -> QuerySet[Prescription]:
    return queries.past(by, patient=Patient(id=patient_id))


@register.inclusion_tag("pharmacy/to_answer.html", takes_context=True)
def prescriptions_to_answer(context: template.Context) -> dict[str, Any]:
    by = context["user"]
    most = ON_THE_HOME_PAGE
    rows = first_of(by, queries.to_answer, most=most, rows=LISTED) if context["may"]["sign"] else []
    if rows:
        audit.record_list((row.patient_id for row in rows if row.patient_id), by=by)
    return {"rows": rows}


@register.filter
def summary(prescription: Prescription) -> Summary:
    return summaries().validate_python(prescription.summary)


@register.filter
def named(value: str, kind: str) -> str:
    words: Text = WORDS[kind][value]
    text = words[active_language()]
    return text[:1].upper() + text[1:]


@register.filter
def tone(severity: Severity) -> str:
    return tone_of(severity, False).value


@register.filter
def outcome(result: Result) -> str:
    return matrix.words_of(result)[active_language()]


@register.filter
def gaps(result: Result) -> str:
    return matrix.gaps_in_brief(result)[active_language()]


@register.filter
def cause(key: str) -> str:
    """What a group of reviews has in common."""
    if key == GapType.NONE:
        return _("No gap, and no finding that needs attention")
    return label_by_key(key)[active_language()]


@register.filter
def fault(code: str) -> str:
    return category(code)[active_language()]


@register.filter
def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "—"


register.filter("reading", presenters.reading_of)
register.filter("conditions", presenters.conditions_of)
