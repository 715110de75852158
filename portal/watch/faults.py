"""What is wrong with a critical list, in words for whoever writes or reviews it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from django.utils.translation import gettext as _

from agents.catalog.words import title_of_test
from agents.teams.reading.critical.bounds import applying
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
from knowledge.terms.table import broader, concepts

LONGEST = 100_000  # Characters, which is some 2,000 rules.
FAR = 3  # Times. Hospitals differ by less, and a lost decimal point or another unit by more.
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
    found += [*_unusable(rules), *_crossed(rules)]
    line_of = _("Line %(number)d: %(fault)s")
    return [line_of % {"number": n, "fault": fault} for n, fault in sorted(set(found))[:_NAMED]]


def cautions(text: str) -> dict[str, str]:
    if blockers(text):
        return {}
    rules = {line: rule_of(line) for line in lines_of(text).values()}
    reach = {_title(usual): _reach(usual, list(rules.values())) for usual in _usual()}
    found = {
        "dropped": (
            [title for title, watched in reach.items() if not any(watched)],
            _("These will be critical only if the laboratory marks them: %s."),
        ),
        "partly": (
            [title for title, watched in reach.items() if any(watched) and not all(watched)],
            _("These have no rule for some ages or settings: %s."),
        ),
        "far": (
            [" ".join(cells_of(line)[:2]) for line, rule in rules.items() if _is_far(rule)],
            _("These are far from the usual limits. Check the number, sign and unit: %s."),
        ),
        "unknown": (
            [cells_of(line)[0] for line, rule in rules.items() if _is_unknown(rule)],
            _("These are not known tests, and match only this exact name: %s."),
        ),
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


def _unusable(rules: dict[int, Rule]) -> Iterator[tuple[int, str]]:
    usual = {rule.test: rule.amount for rule in _usual() if rule.how is How.LIMIT}
    limits: dict[tuple[object, ...], int] = {}
    for number, rule in rules.items():
        if not rule.amount:
            continue
        known, whom = usual.get(rule.test), (rule.test, rule.days, rule.setting, rule.side)
        if rule.how is How.CHANGE and rule.amount.unit == "%":
            if rule.side == "low" and rule.amount.value >= 100:
                yield number, _("no result falls by so much.")
        elif known and not factor_between(rule.test, rule.amount.unit, known.unit):
            yield number, _("this unit cannot be converted to %s.") % known.unit
        elif rule.how is How.LIMIT and limits.setdefault(whom, number) != number:
            yield number, _("an earlier line sets this limit for the same patients.")


def _crossed(rules: dict[int, Rule]) -> Iterator[tuple[int, str]]:
    """For anyone at all, such as a newborn whose own low limit meets the general high one."""
    numbers = {rule: number for number, rule in rules.items() if rule.how is How.LIMIT}
    for test in {rule.test for rule in numbers}:
        for applied in _for_everyone(numbers, test):
            for low, high in product(applied, applied):
                if _are_crossed(low, high):
                    first, last = sorted((numbers[low], numbers[high]))
                    yield last, _("with line %d, the low limit is not below the high one.") % first


def _reach(usual: Rule, rules: Sequence[Rule]) -> list[bool]:
    """Whether each sort of patient is still watched as this default watches them."""
    alike = (rule for rule in rules if (rule.how, rule.side) == (usual.how, usual.side))
    return list(map(bool, _for_everyone(alike, usual.test)))


def _for_everyone(rules: Iterable[Rule], test: str) -> Iterator[list[Rule]]:
    """The rules that apply, on either side of each age at which that can change."""
    names = set(broader(test))
    own = [rule for rule in rules if rule.test in names]
    ages = {0, *(edge for rule in own if rule.has_ages for edge in rule.days)}
    for days, setting in product(ages, ("inpatient", "outpatient")):
        yield applying(own, test, days, setting)


def _is_far(rule: Rule) -> bool:
    """From every default on its side, or past one on the other, as when a sign is turned round."""
    usual = [each for each in _usual() if (each.test, each.how) == (rule.test, rule.how)]
    compared = (_ratio(rule, each) for each in usual if each.side == rule.side)
    ratios = [ratio for ratio in compared if ratio is not None]
    is_turned = any(_are_crossed(rule, each) or _are_crossed(each, rule) for each in usual)
    return is_turned or bool(ratios and not any(1 / FAR < ratio < FAR for ratio in ratios))


def _are_crossed(low: Rule, high: Rule) -> bool:
    is_a_pair = low.how is How.LIMIT and (low.side, high.side) == ("low", "high")
    return is_a_pair and (_ratio(low, high) or 0) >= 1


def _ratio(rule: Rule, other: Rule) -> float | None:
    if not (rule.amount and other.amount and other.amount.value):
        return None
    factor = factor_between(rule.test, rule.amount.unit, other.amount.unit)
    return float(rule.amount.value / other.amount.value) * factor if factor else None


def _is_unknown(rule: Rule) -> bool:
    return rule.how is not How.SAYS and rule.test not in concepts()


def _title(rule: Rule) -> str:
    return title_of_test(rule.test) + " Δ" * (rule.how is How.CHANGE) + _SIDES[rule.side]


def _usual() -> list[Rule]:
    return [rule_of(line) for line in lines_of(defaults()).values()]
