"""Days on a ventilator, oxygenation, and whether the settings protect the lungs."""

from collections.abc import Iterator
from decimal import Decimal

from agents.teams.compute.critical_care.telling import (
    clock,
    finding,
    lasting,
    line,
    raised,
    reading,
    setting,
)
from agents.teams.compute.scoring import grounds_of, span, told
from agents.teams.definition import Output
from agents.teams.prose import Pen
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.flowsheet.spells import Spell
from agents.teams.reading.flowsheet.ventilation import (
    BY_MASK,
    INVASIVE,
    ventilated_now,
    ventilation_of,
)
from agents.teams.reading.inputs.oxygen import fio2
from agents.teams.reading.inputs.scores import given_for, score_of
from agents.teams.reading.inputs.ventilator import arterial_oxygen, paired
from agents.teams.reading.tuning import Limits, tuned
from agents.teams.wording import mid_sentence
from knowledge.calculators.inputs import Input
from knowledge.calculators.knowing import Known, Range, known
from knowledge.calculators.scores import breathing
from knowledge.calculators.scoring import Score
from knowledge.facts import Cited, Finding, Gap, Moment, Severity, Text

SETTINGS = {"most_ml_per_kg": 8, "most_plateau": 30, "most_driving_pressure": 15}
KINDS = {
    INVASIVE: Text("有创通气", "Invasive ventilation"),
    BY_MASK: Text("无创通气", "Non-invasive ventilation"),
}
PRONE = 150  # mmHg. Guérin, N Engl J Med 2013;368:2159.


@writes
def ventilator_days(chart: Chart, pen: Pen) -> Output:
    chart = chart.with_extracts
    spells, now = ventilation_of(chart), ventilated_now(chart)
    for spell in spells[-3:]:
        cited = [spell.first.cited, (spell.end or spell.last).cited]
        yield line(pen, _spell(chart, pen, spell, is_running=spell is now), cited)
    if not spells:
        yield not_ventilated(pen)
    elif not now and not spells[-1].end:
        yield pen.gap(
            "ventilation_not_ended",
            "近48小时既无通气记录，也无撤机记录，不知是否仍在通气",
            "Nothing in 48 hours says that ventilation goes on, or that it has stopped",
        )


@writes
def oxygenation(chart: Chart, pen: Pen) -> Output:
    chart, found = chart.with_extracts, score_of(breathing.pf_ratio, chart)
    yield from told(found, pen)
    ratio, gases = found.knowns[breathing.PF_RATIO].given, arterial_oxygen(chart)[-1:]
    for gas, share in paired(gases, fio2(chart)):
        if ratio and share and ratio.at == gas.at and len(ratio.cited) > 1:
            pao2, breathed = reading(pen, gas), reading(pen, share)
            words = pen(
                f"动脉血氧分压{pao2}，吸入氧浓度{breathed}", f"PaO2 {pao2} on FiO2 {breathed}"
            )
            yield line(pen, words, ratio.cited)
    every = given_for(breathing.PF_RATIO, chart)
    recent = [each for each in every if chart.within(3, each.at) and each.cited]
    if len(recent) > 1 and not found.refusal:
        shown = [recent[0], *recent[1:][-3:]]
        values = pen("→", " → ").join(reading(pen, each) for each in shown)
        label = pen("近3天氧合指数", "P/F ratio over 3 days")
        yield line(pen, pen.labelled(label, values), (c for each in shown for c in each.cited))
    if found.range and found.range.high < PRONE and (cited := grounds_of(found)):
        is_severe, value = found.range.high <= 100, span(found.range, pen)
        words = pen(
            f"氧合指数{value} mmHg，低于{PRONE}，请评估呼吸支持是否需要升级",
            f"The P/F ratio is {value} mmHg, under {PRONE}: review the level of support",
        )
        severity = Severity.CRITICAL if is_severe else Severity.WARNING
        low = finding(pen, "poor_oxygenation", severity, words, cited)
        yield from raised(chart, low, minutes=30 if is_severe else 120)


@tuned(SETTINGS)
def lung_protection(chart: Chart, pen: Pen, limits: Limits) -> Output:
    chart = chart.with_extracts
    spell = ventilated_now(chart)
    if not spell or spell.kind != INVASIVE:
        yield not_ventilated(pen)
        return
    inputs = breathing.TIDAL_VOLUME, breathing.FIO2, breathing.PEEP, breathing.PLATEAU
    if read := [k for k in (latest(each, chart) for each in inputs) if k.given and not k.doubt]:
        values = (
            f"{mid_sentence(k.input.title[pen.language])} {reading(pen, k.given)}"
            for k in read
            if k.given
        )
        yield line(pen, pen.commas(*values), (c for k in read for c in cited_by(k)))
    volume, driving = (
        score_of(c, chart) for c in (breathing.tidal_volume, breathing.driving_pressure)
    )
    yield from told(volume, pen)
    yield from told(driving, pen)
    if not volume.refusal:
        yield from _beyond_limits(chart, pen, limits, volume, driving)


def latest(input: Input, chart: Chart) -> Known:
    return known(input, {input.id: given_for(input, chart)}, chart.as_of)


def cited_by(found: Known) -> tuple[Cited, ...]:
    return found.given.cited if found.given and not found.doubt else ()


def not_ventilated(pen: Pen) -> Gap:
    return pen.gap(
        "not_ventilated", "未见正在有创通气的记录", "Nothing shows invasive ventilation in progress"
    )


def _spell(chart: Chart, pen: Pen, spell: Spell, *, is_running: bool) -> str:
    kind, start = KINDS[spell.kind][pen.language], spell.first.at
    at_least = pen("至少", "at least ") * (
        not spell.first.is_start or not (is_running or spell.end)
    )
    if is_running:
        day, since = chart.days_since(start) + 1, clock(start)
        words = pen(f"{at_least}第{day}天（{since}起）", f"{at_least}day {day} (since {since})")
        return pen.labelled(kind, words)
    end, length = clock(Moment(spell.seen_until)), spell.seen_until - start.time
    time = pen.count(length.days, "天", "day") if length.days > 2 else lasting(pen, length)
    period = pen(f"{clock(start)}至{end}", f"{clock(start)} to {end}")
    if not length:
        return pen.labelled(kind, pen(f"见于{end}的记录", f"recorded at {end}"))
    return pen.labelled(
        kind, pen.commas(period, at_least + time, pen("已停", "ended") * bool(spell.end))
    )


def _beyond_limits(
    chart: Chart, pen: Pen, limits: Limits, volume: Score, driving: Score
) -> Iterator[Finding]:
    plateau = latest(breathing.PLATEAU, chart)
    measures = (
        (volume.knowns[breathing.VOLUME_BY_WEIGHT], "most_ml_per_kg", "mL/kg"),
        (plateau, "most_plateau", "cmH2O"),
        (driving.knowns[breathing.DRIVING_PRESSURE], "most_driving_pressure", "cmH2O"),
    )
    over, cited = [], list[Cited]()
    for found, name, unit in measures:
        value, limit = Range.over(map(Decimal, found.possible)), setting(limits, name)
        if value.low > limit:
            title = mid_sentence(found.input.title[pen.language])
            most = pen.aside(pen(f"上限{limit}", f"limit {limit}"))
            over.append(f"{title}{pen('', ' ')}{span(value, pen)} {unit}{most}")
            cited += [each for ground in found.grounds for each in cited_by(ground)]
    if over:
        lead = pen("通气参数超出肺保护范围", "Ventilation is outside the lung-protective limits")
        words = pen.labelled(lead, pen.commas(*over))
        harmful = finding(pen, "ventilation_not_protective", Severity.WARNING, words, cited)
        yield from raised(chart, harmful, minutes=120)
