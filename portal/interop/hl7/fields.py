"""A field, split and unescaped only as far as it is read (HL7 v2.5, chapter 2)."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from knowledge.text.folding import narrow
from portal.interop.hl7.encoding import text_of

NULL = '""'
_LAYOUT = {".br": "\n", ".sp": "\n", ".ce": "\n", ".sk": " "}


class Marks(NamedTuple):
    """The delimiters, in the order in which MSH gives them."""

    field: str = "|"
    component: str = "^"
    repeat: str = "~"
    escape: str = "\\"
    subcomponent: str = "&"

    @property
    def letters(self) -> dict[str, str]:
        return dict(zip("FSRET", self, strict=True))

    def escaped(self, text: str) -> str:
        names = {mark: letter for letter, mark in self.letters.items()}
        line = "".join(filter(str.isprintable, text))
        return "".join(f"{self.escape}{names[c]}{self.escape}" if c in names else c for c in line)

    def unescaped(self, raw: str) -> str:
        """A backslash that begins no known sequence is text, as in "3\\4"."""
        return _sequences(self.escape).sub(self._meaning, raw) if self.escape in raw else raw

    def _meaning(self, found: re.Match[str]) -> str:
        if (name := found[1])[0] != "X":
            return self.letters.get(name) or _LAYOUT.get(name[:3], "")
        with suppress(ValueError):
            return re.sub(r"\r\n?", "\n", text_of(bytes.fromhex(name[1:]))[0]).replace("\0", "")
        return found[0]


@lru_cache(maxsize=16)
def _sequences(escape: str) -> re.Pattern[str]:
    layout = r"\.(?:br|sp|ce|sk|fi|nf|in|ti) ?[+-]?\d{0,4}"
    known = rf"[FSRETHN]|X(?:[0-9A-Fa-f]{{2}})++|[CM][0-9A-Fa-f]{{4,6}}|{layout}"
    return re.compile(f"{re.escape(escape)}({known}){re.escape(escape)}")


class Field:
    """Also a component or a subcomponent. All are numbered from 1, and those not sent are empty."""

    __slots__ = ("_depth", "_marks", "raw")

    def __init__(self, raw: str, marks: Marks, depth: int = 0) -> None:
        self.raw, self._marks, self._depth = raw, marks, depth

    def __bool__(self) -> bool:
        """Whether it says anything, if only that what was said before is cleared."""
        return bool(self.raw) and bool(self._content)

    def __getitem__(self, number: int) -> "Field":
        return Field(self._raw_part(number), self._marks, 1)

    def part(self, number: int) -> str:
        raw = self.raw and self._raw_part(number)
        return raw if not raw or raw.isalnum() else Field(raw, self._marks, 1).text

    @property
    def repeats(self) -> list["Field"]:
        return [Field(each, self._marks) for each in self.raw.split(self._marks.repeat)]

    @property
    def is_null(self) -> bool:
        return NULL in self.raw and not self._content.strip('"' + "".join(self._marks))

    @property
    def text(self) -> str:
        """All of it, since senders leave the marks in "10^9/L" and "3.5~5.5" unescaped."""
        if not self.raw or not self._content or self.is_null:
            return ""
        return self._marks.unescaped(self.raw).strip()

    @property
    def code(self) -> str:
        """The first component, in the spelling of HL7's tables."""
        return narrow(self.part(1)).upper() if self.raw else ""

    @property
    def _content(self) -> str:
        marks = self._marks
        return self.raw.strip(f" \t{marks.component}{marks.repeat}{marks.subcomponent}")

    def _raw_part(self, number: int) -> str:
        if self._depth:
            parts = self.raw.split(self._marks.subcomponent, number)
        else:
            parts = self.raw.partition(self._marks.repeat)[0].split(self._marks.component, number)
        return parts[number - 1] if number <= len(parts) else ""
