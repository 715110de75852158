"""The forms that a sealed file takes, and the list of their hashes."""

from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from typing import Any

import orjson
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils import translation

from governance.accounts.languages import LOCALES

File = tuple[str, bytes]  # A path, which holds nothing that a person typed, and the content.

RECORD, ASSISTANTS, HOSPITAL = "record", "assistants", "hospital"  # The folders.


def columns(row: Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def data(path: str, value: object) -> File:
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    return f"{path}.json", orjson.dumps(value, default=_as_text, option=options)


def readable(path: str, template: str, context: Callable[[], dict[str, Any]]) -> Iterator[File]:
    """A page in each language. They are sealed too, so no later release changes what is read."""
    for language, locale in LOCALES.items():
        with translation.override(locale):
            page = render_to_string(
                f"inquiries/copy/{template}.html", context() | {"tongue": language}
            )
        yield f"{path}.{language}.html", page.encode()


def is_read_in(language: str, path: str) -> bool:
    return not path.endswith(".html") or path.endswith(f".{language}.html")


def digest_of(content: bytes) -> str:
    return sha256(content).hexdigest()


def inventory_of(digests: Mapping[str, str]) -> str:
    """In the form that `sha256sum -c` reads."""
    return "".join(f"{digest}  {path}\n" for path, digest in sorted(digests.items()))


def digests_in(inventory: str) -> dict[str, str]:
    lines = (line.partition("  ") for line in inventory.splitlines())
    return {path: digest for digest, _, path in lines}


def _as_text(value: object) -> str:
    return value.hex() if isinstance(value, bytes | memoryview) else str(value)
