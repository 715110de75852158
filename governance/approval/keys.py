"""Where an API key may go before a second person has agreed.

Once a version that names a key has been approved, in any organisation, a version that is not in
force may send that key only to an origin where one of its own organisation's in force sends it.
Until then the key is being set up, and may be tried anywhere.
"""

from collections.abc import Iterator
from urllib.parse import urlsplit

from django.apps import apps
from django.utils.translation import gettext as _

from governance.accounts.models import User
from governance.approval.models import Approvable, State
from governance.audit.refusals import Refusal, write

USUAL_PORTS = {"http": ":80", "https": ":443"}


@write
def require_approved_addresses(item: Approvable, *, by: User) -> None:
    """Call it before anything connects on behalf of a version that may not be in force."""
    for key, origins in new_addresses(item).items():
        message = _(
            "Nothing was sent. The key “%(key)s” has been approved for use, but no version in "
            "force sends it to %(origins)s, so a reviewer must approve the new address first. To "
            "try it before that, have a key for this address put on the server under a new name."
        )
        raise Refusal(message % {"key": key, "origins": origins}, code="new_address")


def cautions(item: Approvable) -> dict[str, str]:
    text = _(
        "The key “%(key)s” will go to a new address: %(origins)s. Whoever runs that server can "
        "then use the key wherever it is accepted."
    )
    found = new_addresses(item).items()
    return {f"key:{key}": text % {"key": key, "origins": origins} for key, origins in found}


def new_addresses(item: Approvable) -> dict[str, str]:
    """By key, the origins that approving this version would open to it, as a list to be read."""
    decided = list(_ever_approved()) if item.keys_used() else []
    found = {}
    for key in item.keys_used():
        users = [each for each in decided if key in each.keys_used()]
        ours = (each for each in users if each.organisation_id == item.organisation_id)
        known = (_origins(each, key) for each in ours if each.state == State.APPROVED)
        if users and (new := _origins(item, key).difference(*known)):
            found[key] = ", ".join(sorted(new))
    return found


def _ever_approved() -> Iterator[Approvable]:
    """Retired ones too, since retiring needs no second person."""
    for model in apps.get_models():
        if issubclass(model, Approvable) and model.keys_used is not Approvable.keys_used:
            yield from model._default_manager.filter(state__in=[State.APPROVED, State.RETIRED])


def _origins(item: Approvable, key: str) -> set[str]:
    addresses = (urlsplit(each.lower()) for each in item.keys_used()[key] if each)
    return {
        f"{url.scheme}://{url.netloc.rpartition('@')[2]}".removesuffix(
            USUAL_PORTS.get(url.scheme, "")
        )
        for url in addresses
    }
