"""A ventilator's settings, and the ratios whose two halves must be of one moment."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.flowsheet.items import by_time, charted, columns, in_unit, is_near, stamp
from agents.teams.reading.flowsheet.spells import between
from agents.teams.reading.flowsheet.ventilation import ventilation_of
from agents.teams.reading.inputs.finders import finds
from agents.teams.reading.inputs.measures import SPECIMEN, measured
from agents.teams.reading.inputs.oxygen import AIR, breathed, fio2, ventilator_running
from knowledge.calculators.inputs import NO, Measure
from knowledge.calculators.knowing import Basis, Given
from knowledge.calculators.scores import breathing
from knowledge.calculators.units import converted
from knowledge.facts import Quantity
from knowledge.text.folding import fold

# In seconds, and the product's own choice. A setting holds for a while after it is charted, may be
# charted a little late, and held throughout if it is the same on both sides.
BEFORE, AFTER, AROUND = 4 * 3600, 1800, 24 * 3600


@finds("ventilated")
def ventilated(chart: Chart) -> Iterator[Given]:
    spells, otherwise = ventilation_of(chart), breathed(chart)
    if spells and chart.start:
        yield from ventilator_running(chart)
        yield from (Given(NO, *each) for each in between(spells, chart.start.time, chart.as_of))
    elif otherwise and chart.within(1, otherwise[-1].at):
        yield from (replace(each, value=NO) for each in otherwise)
    else:
        yield Given(NO, chart.now, basis=Basis.UNLISTED)


@finds("pao2")
@once
def arterial_oxygen(chart: Chart) -> list[Given]:
    """Some laboratories say that a gas is venous in a row of its own."""
    venous = {
        fact.at
        for column in columns(chart)
        for fact, each in (column.values() if fold(column.name) in SPECIMEN else ())
        if any(word in fold(each.text) for word in ("ven", "mix", "静脉"))
    }
    return by_time(each for each in measured(chart).get("pao2", ()) if each.at not in venous)


@finds("p_f_ratio")
def pf_ratio(chart: Chart) -> Iterator[Given]:
    """A gas with no FiO2 is at best on air. Far from any other, its terms give a closer range."""
    told = list(in_unit(charted(chart, "p_f_ratio"), "mmHg"))
    ratios, unpaired = [], []
    for gas, setting in paired(arterial_oxygen(chart), fio2(chart)):
        pao2, share = value_in(breathing.PAO2, gas), setting and value_in(breathing.FIO2, setting)
        if pao2 and setting and share:
            ratio = Quantity(round(pao2 * 100 / share, 0), "mmHg")
            ratios.append(Given(ratio, gas.at, gas.cited + setting.cited))
        elif pao2:
            unpaired.append(replace(gas, value=Quantity(round(pao2 * 100 / AIR, 0), "mmHg", "<=")))
    yield from (exact := by_time([*told, *ratios]))
    times, told_times = [stamp(each) for each in exact], [stamp(each) for each in told]
    for gas in unpaired:  # A ratio that a note gives soon after a gas is that gas's.
        if is_near(times, gas, AROUND) and not is_near(told_times, gas, BEFORE):
            yield gas


@finds("tidal_volume")
def tidal_volume(chart: Chart) -> Iterator[Given]:
    return in_unit(charted(chart, "tidal_volume"), "mL")


@finds("plateau_pressure")
def plateau(chart: Chart) -> list[Given]:
    return _pressures(chart, "plateau_pressure")


@finds("positive_end_expiratory_pressure")
def peep(chart: Chart) -> list[Given]:
    return _pressures(chart, "positive_end_expiratory_pressure")


@finds("plateau_less_peep")
def driving_pressure(chart: Chart) -> Iterator[Given]:
    yield from _pressures(chart, "driving_pressure")
    for top, setting in paired(plateau(chart), peep(chart)):
        high = value_in(breathing.PLATEAU, top)
        low = value_in(breathing.PEEP, setting) if setting else None
        if setting and high is not None and low is not None:
            yield Given(Quantity(high - low, "cmH2O"), top.at, top.cited + setting.cited)
        else:
            yield replace(top, value="")


def paired(values: list[Given], settings: list[Given]) -> Iterator[tuple[Given, Given | None]]:
    """Each value with the setting that was in force when it was taken."""
    times = [stamp(each) for each in settings]
    for value in values:
        time = stamp(value)
        index = bisect_right(times, time)
        since = time - times[index - 1] if index else AROUND + 1
        wait = times[index] - time if index < len(times) else AROUND + 1
        is_same = max(since, wait) <= AROUND and settings[index - 1].value == settings[index].value
        if since <= BEFORE or is_same:
            yield value, settings[index - 1]
        else:
            yield value, settings[index] if wait <= AFTER else None


def value_in(measure: Measure, given: Given) -> Decimal | None:
    """In the measure's unit, if it is exact and possible."""
    if not isinstance(given.value, Quantity) or given.value.comparator:
        return None
    value = converted(measure.test or measure.id, given.value, measure.unit)
    low, high = map(measure.rounded, measure.plausible)
    return value if value is not None and low <= value <= high else None


def _pressures(chart: Chart, item: str) -> list[Given]:
    """A millibar is a centimetre of water to within 2%, and ventilators show them as the same."""
    return [
        replace(each, value=Quantity(each.value.value, "cmH2O", each.value.comparator))
        if isinstance(each.value, Quantity) and fold(each.value.unit) in ("mbar", "cmh₂o")
        else each
        for each in in_unit(charted(chart, item), "cmH2O")
    ]
