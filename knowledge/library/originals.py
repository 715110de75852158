"""A document's file and pictures as responses, in which nothing can act as us."""

from contextlib import suppress
from pathlib import Path

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.html import escape

from governance.accounts.languages import active_language
from governance.audit.refusals import Absent
from governance.files.copies import kept_on_disk
from knowledge.formats.values import Unreadable
from knowledge.library.models import Document
from knowledge.library.storing import name_of

INERT = {
    "Content-Security-Policy": (
        "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    ),
    "X-Frame-Options": "SAMEORIGIN",
    "X-DNS-Prefetch-Control": "off",
}


def download(document: Document) -> HttpResponseBase:
    return FileResponse(
        _stored(document.file_digest).open("rb"),
        as_attachment=True,
        filename=document.file_name,
        content_type="application/octet-stream",
        headers=INERT,
    )


def original(document: Document) -> HttpResponseBase:
    from knowledge.formats.facsimile import html_of

    try:
        return HttpResponse(html_of(document.file_name, _proven(document)), headers=INERT)
    except Unreadable as fault:
        return HttpResponse(escape(fault.why[active_language()]), headers=INERT)


def page(document: Document, number: int) -> HttpResponseBase:
    from knowledge.formats.pdf.pictures import page_picture

    if not (is_pdf(document) and 1 <= number <= (document.page_count or 0)):
        raise Absent
    try:
        return HttpResponse(page_picture(_proven(document), number), content_type="image/webp")
    except Unreadable:
        raise Absent from None


def picture(document: Document, number: int) -> HttpResponseBase:
    """What OCR read the passage with this number from."""
    digest = document.passages.filter(number=number).values_list("picture", flat=True).first()
    return HttpResponse(_stored(digest or "").read_bytes(), content_type="image/webp")


def is_pdf(document: Document) -> bool:
    """Passages can be read without their file, so a store that is away only hides its pages."""
    if document.page_count:
        with suppress(Absent, OSError), _stored(document.file_digest).open("rb") as file:
            return b"%PDF-" in file.read(1024)
    return False


def _proven(document: Document) -> Path:
    """The web server opens only files that a reader has already come through unharmed."""
    if not document.is_read:
        raise Absent
    return _stored(document.file_digest)


def _stored(digest: str) -> Path:
    if digest:
        with suppress(FileNotFoundError):
            return kept_on_disk(name_of(digest))
    raise Absent
