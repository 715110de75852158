"""Overrides, on pages that record their own read of the patient."""

from datetime import timedelta
from typing import Any

from django import template

from portal.interop.hooks import queries
from portal.pharmacy.models import Prescription
from portal.worklist.models import Item

register = template.Library()

AROUND = timedelta(days=3)
MOST = 10


@register.inclusion_tag("hooks/overrides.html", takes_context=True)
def overrides_near(context: template.Context, prescription: Prescription) -> dict[str, Any]:
    """So that a pharmacist need not ask a prescriber what they have already said."""
    if prescription.patient_id is None:
        return {}
    theirs = queries.overrides(context["user"]).filter(
        card__patient=prescription.patient_id,
        card__item=None,
        card__shown_at__range=(prescription.asked_at - AROUND, prescription.asked_at + AROUND),
    )
    return {"overrides": theirs[:MOST]}


@register.inclusion_tag("hooks/overrides.html", takes_context=True)
def overrides_of(context: template.Context, item: Item) -> dict[str, Any]:
    theirs = queries.overrides(context["user"]).filter(card__patient=item.patient_id)
    return {"overrides": theirs.filter(card__item=item)[:MOST]}
