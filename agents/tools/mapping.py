"""From a reply to items, by JMESPath. What cannot be read is named, never left out quietly."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, tzinfo
from hashlib import sha256
from typing import Any

import jmespath
from django.utils.translation import gettext as _

from agents.tools import limits, paging
from agents.tools.failures import ToolFailure
from agents.tools.quantities import quantity_in
from knowledge.facts import Gap, Kind, Moment, Quantity, Status
from knowledge.text.moments import read_moment
from knowledge.text.storing import storable

FIELDS = ("id", "version", "name", "value", "unit", "time", "status", "text")
STATUSES = {status.value: status for status in Status} | {
    **dict.fromkeys(("final", "completed", "amended", "corrected"), Status.DONE),
    "on-hold": Status.HELD,
}
SAYS_SOMETHING = (Kind.OBSERVATION, Kind.REPORT, Kind.NOTE)  # For the rest, a name may be all.
MAY_BE_EMPTY = (Status.PENDING, Status.CANCELLED)
NAMED = 10  # Places in the list, of those that share a trouble.


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """`paths` has an expression for `list`, for `patient` and `more`, and for each of `FIELDS`."""

    paths: Mapping[str, str]
    statuses: Mapping[str, Status] = field(default_factory=dict)
    topic: str = Kind.OBSERVATION


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """One thing in a reply, in its server's words. `time` is ISO 8601, as exact as it was given."""

    id: str
    version: str
    name: str
    value: str
    unit: str
    time: str
    status: str
    text: str

    @property
    def amount(self) -> str:
        return self.value and f"{self.value} {self.unit}".strip()

    @property
    def quantity(self) -> Quantity | None:
        return quantity_in(self.value, self.unit)

    @property
    def digest(self) -> str:
        return sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()


@dataclass(slots=True)
class Mapped:
    topic: str
    items: dict[str, Item] = field(default_factory=dict)  # By what stays the same in a new version.
    unread: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))  # By trouble.
    doubted: set[str] = field(default_factory=set)  # The keys of those, where they have an id.
    has_more: bool = False

    def gaps(self, title: str) -> Iterator[Gap]:
        for why, places in self.unread.items():
            text = _("“%(tool)s” gave entries that are not shown (no. %(places)s): %(why)s")
            named = ", ".join(map(str, places[:NAMED])) + "…" * (len(places) > NAMED)
            yield Gap("unmapped", text % {"tool": title, "places": named, "why": why})
        if self.has_more:
            yield Gap("incomplete", _("“%s” has more entries than it sent.") % title)


class Unmappable(Exception):
    """Its message names the field, and never quotes it."""


def mapped(
    *replies: Any, rules: Rules, zone: tzinfo, patient: str = "", has_more: bool = False
) -> Mapped:
    """`patient` is what each page must call the patient, where the rules say where it does."""
    entries = entries_in(replies, rules)
    for reply in replies if rules.paths.get("patient") else ():
        with _as_malformed():
            _check_patient(reply, entries_in([reply], rules), rules, patient)
    result = Mapped(rules.topic, has_more=has_more)
    alike: dict[str, dict[Item, int]] = defaultdict(dict)
    for place, entry in enumerate(entries, 1):
        id_ = ""
        try:
            id_ = _words(rules, "id", entry)
            item = _item(entry, rules, zone)
            alike[json.dumps([id_] if id_ else [item.name, item.time])].setdefault(item, place)
        except Unmappable as trouble:
            result.unread[str(trouble)].append(place)
            result.doubted |= {json.dumps([id_])} if id_ else set()
    for key, items in alike.items():
        _keep(key, items, result)
    return result


def entries_in(replies: Sequence[Any], rules: Rules) -> list[Any]:
    with _as_malformed():
        found = [_find(rules, "list", reply) for reply in replies]
    if not all(isinstance(each, dict | list) for each in found):
        raise ToolFailure("malformed")
    entries = [entry for each in found for entry in ([each] if isinstance(each, dict) else each)]
    if len(entries) > limits.ITEMS:
        raise ToolFailure("oversized")
    return entries


def sign_of_more(reply: Any, rules: Rules, *, pages: int = 1) -> Any:
    """What the rules point to or, where they do not say, any of the usual signs."""
    if not rules.paths.get("more"):
        return paging.usual_sign(reply, pages=pages)
    with _as_malformed():
        return _find(rules, "more", reply)


@contextmanager
def _as_malformed() -> Iterator[None]:
    try:
        yield
    except Unmappable:
        raise ToolFailure("malformed") from None


def folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).strip().casefold()


def _keep(key: str, items: Mapping[Item, int], result: Mapped) -> None:
    """Of entries that differ under one id, any might be the one that stands."""
    first = next(iter(items))
    if len(items) == 1 and key not in result.doubted:
        result.items[key] = first
    elif first.id:
        result.unread[_("different entries have the same id.")] += items.values()
        result.doubted.add(key)
    else:
        result.items |= {item.digest: item for item in items}


def _check_patient(reply: Any, entries: list[Any], rules: Rules, patient: str) -> None:
    """The reply as a whole may name the patient; where it does not, each entry must."""
    whole = _words(rules, "patient", reply) if isinstance(reply, dict) else ""
    named = {_words(rules, "patient", entry) or whole for entry in entries} | ({whole} - {""})
    if not patient or len({unicodedata.normalize("NFKC", each) for each in (*named, patient)}) > 1:
        raise ToolFailure("other_patient")


def _item(entry: Any, rules: Rules, zone: tzinfo) -> Item:
    item = Item(**{name: _words(rules, name, entry) for name in FIELDS})
    word = folded(item.status or Status.UNKNOWN)
    if (status := rules.statuses.get(word) or STATUSES.get(word)) is None:
        raise Unmappable(_("the status is not one that the tool knows."))
    if not item.name:
        raise Unmappable(_("there is no name."))
    if rules.topic in SAYS_SOMETHING and not (item.value or item.text or status in MAY_BE_EMPTY):
        raise Unmappable(_("there is neither a value nor a text."))
    return replace(item, status=status.value, time=str(_moment(item.time, zone) or ""))


def _moment(text: str, zone: tzinfo) -> Moment | None:
    try:
        if re.fullmatch(r"[0-9]{13}", text):  # Milliseconds since 1970, as Java writes a date.
            return Moment(datetime.fromtimestamp(int(text) / 1000, zone))
        return read_moment(text, zone)
    except (ValueError, OverflowError):
        raise Unmappable(_("the time is not a date that has only one reading.")) from None


def _words(rules: Rules, name: str, entry: Any) -> str:
    value = _find(rules, name, entry)
    try:
        if isinstance(value, dict | list):
            raise ValueError
        text = "" if value is None else value
        text = text if isinstance(text, str) else json.dumps(text, allow_nan=False)
    except ValueError:
        raise Unmappable(_("“%s” is not a single value.") % name) from None
    if len(text) > limits.CHARACTERS:
        raise Unmappable(_("“%s” is too long.") % name)
    return storable(text).strip()


def _find(rules: Rules, name: str, data: Any) -> Any:
    try:
        return jmespath.search(path, data) if (path := rules.paths.get(name)) else None
    except (ValueError, TypeError, OverflowError):  # JMESPath's own errors are of the first kind.
        raise Unmappable(_("“%s” is not in the expected form.") % name) from None
