"""The resources in a JSON or NDJSON file."""

import json
from collections.abc import Iterator
from itertools import chain, count
from typing import Any, NamedTuple

import orjson
from django.utils.translation import gettext as _

from knowledge.text.storing import storable
from portal.chart.entries import Unreadable
from portal.chart.fhir.values import Node, one, string, word
from portal.chart.files import File

FORMATS = ("json", "ndjson", "jsonl")
MAX_BUNDLE_DEPTH = 8

# Decimals stay the text that was sent, because 1.50 says more than 1.5.
_decode = json.JSONDecoder(parse_float=str, parse_constant=str, strict=False).decode


class Found(NamedTuple):
    where: str
    content: Node | Unreadable
    bundle: str = ""  # Where the Bundle that holds it is.
    full_url: str = ""


def is_fhir(file: File) -> bool:
    """By its name or, as Windows adds ".txt" to what it saves, by how it begins."""
    if file.format in FORMATS:
        return True
    with file.unpacked() as stream:
        return b'"resourceType"' in stream.read(4096).replace(b"\0", b"")


def resources_in(file: File) -> Iterator[Found]:
    """A fault costs its own line or entry, and no more."""
    try:
        for where, text in _documents(file):
            try:
                yield from _unwrap(parse(text), where)
            except Unreadable as fault:
                yield Found(where, fault)
    except Unreadable as fault:
        yield Found(file.name, fault)


def packed(body: object, option: int = 0) -> bytes:
    try:
        return orjson.dumps(body, option=option)
    except orjson.JSONEncodeError as error:
        if "ecursion" in str(error):
            raise _too_deep() from None
        raise Unreadable(_("This holds bytes that are not text, or a number too large.")) from None


def _documents(file: File) -> Iterator[tuple[str, str]]:
    lines = ((n, line) for n, line in zip(count(1), file.lines()) if line.strip(" \t\r\n\0\x1a"))
    if not (first := next(lines, None)):
        raise Unreadable(_("The file is empty."))
    opening, by_name = first[1].strip(), file.format in ("ndjson", "jsonl")
    if opening.endswith("}") or (by_name and opening not in "{["):
        for n, line in chain([first], lines):
            yield f"{file.name}:{n}" if by_name or n > first[0] else file.name, line
    else:
        yield file.name, file.text()


def parse(text: str) -> Any:
    try:
        return _decode(text.rstrip(" \t\r\n\0\x1a"))
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        if error.lineno > 1:
            message = _("This is not valid JSON, from line %(line)d, column %(column)d.")
        else:
            message = _("This is not valid JSON, from column %(column)d.")
        raise Unreadable(message % place) from None
    except ValueError:
        raise Unreadable(_("This holds bytes that are not text, or a number too large.")) from None


def _unwrap(
    value: Any, where: str, bundle: str = "", url: str = "", depth: int = 0
) -> Iterator[Found]:
    if isinstance(value, list):
        value = {"resourceType": "Bundle", "entry": [{"resource": item} for item in value]}
    if not isinstance(value, dict) or not isinstance(value.get("resourceType"), str):
        if isinstance(value, dict) and "hookInstance" in value:
            raise Unreadable(_("This is a CDS Hooks request. Post it to /cds-services instead."))
        raise Unreadable(_("This is not a FHIR resource: it has no resourceType."))
    if value["resourceType"] != "Bundle":
        yield Found(where, value, bundle, storable(url))
        return
    if depth >= MAX_BUNDLE_DEPTH:
        raise _too_deep()
    entries = value.get("entry") or []
    for n, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
        place = f"{where} #{n}"
        try:
            yield from _unwrap(_resource(entry), place, where, string(entry, "fullUrl"), depth + 1)
        except Unreadable as fault:
            yield Found(place, fault)


def _resource(entry: Any) -> Any:
    if isinstance(entry, dict) and "resource" in entry:
        return entry["resource"]
    if isinstance(entry, dict) and word(one(entry, "request"), "method") == "delete":
        raise Unreadable(_("Nothing is deleted from a chart. Send it as entered-in-error instead."))
    raise Unreadable(_("This entry of the Bundle holds no resource."))


def _too_deep() -> Unreadable:
    return Unreadable(_("This is nested more deeply than any FHIR resource needs."))
