"""Who cares for a patient in a stay. The roster is told all of it; a message may tell a part."""

from uuid import UUID

from portal.interop import roster
from portal.interop.hl7.models import Sender, Whereabouts
from portal.interop.hl7.reading.updates import Values


def follow(link: Sender, patient_id: UUID, stay_id: UUID, name: str, said: Values) -> None:
    """`name` is the stay's identifier."""
    known = Whereabouts.objects.update_or_create(stay_id=stay_id, defaults=said)[0]
    where = roster.Placement(patient_id, name, known.department, known.ward)
    roster.place(link, [where._replace(attending=known.attending)])
