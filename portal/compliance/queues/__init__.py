"""What waits for an officer's finding."""

from typing import Any

from portal.compliance.queues.emergencies import Emergencies
from portal.compliance.queues.flagged import UnusualVolume
from portal.compliance.queues.items import Queue
from portal.compliance.queues.overrides import Overrides

QUEUES: dict[str, Queue[Any]] = {
    queue.slug: queue for queue in (Emergencies(), Overrides(), UnusualVolume())
}
