"""The rules that apply to one result, and whether its number is beyond a limit."""

import operator
from bisect import bisect
from collections.abc import Sequence
from decimal import Decimal

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.critical.naming import key_of
from agents.teams.reading.critical.rules import How, Rule, rules_of
from agents.teams.wording import as_shown
from knowledge.calculators.units import converted, factor_between
from knowledge.facts import Fact, Kind, Part, Quantity
from knowledge.terms.table import broader

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_MEASURED_DIGITS = 9  # More come only of a conversion.


def rules_for(chart: Chart, fact: Fact, test: str, how: How) -> Sequence[Rule]:
    if not listed(chart, test, how):
        return ()
    days, bands = days_old(chart, fact), _bands(chart)
    band = None if days is None else bands[bisect(bands, days) - 1]
    return _chosen(chart, test, how, band, _setting_of(chart, fact))


def applying(rules: Sequence[Rule], test: str, days: int | None, setting: str) -> list[Rule]:
    """On each side, the rules written most nearly for this test, age and setting."""
    found = []
    for side in ("low", "high", "abnormal"):
        if here := [rule for rule in rules if rule.side == side and rule.setting in ("", setting)]:
            found += _nearest([r for r in here if fits(r, days)] or _of_adults(here), test)
    return found


def breach_of(chart: Chart, fact: Fact, measured: Fact | Part) -> Rule | None:
    return breached(rules_for(chart, fact, key_of(measured), How.LIMIT), measured)


def breached(rules: Sequence[Rule], measured: Fact | Part) -> Rule | None:
    value = measured.quantity
    return next((rule for rule in rules if is_beyond(rule, value)), None) if value else None


def is_beyond(rule: Rule, quantity: Quantity) -> bool:
    """A result of >60 is not known to be below anything, and one of <3 is below 3."""
    if (
        not rule.amount
        or (value := converted(rule.test, as_shown(quantity), rule.amount.unit)) is None
    ):
        return False
    comparator = rule.amount.comparator
    if quantity.comparator and quantity.comparator[0] != comparator[0]:
        return False
    if quantity.comparator in ("<", ">"):
        comparator = "<=" if "<" in comparator else ">="
    # 15 mg/dL of bilirubin is the limit of 257 μmol/L, though it comes to 256.6.
    values = [value]
    if len(value.as_tuple().digits) > _MEASURED_DIGITS:
        values.append(round(value, -int(rule.amount.value.as_tuple().exponent)))
    return any(_COMPARISONS[comparator](each, rule.amount.value) for each in values)


def may_be_beyond(rule: Rule, quantity: Quantity) -> bool:
    """Its unit is strange, or it ran off the instrument's scale on the side of the limit."""
    if not rule.amount or factor_between(rule.test, quantity.unit, rule.amount.unit) is None:
        return True
    return quantity.comparator[:1] == rule.amount.comparator[0]


def limit_in(rule: Rule, unit: str) -> Decimal | None:
    """To three figures, in the unit of the result that it is set beside."""
    if not rule.amount or not (factor := factor_between(rule.test, unit, rule.amount.unit)):
        return None
    if factor == 1:
        return rule.amount.value
    value = rule.amount.value * factor.denominator / factor.numerator
    return Decimal(f"{round(value, max(0, 2 - value.adjusted())).normalize():f}")


def days_old(chart: Chart, fact: Fact) -> int | None:
    if not chart.patient or not chart.patient.at:
        return None
    return max(0, ((fact.at.time if fact.at else chart.as_of) - chart.patient.at.time).days)


@once
def listed(chart: Chart, test: str, how: How) -> list[Rule]:
    return [r for name in broader(test) for r in rules_of(chart).get(name, ()) if r.how is how]


@once
def _bands(chart: Chart) -> list[int]:
    """The ages, in days, between which the list treats all patients alike."""
    return sorted({0, *(d for rules in rules_of(chart).values() for r in rules for d in r.days)})


@once
def _chosen(chart: Chart, test: str, how: How, days: int | None, setting: str) -> list[Rule]:
    return applying(listed(chart, test, how), test, days, setting)


def fits(rule: Rule, days: int | None) -> bool:
    return not rule.has_ages if days is None else rule.days[0] <= days < rule.days[1]


def _of_adults(rules: Sequence[Rule]) -> list[Rule]:
    """Nobody goes unwatched for want of a band of their own. The widest with no end serves."""
    endless = [rule for rule in rules if rule.days[1] > 36_500]
    return [rule for rule in endless if rule.days[0] == min(each.days[0] for each in endless)]


def _nearest(rules: Sequence[Rule], test: str) -> list[Rule]:
    def distance(rule: Rule) -> tuple[bool, int, bool]:
        return rule.test != test, rule.days[1] - rule.days[0], not rule.setting

    least = min(map(distance, rules), default=None)
    return [rule for rule in rules if distance(rule) == least]


def _setting_of(chart: Chart, fact: Fact) -> str:
    """A patient in the emergency department is in hospital, and one in no encounter is not."""
    return "inpatient" if fact.encounter in _in_hospital(chart) else "outpatient"


@once
def _in_hospital(chart: Chart) -> set[str]:
    return {stay.source.id for stay in chart.of(Kind.ENCOUNTER, "inpatient", "emergency")}
