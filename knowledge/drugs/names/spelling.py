"""One spelling for each name, whatever its width, script, case, accents and punctuation."""

import re
import unicodedata

from knowledge.text.folding import fold

TOKEN = re.compile(r"[a-z]+|\d+(?:\.\d+)?|\.\d+|[^\s\-_.,:;'\"*()\[\]{}<>【】「」《》。·®™!?=]")
_UNSEEN = re.compile(r"[\u0300-\u036f\u200b-\u200d\u2060\ufeff\u00ad®™]")
_THOUSANDS = re.compile(r"(?<![\d.,])(?<![bdk])[1-9]\d{0,2}(?:,\d{3})+(?!\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,bdk])(0|\d{1,2}(?!,\d{3})),(\d{1,3} ?(?:mc?g|ml|g)\b)")
_GLUED = re.compile(r"(?<=[\d ])(mg|mcg|ml|meq)(?=tab|cap|vial|bag|syr|amp|po\b|iv\b|[bt]id|qd)")
_TYPED_STOP = re.compile(r"(?<=\d)。(?=\d+ ?(?:mc?g|g|ml|[毫微]?克|片))")
_FRACTIONS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_PARTS = {"1/2": ".5", "1/4": ".25", "3/4": ".75"}
_MIXED = re.compile(r"(?<![\d./])([1-9])[ 又](1/[24]|3/4)(?= ?(?:[片粒]|tab|cap))")
_AND_A_HALF = re.compile(
    r"(?<![\d.十])([1-4一二两三四])(?:([片粒支袋包])半(?![小个天年月片粒])|个半(?=小时|月))"
)
_WHOLE = str.maketrans("一二两三四", "12234")


def plain(text: str) -> str:
    text = fold(_UNSEEN.sub("", unicodedata.normalize("NFKD", text.translate(_FRACTIONS))))
    text = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    text = _DECIMAL_COMMA.sub(r"\1.\2", text)
    return _GLUED.sub(r"\1 ", _in_decimals(" ".join(text.split())))


def _in_decimals(text: str) -> str:
    """Else 一片半, "1 1/2 tablets" and 0。25mg would each be read by one part of the number."""
    text = _MIXED.sub(lambda mixed: mixed[1] + _PARTS[mixed[2]], _TYPED_STOP.sub(".", text))
    return _AND_A_HALF.sub(lambda half: f"{half[1].translate(_WHOLE)}.5{half[2] or ''}", text)


def key_of(name: str) -> str:
    return " ".join(TOKEN.findall(plain(name)))


def id_of(name: str) -> str:
    """The id of an ingredient that only an imported list names. Every list gives it the same."""
    return re.sub(r"\W+", "_", plain(name)).strip("_")
