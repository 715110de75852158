"""Diagnoses, warning signs and directions in the words of a patient."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from agents.teams.reading.tables import any_is, ids, table_beside
from knowledge.facts import Language, Text
from knowledge.terms.table import Concept, concepts, named_in

_PLAIN = {
    "oral": Text("口服", "by mouth"),
    "subcutaneous": Text("皮下注射", "injected under the skin"),
    "intramuscular": Text("肌肉注射", "injected into a muscle"),
    "inhaled": Text("吸入", "breathed in"),
    "nebulised": Text("雾化吸入", "by nebuliser"),
    "sublingual": Text("舌下含服", "under the tongue"),
    "topical": Text("外用", "on the skin"),
    "transdermal": Text("贴于皮肤", "on the skin"),
    "rectal": Text("塞入肛门", "into the rectum"),
    "intravenous": Text("静脉用药", "into a vein"),
    "once_daily": Text("每日一次", "once a day"),
    "twice_daily": Text("每日两次", "twice a day"),
    "three_times_daily": Text("每日三次", "three times a day"),
    "four_times_daily": Text("每日四次", "four times a day"),
    "nightly": Text("每晚一次", "at night"),
    "every_morning": Text("每天早上一次", "every morning"),
    "once_weekly": Text("每周一次", "once a week"),
    "as_needed": Text("需要时", "if needed"),
    "single_dose": Text("只用一次", "one dose only"),
}
_MEALS = {"ac": Text("饭前", "before meals"), "pc": Text("饭后", "after meals")}
_SHORT = {
    **_MEALS,
    "f/u": Text("复诊", "follow up"),
    "rtc": Text("复诊", "return to clinic"),
    "pcp": Text("家庭医生", "your own doctor"),
}
_SHORTHAND = re.compile(
    rf"(?<![A-Za-z])(?:{'|'.join(_SHORT)})(?![A-Za-z]| (?:prophyl|ppx|pneumonia)| ?方案|肺炎|预防)",
    re.IGNORECASE,
)
_EVERY = re.compile(r"(?<![A-Za-z])q ?(\d+(?:-\d+)?) ?(h|d|w)(?:rs?|k)?(?![A-Za-z])", re.IGNORECASE)
_PERIODS = {"h": Text("小时", "hours"), "d": Text("天", "days"), "w": Text("周", "weeks")}
_ABBREVIATED = re.compile(
    r"(?!day|oral|od)(?:[a-z]\.?){2,4}|nocte|ivgtt|sub(?:cut|lingual)\w*|transdermal|topical",
    re.IGNORECASE,
)
_BEFORE_A_ROUTE = re.compile(r"(?:^|\d ?[^\W\d]* ?|/)$")  # Not the IV of "stage IV".


@dataclass(frozen=True, slots=True, eq=False)
class Advice:
    concepts: frozenset[str]
    means: Text | None
    signs: Text
    source: str


@cache
def advice_table() -> list[Advice]:
    return [
        Advice(
            ids(row, "for"),
            Text(*row["means"]) if "means" in row else None,
            Text(*row["signs"]),
            row["source"],
        )
        for row in table_beside(__file__).values()
    ]


def advice_on(named: Iterable[Concept]) -> list[Advice]:
    rows = (next((a for a in advice_table() if any_is([c], a.concepts)), None) for c in named)
    return list(dict.fromkeys(filter(None, rows)))


def plainly(concept_id: str, language: Language) -> str:
    """A route or a frequency."""
    return (_PLAIN.get(concept_id) or concepts()[concept_id].name)[language]


def spelled_out(words: str, language: Language) -> str:
    """With "bid", "po" and "q8h" put into words, and everything else as it was written."""

    def every(match: re.Match[str]) -> str:
        period = _PERIODS[match[2].lower()]
        return Text(f"每{match[1]}{period.zh}一次", f"every {match[1]} {period.en}")[language]

    def in_full(match: re.Match[str]) -> str:
        """AC is "before meals" only in a direction, and elsewhere may be anticoagulation."""
        short, before = match[0].lower(), match.string[: match.start()].rstrip(" ,，")
        ends = (end for c, (_, end) in named_in(before) if c.kind in ("route", "frequency", "drug"))
        is_direction = _BEFORE_A_ROUTE.search(before) or len(before) in ends
        return _SHORT[short][language] if is_direction or short not in _MEALS else match[0]

    words = _EVERY.sub(every, _SHORTHAND.sub(in_full, words))
    for concept, (start, end) in reversed(named_in(words)):
        is_route = concept.kind == "route" and _BEFORE_A_ROUTE.search(words, 0, start)
        if (is_route or concept.kind == "frequency") and _ABBREVIATED.fullmatch(words, start, end):
            words = words[:start] + plainly(concept.id, language) + words[end:]
    return words
