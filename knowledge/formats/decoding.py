"""Bytes as text."""

import codecs
import re

import chardet

from knowledge.formats import troubles

# Not Windows-1252: any bytes are valid in it, so English with a few words of GBK would be misread.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030"]
SAMPLE = 200_000  # What chardet looks at.
_ASCII = re.compile(rb"[\0-\x7f]*+")
# Each of these pairs is a common character in GBK, and a letter or a sign in UTF-8.
_EITHER = re.compile(rb"(?:[\0-\x7f]++|[\xc2-\xdf][\xa1-\xbf])*+")
_RUN = re.compile(r"[^\0-\x7f]+")
_ACCENTED = "[¡-«®-ɏ\u0300-\u036f]"
_WRITTEN = re.compile(
    rf"(?<=[A-Za-z]){_ACCENTED}+|{_ACCENTED}+(?=[A-Za-z])"  # José, °C
    r"|(?<=[0-9)])[²³¹ª]|[±×·]?[°µ¼½¾]|[¡-£¥§©«®±´¶·º»¿×÷é]"
    r"|[Α-Ω]|[±×·]?[α-ω]+|[Α-Ω]?[ά-ώ]{4,}|[А-я]{4,}"
)


def encoding_of(data: bytes, *also: str) -> str:
    # From just before the first byte that can tell, and at a whole unit of UTF-16.
    plain = 0 if data.isascii() else _ASCII.match(data).end()  # type: ignore[union-attr]
    sample = data[max(0, plain - 1000) // 2 * 2 :][:SAMPLE]
    if not sample.isascii() and _EITHER.fullmatch(data) and _is_garbled(sample):
        return "gb18030"
    if _is_utf8(sample):  # chardet would agree, and then spend long on finding the language.
        return "utf-8"
    allowed = [*ENCODINGS, *also]
    found = chardet.detect(sample, include_encodings=allowed, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise troubles.not_text()
    return found["encoding"]


def decode(data: bytes, declared: str | None = None) -> str:
    try:
        return data.decode(declared or encoding_of(data)).lstrip("\ufeff")
    except (UnicodeError, LookupError):
        raise troubles.not_text() from None


def _is_utf8(sample: bytes) -> bool:
    try:
        return "\0" not in codecs.getincrementaldecoder("utf-8")().decode(sample)
    except UnicodeError:
        return False


def _is_garbled(data: bytes) -> bool:
    """Whether UTF-8 makes of it what nobody writes, as it makes ½ƽ of 陆平 in GBK."""
    text, odd = data.decode(errors="ignore"), 0
    for run in _RUN.finditer(text):
        word = _WRITTEN.match(text, run.start())
        odd += -len(run[0]) if word and word.end() == run.end() else len(run[0])
    return odd >= 0
