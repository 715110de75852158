import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

UNFINISHED = ".unfinished-"


class Folder(FileSystemStorage):
    """Django's own writes in place, where another process could read half a file."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_overwrite=True, **options)

    def _save(self, name: str, content: "File[bytes]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent, prefix=UNFINISHED, delete=False) as file:
            try:
                file.writelines(content.chunks())
                file.flush()
                os.fsync(file.fileno())  # Before the row that names it is committed.
                Path(file.name).replace(path)
            finally:
                Path(file.name).unlink(missing_ok=True)
        return name

    def listdir(self, path: Any) -> tuple[list[str], list[str]]:
        """As in a bucket, a folder that nothing was ever put in is empty."""
        folders, files = super().listdir(path) if self.exists(path) else ([], [])
        return folders, [name for name in files if not name.startswith(UNFINISHED)]
