"""Symmetric signatures, as the Standard Webhooks specification has them."""

import hmac
from base64 import b64decode, b64encode
from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from governance import secrets

SIZES = range(24, 65)
UNUSABLE = _("A signing secret is one of the server's keys: whsec_, then 24 to 64 bytes in base64.")


def secret_called(name: str) -> bytes:
    """Empty unless the server has a usable one of this name."""
    try:
        secret = b64decode((secrets.read(name) or "").removeprefix("whsec_"), validate=True)
    except ValueError:
        return b""
    return secret if len(secret) in SIZES else b""


def headers_for(id_: str, body: bytes, *, at: int, keys: Iterable[bytes]) -> dict[str, str]:
    signed = f"{id_}.{at}.".encode() + body
    signatures = (f"v1,{b64encode(hmac.digest(key, signed, 'sha256')).decode()}" for key in keys)
    return {
        "webhook-id": id_,
        "webhook-timestamp": str(at),
        "webhook-signature": " ".join(signatures),
    }
