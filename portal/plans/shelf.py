"""A plan as a source. What it rests on is cited beside it, so it has only the one version."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _

from governance.access.rights import Right, patients_open_to
from governance.accounts.languages import active_language
from governance.accounts.models import User
from governance.sources import Card, Source, uuids
from portal.plans.models import Plan
from portal.plans.states import wiring_of

KIND = "plan"


def source_of(plan: Plan) -> Source:
    return Source(KIND, str(plan.id), 1)


class PlanShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        seen = Plan.objects.filter(patient__in=patients_open_to(by, Right.REPLAY))
        cards = map(_card, seen.filter(id__in=uuids(source.id for source in sources)))
        return {card.source: card for card in cards if card.source in sources}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        found = Plan.objects.filter(id__in=uuids(source.id for source in sources))
        kept = set(map(source_of, found.exclude(state=Plan.State.CANCELLED)))
        return {source: 1 if source in kept else None for source in sources}


def _card(plan: Plan) -> Card:
    return Card(
        source=source_of(plan),
        patient_id=str(plan.patient_id),
        label=_("Precondition plan"),
        title=wiring_of(plan.definition_id).definition.title[active_language()],
        details=((_("State"), plan.get_state_display()),),
        text=plan.goal,
        url=plan.get_absolute_url(),
        if_withdrawn=_("This plan has been cancelled."),
    )
