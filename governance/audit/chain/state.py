"""Whether the trail is guarded now. Quick enough for a page, `status` and the metrics."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.audit.chain import checkpoints, verifications
from governance.audit.chain.checkpoints import Checkpoint
from governance.audit.chain.sealing import backlog
from governance.audit.chain.verifications import Verification

PROMISE = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class State:
    waiting: int
    lag: timedelta
    checkpoint: Checkpoint | None
    verification: Verification | None

    @property
    def checkpoint_age(self) -> timedelta | None:
        return timezone.now() - self.checkpoint.at if self.checkpoint else None

    @property
    def is_damaged(self) -> bool:
        return bool(self.verification and self.verification.damage)

    @property
    def fault(self) -> str:
        """The gravest, or an empty string."""
        if self.verification and self.verification.damage:
            return str(self.verification.damage)
        if (age := self.checkpoint_age) is None:
            return _("There is no checkpoint. A worker must run, and be able to write its folder.")
        if age > PROMISE:
            message = _("The last checkpoint is %d seconds old, so newer events are not guarded.")
            return message % age.total_seconds()
        if self.lag > PROMISE:
            return _("Events have waited %d seconds to be sealed.") % self.lag.total_seconds()
        return ""


def state() -> State:
    return State(*backlog(), checkpoints.latest(), verifications.last())
