"""What a table's status column says."""

from functools import cache, lru_cache
from importlib.resources import files

import yaml

from knowledge.facts import Status
from knowledge.text.folding import fold
from portal.chart.tables.layouts import Role
from portal.chart.tables.rows import Row
from portal.chart.tables.values import is_no, is_yes, neither

NOT_YET = "未执行"
# A laboratory often heads its column of arrows 状态.
FLAGLIKE = {"h", "l", "n", "hh", "ll", "high", "low", "normal", "abnormal", "critical", "高", "低"}
FLAGLIKE |= {"偏高", "偏低", "正常", "异常", "危急", "↑", "↓", "↑↑", "↓↓"}
_STANDING = {"未作废", "未删除", "正常", "有效", "normal", "valid", "active"}


def is_void(row: Row) -> bool:
    """A mark that is not known must not leave a voided row standing."""
    mark = row.said(Role.VOID)
    if is_yes(mark) or "void" in (_meaning(row[Role.STATUS]), _meaning(mark)):
        return True
    if is_no(mark) or fold(mark) in _STANDING:
        return False
    raise neither(mark)


def is_amended(row: Row) -> bool:
    return _meaning(row[Role.STATUS]) == "amended"


def status_of(row: Row) -> Status | None:
    """None where the row gives none. A word that is not known is never taken for a good one."""
    if not (word := row.said(Role.STATUS)):
        return None
    meaning = _meaning(word)
    return Status.DONE if meaning in ("void", "amended") else Status(meaning)


def unknown_status(row: Row) -> str:
    """The word itself, for the fact's remarks."""
    word = row.said(Role.STATUS)
    return word if word and _meaning(word) == Status.UNKNOWN and fold(word) not in FLAGLIKE else ""


@lru_cache(maxsize=256)
def _meaning(word: str) -> str:
    return _meanings().get(fold(word).replace(" ", "_"), Status.UNKNOWN)


@cache
def _meanings() -> dict[str, str]:
    listed = yaml.safe_load((files(__package__) / "states.yaml").read_text("utf-8"))
    return {word: meaning for meaning, words in listed.items() for word in words.split()}
