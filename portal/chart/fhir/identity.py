"""All that a Patient says of who and where people are, which must never leave the hospital.

An element of the wrong shape is read as far as it goes: it is no reason to lose a chart.
"""

from collections.abc import Iterator
from typing import Any

from governance.privacy.identifiers import Identifier, Kind
from knowledge.text.folding import is_han
from portal.chart.fhir.values import Node

MOST, LONGEST = 500, 200


def identifiers_in(*bodies: Node) -> tuple[Identifier, ...]:
    """Names past and present, numbers, phones and addresses; those of contacts too."""
    found = (each for body in bodies for each in _within(body))
    tidy = {(kind, text.replace("\0", "").strip()[:LONGEST]) for kind, text in found}
    return tuple(Identifier(kind, text) for kind, text in sorted(tidy) if text)[:MOST]


def _within(node: Any) -> Iterator[tuple[Kind, str]]:
    for each in _listed(node):
        for key, value in each.items() if isinstance(each, dict) else ():
            if key in _READERS:
                yield from (found for item in _listed(value) for found in _READERS[key](item))
            elif key in ("contact", "contained", "extension"):
                yield from _within(value)
        if isinstance(each, dict) and str(each.get("url")).endswith("MaidenName"):
            yield from ((Kind.NAME, name) for name in _texts(each, "valueString"))


def _name(name: Any) -> Iterator[tuple[Kind, str]]:
    family, given = "".join(_texts(name, "family")[:1]), _texts(name, "given")
    is_chinese = any(map(is_han, family))
    whole = family + "".join(given) if is_chinese else " ".join([*given, family])
    written = _texts(name, "text") if isinstance(name, dict) else [str(name)]
    return ((Kind.NAME, each) for each in (whole, *written))


def _telecom(point: Any) -> Iterator[tuple[Kind, str]]:
    for value in _texts(point, "value"):
        is_phone = sum(map(str.isdigit, value)) > len(value) / 2
        yield Kind.EMAIL if "@" in value else Kind.PHONE if is_phone else Kind.ID, value


def _address(address: Any) -> Iterator[tuple[Kind, str]]:
    parts = _texts(address, "text", "line", "district", "city", "postalCode")
    return (
        (Kind.ADDRESS, each) for each in (parts if isinstance(address, dict) else [str(address)])
    )


def _number(identifier: Any) -> Iterator[tuple[Kind, str]]:
    return ((Kind.ID, each) for each in _texts(identifier, "value"))


def _doctor(reference: Any) -> Iterator[tuple[Kind, str]]:
    return ((Kind.NAME, each) for each in _texts(reference, "display"))


def _texts(node: Any, *keys: str) -> list[str]:
    values = (each for key in keys if isinstance(node, dict) for each in _listed(node.get(key)))
    return [str(each) for each in values if isinstance(each, str | int)]


def _listed(value: Any) -> list[Any]:
    return [each for each in (value if isinstance(value, list) else [value]) if each]


_READERS = {
    **dict.fromkeys(("name", "valueHumanName"), _name),
    **dict.fromkeys(("telecom", "valueContactPoint"), _telecom),
    **dict.fromkeys(("address", "valueAddress"), _address),
    **dict.fromkeys(("identifier", "valueIdentifier"), _number),
    "generalPractitioner": _doctor,
}
