"""A prescription as a source, which its item on the worklist cites. Each step is a new version."""

from collections.abc import Collection, Mapping

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.accounts.models import User
from governance.sources import Card, Source, uuids
from knowledge.facts import Moment
from portal.pharmacy.models import Prescription
from portal.pharmacy.queries import visible_to

KIND = "prescription"


def source_of(prescription: Prescription) -> Source:
    return Source(KIND, str(prescription.id), prescription.version)


class PrescriptionShelf:
    def open(self, sources: Collection[Source], *, by: User) -> Mapping[Source, Card]:
        seen = visible_to(by).filter(id__in=uuids(source.id for source in sources))
        found = {str(each.id): each for each in seen}
        return {s: _card(s, found[s.id]) for s in sources if s.id in found}

    def latest(self, sources: Collection[Source]) -> Mapping[Source, int | None]:
        found = Prescription.objects.filter(id__in=uuids(source.id for source in sources))
        versions = {str(id_): version for id_, version in found.values_list("id", "version")}
        return {source: versions.get(source.id) for source in sources}


def _card(source: Source, prescription: Prescription) -> Card:
    return Card(
        source=source,
        patient_id=str(prescription.patient_id) if prescription.patient_id else None,
        label=_("Prescription review"),
        title=prescription.reference or prescription.get_basket_display(),
        when=str(Moment(timezone.localtime(prescription.asked_at))),
        details=((_("State"), prescription.get_state_display()),),
        text="\n".join(prescription.drugs),
        url=prescription.get_absolute_url(),
    )
