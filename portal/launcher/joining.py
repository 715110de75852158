"""What is checked before a machine may work for the installation, each time that it starts."""

from collections.abc import Iterator
from time import sleep

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from portal.config import sweeper
from portal.launcher import marks, roll_call, valkey
from portal.launcher.marks import Keys
from portal.launcher.models import Installation
from portal.launcher.roll_call import Roll


def join(*, with_chat_model: bool = False, anew: bool = False) -> Roll:
    """Call it in a `turn`. Returns those that run already, or raises `CommandError`."""
    if fault := valkey.fault(settings.REDIS_URL):
        raise CommandError(_("Redis cannot be used: %s") % fault)
    if not anew:
        marks.refuse(Keys.here().fault() or marks.store_fault())
    roll = roll_call.call()
    if fault := next(_clashes(roll, with_chat_model), ""):
        raise CommandError(fault)
    marks.note(anew=anew)
    return roll


def require_same_redis(roll: Roll) -> None:
    """A worker that has ended looks like one on another Redis, until the other sweeps again."""
    if seen := dict(roll.strays().values_list("name", "seen_at")):
        sleep(sweeper.SECONDS + 1)
        for stray in roll_call.call().strays().filter(name__in=seen):
            if stray.seen_at > seen[stray.name]:
                message = _("The worker %s uses another Redis. Give all the same REDIS_URL.")
                raise CommandError(message % stray)


def _clashes(roll: Roll, with_chat_model: bool) -> Iterator[str]:
    ours = str(Installation.objects.first() or "")
    for member in roll.members:
        if member.installation != ours:
            message = _(
                "%s uses this Redis database for another installation. Give each a number of "
                "its own in REDIS_URL."
            )
        elif not member.keys.can_read(Keys.here()):
            message = _(
                "%s is running, and lacks a key that this machine would sign with. Give it the "
                "new key as an old one first, or stop it."
            )
        elif with_chat_model:
            message = _(
                "%s is running, and could not reach a local chat model of this machine's. Set "
                "COUNTERSIGN_MODEL=none, and use a model server."
            )
        else:
            continue
        yield message % member.name
