"""Reads of what became of cards. The page that shows the result records the read."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta
from django.db.models import Count, Min, Q, QuerySet
from django.db.models.fields.json import KT
from django.utils import timezone

from governance.access.rights import Right, holds, patients_open_to
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.audit.refusals import Forbidden
from governance.subjects.models import Patient
from portal.interop.hooks.models import Card, Feedback, Outcome, Reason

MOST_RULES = 50
LATELY = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Tally:
    rule: str
    shown: int
    overridden: int
    wrong: int  # Of those, with the reason that the alert is wrong.
    accepted: int


def tallies(month: date, *, by: User) -> list[Tally]:
    """By rule, the most overridden first. They name no patient, so they count every chart."""
    if not (holds(by, Right.VET) or holds(by, Right.AUDIT)):
        raise Forbidden

    def cards(**said: str) -> Count:
        which = Q(**{f"feedback__{name}": value for name, value in said.items()})
        return Count("id", distinct=True, filter=which or None)

    counted = (
        _of_month(month, by)
        .values("alert")
        .annotate(
            words=Min(KT(f"rule__{active_language()}")),
            shown=cards(),
            overridden=cards(outcome=Outcome.OVERRIDDEN),
            wrong=cards(reason=Reason.WRONG),
            accepted=cards(outcome=Outcome.ACCEPTED),
        )
        .order_by("-overridden", "-shown", "alert")
        .values_list("words", "shown", "overridden", "wrong", "accepted")
    )
    return [Tally(*row) for row in counted[:MOST_RULES]]


def overrides(by: User) -> QuerySet[Feedback]:
    """Newest first. As with prescriptions, a pharmacist sees all but a restricted chart's."""
    whose = Q(card__patient__in=patients_open_to(by))
    if holds(by, Right.VET):
        whose |= Q(card__item=None) & (
            Q(card__patient=None) | Q(card__patient__is_restricted=False)
        )
    ours = Feedback.objects.filter(card__organisation=by.organisation_id)
    found = ours.filter(whose, outcome=Outcome.OVERRIDDEN)
    return found.select_related("card__patient", "card__person")


def overrides_in(month: date, *, by: User) -> QuerySet[Feedback]:
    return overrides(by).filter(card__in=_of_month(month, by))


def overridden_lately(patient: Patient, *, by: User) -> set[str]:
    """The alerts that this person has set aside for this patient."""
    cards = Card.objects.filter(patient=patient, person=by, shown_at__gt=timezone.now() - LATELY)
    return set(cards.filter(feedback__outcome=Outcome.OVERRIDDEN).values_list("alert", flat=True))


def _of_month(month: date, by: User) -> QuerySet[Card]:
    start = datetime.combine(month.replace(day=1), time(), by.organisation.zone)
    period = {"shown_at__gte": start, "shown_at__lt": start + relativedelta(months=1)}
    return Card.objects.filter(organisation=by.organisation_id, item=None, **period)
