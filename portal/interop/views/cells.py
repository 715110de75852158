"""A database's typed values as the text that a table's cell would hold. No digit is lost."""

import struct
from datetime import timedelta
from decimal import Decimal
from math import isfinite

from knowledge.formats.decoding import decode
from knowledge.formats.values import Unreadable

_NOT_TEXT = "\ufffd"  # Which makes its row a fault.


def text_of(value: object, *, decimal_mark: str = "", is_identifier: bool = False) -> str:
    match value:
        case None:
            return ""
        case str():
            return value
        case bool():
            return str(int(value))
        case float() if isfinite(value):
            number = Decimal(int(value)) if value.is_integer() else _shortest(value)
            return text_of(number, decimal_mark=decimal_mark)
        case Decimal() if value.is_finite():
            is_whole = is_identifier and value == value.to_integral_value()
            return str(int(value)) if is_whole else f"{value:f}".replace(".", decimal_mark or ".")
        case timedelta():  # MySQL's TIME.
            minutes, seconds = divmod(int(value.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case bytes() | bytearray() | memoryview():
            return _from_bytes(bytes(value), is_identifier=is_identifier)
    return str(value)


def _shortest(number: float) -> Decimal:
    """A four-byte 5.8 comes from some drivers as 5.800000190734863."""
    if abs(number) < 1e38 and _narrowed(number) == number:
        spellings = (f"{number:.{digits}g}" for digits in range(1, 10))
        return Decimal(next(each for each in spellings if _narrowed(float(each)) == number))
    return Decimal(repr(number))


def _narrowed(number: float) -> object:
    return struct.unpack("f", struct.pack("f", number))[0]


def _from_bytes(content: bytes, *, is_identifier: bool) -> str:
    if content in (b"\0", b"\1"):  # MySQL's BIT.
        return str(content[0])
    if is_identifier and not content.isalnum():
        return content.hex()
    try:
        return decode(content)
    except Unreadable:
        return _NOT_TEXT
