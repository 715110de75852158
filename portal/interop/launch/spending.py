"""Taking a record system's word once, across all web processes."""

from datetime import timedelta
from hashlib import sha256
from uuid import UUID

import orjson
from django.utils import timezone

from governance import statements
from portal.interop.launch.models import Launch, Spent

REMEMBERED = timedelta(hours=1)  # Longer than any token or link is taken, on any of our clocks.
_SPEND = f"""
    INSERT INTO {Spent._meta.db_table} (digest, ends_at) VALUES (%(digest)s, %(ends_at)s)
    ON CONFLICT DO NOTHING RETURNING 1
"""


def is_first_use(*name: str) -> bool:
    digest = UUID(bytes=sha256(orjson.dumps(name)).digest()[:16])
    ends_at = timezone.now() + REMEMBERED
    return bool(statements.execute(_SPEND, {"digest": digest, "ends_at": ends_at}))


def sweep() -> None:
    for model in (Spent, Launch):
        model.objects.filter(ends_at__lt=timezone.now()).delete()
