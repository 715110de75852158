"""Finding the files in folders, and removing stored ones that nothing needs any more."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from django.core.files.storage import default_storage
from django.db import transaction

from governance.accounts.models import Organisation
from knowledge.library.models import Document, Passage
from knowledge.library.storing import name_of

LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")  # What systems and editors leave.


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """In the order of their names. What cannot be listed is given as it is, and fails to open."""
    for path in paths:
        if not (path.is_dir() and os.access(path, os.R_OK | os.X_OK)):
            yield path
            continue
        inside = sorted(each for each in path.iterdir() if not each.name.startswith(LITTER))
        yield from files_in(each for each in inside if not (each.is_symlink() and each.is_dir()))


def release(digests: Collection[str]) -> None:
    """After the commit, remove those of these files and pictures that nothing refers to."""
    if wanted := set(digests) - {""}:
        transaction.on_commit(lambda: _remove(wanted), robust=True)


@transaction.atomic
def _remove(digests: set[str]) -> None:
    """Organisations share equal files, and each stores them only during its own turn."""
    list(Organisation.objects.select_for_update(no_key=True))
    documents = Document.objects.filter(file_digest__in=digests)
    passages = Passage.objects.filter(picture__in=digests)
    digests -= set(documents.values_list("file_digest", flat=True))
    for digest in digests - set(passages.values_list("picture", flat=True)):
        default_storage.delete(name_of(digest))
