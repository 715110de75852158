"""Conditions that the chart shows. What it does not hold is unknown, and never unmet."""

from collections.abc import Callable
from math import inf
from typing import Annotated, Any

from pydantic import AfterValidator
from typing_extensions import TypedDict

from agents.teams.reading import allergies
from agents.teams.reading.chart import Chart, when
from agents.teams.reading.critical.alerts import unanswered
from agents.teams.reading.critical.hits import CRITICAL_VALUE, UNJUDGED_RESULT
from agents.teams.reading.investigations import awaited, done, investigation
from agents.teams.reading.surgery import consents
from agents.teams.wording import plain
from knowledge.facts import Fact, Kind, Status, Text
from knowledge.preconditions.definitions import Evidenced
from knowledge.preconditions.truth import Truth
from portal.plans.methods.chart_things import NOTHING, chart_at
from portal.plans.methods.registry import Method, Occasion, Seen

Check = Callable[[Occasion, Evidenced], Seen]


def _known(test: str) -> str:
    try:
        return investigation(test).id
    except KeyError:
        raise ValueError("no test has this id") from None


class OfTest(TypedDict):
    test: Annotated[str, AfterValidator(_known)]


class OfNote(TypedDict):
    category: str


class OfAge(TypedDict):
    years: int


def _method(zh: str, en: str, settings: Any = None) -> Callable[[Check], Method]:
    def named(check: Check) -> Method:
        name, title = check.__name__, Text(zh, en)
        return Method(
            name=name,
            version="1",
            title=title,
            check=check,
            is_live=True,
            reads_chart=True,
            settings=settings,
        )

    return named


def _shown_by(fact: Fact) -> Seen:
    words = " ".join(filter(None, [plain(fact.name), str(fact.quantity or ""), str(fact.at or "")]))
    return Seen(Truth.MET, Text(words, words), [fact.source], fact.at.time if fact.at else None)


def _not_shown(zh: str, en: str, *facts: Fact) -> Seen:
    return Seen(Truth.UNKNOWN, Text(zh, en), [fact.source for fact in facts])


@_method("有最终结果", "A test has a final result", OfTest)
def test_result(occasion: Occasion, part: Evidenced) -> Seen:
    """That there is one, and how old. Whether it is acceptable is for a clinician."""
    chart, test = chart_at(occasion), investigation(str(part.settings["test"]))
    if final := [f for f in done(chart, test) if f.at and f.status is not Status.PRELIMINARY]:
        return _shown_by(final[-1])
    if order := awaited(chart, test):
        return _not_shown("已开单，尚无结果。", "Ordered, with no result yet.", order)
    return _not_shown("病历中没有近期的最终结果。", "The chart has no recent final result.")


@_method("有已签名的记录", "A note is signed", OfNote)
def signed_note(occasion: Occasion, part: Evidenced) -> Seen:
    """One from before the last change to what it is about says nothing of that."""
    chart, category = chart_at(occasion), str(part.settings["category"])
    notes = consents(chart) if category == "consent" else chart.here(Kind.NOTE, category)
    if not (signed := [note for note in notes if note.status is Status.DONE]):
        return _not_shown("病历中没有已签名的。", "The chart has none that is signed.", *notes[-1:])
    changed = (occasion.things[thing].detail.get("since", -inf) for thing in part.about)
    if when(signed[-1]) < max(changed, default=-inf):
        return _not_shown(
            "签名之后，其内容已有变更。", "It was signed before the change.", signed[-1]
        )
    return _shown_by(signed[-1])


@_method("年龄达到", "The patient has reached an age", OfAge)
def age_at_least(occasion: Occasion, part: Evidenced) -> Seen:
    chart = chart_at(occasion)
    if not chart.patient or (age := chart.age_at(None)) is None:
        return _not_shown("未记录出生日期。", "No date of birth is recorded.")
    truth = Truth.MET if age.years >= int(str(part.settings["years"])) else Truth.UNMET
    return Seen(truth, Text(f"{age.years}岁", f"{age.years} years"), [chart.patient.source])


@_method("过敏史已记录", "The allergy status is recorded")
def allergy_status(occasion: Occasion, _part: Evidenced) -> Seen:
    chart = chart_at(occasion)
    if conflict := allergies.contradicted(chart):
        words = Text("病历既否认又列有过敏。", "The record both denies and lists an allergy.")
        return Seen(Truth.UNMET, words, [fact.source for fact in (conflict[0], *conflict[1])])
    if not (said := allergies.allergens(chart) or allergies.denials(chart)):
        return _not_shown("未记录，或未能询问。", "It was never recorded, or could not be asked.")
    names = [plain(fact.name) for fact in said if fact.category == "allergen"]
    words = Text("、".join(names) or "否认过敏史", ", ".join(names) or "None known")
    return Seen(Truth.MET, words, [fact.source for fact in said])


@_method("正在使用抗栓药物", "The patient takes an antithrombotic")
def takes_antithrombotic(occasion: Occasion, part: Evidenced) -> Seen:
    if not chart_at(occasion).of(Kind.MEDICINE):
        return _not_shown("病历中没有任何用药记录。", "The chart records no medicines at all.")
    return _listed(occasion, part)


@_method("危急值均已确认", "No critical value waits")
def critical_values_seen(occasion: Occasion, _part: Evidenced) -> Seen:
    """A result that could not be judged, such as a glucose that reads HI, may be one."""
    chart = chart_at(occasion)
    for kind, truth, zh, en in (
        (CRITICAL_VALUE, Truth.UNMET, "尚未确认", "Not acknowledged"),
        (UNJUDGED_RESULT, Truth.UNKNOWN, "无法判读", "Could not be judged"),
    ):
        if waiting := _unacknowledged(chart, kind):
            names = list(dict.fromkeys(plain(fact.name) for fact in waiting))
            words = Text(f"{zh}：{'、'.join(names)}。", f"{en}: {', '.join(names)}.")
            return Seen(truth, words, [fact.source for fact in waiting])
    return Seen(
        Truth.MET, Text("已导入的结果中没有待确认的。", "None waits among the imported results.")
    )


@_method("清单非空", "A list has something on it")
def is_listed(occasion: Occasion, part: Evidenced) -> Seen:
    """For the scope of a relation: someone must go through a list only if there is one."""
    return _listed(occasion, part)


def _listed(occasion: Occasion, part: Evidenced) -> Seen:
    listed = [occasion.things[id] for id in part.about if occasion.things[id].digest != NOTHING]
    if not listed:
        return Seen(Truth.UNMET, Text("病历中没有记录。", "None is recorded."))
    return Seen(Truth.MET, Text(**listed[0].words), listed[0].cited)


def _unacknowledged(chart: Chart, kind: str) -> list[Fact]:
    hits = (hit for hit in unanswered(chart) if hit.call.kind == kind)
    return [hit.fact for hit in hits if chart.is_here(hit.fact)]
