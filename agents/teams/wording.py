"""Names, numbers and units as a doctor writes them, rather than as a coding system does."""

import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from knowledge.facts import Language, Quantity
from knowledge.text.folding import fold
from knowledge.text.sentences import sentence_spans

_TAG = re.compile(
    r" \((?:disorder|finding|procedure|situation|regime/therapy|substance|product|organism|event"
    r"|person|environment|observable entity|morphologic abnormality|qualifier value)\)"
)
_HALF_WIDTH = {
    ord(wide): ord(wide) - 0xFEE0
    for wide in map(chr, range(0xFF01, 0xFF5F))
    if wide.isalnum() or wide in "．／％＋－"
} | {0x200B: None}
_STOP = re.compile(r"[。.!！\s]+$")
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), spelling)
    for pattern, spelling in {
        r"\{1\.73_?m2\}": "1.73m2",
        r"\{[^}]*\}|^\(score\)$|^1$": "",
        r"^(?:cel|℃|°c|degc|c)$": "°C",
        r"^(?:\[degf\]|℉|°f|degf|f)$": "°F",
        r"^(?:beats|breaths|次)?/(?:min|minute|分|分钟)$|^bpm$": "/min",
        r"^[x×*]?\s?10[*^e](\d+)": r"×10^\1",
        r"^[x×]?10⁹": "×10^9",
        r"^k/[uµμ]l$": "×10^3/μL",
        r"\b[uµ](?=mol\b|g\b|l\b|IU\b)": "μ",
        r"\[(lb|oz|in)_\w+\]": r"\1",
        r"\[iU\]": "IU",
        r"[\[\]]": "",
        r"m2$": "m²",
    }.items()
]
_ORDINARY_WORD = re.compile(r"(?!Mrs\b|Hgb|Plt)(?:A |No |He |[A-Z][a-z]{2,}\b(?! [A-Z][a-z]))")
_CAPITALISED = re.compile(
    r"\b(?!Foley|Whipple|Hartmann|Swan|Ganz|Doppler|Holter|Roux|\w+'s)[A-Z][a-z]+\b(?! [a-z]+i\b)"
)
_RETOLD = {
    **dict.fromkeys(("今日", "今天", "今"), "当日"),
    **dict.fromkeys(("今晨", "今早"), "当日晨"),
    **dict.fromkeys(("今晚", "今夜"), "当晚"),
    **dict.fromkeys(("昨日", "昨天"), "前一日"),
    **dict.fromkeys(("昨晚", "昨夜"), "前一晚"),
    **dict.fromkeys(("明日", "明天"), "次日"),
    "today": "that day",
    "tonight": "that night",
    "yesterday": "the day before",
    "last night": "the night before",
    "tomorrow": "the next day",
    **{f"this {time}": f"that {time}" for time in ("morning", "afternoon", "evening")},
}
DAY_WORDS = re.compile(
    r"(?<![至迄如])今(?:[日天晨早晚夜]|(?![年后]))|昨[日天晚夜]|(?<![说表证查阐不])明[日天]"
    rf"|\b(?:{'|'.join(filter(str.isascii, _RETOLD))})\b",
    re.IGNORECASE | re.ASCII,
)
_MEASURED_DIGITS = 6  # More than any instrument gives: the rest is a computer's rounding error.


def plain(words: str) -> str:
    """One run of words with no sentence end inside it, and no coding system's tags."""
    text = _TAG.sub("", words.translate(_HALF_WIDTH))
    parts = [_STOP.sub("", text[start:end]) for start, end in sentence_spans(text)]
    return " ".join(run_on([part for part in parts if part]).split())


def squeezed(words: str) -> str:
    """For comparing: folded, and with no spaces."""
    return "".join(fold(words).split())


def run_on(sentences: list[str]) -> str:
    """Several sentences, without their full stops, as the clauses of one."""
    text = ""
    for sentence in sentences:
        if not text or text[-1] in ":：":
            text = f"{text} {sentence}".lstrip()
        elif re.search(r"[一-鿿]", text + sentence):
            text = f"{text.rstrip('；;，,')}；{sentence}"
        else:
            text = f"{text.rstrip(';,')}; {mid_sentence(sentence)}"
    return text


def mid_sentence(words: str) -> str:
    """Drop the capital that only marked the start of a sentence; keep those of names."""
    return words[0].lower() + words[1:] if _ORDINARY_WORD.match(words) else words


def common(name: str) -> str:
    """A coded name in the middle of a sentence: "Chest X-Ray" becomes "chest X-ray"."""
    return _CAPITALISED.sub(lambda word: word[0].lower(), name)


def retold(words: str) -> str:
    """A note's "today" and "yesterday", for a sentence that gives the note's date."""
    return DAY_WORDS.sub(lambda word: _RETOLD[word[0].lower()], words)


def quiet(words: str) -> str:
    """Put what a system shouts in lower case, and leave what may be an abbreviation."""
    return re.sub(
        r"\b(?:[A-Z]{5,}|HOME|CARE|PAIN|GRAM|SEEN|ACID|FAST|TEST|VIAL|LOAD|WITH|AND|NO|NOT|FOR|BY|OF|ON)\b",
        lambda w: w[0].lower(),
        words,
    )


def rounded(quantity: Quantity) -> Decimal:
    """Keep a value exactly as it was recorded, unless it is noise such as 171.23644783371267."""
    value = quantity.value
    if len(value.as_tuple().digits) <= _MEASURED_DIGITS or value.adjusted() >= _MEASURED_DIGITS:
        return value
    is_counted = quantity.unit == "{score}" or unit_of(quantity.unit) in ("mmHg", "/min")
    places = 0 if is_counted else max(0, 2 - value.adjusted())
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def as_shown(quantity: Quantity) -> Quantity:
    value = rounded(quantity)
    return quantity if value is quantity.value else replace(quantity, value=value)


@lru_cache(maxsize=512)
def unit_of(unit: str) -> str:
    for pattern, spelling in _SPELLINGS:
        unit = pattern.sub(spelling, unit.strip())
    return unit


def amount(quantity: Quantity, language: Language) -> str:
    number, unit = f"{quantity.comparator}{rounded(quantity):f}", unit_of(quantity.unit)
    if language == "zh":
        unit = {"/min": "次/分", "°C": "℃"}.get(unit, unit)
    return f"{number} {unit}" if re.match("[A-Za-zμ°]", unit) else number + unit
