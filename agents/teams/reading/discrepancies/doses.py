"""A dose or a frequency in a note that no order has."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from agents.teams.reading import cues
from agents.teams.reading.chart import Chart, once, when
from agents.teams.reading.discrepancies.clauses import (
    DAY,
    HISTORY,
    HOUR,
    NOT_TAKEN,
    Clause,
    Discrepancy,
    clauses_of,
    independent,
)
from agents.teams.reading.drugs import drug_name, ingredients, is_supply
from agents.teams.wording import amount, plain
from knowledge.drugs.names.words import TIMES_A_DAY
from knowledge.facts import Fact, Kind, Status, Text
from knowledge.text.folding import fold
from knowledge.text.grammar import Role
from knowledge.text.quantities import Amount
from knowledge.text.reading import read
from knowledge.text.sections import Topic
from knowledge.text.tokens import Token
from knowledge.text.units import unit_at

DIGIT = re.compile(r"\d")
# A dose that an order is not meant to have.
_ANOTHER = cues.any_of(
    r"负荷 首剂 累计 总量 共 最大 不超过 自行 自服 院外 外院 [急门]诊 术中 原 既往 曾 建议 拟"
    r" 可 临时 追加 逐[渐步] 之?后[改减加] 目标 平[时素] 规格 如 若 必要时",
    r"load\w* bolus total max\w* up_to home previous\w* prior was consider recommend\w* taper\w*"
    r" titrat\w+ then extra additional once(?!_(?:daily|a)) x_?1 ed intra-?op\w* goal"
    r" target tomorrow if prn",
)
_GOING_ON = cues.any_of(r"继续 续用 维持 目前 仍", r"continu\w+ remains?_on currently")
_WITH_ITS_ORDER = 3 * HOUR  # A note that changes a dose, and the order that does, are this close.


@dataclass(frozen=True, slots=True)
class Dose:
    drug: str
    amount: Amount
    times: Fraction | None


def dose_discrepancies(chart: Chart, note: Fact) -> Iterator[Discrepancy]:
    for clause in clauses_of(chart, note) if orders_by_drug(chart) else ():
        is_home = clause.topic is Topic.HOME_MEDICINES
        is_past = clause.topic in (*HISTORY, Topic.ADMISSION_STATE, Topic.ALLERGIES) and not is_home
        if is_past or not clause.has(DIGIT) or clause.follows(_ANOTHER):
            continue
        for dose in doses_in(clause):
            orders = orders_by_drug(chart).get(dose.drug, [])
            due = _due(orders, clause)
            if due and not any(allows(order, dose) for order in due):
                yield _discrepancy(clause, dose, due[-1])


def _due(orders: list[Fact], clause: Clause) -> list[Fact]:
    """The orders that a clause can be speaking of."""
    now, note = when(clause.fact), clause.fact
    if clause.topic is Topic.DISCHARGE_MEDICINES:
        return [order for order in orders if order.category == "discharge"]
    if clause.topic is Topic.HOME_MEDICINES:
        return orders if any(order.category == "home" for order in orders) else []
    if note.category in ("discharge", "death", "transfer", "stage_summary") or not note.at:
        return orders if any(order.category != "home" for order in orders) else []
    running = [order for order in orders if is_running(order, now, leeway=DAY)]
    if clause.has(cues.CHANGE) and not clause.has(_GOING_ON):
        new = [order for order in orders if abs(when(order) - now) <= _WITH_ITS_ORDER]
        return [*(order for order in orders if order not in new), *new] if new else []
    if clause.follows(_GOING_ON):
        return running
    return [*(order for order in orders if order not in running), *running] if running else []


def is_running(order: Fact, time: float, *, leeway: float = 0) -> bool:
    ends = order.until.time.timestamp() if order.until else float("inf")
    if order.category == "given" or (not order.until and order.status is not Status.ACTIVE):
        ends = when(order) if order.status is not Status.UNKNOWN else ends
    ends += DAY * bool(order.until and order.until.precision != "minute")
    return when(order) - leeway <= time <= ends + leeway


def doses_in(clause: Clause) -> Iterator[Dose]:
    """Of "from 25 mg to 50 mg" the last; of two doses that stand side by side, neither."""
    owned: dict[Token, list[Token]] = defaultdict(list)
    for token in clause.tokens:
        if token.owners and token.owners[-1].role is Role.DRUG:
            owned[token.owners[-1]].append(token)
    for drug, words in owned.items():
        amounts = [t.amount for t in words if t.amount and t.amount.unit.dimension in ("g", "u")]
        is_one = len(amounts) == 1 or (amounts and any(t.key in ("rose", "fell") for t in words))
        is_named = drug in clause.tokens and not drug.mood & NOT_TAKEN
        if is_one and is_named and not (amounts[-1].joint or amounts[-1].comparator):
            yield Dose(drug.key, amounts[-1], _times_a_day(words))


def _times_a_day(words: Iterable[Token]) -> Fraction | None:
    often = [token.key for token in words if token.role is Role.FREQUENCY]
    is_regular = len(often) == 1 and often[0] in TIMES_A_DAY and often[0] != "single_dose"
    return Fraction(TIMES_A_DAY[often[0]]) if is_regular else None


def allows(order: Fact, dose: Dose) -> bool:
    """One dose, a day's total or the tablet's strength. An order in mL or tablets allows any."""
    unit = unit_at(fold(order.quantity.unit), 0)[0] if order.quantity else None
    if not (order.quantity and unit and unit.dimension == dose.amount.unit.dimension):
        return True
    ordered, said = Fraction(order.quantity.value) * unit.factor, dose.amount.scaled[0]
    times = None if order.as_needed else _times_a_day(read(order.frequency))
    if said == ordered:
        return not (times and dose.times) or times == dose.times
    is_total = bool(times) and dose.times in (None, 1) and said == ordered * (times or 0)
    is_strength = any(t.amount and t.amount.scaled == (said,) for t in read(order.name))
    return is_total or (is_strength and not dose.times)


def as_ordered(order: Fact) -> str:
    dose = amount(order.quantity, "en") if order.quantity else ""
    return " ".join(filter(None, (dose, plain(order.frequency))))


def _discrepancy(clause: Clause, dose: Dose, order: Fact) -> Discrepancy:
    right = as_ordered(order)
    zh, en = ("用药史", "medicine history") if order.category == "home" else ("医嘱", "order")
    return Discrepancy(
        kind="dose_conflict",
        about=dose.drug,
        said=clause,
        witness=order,
        shown=Text(f"{zh}为{drug_name(order)} {right}", f"the {en} is {drug_name(order)} {right}"),
        correction=Text(f"改为{right}，或更正{zh}", f"write {right}, or correct the {en}"),
    )


@once
def orders_by_drug(chart: Chart) -> dict[str, list[Fact]]:
    """Of the doses that were given, only the last of each size: a stay has thousands."""
    found: dict[str, dict[object, Fact]] = defaultdict(dict)
    for fact in independent(chart.of(Kind.MEDICINE, "order", "discharge", "home", "given")):
        is_ours = chart.is_here(fact) or (not chart.is_stay and fact.status is Status.ACTIVE)
        drugs = ingredients(fact.name)
        if is_ours and len(drugs) == 1 and fact.status is not Status.CANCELLED:
            key = fact.quantity if fact.category == "given" else fact.source
            found[drugs[0].id] |= {} if is_supply(fact.name) else {key: fact}
    return {drug: sorted(facts.values(), key=when) for drug, facts in found.items()}
