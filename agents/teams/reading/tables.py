"""The small tables of clinical knowledge that lie beside the modules which read them."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import yaml

from knowledge.terms.table import Concept


def table_beside(module_file: str) -> dict[str, Any]:
    """The rows of `name.yaml` for the module `name.py`. Every value in them is a string."""
    return dict(yaml.load(Path(module_file).with_suffix(".yaml").read_bytes(), yaml.CBaseLoader))


def ids(row: dict[str, str], *columns: str) -> frozenset[str]:
    """The concepts that these cells of a row list, with spaces between them."""
    return frozenset(word for column in columns for word in row.get(column, "").split())


def are_akin(some: Iterable[Concept], others: Collection[Concept]) -> bool:
    """Whether one of these is a kind of one of those, or the other way round."""
    return any(a.is_a(b.id) or b.is_a(a.id) for a in some for b in others)


def any_is(concepts: Iterable[Concept], listed: frozenset[str]) -> bool:
    """Whether one of them is listed, by itself or by a class."""
    return any(each.id in listed or not listed.isdisjoint(each.classes) for each in concepts)
