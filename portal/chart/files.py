"""Files as they arrive: found in folders, unpacked and decoded, within limits."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import AnyStr, BinaryIO, TextIO, cast

from django.utils.translation import gettext as _

from governance.accounts.languages import active_language
from knowledge.formats import folders, values
from knowledge.formats.decoding import encoding_of
from knowledge.formats.troubles import MB, not_text
from knowledge.text.storing import storable
from portal.chart.entries import Unreadable

MAX_DOCUMENT = 256 * MB  # What is parsed at once: a Bundle, or one line of NDJSON.
MAX_NOTE = 20 * MB
MAX_INFLATION = 200  # FHIR shrinks about 20 times under gzip.
SAMPLE = MB


@dataclass(frozen=True, slots=True)
class File:
    path: Path
    name: str  # As its sender knows it, with any folders.
    base: str = ""  # The FHIR server that it came from, where its resources do not say.

    @property
    def format(self) -> str:
        """The extension, as in "ndjson" for Patient.NDJSON.gz."""
        return PurePath(self.name.lower().removesuffix(".gz")).suffix.removeprefix(".")

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.is_file() else 0

    @property
    def _allowance(self) -> int:
        return max(MAX_DOCUMENT, MAX_INFLATION * self.size)

    @contextmanager
    def unpacked(self) -> Iterator[BinaryIO]:
        if not self.path.is_file():
            raise Unreadable(_("There is no such file or folder."))
        try:
            with self.path.open("rb") as packed:
                is_gzip = packed.peek(2).startswith(b"\x1f\x8b")
                yield cast(BinaryIO, gzip.GzipFile(fileobj=packed)) if is_gzip else packed
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise Unreadable(_("The gzip file is damaged or cut short.")) from None
        except OSError as error:
            message = _("The file cannot be read: %(cause)s.")
            raise Unreadable(message % {"cause": error.strerror}) from None

    def read(self, limit: int) -> bytes:
        with self.unpacked() as stream:
            return within(stream.read(limit + 1), limit)

    def lines(self) -> Iterator[str]:
        """Read as needed. Bytes that are not text become lone surrogates, to refuse by line."""
        allowance = self._allowance
        with self._decoded() as text:
            while line := within(text.readline(MAX_DOCUMENT + 1), MAX_DOCUMENT):
                if (allowance := allowance - len(line)) < 0:
                    message = _("The file unpacks to more than %(times)d times its size.")
                    raise Unreadable(message % {"times": MAX_INFLATION})
                yield line.lstrip("\ufeff")

    def text(self) -> str:
        """All its lines at once."""
        with self._decoded() as text:
            return within(text.read(MAX_DOCUMENT + 1), MAX_DOCUMENT).lstrip("\ufeff")

    @contextmanager
    def _decoded(self) -> Iterator[TextIO]:
        with self.unpacked() as stream, in_our_words():
            encoding = encoding_of(_telling_part(stream, self._allowance))
            stream.seek(0)
            try:
                yield io.TextIOWrapper(stream, encoding, errors="surrogateescape")
            except UnicodeError:
                raise not_text() from None


def _telling_part(stream: BinaryIO, limit: int) -> bytes:
    """The first that is not plain ASCII, however far in: the only Chinese may be one name."""
    part = first = stream.read(SAMPLE)
    while part and part.isascii() and b"\0" not in part and stream.tell() < limit:
        part = stream.read(SAMPLE)
    part = (part or first) + stream.readline(SAMPLE)
    return part + stream.read(len(part) % 2 * (b"\0" in part))  # Whole UTF-16 units.


def files_in(paths: Iterable[Path | str | File]) -> Iterator[File]:
    """The files named, and those in the folders named, but for hidden ones."""
    for given in paths:
        if isinstance(given, File):
            yield given
        else:
            yield from (File(path, storable(str(path))) for path in folders.files_in([given]))


def within(content: AnyStr, limit: int) -> AnyStr:
    if len(content) > limit:
        raise too_large(limit)
    return content


def too_large(limit: int) -> Unreadable:
    message = _("This is larger than the limit of %(size)d MB, once unpacked.")
    return Unreadable(message % {"size": limit // MB})


@contextmanager
def in_our_words() -> Iterator[None]:
    """What a reader of formats refuses, the chart refuses too."""
    try:
        yield
    except values.Unreadable as fault:
        raise Unreadable(fault.why[active_language()]) from None
