"""People's names in English prose: by what the words are, and by what stands around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from governance.privacy.clinical import is_statement
from governance.privacy.english_words import (
    COMMON,
    FREQUENT,
    OBSCURE,
    Sort,
    is_given,
    is_plain,
    lists,
    share_of,
    sort_of,
    words,
)
from governance.privacy.identifiers import Found, Kind
from governance.privacy.spelling import UNSEEN, any_of, listed

_LETTERS = rf"[A-Za-z][A-Za-z{UNSEEN}]*"
_WORD = re.compile(
    rf"(?<![A-Za-z\d])(?<![A-Za-z]')(?:[OoDd]')?{_LETTERS}"
    rf"(?:(?:-(?=[A-Z])|'(?!(?i:s|t|d|m|ll|re|ve)\b)){_LETTERS})*"
    r"(?:(?<=[a-z]{2})\d{2,3})?(?![A-Za-z\d])"
)
_TITLED = re.compile(rf"\b{any_of('english', 'titles')}(?:\. ?| )$", re.I | re.A)
_INTRODUCED = re.compile(
    rf"(?:\b{any_of('english', 'people')}(?: is| was)?[ ,:(]+|\b(?:by|attn|cc|re): ?"
    rf"|\b{any_of('english', 'acts')} (?:by|with|to) )$",
    re.I | re.A,
)
_ACTS = re.compile(
    rf"(?:,? {any_of('english', 'credentials')}|,? \(?{any_of('english', 'doing')})\b"
)
_THING = re.compile(
    rf"(?:(?:'s?)? {any_of('english', 'diseases')}| {any_of('english', 'things')})s?\b"
    r"| ?氏?(?:征|综合征|病(?![人史情])|试验|评分|分级|分期|分型|细胞|手术|管|法|三联)",
    re.I,
)
_DOSE = re.compile(r" \d[\d.,]* ?(?:mg|mcg|g|units?|ml|%)", re.I)
_OPENING = re.compile(r"(?:^|[.!?:;\n\0\"“•*-]|\bF\d+|\d[.)]) *$")
_JOINT = re.compile(r" |  |\^|, ?|\. ?| [\"“(]|[\"”)] ")
NEARBY = 40  # Characters in which a cue is looked for.


class Word(NamedTuple):
    start: int
    end: int
    typed: str
    lower: str
    sort: Sort

    @property
    def is_initial(self) -> bool:
        return len(self.typed) == 1 and self.typed.isupper()

    @property
    def is_common_name(self) -> bool:
        return self.sort is not Sort.WORD and share_of(self.lower) >= COMMON


def find(text: str) -> Iterator[Found]:
    for run in _runs(text):
        while run and run[-1].lower in words("particles") and run[-1].typed.islower():
            run.pop()
        if run and _is_name(text, run):
            yield Found(run[0].start, run[-1].end, Kind.NAME)


def parts_of(name: str) -> list[str]:
    """The words of a name in lower case, without its titles."""
    parts = re.findall(rf"[^\W\d_][\w'{UNSEEN}]*", name)
    return [part for part in parts if part not in words("titles", "credentials")] or parts


def follows_title(text: str, start: int) -> bool:
    return _before(_TITLED, text, start)


def is_clinical(text: str, start: int, end: int) -> bool:
    is_eponym = text[start:end].lower() in words("eponyms") and _THING.match(text, end)
    return (bool(is_eponym) or is_statement(text, start, end)) and not follows_title(text, start)


def _before(cue: re.Pattern[str], text: str, start: int) -> bool:
    return bool(cue.search(text, max(start - NEARBY, 0), start))


def _runs(text: str) -> Iterator[list[Word]]:
    """Of words that could be parts of one name."""
    run: list[Word] = []
    for found in _WORD.finditer(text):
        typed = found[0].replace(UNSEEN, "")
        lower = typed.lower().rstrip("0123456789")
        if typed.islower() and not (run or _may_begin_in_lower_case(text, found.start(), lower)):
            continue
        word = Word(*found.span(), typed, lower, sort_of(lower))
        if run and _continues(text, run, word):
            run.append(word)
            continue
        yield from [run] if run else []
        run = [word] if _begins(text, word) else []
    yield from [run] if run else []


def _may_begin_in_lower_case(text: str, start: int, lower: str) -> bool:
    is_title = (
        text[max(start - 4, 0) : start].lower().rstrip(". ").endswith(("dr", "mr", "rs", "ms"))
    )
    is_listed = lower in lists().given or lower in words("particles")
    return is_listed or (is_title and _before(_TITLED, text, start))


def _begins(text: str, word: Word) -> bool:
    if word.lower in words("titles", "people") and word.lower not in words("also names"):
        return False
    if word.typed.islower():
        is_plain = word.sort is Sort.NAME or word.lower in words("particles")
        return is_plain or (word.sort is not Sort.WORD and _before(_TITLED, text, word.start))
    if word.typed[0].islower() and word.typed[1] != "'":  # mL, eGFR
        return False
    if word.sort is not Sort.WORD or word.is_initial:
        return True
    return word.typed.istitle() and word.lower not in words("plain") and _is_titled(text, word)


def _is_titled(text: str, word: Word) -> bool:
    """MS and MR are diseases too, and a full stop after "doctor" ends a sentence."""
    title = _TITLED.search(text, max(word.start - NEARBY, 0), word.start)
    if not title or ("." in title[0] and len(title[0].rstrip(". ")) > 4):
        return False
    return not title[0].startswith(("MS", "MR ", "MR.")) or word.typed.isupper()


def _continues(text: str, run: list[Word], word: Word) -> bool:
    last, joint = run[-1], text[run[-1].end : word.start]
    if not _JOINT.fullmatch(joint) or (joint[0] == "." and not last.is_initial):
        return False
    if word.lower in listed("clinical")["statements"]:
        return False
    if word.typed in words("credentials") or word.typed.lower() in words("credentials"):
        return word.typed.istitle() and word.is_common_name
    if joint[0] == ",":  # SMITH, JOHN
        is_alike = word.typed.isupper() == last.typed.isupper() and not word.typed.islower()
        return len(run) == 1 and is_alike and word.sort is Sort.NAME and is_given(word.lower)
    if word.typed.islower():
        is_name = word.sort is Sort.NAME or (word.is_common_name and last.sort is Sort.NAME)
        return word.lower in words("particles") or (last.typed.islower() and is_name)
    if word.is_initial:
        return word.typed not in "AI" or text[word.end : word.end + 1] == "."
    if word.typed.isupper() and not (last.typed.isupper() or word.is_common_name):
        return False
    is_second = len(run) == 1 and last.sort is Sort.NAME and is_given(last.lower)
    is_second |= len(run) > 1 and last.lower in words("particles")
    is_free = word.typed.istitle() and word.lower not in words("plain", "people", "titles")
    return word.sort is not Sort.WORD or (is_second and is_free and text[word.end :][:1] != ":")


def _is_name(text: str, run: list[Word]) -> bool:
    start, end = run[0].start, run[-1].end
    full = [w for w in run if not (w.is_initial or w.lower in words("particles"))]
    if _is_titled(text, run[0]):
        return bool(full) or run[-1].typed[0].isupper()
    if not full or _is_thing(text, full, end):
        return False
    is_cued = _before(_INTRODUCED, text, start) or bool(_ACTS.match(text, end))
    if not is_cued and is_statement(text, start, end):
        return False
    sorts = [word.sort for word in full]
    if all(word.typed.islower() for word in full):
        return sorts[0] is Sort.NAME and (
            is_cued or full[1:] != [] or share_of(full[0].lower) > 0.1
        )
    if all(word.typed.isupper() for word in full):
        is_sure = any(w.sort is Sort.NAME and len(w.typed) > 3 for w in full)
        if full[1:]:
            return is_sure or (
                is_cued and min(len(word.typed) for word in full) > 2 + (not is_sure)
            )
        return is_sure and (is_cued or full[0].is_common_name)
    if full[1:] and any(word.typed in words("particles") for word in run[1:]):
        return True
    if full[1:]:
        return (
            Sort.NAME in sorts
            or is_cued
            or _is_pair(full, is_opening=_before(_OPENING, text, start))
        )
    return _is_name_alone(text, full[0], is_cued=is_cued, has_initial=_has_initial(text, run))


def _has_initial(text: str, run: list[Word]) -> bool:
    """E. coli is in lower case, and "vitamin D. Brown stools" has a word before its letter."""
    before = text[max(run[0].start - 12, 0) : run[0].start].lower()
    is_kind = before.endswith(tuple(f"{word} " for word in words("lettered")))
    return any(w.is_initial and text[w.end : w.end + 1] == "." for w in run) and not is_kind


def _is_thing(text: str, full: list[Word], end: int) -> bool:
    parts = [part for word in full for part in word.lower.split("-")]
    are_eponyms = all(part in words("eponyms") for part in parts)
    if full[1:] and lists().given.get(parts[0], 0) > FREQUENT * 5:  # John Smith's disease
        return False
    if _THING.match(text, end):
        return are_eponyms or len(full) == 1
    is_alone = len(parts) == 1 or not is_given(parts[0])
    is_rare = any(share_of(part) < FREQUENT for part in parts)
    is_cued = _before(_INTRODUCED, text, full[0].start) and is_given(parts[0])
    return bool(_DOSE.match(text, end)) or (are_eponyms and is_alone and is_rare and not is_cued)


def _is_pair(full: list[Word], *, is_opening: bool) -> bool:
    """Of words none of which is surely a name: Grace Young, Chidi Okeke, but not Long Term."""
    first, last = full[0], full[-1]
    if is_given(first.lower) and (first.is_common_name or last.is_common_name):
        return True
    if is_opening and any(w.sort is Sort.EITHER and is_plain(w.lower) for w in full):
        return False
    is_new = any(w.sort is Sort.UNKNOWN and w.lower not in lists().counts for w in full)
    is_rare = any(lists().counts.get(word.lower, 0) < OBSCURE for word in full)
    is_listed = all(share_of(word.lower) for word in full) or last.is_common_name
    return (
        is_new
        or (is_rare and (is_listed or is_given(first.lower)))
        or all(word.is_common_name for word in full)
    )


def _is_name_alone(text: str, word: Word, *, is_cued: bool, has_initial: bool) -> bool:
    is_opening = _before(_OPENING, text, word.start)
    if word.sort is Sort.NAME:
        return len(word.lower) > 2 or is_cued or has_initial or not is_opening
    if word.lower in words("also names"):
        return has_initial or (is_cued and not re.match(r",? \d", text[word.end : word.end + 3]))
    if is_cued or has_initial:
        return word.sort is not Sort.WORD and not (is_opening and is_plain(word.lower))
    is_possessive = text.startswith("'s ", word.end)
    if word.sort is Sort.UNKNOWN:
        return is_possessive and word.lower not in lists().counts
    is_heading = re.match(r":| [A-Z]", text[word.end : word.end + 2])
    return word.is_common_name and (is_possessive or not (is_opening or is_heading))
