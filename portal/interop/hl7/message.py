"""Text as messages, and a message as segments."""

import re
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from knowledge.formats.troubles import MB
from portal.chart.entries import Unreadable
from portal.interop.hl7.fields import Field, Marks

MAX_SIZE = 16 * MB
MAX_SEGMENTS = 10_000
MAX_REPEATS = 50_000
_MARKS = re.compile(r"MSH([^\w\s])([^\w\s]{2,5}?)\1", re.ASCII)
_ENVELOPE = re.compile(r"(?:FHS|BHS|BTS|FTS)(?:[^\w\s]|$)")
_TEXT_ENDS = {"OBX": 7, "NTE": 3}  # The last field that may hold lines of text.
_PADDING = " \t\x0b\x1a\x1c\ufeff"


class Segment:
    __slots__ = ("_fields", "_marks", "line", "name")

    def __init__(self, line: str, marks: Marks) -> None:
        self.line, self.name, self._marks = line, line[:3], marks
        self._fields = line.split(marks.field, 100)
        if self.name == "MSH":  # Its first field is the separator itself.
            self._fields.insert(1, marks.field)

    def __bool__(self) -> bool:
        return bool(self.name)

    def __getitem__(self, number: int) -> Field:
        return Field(self._fields[number] if number < len(self._fields) else "", self._marks)


ABSENT = Segment("", Marks())
NOTHING = ABSENT[1]


class Group(tuple[Segment, ...]):
    """Segments that belong together, such as a patient's or an order's."""

    def first(self, name: str) -> Segment:
        return next((each for each in self if each.name == name), ABSENT)

    def all(self, *names: str) -> list[Segment]:
        return [each for each in self if each.name in names]

    def before(self, *names: str) -> "Group":
        end = next((at for at, each in enumerate(self) if each.name in names), len(self))
        return Group(self[:end])

    def split(self, *heads: str) -> list["Group"]:
        """Each begins at a head. A later one of `heads` stays with an earlier: OBR with its ORC."""
        groups: list[list[Segment]] = []
        last = len(heads)
        for each in self:
            if each.name in heads:
                if (rank := heads.index(each.name)) <= last:
                    groups.append([])
                last = rank
            if groups:
                groups[-1].append(each)
        return [Group(each) for each in groups]


class Message:
    def __init__(self, text: str) -> None:
        lines = _lines(text)
        self.marks = marks_of(lines[0] if lines else "")
        repeats = text.count(self.marks.repeat) + text.count(f"{self.marks.escape}X")
        if len(lines) > MAX_SEGMENTS or repeats > MAX_REPEATS:
            message = _("A message can have up to %(segments)d segments and %(repeats)d repeats.")
            raise Unreadable(message % {"segments": MAX_SEGMENTS, "repeats": MAX_REPEATS})
        self.segments = Group(Segment(line, self.marks) for line in _joined(lines, self.marks))
        self.header = self.segments[0]
        self.type = self.header[9].code
        self.event = self.header[9].part(2).upper() or self.segments.first("EVN")[1].code
        if self.segments.first("DSC")[1] or self.header[14]:
            raise Unreadable(_("It is a part of a longer message. Send that whole."))


def marks_of(header: str) -> Marks:
    found = _MARKS.match(header)
    marks = Marks(found[1], *found[2][:4]) if found else None
    if not marks or len(set(marks)) < len(marks) or not "".join(marks).isascii():
        raise Unreadable(_("It does not begin with an MSH segment, as an HL7 v2 message does."))
    return marks


def header_of(text: str) -> Segment:
    """As much as can be read of a message that cannot."""
    line = next(iter(_lines(text[:10_000])), "")
    try:
        return Segment(line, marks_of(line))
    except Unreadable:
        return ABSENT


def messages_in(lines: Iterable[str]) -> Iterator[str]:
    """Those of a file or a batch. A title above the first is left out, but no segment is."""
    held: list[str] = []
    size = 0
    for line in lines:
        for piece in _pieces(line.rstrip("\r\n").lstrip(_PADDING[2:])):
            if held and _MARKS.match(piece):
                yield from _whole(held)
                held, size = [], 0
            if (size := size + len(piece) + 1) > MAX_SIZE + 1:
                raise too_large()
            if not _ENVELOPE.match(piece):
                held.append(piece)
    yield from _whole(held)


def too_large() -> Unreadable:
    return Unreadable(_("A message can be up to %(size)d MB.") % {"size": MAX_SIZE // MB})


def lines_in(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def _pieces(line: str) -> list[str]:
    """Files that were joined with `cat` have the next header in the middle of a line."""
    return [p for p in re.split(r"(?=MSH\|\^~\\&)", line) if p] if "MSH|" in line[1:] else [line]


def _whole(lines: list[str]) -> Iterator[str]:
    if any(re.match(r"MSH|[A-Z][A-Z\d]{2}\|", line) for line in lines):
        yield "\n".join(lines).strip(f"{_PADDING}\n")


def _lines(text: str) -> list[str]:
    stripped = (line.strip(_PADDING) for line in lines_in(text.replace("\0", "")))
    return [line for line in stripped if line]


def _joined(lines: list[str], marks: Marks) -> Iterator[str]:
    """Senders leave line breaks in a report's text unescaped. Anywhere else, one is damage."""
    is_segment = re.compile(rf"[A-Z][A-Z\d]{{2}}{re.escape(marks.field)}|[A-Z]{{3}}$").match
    parts, fields = [lines[0]], 0
    for number, line in enumerate(lines[1:], 2):
        is_in_text = fields <= _TEXT_ENDS.get(parts[0][:3], -1)
        fields += line.count(marks.field)
        if line.startswith(f"ADD{marks.field}"):
            parts.append(line[4:])
        elif is_segment(line) and (len(line) > 3 or not is_in_text):
            yield "".join(parts)
            parts, fields = [line], line.count(marks.field)
        elif is_in_text:
            parts.append(f"\n{line}")
        else:
            raise Unreadable(
                _("Line %(number)d of the message is no segment.") % {"number": number}
            )
    yield "".join(parts)
