"""Where a document's file, pictures and passages are kept."""

from collections.abc import Sequence
from hashlib import blake2b, sha256
from uuid import UUID, uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection, transaction

from knowledge.formats.values import Piece
from knowledge.library.models import Document
from knowledge.text.sentences import language_of

COPY = """COPY library_passage
    (id, document_id, number, headings, page, text, is_table, picture, digest) FROM STDIN"""


def name_of(digest: str, folder: str = "library") -> str:
    return f"{folder}/{digest[:2]}/{digest}"


def keep(content: bytes, folder: str = "library") -> str:
    """Store a file under its digest, whole or not at all."""
    digest = sha256(content).hexdigest()
    default_storage.save(name_of(digest, folder), ContentFile(content))
    return digest


def wording(headings: Sequence[str], text: str) -> str:
    """A passage as an embedding model reads it."""
    return "\n".join([*headings[-2:], text])


@transaction.atomic
def store_passages(document: Document, pieces: Sequence[Piece]) -> None:
    """Make these a draft's passages."""
    pictures = {image: keep(image) for image in {piece.image for piece in pieces} if image}
    document.passages.all().delete()
    with connection.wrap_database_errors, connection.cursor().copy(COPY) as copy:
        for number, piece in enumerate(pieces):
            words = wording(piece.headings, piece.text)
            digest = UUID(bytes=blake2b(words.encode(), digest_size=16).digest())
            place = (uuid4(), document.id, number, list(piece.headings), piece.page)
            picture = pictures.get(piece.image, "")
            copy.write_row((*place, piece.text, piece.is_table, picture, digest))
    sample = pieces[:: len(pieces) // 50 + 1]
    document.language = language_of(" ".join(piece.text for piece in sample))
    document.passage_count = len(pieces)
    Document.objects.filter(id=document.id).update(
        language=document.language, passage_count=document.passage_count
    )
