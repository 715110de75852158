"""FHIR's data types. A missing element is empty; one of the wrong shape is refused."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from knowledge.facts import Code, Quantity
from portal.chart.entries import Unreadable
from portal.chart.fhir.remembering import remembered

Node = dict[str, Any]
T = TypeVar("T")

_NODE_TYPES = {dict, type(None)}
_NUMBER = re.compile(r"[+-]?(\d{1,30}(\.\d{0,40})?|\.\d{1,40})([eE][+-]?\d\d?)?")
_COMPARATORS: dict[str, Any] = {c: c for c in ("", "<", "<=", ">=", ">")} | {"≤": "<=", "≥": ">="}


def string(node: Node, key: str) -> str:
    value = node.get(key)
    if value is None:
        return ""
    if isinstance(value, str):
        return value.replace("\0", "").strip()
    if isinstance(value, dict | list):
        raise _misshapen(key)
    return str(value)


def word(node: Node, key: str) -> str:
    """A code, in the one spelling that the tables use."""
    if key not in node:
        return ""
    if isinstance(value := node[key], str) and value.isascii() and value.isalpha():
        return value.lower()
    return unicodedata.normalize("NFKC", string(node, key)).lower().rstrip(".。")


def is_true(node: Node, key: str) -> bool:
    if (value := word(node, key)) not in ("", "true", "false"):
        raise _misshapen(key)
    return value == "true"


def many(node: Node, key: str) -> list[Node]:
    value = node.get(key)
    if not value:
        return []
    if isinstance(value, dict):
        return [value]
    if not isinstance(value, list) or not _NODE_TYPES.issuperset(map(type, value)):
        raise _misshapen(key)
    return list(filter(None, value))


def one(node: Node, key: str) -> Node:
    if not (value := node.get(key)):
        return {}
    return value if isinstance(value, dict) else next(iter(many(node, key)), {})


def concepts(node: Node, key: str) -> list[Node]:
    """CodeableConcepts, also where a sender wrote a Coding or a bare code."""
    value = node.get(key)
    if not value:
        return []
    if isinstance(value, dict) and ("coding" in value or "text" in value):
        return [value]
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, dict | str) for item in items if item):
        raise _misshapen(key)
    nodes = ({"code": item} if isinstance(item, str) else item for item in items if item)
    return [{"coding": item} if "code" in item or "display" in item else item for item in nodes]


def concept(node: Node, key: str) -> Node:
    found = concepts(node, key)
    return found[0] if found else {}


def display(concept: Node) -> str:
    """The words that the sender gave, if any."""
    if text := string(concept, "text"):
        return text
    return next(filter(None, (string(c, "display") for c in many(concept, "coding"))), "")


def name_of(concept: Node) -> str:
    return display(concept) or next((code.code for code in codes_of(concept)), "")


def named(node: Node, key: str) -> str:
    return _named({key: node[key]}, key) if key in node else ""


@remembered
def _named(node: Node, key: str) -> str:
    return joined(map(name_of, concepts(node, key)))


def coded(node: Node, key: str) -> tuple[str, tuple[Code, ...]]:
    """The name and the codes of one concept."""
    return _coded({key: node[key]}, key) if key in node else ("", ())


@remembered
def _coded(node: Node, key: str) -> tuple[str, tuple[Code, ...]]:
    return name_of(found := concept(node, key)), codes_of(found)


def codes_of(concept: Node) -> tuple[Code, ...]:
    codings = many(concept, "coding")
    return tuple(Code(string(c, "system"), code) for c in codings if (code := string(c, "code")))


def terms(node: Node, key: str) -> tuple[str, ...]:
    """Every code and wording of some concepts, in lower case, for looking up."""
    return _terms({key: node[key]}, key) if key in node else ()


@remembered
def _terms(node: Node, key: str) -> tuple[str, ...]:
    found = []
    for each in concepts(node, key):
        codings = many(each, "coding")
        found += [word(c, "code") for c in codings] + [word(c, "display") for c in codings]
        found.append(word(each, "text"))
    return tuple(filter(None, found))


def choose(node: Node, key: str, table: Mapping[str, T]) -> T | None:
    for term in terms(node, key):
        if term in table:
            return table[term]
    return None


def table(groups: Mapping[T, str]) -> dict[str, T]:
    """A look-up from each of the comma-separated terms to its key."""
    return {term: value for value, listed in groups.items() for term in listed.split(", ")}


def number(node: Node, key: str) -> Decimal | None:
    if key not in node or not (text := unicodedata.normalize("NFKC", string(node, key))):
        return None
    if not _NUMBER.fullmatch(text):
        raise Unreadable(_("“%(text)s” is not a number.") % {"text": text[:40]})
    return Decimal(text)


def quantity_of(node: Node) -> Quantity | None:
    if (value := number(node, "value")) is None:
        return None
    if (comparator := string(node, "comparator")) not in _COMPARATORS:
        raise _misshapen("comparator")
    return Quantity(value, string(node, "unit") or string(node, "code"), _COMPARATORS[comparator])


def range_text(node: Node) -> str:
    low, high = quantity_of(one(node, "low")), quantity_of(one(node, "high"))
    if low and high:
        return f"{low.value:f}-{high}" if low.unit in ("", high.unit) else f"{low} - {high}"
    return f">={low}" if low else f"<={high}" if high else ""


def ratio_text(node: Node) -> str:
    above, below = quantity_of(one(node, "numerator")), quantity_of(one(node, "denominator"))
    if not (above and below):
        return str(above or "")
    return f"{above} / {below}" if above.unit or below.unit else f"{above}:{below}"


def remarks(node: Node) -> str:
    notes = many(node, "note")
    return joined([string(note, "text") for note in notes], "\n") if notes else ""


def person_name(node: Node) -> str:
    names = many(node, "name")
    uses = {"official": 0, "usual": 1, "": 2}
    name = min(names, key=lambda name: uses.get(word(name, "use"), 3), default={})
    listed = name.get("given") or []
    given = [
        string({"given": g}, "given") for g in (listed if isinstance(listed, list) else [listed])
    ]
    family = string(name, "family")
    if re.search(r"[一-鿿]", family):
        return string(name, "text") or family + "".join(given)
    return string(name, "text") or " ".join(filter(None, [*given, family]))


def joined(texts: Iterable[str], separator: str = "; ") -> str:
    return separator.join(dict.fromkeys(filter(None, texts)))


def _misshapen(key: str) -> Unreadable:
    return Unreadable(
        _("“%(element)s” does not have the form that FHIR R4 gives it.") % {"element": key}
    )
