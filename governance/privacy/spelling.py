"""One spelling for each character, with none moved, and the word lists that come with us."""

import unicodedata
from functools import cache
from pathlib import Path

from anyascii import anyascii
from opencc import OpenCC

HAN = "\u3400-\u9fff\U00020000-\U0003134f"
UNSEEN = "\u200b"  # Stands for every character that has no width.
_SAME = {
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("•・‧･∙", "·"),
    **dict.fromkeys("‘’ʼ", "'"),
    **dict.fromkeys("\u200c\u200d\u2060\ufeff\u00ad", UNSEEN),
    "\t": " ",
}


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or "\U00020000" <= character <= "\U0003134f"


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


class _Plain(dict[int, str]):
    def __missing__(self, code: int) -> str:
        old = chr(code)
        new = _SAME.get(old) or unicodedata.normalize("NFKC", old)
        if unicodedata.category(old) == "No":  # 10⁹ is not 109.
            new = old
        elif unicodedata.combining(old):
            new = UNSEEN
        elif is_han(new[0]):
            new = _simplifier().convert(new)
        elif new.isalpha() and "LATIN" in unicodedata.name(new[0], ""):
            new = anyascii(new)[:1]
        self[code] = new if len(new) == len(new.lower()) == 1 else old
        return self[code]


_PLAIN = _Plain()


def plain(text: str) -> str:
    """Half-width, simplified and without accents, in the writer's own letter case."""
    return text.translate(_PLAIN)


@cache
def listed(name: str) -> dict[str, tuple[str, ...]]:
    """The words under each `[heading]` of a file in `words`."""
    lines = (Path(__file__).parent / "words" / f"{name}.txt").read_text("utf-8").splitlines()
    text = "\n".join(line for line in lines if not line.startswith("#"))
    sections = (section.split("]", 1) for section in text.split("[")[1:])
    return {heading: tuple(words.split()) for heading, words in sections}


def any_of(name: str, heading: str) -> str:
    """A pattern for those words, the longest first. An underscore in one is a space."""
    words = sorted(listed(name)[heading], key=len, reverse=True)
    return f"(?:{'|'.join(words).replace('_', ' ')})"
