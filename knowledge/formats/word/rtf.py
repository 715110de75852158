"""An RTF file as HTML. striprtf gives its words, but would run a deleted 5 into an added 2.5."""

import re
from collections.abc import Iterator
from html import escape

from striprtf.striprtf import rtf_to_text

from knowledge.formats import remarks, troubles
from knowledge.formats.markup import Page
from knowledge.formats.symbols import family_of, in_field, shown
from knowledge.formats.trees import html_tree

_TOKEN = re.compile(r"\\([a-z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_FONT = re.compile(r"\\f(\d+)(?:\\[a-z]+\d*|\{\\\*[^{}]*\}|\s){0,30}+([^\\{};]{1,40})[;{]")
_EMPTY_FIELD = re.compile(r"(SYMBOL [^{}]{1,80})[}\s]+\{\\fldrslt(?:\\[a-z]+-?\d*|\s)*+(?=\})")
_HIDING = {"deleted", "v", "strike", "striked"}
# Unicode's signs for a unit, a record and a group separator stand in for a table's parts.
_CELL, _ROW, _BREAK = "␟", "␞", "␝"
_MARKS = {"cell": _CELL, "row": _ROW, "nestcell": _BREAK, "nestrow": _BREAK}
_SIGNS = {  # What makes a remark due.
    remarks.TRACKED: r"\\(?:deleted|revised)\b",
    remarks.STRUCK: r"\\(?:v|strike|striked1)\b",
    remarks.OBJECTS: r"\\(?:pict|object|shptxt|footnote)\b",
}


def rtf_page(content: bytes) -> Page:
    source = content.decode("latin-1")
    if not source.rstrip("\0 \r\n").endswith("}"):
        raise troubles.damaged("RTF")
    # Some writers leave bytes of their code page unescaped.
    source = re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):x}", source)
    source = _EMPTY_FIELD.sub(lambda field: field[0] + _literal(in_field(field[1])), source)
    try:
        text = rtf_to_text("".join(_visible(source)))
    except (ValueError, LookupError, OverflowError):
        raise troubles.garbled() from None
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    said = tuple(remark for remark, sign in _SIGNS.items() if re.search(sign, source))
    return Page(html_tree(_html(escape(text))), remarks=said)


def _visible(source: str) -> Iterator[str]:
    """The same RTF without its hidden text, and with powers and cells marked."""
    groups: list[set[str]] = [set()]  # The switches that are on in each.
    is_in_cell, was_raised = False, False
    last_word: str | None = None
    fonts = _symbol_fonts(source)
    for token in _TOKEN.finditer(source):
        word, on = token[1], groups[-1]
        is_stand_in, last_word = last_word == "u", word  # What follows \u is for older readers.
        if token[0] == "{":
            groups.append(set(on))
        elif token[0] == "}":
            groups = groups[:-1] or [set()]
        elif word in _HIDING or word == "super":
            (on.discard if token[2] == "0" else on.add)(word)
        elif word == "f":
            on -= set(fonts.values())
            on |= {fonts[token[2]]} if token[2] in fonts else set()
        elif word in ("plain", "nosupersub"):
            on -= {"super"} if word == "nosupersub" else set(on)
        elif word in ("intbl", "pard", "row"):
            is_in_cell = word == "intbl"
        elif word in (None, "u", "endash", "emdash") and token[0].strip("\r\n") not in ("", "\\*"):
            if on & _HIDING:
                continue
            yield "^" if "super" in on and not was_raised else ""
            was_raised = "super" in on
            font = on.intersection(fonts.values())
            if font and word is None and not is_stand_in:
                yield _in_font(token[0], *font)
                continue
            if font and word == "u":
                code = int(token[2] or 0) & 0xFFFF
                yield f"\\u{ord(shown(chr(code), *font))} "
                continue
        if len(groups) > troubles.MAX_DEPTH:
            raise troubles.too_deep()
        mark = _BREAK if is_in_cell and word in ("par", "line") else _MARKS.get(word)
        yield _literal(mark) if mark else token[0]


def _symbol_fonts(source: str) -> dict[str, str]:
    """By their numbers. A font's first mention is its entry in the font table."""
    names = dict(reversed(_FONT.findall(source)))
    return {number: family for number, name in names.items() if (family := family_of(name))}


def _in_font(token: str, font: str) -> str:
    text = chr(int(token[2:], 16)) if token.startswith("\\'") else token.strip("\r\n")
    return token if text.startswith("\\") else _literal(shown(text, font))


def _literal(text: str) -> str:
    return "{\\uc0" + "".join(f"\\u{ord(character)} " for character in text) + "}"


def _html(text: str) -> str:
    blocks = []
    for line in text.replace(_BREAK, "<br>").split("\n"):
        *rows, rest = line.split(_ROW)
        cells = ("<td>".join(["", *row.removesuffix(_CELL).split(_CELL)]) for row in rows)
        blocks.append(f"<table><tr>{'<tr>'.join(cells)}</table>" if rows else "")
        blocks.append(f"<p>{rest.replace(_CELL, ' ')}</p>")
    return "".join(blocks)
