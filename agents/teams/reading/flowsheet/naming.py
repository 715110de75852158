"""Which item of the flowsheet an observation is, by its code or its name."""

import re
from functools import cache, lru_cache
from typing import Any

from agents.teams.reading.tables import table_beside
from knowledge.facts import Code
from knowledge.terms.table import MAPPED
from knowledge.text.folding import fold

_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")


@cache
def item_table() -> dict[str, Any]:
    return table_beside(__file__)


@lru_cache(maxsize=8192)
def item_of(name: str, codes: tuple[Code, ...]) -> str | None:
    whole = fold(name).replace("₂", "2")
    bare = _BRACKETS.sub("", whole).strip()
    known = {c.code for c in codes if c.system == MAPPED or "loinc" in c.system.lower()}
    for item, row in item_table().items():
        if known & {item, *row.get("loinc", "").split()}:
            return item
    for item, row in item_table().items():
        is_named = re.fullmatch(row["named"].replace(" |", "|"), bare)
        if is_named and not re.search(row.get("but", "(?!)"), whole):
            return item
    return None
