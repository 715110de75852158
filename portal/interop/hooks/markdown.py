"""Text that stays text in GitHub Flavored Markdown, and is still legible where it is shown raw."""

import re
from collections.abc import Iterable

LONGEST_SUMMARY = 139  # In UTF-16 units, which is how most clients count.
_MARKUP = re.compile(
    r"[\\`*_~\[\]<>&|#$@]"
    r"|^[-+=]|(?<=\d)[.)](?= |$)"  # What would begin a list, or underline a heading.
    r"|:(?=//)|(?<=www)\.",  # What would become a link by itself.
    re.IGNORECASE,
)


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in dict.fromkeys(lines))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def summary(text: str) -> str:
    """A card's summary is plain text."""
    units = one_line(text).encode("utf-16-le")
    if len(units) <= 2 * LONGEST_SUMMARY:
        return one_line(text)
    return units[: 2 * (LONGEST_SUMMARY - 1)].decode("utf-16-le", "ignore") + "…"
