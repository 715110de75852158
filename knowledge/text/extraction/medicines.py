"""The medicines that a patient takes at home, with the dose where it is written beside them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from governance.sources import Span
from knowledge.facts import Kind, Quantity, Status
from knowledge.terms.table import ConceptKind, is_class, named_in
from knowledge.text.extraction.history import own_sentences
from knowledge.text.extraction.names import NOT_THEIRS
from knowledge.text.extraction.pages import Found, Page
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood, Role
from knowledge.text.reading import read
from knowledge.text.sections import Section, Topic
from knowledge.text.tokens import Token

# In any other note, "current medicines" are the ward's.
_TAKE_A_HISTORY = ("admission", "first_progress", "outpatient", "emergency", "other")
_FROM_HOME = re.compile(r"home|admission|院外|入院前|平素|长期|用药史")
_TAKING = re.compile(
    r"口服|服|予|注射|吸入|使用|应用|\b(?:on|takes?|taking|uses|using|controlled with)\b"
)
_USUALLY = re.compile(
    r"(?:长期|平[素时]|规律|一直|目前|现)(?:规律)?(?:口服|服|使用|应用|皮下注射|吸入)"
    r"|\b(?:takes|(?:is|currently|still) (?:taking|on)|continues (?:to take|on)|maintained on)\b"
)
_NO_LONGER = re.compile(
    r"停|曾|未(?:再|规律)?[服用]|未再[使应]用|静[滴脉]"
    r"|\b(?:iv|stop\w*|discontinu\w+|finish\w*|complet\w+|off"
    r"|held|ran out|tried|previous\w*|former\w*|used to|in the past|was (?:on|taking)|had been"
    r"|allerg\w+|preclud\w+)\b"
)
_NOT_TAKEN = NOT_THEIRS | Mood.DOUBTED | Mood.ENDED | Mood.REPLACED
_DOSES = ("g", "u", "l", "eq", "tablet", "puff", "drop")
_UNIT = re.compile(r"[\d.,]+[ -]?(\D+)")
_BEFORE_A_NAME = re.compile(r"(?:^|[,，、;•*-]|\d[.)、]|\b(?:and|on|takes|taking|includes?))\s*$")
_AFTER_A_NAME = re.compile(
    r" ?[\d.]+ ?(?:[mμu]?g|mcg|units?|tab|片|粒)|(?<=[a-z片囊丸粒]) *(?:[,，、;。]|\.?$|and\b)"
)
_FORM = re.compile(r"(?:缓释|控释|肠溶|分散)?(?:片|胶囊)| (?:ER|XL|XR|SR|CR|LA|MR)\b| #\d")
_ITEM = re.compile(r"[^;]+")


class Taken(NamedTuple):
    drug: str
    name: Span
    end: int
    dosage: dict[str, Any]


def medicines_in(page: Page) -> Found:
    for section in page.sections:
        for (offset, end), first in _items(page, section):
            is_list = section.topic is Topic.HOME_MEDICINES
            for taken in _taken(page.narrowed[offset:end], is_list):
                start, stop = offset + taken.name[0], offset + taken.name[1]
                if start < first:
                    continue
                fact = page.fact(
                    Kind.MEDICINE,
                    page.note.text[start:stop],
                    (start, offset + taken.end),
                    (offset, end),
                    category="home",
                    status=Status.ACTIVE,
                    **taken.dosage,
                )
                yield f"home/{taken.drug}", fact


def _items(page: Page, section: Section) -> Iterator[tuple[Span, int]]:
    """Each sentence or item that says what is taken, and where it begins to."""
    takes_a_history = page.note.category in _TAKE_A_HISTORY
    if section.topic is Topic.HOME_MEDICINES:
        if takes_a_history or _FROM_HOME.search(section.heading.lower()):
            for sentence in page.sentences(section):
                is_list = not _NO_LONGER.search(page.folded, *sentence) and page.language == "en"
                items = _ITEM.finditer(page.folded, *sentence)
                spans = [item.span() for item in items] if is_list else [sentence]
                yield from ((span, span[0]) for span in spans)
        return
    is_story = takes_a_history and section.topic in (Topic.PRESENT_ILLNESS, Topic.OPENING)
    cue = _TAKING if section.topic is Topic.PAST_HISTORY else _USUALLY if is_story else None
    if cue and cue.search(page.folded, *section.span):
        for start, end in own_sentences(page, section):
            is_history = "既往" in page.folded[start:end]
            if found := (_TAKING if is_history else cue).search(page.folded, start, end):
                yield (start, end), found.start() if cue is _USUALLY else start


@lru_cache(maxsize=4096)
def _taken(words: str, is_list: bool) -> tuple[Taken, ...]:
    if not (is_list or any(concept.kind is ConceptKind.DRUG for concept, _ in named_in(words))):
        return ()
    tokens, folded = read(words), fold(words)
    drugs = [t for t in tokens if t.role is Role.DRUG or (is_list and _is_unlisted(t, folded))]
    found = []
    for drug, following in zip(drugs, [*drugs[1:], None], strict=False):
        concept = drug.sense.concept
        start = max(folded.rfind(mark, 0, drug.start) for mark in ";。") + 1
        end = next((at for at in range(drug.end, len(folded)) if folded[at] in ";。"), len(folded))
        is_over = drug.mood & _NOT_TAKEN or _NO_LONGER.search(folded, start, end)
        if is_over or (concept and concept.id != "insulins" and is_class(concept)):
            continue
        # The dose of a combination tablet is not that of its second half.
        is_half = any(
            0 <= drug.start - other.end < 2 and folded[other.end] not in "、,，" for other in drugs
        )
        limit = drug.end if is_half else following.start if following else end
        own = [t for t in tokens if drug in t.owners and drug.end <= t.start < limit]
        found.append(_with_dosage(words, concept.id if concept else drug.text, drug, own))
    return tuple(found)


def _is_unlisted(token: Token, folded: str) -> bool:
    """In a list of medicines, an unknown word that is an item by itself or comes before a dose."""
    if token.role is not Role.UNKNOWN or len(token.text.encode()) < 5:
        return False
    is_whole = _AFTER_A_NAME.match(folded, token.end)
    return bool(is_whole and _BEFORE_A_NAME.search(folded[: token.start][-12:]))


def _with_dosage(words: str, drug_id: str, drug: Token, own: list[Token]) -> Taken:
    """Two doses or two frequencies are a regimen that only its own words can give."""
    dosage: dict[str, Any] = {}
    doses = [t for t in own if t.amount and t.amount.unit.dimension in _DOSES]
    routes, often = ([t for t in own if t.role is role] for role in (Role.ROUTE, Role.FREQUENCY))
    if len(doses) == 1 and (amount := doses[0].amount) and not (amount.joint or amount.comparator):
        unit = _UNIT.fullmatch(words[doses[0].start : doses[0].end])
        dosage["quantity"] = unit and Quantity(amount.numbers[0], unit[1].removesuffix("半"))
    regular = [token for token in often if token.key != "as_needed"]
    dosage["as_needed"] = len(regular) < len(often)
    for field, given in (("route", routes), ("frequency", regular)):
        if len(given) == 1 and len(doses) < 2:
            dosage[field] = words[given[0].start : given[0].end]
    end = max(token.end for token in (drug, *doses, *routes, *often))
    form = _FORM.match(words, drug.end)
    name = drug.start, form.end() if form else drug.end
    return Taken(drug_id, name, max(end, name[1]), dosage)
