"""What is wrong with a critical list, in words for whoever writes or reviews it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from agents.catalog.words import title_of_test
from agents.teams.reading.critical.rules import (
    How,
    Rule,
    Unreadable,
    cells_of,
    defaults,
    lines_of,
    rule_of,
)
from knowledge.calculators.units import factor_between
from knowledge.terms.table import concepts

LONGEST = 100_000  # Characters, which is some 2,000 rules.
_NAMED = 20
_SIDES = {"low": "↓", "high": "↑", "abnormal": ""}


def blockers(text: str) -> list[str]:
    if not lines_of(text):
        return [_("The list has no rule.")]
    found: list[tuple[int, str]] = []
    rules: dict[int, Rule] = {}
    for number, line in lines_of(text).items():
        try:
            rules[number] = rule_of(line)
        except Unreadable as fault:
            found.append((number, _advice(fault.column)))
    found += _contradictions(rules)
    line_of = _("Line %(number)d: %(fault)s")
    return [line_of % {"number": n, "fault": fault} for n, fault in sorted(found)[:_NAMED]]


def cautions(text: str) -> dict[str, str]:
    if blockers(text):
        return {}
    rules = {line: rule_of(line) for line in lines_of(text).values()}
    watched = {(rule.test, rule.side) for rule in rules.values()}
    usual = map(rule_of, lines_of(defaults()).values())
    dropped = [
        title_of_test(r.test) + _SIDES[r.side] for r in usual if (r.test, r.side) not in watched
    ]
    unknown = [
        cells_of(line)[0]
        for line, rule in rules.items()
        if rule.how is not How.SAYS and rule.test not in concepts()
    ]
    found = {
        "dropped": (dropped, _("These will be critical only if the laboratory marks them: %s.")),
        "unknown": (unknown, _("These are not known tests, and match only this exact name: %s.")),
    }
    return {
        key: words % ", ".join(dict.fromkeys(names))
        for key, (names, words) in found.items()
        if names
    }


def _advice(column: str) -> str:
    return {
        "test": _("the first column must name a test."),
        "when": _(
            "write the condition as “>= 6.2 mmol/L”, “+26.5 umol/L in 48 h”, “positive”"
            " or “says pneumothorax”."
        ),
        "ages": _("write the ages as “0d-28d”, “28d-18y” or “65y-”, or leave them empty."),
        "setting": _("the setting is “inpatient”, “outpatient” or empty."),
        "quiet": _("the quiet hours are a whole number from 0 to 720."),
    }[column]


def _contradictions(rules: dict[int, Rule]) -> Iterator[tuple[int, str]]:
    usual = {r.test: r for r in map(rule_of, lines_of(defaults()).values()) if r.how is How.LIMIT}
    limits: dict[tuple[object, ...], Rule] = {}
    for number, rule in rules.items():
        if not rule.amount or (rule.how is How.CHANGE and rule.amount.unit == "%"):
            continue
        known = usual[rule.test].amount if rule.test in usual else None
        if known and not factor_between(rule.test, rule.amount.unit, known.unit):
            yield number, _("this unit cannot be converted to %s.") % known.unit
        elif rule.how is How.LIMIT:
            whom = rule.test, rule.days, rule.setting
            if limits.setdefault((*whom, rule.side), rule) is not rule:
                yield number, _("an earlier line sets this limit for the same patients.")
            elif _are_crossed(limits.get((*whom, "low")), limits.get((*whom, "high"))):
                yield number, _("the low limit is not below the high one.")


def _are_crossed(low: Rule | None, high: Rule | None) -> bool:
    if not (low and high and low.amount and high.amount):
        return False
    factor = factor_between(low.test, low.amount.unit, high.amount.unit)
    return bool(factor and float(low.amount.value) * factor >= high.amount.value)
