"""A chart as the rules for records see it: its stay, its duties and each note's sections."""

import re
from datetime import datetime

from agents.teams.reading.chart import Chart, is_whole, once, when
from agents.teams.reading.outcome import death_here
from knowledge.facts import Fact, Kind
from knowledge.records.contents import Found, contents_of
from knowledge.records.deadlines import duties_of
from knowledge.records.duties import Duty
from knowledge.records.rulebook import Rulebook
from knowledge.records.rules import Need, Section
from knowledge.records.stays import Stay, is_the_hospitals
from knowledge.records.times import Window
from knowledge.records.titles import is_return_visit, kind_of
from knowledge.text.sentences import language_of

MENARCHE = 14  # The product's own choice of the age from which a menstrual history is required.
AWAITS_COUNTERSIGNATURE = "countersignature"  # The `reason` of such a document of ours.

_VISITS = ("outpatient", "emergency")
_HAN_NAME = re.compile(r"[一-鿿]{2,}")


@once
def rules_of(chart: Chart) -> Rulebook:
    return Rulebook(chart.of(Kind.RULE, "document"))


def now_of(chart: Chart) -> datetime:
    """A run on a finished stay looks back from its end, but its deadlines go on passing."""
    read_at = rules_of(chart).read_at
    if chart.is_open or not read_at:
        return chart.as_of
    return max(chart.as_of, read_at.astimezone(chart.as_of.tzinfo))


@once
def records_here(chart: Chart) -> list[Fact]:
    """The encounter's notes and documents, oldest first."""
    return [note for note in chart.here(Kind.NOTE) if note.category != "dictation"]


@once
def stay_of(chart: Chart) -> Stay | None:
    if not chart.encounter or not chart.start:
        return None
    return Stay(
        encounter=chart.encounter,
        start=Window.of(chart.start),
        now=now_of(chart),
        parts=[part for part in chart.here(Kind.ENCOUNTER) if not is_whole(part)],
        orders=[
            *chart.here(Kind.PROCEDURE),
            *chart.here(Kind.REPORT, "other"),
            *chart.here(Kind.MEDICINE, "order"),
        ],
        notes=records_here(chart),
        death=death_here(chart),
    )


@once
def duties_here(chart: Chart) -> list[Duty]:
    stay = stay_of(chart)
    return duties_of(stay, rules_of(chart)) if stay else []


def kind_here(chart: Chart, note: Fact) -> str:
    """Some systems call the note of any visit a "History and physical"."""
    visit = chart.encounter.category if chart.encounter else ""
    is_misnamed = visit in _VISITS and note.category == "admission" and is_the_hospitals(note)
    return visit if is_misnamed else kind_of(note)


@once
def required_in(chart: Chart, note: Fact) -> list[Found]:
    """How the note fills each section that is required of it. Empty for a kind with no rule."""
    kind, rules = kind_here(chart, note), rules_of(chart)
    if kind not in rules or not note.text:
        return []
    sections = rules.sections(kind, note.at.time if note.at else None)
    is_chinese = language_of(note.text) == "zh"
    return [
        found
        for found in contents_of(note.text, sections, title=note.name)
        if (is_chinese or not found.section.chinese_only) and _is_needed(chart, note, found.section)
    ]


def lacks_the_surgeon(chart: Chart, note: Fact) -> bool:
    """An operative note names its surgeon first, and none of its signers is that person."""
    team = next((f.span for f in required_in(chart, note) if f.section.name == "surgeons"), None)
    signers = _HAN_NAME.findall(re.sub("[副主住][任治院]*医师|医[师生]", " ", note.author))
    if not team or not signers or "签名" in note.text[team[1] :]:
        return False
    surgeons = re.split("助手|[一二]助|\n", note.text[slice(*team)])[0]
    return bool(_HAN_NAME.search(surgeons)) and not any(name in surgeons for name in signers)


def _is_needed(chart: Chart, note: Fact, section: Section) -> bool:
    age = chart.age_at(note.at)
    match section.need:
        case Need.FIRST:
            return _is_first(chart, note)
        case Need.ADULTS:
            return chart.is_adult_at(note.at)
        case Need.WOMEN:
            is_female = chart.patient is not None and chart.patient.category == "female"
            return is_female and age is not None and age.years >= MENARCHE
    return section.need is Need.ALWAYS


def _is_first(chart: Chart, note: Fact) -> bool:
    """A stay's first of its kind, or the note of a first visit."""
    is_visit = note.category in _VISITS
    others = (
        chart.of(Kind.NOTE, note.category) if is_visit else chart.here(Kind.NOTE, note.category)
    )
    has_earlier = any(o.source.id != note.source.id and when(o) < when(note) for o in others)
    return not has_earlier and not is_return_visit(note)
