from portal.interop.outbox.models.announcing import AnnouncedRun, AnnouncedStep
from portal.interop.outbox.models.letters import ANNOUNCEMENTS, DOCUMENTS, Kind, Letter, State
from portal.interop.outbox.models.links import Destination, Recipient, Refused, Webhook

__all__ = [
    "ANNOUNCEMENTS",
    "DOCUMENTS",
    "AnnouncedRun",
    "AnnouncedStep",
    "Destination",
    "Kind",
    "Letter",
    "Recipient",
    "Refused",
    "State",
    "Webhook",
]
