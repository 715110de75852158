"""Resends. Senders also use a control id again, so the content has to agree as well."""

from datetime import timedelta
from hashlib import blake2b
from typing import TYPE_CHECKING
from uuid import UUID

from django.db.models.functions import Now

from governance import statements
from governance.accounts.models import Organisation
from portal.interop.hl7.models import Receipt, Sender

if TYPE_CHECKING:
    from portal.interop.hl7.message import Message

KEPT_FOR = timedelta(days=90)  # After which a message's own time still keeps it from doing harm.
_SEEN = f"""
    SELECT 1 WHERE EXISTS (SELECT FROM {Receipt._meta.db_table} WHERE whole = %(whole)s)
        OR %(content)s = (SELECT content FROM {Receipt._meta.db_table} WHERE control = %(control)s
            ORDER BY id DESC LIMIT 1)
"""


def receipt_for(message: "Message", hospital: Organisation, link: Sender | None) -> Receipt:
    header, way = message.header, f"{link.slug} {link.issuer}" if link else ""
    control = _hashed(str(hospital.id), way, *(header[at].raw for at in (3, 4, 10)))
    padding = f"{message.marks.field} "
    lines = (each.line.rstrip(padding) for each in message.segments[1:])
    content = _hashed(control.hex, header[9].raw, *lines)
    whole = _hashed(content.hex, header[7].raw)
    return Receipt(organisation=hospital, control=control, content=content, whole=whole)


def is_resend(receipt: Receipt) -> bool:
    """Under a new MSH-7 too, unless its control id has been used for something else since."""
    hashes = {"whole": receipt.whole, "content": receipt.content, "control": receipt.control}
    return bool(statements.execute(_SEEN, hashes))


def sweep() -> None:
    old = Receipt.objects.filter(received_at__lt=Now() - KEPT_FOR)
    Receipt.objects.filter(id__in=old.values("id")[:5000]).delete()


def _hashed(*texts: str) -> UUID:
    joined = "\r".join(texts).encode(errors="replace")
    return UUID(bytes=blake2b(joined, digest_size=16).digest())
