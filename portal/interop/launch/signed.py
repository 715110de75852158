"""A link that the record system signs with a key that it shares with us: docs/interop/launch.md."""

import hmac
import re
from collections.abc import Mapping
from time import time

from django.utils.translation import gettext as _

from portal.chart.entries import Address
from portal.interop.launch.arrivals import Arrival, BadLaunch
from portal.interop.launch.models import SignedLink
from portal.interop.launch.recognising import numbered
from portal.interop.launch.spending import is_first_use

SECONDS = 120  # Either way, since a workstation's clock may be fast.
_WORD = r"[^|\x00-\x1f\ufffd]"  # The last stands for bytes that were not UTF-8.
SIGNED = {
    "system": r"[-\w]{1,50}",
    "user": _WORD + "{1,150}",
    "patient": _WORD + "{1,100}",
    "visit": _WORD + "{0,100}",
    "time": "[0-9]{10}",
    "nonce": _WORD + "{8,64}",
}


def arrival_by(query: Mapping[str, str]) -> Arrival:
    said = {name: _part(query, name, form) for name, form in SIGNED.items()}
    signature = _part(query, "signature", "[0-9A-Fa-f]{64}").lower()
    door = _signer(said["system"], "|".join(said.values()).encode(), signature)
    if abs(time() - int(said["time"])) > SECONDS:
        raise BadLaunch(
            _(
                "The link has expired. Open the patient from the record system again. If this "
                "keeps happening, check this computer's clock."
            )
        )
    if not is_first_use("link", signature):
        raise BadLaunch(_("The link has been used. Open the patient from the record system again."))
    # A CHAR column pads what it holds.
    user, number, visit = (said[name].strip() for name in ("user", "patient", "visit"))
    stay = [Address("", f"Encounter?identifier={visit}")] if visit else []
    return Arrival(door, user, [numbered(door.issuer, number)], stay)


def _signer(system: str, text: bytes, signature: str) -> SignedLink:
    """Two hospitals may each call theirs "his". The key tells them apart."""
    keys = {door: door.secret() for door in SignedLink.in_force().filter(slug=system)}
    if not keys:
        raise BadLaunch(_("This record system has no approved link here."))
    signers = [
        door
        for door, key in keys.items()
        if key and hmac.compare_digest(hmac.new(key, text, door.digest).hexdigest(), signature)
    ]
    if len(signers) == 1:
        return signers[0]
    if faulty := signers or [door for door, key in keys.items() if key is None]:
        raise BadLaunch(faulty[0].blockers()[0], faulty[0])
    raise BadLaunch(_("The link's signature is wrong. Tell the information staff."))


def _part(query: Mapping[str, str], name: str, form: str) -> str:
    if not re.fullmatch(form, value := query.get(name, "")):
        message = _("The link's “%s” is missing or malformed. Tell the information staff.")
        raise BadLaunch(message % name)
    return value
