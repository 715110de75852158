"""Air or oxygen, how much of it, and whether a clinician has set the lower target."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.flowsheet.items import by_time, charted, in_unit, number_in, stamp
from agents.teams.reading.flowsheet.spells import ticks
from agents.teams.reading.flowsheet.ventilation import ventilation_of
from agents.teams.reading.flowsheet.written import NUMBER, clauses_of, stated
from agents.teams.reading.inputs.finders import finds
from agents.teams.reading.inputs.measures import measured
from knowledge.calculators.inputs import NO, YES
from knowledge.calculators.knowing import Given
from knowledge.calculators.scores.news2 import HOURS
from knowledge.facts import Fact, Kind, Quantity, Status
from knowledge.text.folding import fold

AIR = Decimal(21)
PER_LITRE, MOST_LITRES = 4, 6  # By nasal cannula, the usual estimate of FiO2 is 21 + 4 for a litre.

_BREATHING = re.compile(
    r"(?P<air>(?:[未不无脱]|停止?用?)(?:吸氧|氧疗)|脱氧(?![胆核血])|(?:呼?吸|室内)空气|空气下|^空气$"
    r"|\broom air\b|\bon (?:air|ra)\b|(?<=%)[ (]{1,2}ra\b|^(?:ra|air)$|\boff (?:oxygen|o2)\b"
    r"|\b(?:oxygen|o2)(?: therapy)? (?:was |has been )?(?:stopped|discontinued|weaned off))"
    r"|鼻导管|鼻塞(?=[ (]?[\d.]+ ?[l升])|[吸给]氧(?!浓度)|氧疗|储氧|面罩|高流量"
    r"|nasal (?:cannula|prongs|specs)|venturi"
    r"|rebreath|face ?(?:mask|tent)|high.flow|\b(?:hfnc|hfno|nrb|optiflow)\b"
    r"|supplemental o(?:2|xygen)"
    r"|\b(?:on|requir\w+|needs?|needing) (?:oxygen|o2)\b(?! sat)|oxygen (?:therapy|administration)"
    rf"|(?:\bon |%[ ,(]{{1,2}}){NUMBER} ?(?:l|lpm|lit(?:re|er)s?)\b"
    r"(?! (?:of )?(?:fluid|saline|crystalloid|iv|ns|lr)\b)|\d ?l(?:/min)? ?(?:nc|o2|oxygen)\b"
)
_OFF_OR_NEBULISED = re.compile(r"^(?!.*(?:改|予|now|to ))(?:.*(?:[撤拔摘]除|雾化|removed|nebul))")
_FLOW = re.compile(rf"(?<![\d.~-])({NUMBER}) ?(?:l(?:pm)?(?![a-z])|升|lit)")
_NO_CANNULA = re.compile(r"面罩|储氧|高流量|mask|venturi|rebreath|high.flow|hfn|nrb|optiflow")
_TARGET = re.compile(
    r"(?<![\d.])(?P<low>8[5-9]|9[0-6]) ?%? ?(?:[-~至到]|to|and) ?(?P<high>9\d|100)(?!\d)"
    r"|(?:scale|量表) ?(?P<scale>[12])(?![\d.])"
)
_OF_OXYGEN = re.compile(r"氧|sp[o0][2₂]|sat|oxygen|\bo2|news")
_AIMED = re.compile(
    r"目标|控制在|(?<=[,， ])维持|^维持|量表|target|aim|goal|keep|maintain|titrat|scale"
)
_NOT_SET = re.compile(r"如果|若|不|未|无需|考虑|\b(?:if|not?|consider\w*|previous\w*|home)\b")
_SAID = {"是": YES, "鼻塞": YES, "yes": YES, "否": NO, "无": NO, "no": NO, "none": NO}


@finds("on_oxygen")
def on_oxygen(chart: Chart) -> list[Given]:
    """An order or a ventilator speaks only where nobody has charted what the patient breathes."""
    given = by_time([*breathed(chart), *(_is_above(g, AIR) for g in fio2_charted(chart))])
    times = [stamp(each) for each in given]

    def is_charted(standing: Given) -> bool:
        before = bisect_right(times, stamp(standing))
        return bool(before) and stamp(standing) - times[before - 1] < HOURS * 3600

    ordered = (each for each in _ordered(chart) if not is_charted(each))
    return [*given, *ordered, *ventilator_running(chart)]


@finds("saturation_target_88_92")
def scale_2(chart: Chart) -> Iterator[Given]:
    """Scale 1 is the College's default. A diagnosis of COPD never changes it."""
    yield Given(NO)
    for each in charted(chart, "saturation_target"):
        yield from _target(re.sub(r"^([12])$", r"scale \1", str(each.value)), each)
    for fact in _orders(chart):
        words = fold(f"{fact.name} {fact.text} {fact.comment}")
        if _OF_OXYGEN.search(words) and _AIMED.search(words) and fact.status is Status.ACTIVE:
            yield from _target(words, Given("", fact.at, (fact,)))
    for clause in (c for c in clauses_of(chart) if not c.is_earlier and _AIMED.search(c.words)):
        whole = clause.before + clause.words
        if _OF_OXYGEN.search(whole) and not (clause.is_supposed or _NOT_SET.search(clause.words)):
            yield from _target(clause.words, Given("", clause.at, (clause.cited,)))


@finds("fio2")
@once
def fio2(chart: Chart) -> list[Given]:
    """In per cent. Where none is charted: that of air, or the estimate for a nasal cannula."""
    exact = fio2_charted(chart)
    times = {stamp(each) for each in exact}
    return by_time([*exact, *(each for each in _estimated(chart) if stamp(each) not in times)])


@once
def fio2_charted(chart: Chart) -> list[Given]:
    bare = (g for g in charted(chart, "oxygen") if isinstance(g.value, Quantity))
    either = (g for g in in_unit(bare, "%") if _is_a_concentration(g.value))
    return by_time(map(_in_per_cent, [*in_unit(charted(chart, "fio2"), "%"), *either]))


def breathed(chart: Chart) -> list[Given]:
    return [given for given, _ in _devices(chart)]


def ventilator_running(chart: Chart) -> Iterator[Given]:
    for spell in ventilation_of(chart):
        moments = list(ticks(spell.first.at.time, spell.seen_until))
        for at in moments[:-1] if spell.end else moments:
            yield Given(YES, at, (spell.first.cited,))


@once
def _devices(chart: Chart) -> list[tuple[Given, str]]:
    """Yes or no, with the words that may give the flow."""
    found = [(g, fold(f"{g.value} l")) for g in charted(chart, "oxygen_flow")]
    found += [
        (g, fold(str(g.value)))
        for g in charted(chart, "oxygen")
        if not _is_a_concentration(g.value)
    ]
    for given in measured(chart).get("oxygen_saturation", ()):
        fact = given.cited[0]
        if given.at and isinstance(fact, Fact) and not fact.extracted_from:
            found += [(given, words)] if (words := _remark(fact.name, fact.comment)) else []
    said = [(replace(g, value=answer), words) for g, words in found if (answer := _answer(words))]
    for match, clause in stated(chart, _BREATHING):
        if not match["air"] and _OFF_OR_NEBULISED.search(clause.words):
            continue  # A device that is taken away may have given way to another.
        answer = NO if match["air"] or clause.denies(match) else YES
        said.append((Given(answer, clause.at, (clause.cited,)), clause.words))
    return sorted(said, key=lambda each: stamp(each[0]))


@lru_cache(maxsize=1024)
def _remark(name: str, comment: str) -> str:
    """What a saturation says of itself, as "SpO2 on room air" does."""
    return next((words for words in map(fold, (comment, name)) if _BREATHING.search(words)), "")


def _answer(words: str) -> str | None:
    if flow := _FLOW.match(words) or re.fullmatch(rf"({NUMBER})", words):
        return YES if number_in(flow[1]) else NO
    match = _BREATHING.search(words)
    return _SAID.get(words) or (match and (NO if match["air"] else YES))


def _estimated(chart: Chart) -> Iterator[Given]:
    """Oxygen at an unknown concentration is said too, so that no earlier one stands in for it."""
    together: dict[float, list[tuple[Given, str]]] = {}
    for given, words in _devices(chart):
        together.setdefault(stamp(given), []).append((given, words))
    for some in together.values():
        last, words = some[-1][0], " ".join(words for _, words in some)
        flows = [number_in(number) for number in _FLOW.findall(words)]
        cited = tuple(dict.fromkeys(each for given, _ in some for each in given.cited))
        if last.value == NO:
            yield replace(last, value=Quantity(AIR, "%"))
        elif flows and flows[-1] <= MOST_LITRES and not _NO_CANNULA.search(words):
            yield Given(Quantity(AIR + PER_LITRE * flows[-1], "%"), last.at, cited)
        elif flows or _NO_CANNULA.search(words):
            yield replace(last, value="")


def _orders(chart: Chart) -> list[Fact]:
    return [*chart.here(Kind.PROCEDURE), *chart.here(Kind.MEDICINE, "order")]


def _ordered(chart: Chart) -> Iterator[Given]:
    for fact in _orders(chart):
        name = fold(fact.name)
        is_oxygen = name in ("oxygen", "氧气") or (_BREATHING.search(name) and _answer(name) == YES)
        is_live = fact.status not in (Status.CANCELLED, Status.PENDING, Status.HELD)
        if is_oxygen and is_live and fact.at and not fact.as_needed and "雾化" not in name:
            last = chart.as_of if fact.status is Status.ACTIVE else fact.at.time
            end = min(fact.until.time if fact.until else last, chart.as_of)
            yield from (Given(YES, at, (fact,)) for at in ticks(fact.at.time, end))


def _target(words: str, given: Given) -> Iterator[Given]:
    if match := _TARGET.search(words):
        is_low = match["scale"] == "2" or (match["high"] and int(match["high"]) <= 92)
        yield replace(given, value=YES if is_low else NO)


def _is_a_concentration(value: Quantity | str) -> bool:
    """A bare 2 under "oxygen" is litres, and a bare 40 or 0.4 is not."""
    if not isinstance(value, Quantity) or value.unit not in ("", "%"):
        return False
    return value.value >= AIR or AIR <= value.value * 100 < 100


def _in_per_cent(given: Given) -> Given:
    value = given.value
    if isinstance(value, Quantity) and 0 < value.value <= 1:
        return replace(given, value=Quantity((value.value * 100).normalize() + 0, "%"))
    return given


def _is_above(given: Given, limit: Decimal) -> Given:
    assert isinstance(given.value, Quantity)
    value = given.value.value
    return replace(given, value=YES if value > limit else NO if value == limit else "")
