"""An event's proof that the product wrote it.

The chain seals whatever reaches the table, so alone it could not tell an act from a row that the
database's owner inserted. A voucher is a random number, which makes a copy show, and a signature.
"""

import json
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import models

from governance.audit import keys

VOUCHED = (
    *("at", "organisation_id", "actor_id", "account", "act", "patient_id"),
    *("target_type", "target_id", "deployment", "basis", "purpose", "channel", "address", "detail"),
)
NONCE_BYTES = 8


class VoucherField(models.BinaryField):
    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        return voucher_for(model_instance)


def voucher_for(event: models.Model) -> bytes:
    at, *values, detail = (getattr(event, column) for column in VOUCHED)
    texts = [None if value is None else str(value) for value in values]
    nonce = secrets.token_bytes(NONCE_BYTES)
    return nonce + keys.sign(_message(nonce, [_as_printed(at), *texts, json.dumps(detail)]))


def signature_in(voucher: bytes) -> bytes:
    return voucher[NONCE_BYTES:]


def vouches_for(voucher: bytes, texts: Sequence[str | None]) -> bool:
    """`texts` are the vouched columns, as PostgreSQL prints them."""
    try:
        return keys.is_genuine(signature_in(voucher), _message(voucher[:NONCE_BYTES], texts))
    except RecursionError:
        return False


def _as_printed(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(" ", "microseconds")[:26].rstrip("0").rstrip(".") + "+00"


def _message(nonce: bytes, texts: Sequence[str | None]) -> bytes:
    *plain, detail = texts
    return b"voucher" + nonce + _sorted([*plain, _parsed(detail or "null")]).encode()


def _number(text: str) -> float:
    return float(text) or 0.0


# jsonb reorders keys and respells numbers: 1e16 comes back whole, and -0.0 without its sign.
_parsed = json.JSONDecoder(parse_int=_number, parse_float=_number).decode
_sorted = json.JSONEncoder(sort_keys=True).encode
