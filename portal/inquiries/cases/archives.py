"""Sealed files, unchanged, in a ZIP archive with an inventory of its own."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.template.loader import render_to_string
from django.utils import timezone, translation

from governance.accounts.languages import LOCALES
from knowledge.facts import Language
from portal.inquiries.cases import files
from portal.inquiries.cases.verifying import files_of
from portal.inquiries.models import Case
from portal.inquiries.wording import ARCHIVES

FOLDERS = {"patient": (files.RECORD,), "drafts": (files.ASSISTANTS, files.HOSPITAL)}


def packed(case: Case, archive: str, language: Language) -> tuple[IO[bytes], str]:
    """The archive, and the digest of its inventory."""
    file, digests = TemporaryFile(), {}  # noqa: SIM115
    when = timezone.localtime(case.seal.sealed_at, case.organisation.zone).timetuple()[:6]
    with ZipFile(file, "w") as zipped:

        def add(path: str, content: bytes) -> str:
            entry = ZipInfo(path, when)
            entry.external_attr = 0o100600 << 16  # A plain file, for its owner alone.
            zipped.writestr(entry, content, ZIP_DEFLATED, compresslevel=3)
            return files.digest_of(content)

        for path, content in _contents(case, archive, language):
            digests[path] = add(path, content)
        digest = add("SHA256SUMS", files.inventory_of(digests).encode())
    file.seek(0)
    return file, digest


def _contents(case: Case, archive: str, language: Language) -> Iterator[files.File]:
    title, folders = ARCHIVES[archive], FOLDERS[archive]
    is_internal = files.HOSPITAL in folders
    with translation.override(LOCALES[language]), timezone.override(case.organisation.zone):
        about = {"seal": case.seal, "title": title, "is_internal": is_internal, "tongue": language}
        cover = render_to_string("inquiries/copy/cover.html", about)
    yield "index.html", cover.encode()
    if is_internal:
        yield "SEALED-INVENTORY", case.seal.inventory.encode()
    for path, content in files_of(case):
        if path.partition("/")[0] in folders and files.is_read_in(language, path):
            yield path, content
