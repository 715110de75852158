"""`[NAME_1]`, and putting back what it stands for, however a model has respelled it."""

import re
from collections.abc import Iterable, Iterator, Mapping

from governance.privacy.identifiers import Identifier, Kind

# No original holds one of these, so restoring can neither break nor forge JSON.
UNMASKED = '"\\\\{}\x00-\x1f'

_KINDS = {kind.value: kind for kind in Kind} | {
    **dict.fromkeys(("姓名", "名字", "人名"), Kind.NAME),
    **dict.fromkeys(("编号", "号码", "证件号"), Kind.ID),
    **dict.fromkeys(("电话", "手机"), Kind.PHONE),
    **dict.fromkeys(("邮箱", "邮件"), Kind.EMAIL),
    **dict.fromkeys(("地址", "住址"), Kind.ADDRESS),
    **dict.fromkeys(("生日", "出生日期"), Kind.BIRTH),
}
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_KIND = "|".join(_KINDS)
_OPEN = r"(?:\\{1,2}\[(?=[^\]]{3,20}\\\])|[\[【〔<〈]|\\u(?:005b|3010|003c))"
_CLOSE = r"(?:\\{0,2}[\]】〕>〉]|\\u(?:005d|3011|003e))"
_BAR = r"\\{0,2}_"
_SPELLED = re.compile(
    rf"{_OPEN} ?({_KIND})(?:{_BAR}|[ #:-]){{0,3}}(\d{{1,5}}) ?{_CLOSE}"
    rf"|(?:(?<![a-z])|(?<=\\n))({_KIND})(?: ?{_BAR} ?)(\d{{1,5}})(?!\d)"
    # With no bracket and no underscore, "ID 1" and "电话1" may be the model's own words.
    r"|(?<![a-z])(?-i:(NAME|PHONE|EMAIL|ADDRESS|BIRTH))[ -]?(\d{1,3})(?![\d-])",
    re.IGNORECASE,
)
_SETTLED = re.compile(r'.*["{},，。;；\n]', re.DOTALL)  # As far as no placeholder can straddle.


def placeholder(kind: Kind, number: int) -> str:
    return f"[{kind}_{number}]"


def lookalikes(text: str) -> Iterator[tuple[int, int, Kind, int]]:
    """Start, end, kind and number of all that would be read as a placeholder."""
    for found in _SPELLED.finditer(text.translate(_NARROW)):
        word, number = filter(None, found.groups())
        if kind := _KINDS.get(word.upper()):
            yield *found.span(), kind, int(number)


def restore(text: str, originals: Mapping[str, str]) -> str:
    """A placeholder that was never issued stays as it is."""
    pieces, done = [], 0
    for start, end, kind, number in lookalikes(text):
        pieces += [text[done:start], originals.get(placeholder(kind, number), text[start:end])]
        done = end
    return "".join([*pieces, text[done:]])


def restored(pieces: Iterable[str], originals: Mapping[str, str]) -> Iterable[str]:
    """For a reply that comes in pieces, which may part in the middle of a placeholder."""
    return _restored(pieces, originals) if originals else pieces


def _restored(pieces: Iterable[str], originals: Mapping[str, str]) -> Iterator[str]:
    held = ""
    for piece in pieces:
        if settled := _SETTLED.match(piece):
            yield restore(held + settled[0], originals)
            held = piece[settled.end() :]
        else:
            held += piece
    if held:
        yield restore(held, originals)


def identifiers_in(originals: Mapping[str, str]) -> Iterator[Identifier]:
    """What one text showed to be identifiers, for masking another."""
    for name, original in originals.items():
        yield Identifier(Kind(name[1:].partition("_")[0]), original, is_whole_only=True)
