"""What we sent is in the record already, and must not come back as a second note."""

import re
from base64 import b64encode
from contextlib import suppress
from uuid import UUID

from portal.chart.entries import UUID_PATTERN, Unreadable
from portal.chart.fhir.values import Node, many, one, string, word
from portal.documents.models import Version
from portal.interop.outbox.fhir.documents import text_of
from portal.interop.outbox.fhir.names import SENT
from portal.interop.outbox.models import Kind, Letter


def is_echo(document: Node, organisation_id: UUID) -> bool:
    with suppress(Unreadable):  # The importer will say what is wrong with it.
        letter = _letter_of(document, organisation_id)
        return letter is not None and _says_nothing_new(document, letter)
    return False


def _says_nothing_new(document: Node, letter: Letter) -> bool:
    """What was signed there, or changed there after it was signed here, is news."""
    if letter.kind == Kind.FOR_SIGNING:
        return word(document, "docStatus") not in ("final", "amended", "entered-in-error")
    if letter.kind == Kind.DECISION:
        return True
    sent = text_of(Version.objects.get(document=letter.thread, number=letter.number))
    texts = {
        "".join(string(attachment, "data").split())
        for each in many(document, "content")
        if word(attachment := one(each, "attachment"), "contentType").startswith("text/plain")
    } - {""}
    return not texts or b64encode(sent.encode()).decode() in texts


def _letter_of(document: Node, organisation_id: UUID) -> Letter | None:
    for each in (one(document, "masterIdentifier"), *many(document, "identifier")):
        if each.get("system") == SENT and re.fullmatch(UUID_PATTERN, key := word(each, "value")):
            return Letter.objects.filter(key=key, line__organisation=organisation_id).first()
    return None
