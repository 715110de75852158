"""What each of several machines does for its own data folder, where one machine has its worker."""

from threading import Thread

from django.conf import settings

from governance.accounts.models import Organisation
from governance.audit.chain import sealing
from governance.files import copies
from knowledge.library.index.catalogue import catalogue_of, stamp_of
from portal.config.sweeper import sweep_for_ever


def start() -> None:
    """Indexing a large library takes minutes, for which no checkpoint may wait."""
    if settings.FILES_ARE_SHARED:
        for chores in ([sealing.witness], [_index_libraries, copies.forget_unused]):
            Thread(target=sweep_for_ever, args=[chores], name="chores", daemon=True).start()


def _index_libraries() -> None:
    """Or the first question after an approval would wait for it."""
    for organisation_id in Organisation.objects.values_list("id", flat=True):
        catalogue_of(organisation_id, stamp_of(organisation_id))
