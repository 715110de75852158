"""Bytes as text, before any splitting: in GBK, half of a character can be | ^ ~ or a backslash."""

import re

from django.utils.translation import gettext as _

from knowledge.formats.decoding import encoding_of
from knowledge.formats.values import Unreadable as NotText
from portal.chart.entries import Unreadable

_SAYS_LATIN = re.compile(rb"[^\r\n]{0,2000}\|8859/1[|~\r\n]")
_CONTROLS = re.compile(rb"[\x01-\x08\x0e-\x1f]")  # Which would make it no text at all.


def text_of(data: bytes, encoding: str = "") -> tuple[str, str]:
    """With the encoding that it was in. MSH-18 is too often wrong to be more than a hint."""
    try:
        encoding = encoding or _encoding_of(data)
        return data.decode(encoding).lstrip("\ufeff"), encoding
    except (UnicodeError, LookupError, NotText):
        message = _(
            "The message's encoding cannot be told, or is not the link's. Send UTF-8 or GBK."
        )
        raise Unreadable(message) from None


def _encoding_of(data: bytes) -> str:
    if data.isascii():
        return "utf-8"
    also = ["iso-8859-1"] if _SAYS_LATIN.match(data) else []
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    return encoding_of(_CONTROLS.sub(b"", lines), *also).lower().removesuffix("-sig")
