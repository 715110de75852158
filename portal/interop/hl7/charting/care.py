"""Who cares for a patient in a stay. The roster is told all of it; a message may tell a part."""

from uuid import UUID

from django.db.models.functions import Now

from portal.interop import roster
from portal.interop.hl7.models import Sender, Whereabouts
from portal.interop.hl7.reading.updates import Values
from portal.interop.models import Posting


def follow(link: Sender, patient_id: UUID, stay_id: UUID, name: str, said: Values) -> None:
    """`name` is the stay's identifier."""
    known = Whereabouts.objects.update_or_create(stay_id=stay_id, defaults=said)[0]
    where = roster.Placement(patient_id, name, known.department, known.ward)
    roster.place(link, [where._replace(attending=known.attending)])


def end(patient_id: UUID, stay_id: UUID | None) -> None:
    """The stay was never this patient's, or has become a part of another."""
    Posting.objects.filter(patient=patient_id, visit=str(stay_id)).update(ends_at=Now())
