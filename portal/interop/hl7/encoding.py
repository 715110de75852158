"""Bytes as text, before any splitting: in GBK, half of a character can be | ^ ~ or a backslash."""

import re

import chardet
from django.utils.translation import gettext as _

from knowledge.formats.decoding import ENCODINGS
from portal.chart.entries import Unreadable

_SAYS_LATIN = re.compile(rb"[^\r\n]{0,2000}\|8859/1[|~\r\n]")
# A message may have no Chinese but a name, and 郑伟 in GBK is also valid UTF-8. What English text
# has in that range is an accent within a word, or the sign of a unit.
_STRAY = re.compile(r"(?<![A-Za-z])[^\0-\x7f°±²³µ·×αβγδκλμ](?![A-Za-z])")
_COMMON_HAN = re.compile(rb"(?:[\0-\x7f]|[\xc2-\xdf][\xa1-\xbf])*+")


def text_of(data: bytes, encoding: str = "") -> tuple[str, str]:
    """With the encoding that it was in. MSH-18 is too often wrong to be more than a hint."""
    try:
        encoding = encoding or _encoding_of(data)
        return data.decode(encoding).lstrip("\ufeff"), encoding
    except (UnicodeError, LookupError):
        message = _(
            "The message's encoding cannot be told, or is not the link's. Send UTF-8 or GBK."
        )
        raise Unreadable(message) from None


def _encoding_of(data: bytes) -> str:
    if data.isascii():
        return "utf-8"
    if _COMMON_HAN.fullmatch(data) and _STRAY.search(data.decode()):
        return "gb18030"
    allowed = [*ENCODINGS, "iso-8859-1"] if _SAYS_LATIN.match(data) else ENCODINGS
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    found = chardet.detect(lines, include_encodings=allowed, no_match_encoding="utf-8")
    return (found["encoding"] or "utf-8").lower().removesuffix("-sig")
