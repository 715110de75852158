"""What the chart says of kidney function, and whether a dose may be judged by it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from agents.teams.reading.chart import Chart, once
from agents.teams.reading.critical.naming import key_of
from agents.teams.reading.passages import Passage, doctors_notes
from agents.teams.reading.prescribing.pregnancy import pregnancy_of
from agents.teams.reading.results import has_value
from knowledge.calculators import kidney
from knowledge.calculators.kidney import Creatinine, Obstacle, Sex
from knowledge.calculators.units import converted
from knowledge.drugs.rules import Policy
from knowledge.facts import Fact, Kind, Status
from knowledge.text.folding import fold
from knowledge.text.grammar import Mood
from knowledge.text.mentions import mentions

DIALYSIS_DAYS = 14  # The product's own choice: a session this recent still governs the creatinine.
_DIALYSIS = re.compile(r"dialys|h[ae]+mo(?:dia)?filtration|\bc(?:rrt|vvh)|透析|血透|腹透|血液滤过")
_NOT_ON_IT = re.compile(
    r"(?:[非未无]|拒绝)(?:[行予需]|开始|进入|接受)?(?:血液|腹膜)?(?:透析|血透|腹透)"
    r"|\b(?:pre|non|without|no|not (?:yet )?(?:on|requiring))[ -]?(?:ha?emo)?dialys"
)
_ONLY_PREPARING = re.compile(r"fistula|catheter|access|educat|内瘘|置管|导管|宣教|透析前")
_ESTABLISHED = re.compile(
    r"(?:维持性?|规律|经.{1,10})(?:血液|腹膜)?(?:透析|血透|腹透)(?![导置管通用])"
    r"|(?<!education )\bon (?:\w+ )?(?:ha?emo)?dialysis|dialysis (?:via|through)"
)
_GONE = (Status.CANCELLED, Status.PENDING, Status.REFUTED, Status.RESOLVED)


@dataclass(frozen=True, slots=True)
class Measured:
    fact: Fact
    value: Decimal


@dataclass(frozen=True, slots=True, kw_only=True)
class Kidneys:
    """With an obstacle, `egfr` and `crcl` are only what the formulas give, and not estimates."""

    creatinine: Fact | None
    earlier: Fact | None  # The creatinine that it has moved from.
    weight: Measured | None
    dialysis: Fact | Passage | None
    obstacles: list[Obstacle]
    egfr: Decimal | None
    crcl: Decimal | None


def kidneys_of(chart: Chart, policy: Policy | None = None) -> Kidneys:
    limits = policy or Policy(id="")
    series, weight, dialysis = _creatinines(chart), weight_of(chart), _dialysis(chart)
    years, sex = chart.age_at(None), sex_of(chart)
    age, pregnancy = years.years if years is not None else None, pregnancy_of(chart)
    days = limits.inpatient_creatinine_days if chart.is_stay else limits.creatinine_days
    values = [value for _, value in series]
    obstacles = kidney.obstacles(
        values,
        age=age,
        sex=sex,
        is_on_dialysis=dialysis is not None,
        is_pregnant=pregnancy is not None and pregnancy.is_pregnant,
        since=chart.as_of - timedelta(days=days),
    )
    egfr = crcl = None
    if values and sex and age is not None and age >= kidney.ADULT:
        egfr = kidney.ckd_epi_2021(values[-1], age=age, sex=sex)
        if weight and chart.within(limits.weight_days, weight.fact.at):
            crcl = kidney.cockcroft_gault(values[-1], age=age, sex=sex, weight_kg=weight.value)
    earlier = kidney.changed_from(values)
    return Kidneys(
        creatinine=series[-1][0] if series else None,
        earlier=next((fact for fact, value in series if value is earlier), None),
        weight=weight,
        dialysis=dialysis,
        obstacles=obstacles,
        egfr=egfr,
        crcl=crcl,
    )


def sex_of(chart: Chart) -> Sex | None:
    sexes: dict[str, Sex] = {"female": "female", "male": "male"}
    return sexes.get(chart.patient.category) if chart.patient else None


@once
def weight_of(chart: Chart) -> Measured | None:
    """In kilograms."""
    for fact in reversed(measured(chart, "weight")):
        assert fact.quantity
        if not fact.quantity.comparator and (kilograms := converted("weight", fact.quantity, "kg")):
            return Measured(fact, round(kilograms, 1))
    return None


def measured(chart: Chart, test: str) -> list[Fact]:
    """Values above zero, oldest first."""
    return list(filter(has_value, _by_test(chart).get(test, ())))


@once
def _by_test(chart: Chart) -> dict[str, list[Fact]]:
    found = defaultdict(list)
    for fact in chart.of(Kind.OBSERVATION):
        if fact.quantity and fact.quantity.value > 0:
            found[key_of(fact)].append(fact)
    return found


@once
def _creatinines(chart: Chart) -> list[tuple[Fact, Creatinine]]:
    """None at all if the latest cannot be read, so that an older one never stands in for it."""
    series: list[tuple[Fact, Creatinine]] = []
    for fact in measured(chart, "creatinine"):
        assert fact.quantity
        is_capped = fact.quantity.comparator.startswith(">")
        if not is_capped and (value := converted("creatinine", fact.quantity, "mg/dL")):
            series.append((fact, Creatinine(value, at=fact.at.time if fact.at else None)))
        else:
            series.clear()
    return series


@once
def _dialysis(chart: Chart) -> Fact | Passage | None:
    recent = (
        fact
        for fact in chart.of(Kind.PROCEDURE)
        if fact.status is Status.ACTIVE or chart.within(DIALYSIS_DAYS, fact.until or fact.at)
    )
    lasting = (f for f in chart.of(Kind.CONDITION) if chart.is_here(f) or f.category == "problem")
    for fact in (*reversed(list(recent)), *lasting):
        is_named = _names_dialysis(fold(fact.name))
        is_coded = any(code.code.replace(".", "").startswith("Z992") for code in fact.codes)
        if (is_named or is_coded) and fact.status not in _GONE:
            return fact
    notes = (n for n in reversed(doctors_notes(chart)) if chart.within(DIALYSIS_DAYS, n.fact.at))
    return next((p for note in notes for p in note.passages if _tells_of_dialysis(p)), None)


def _names_dialysis(folded: str) -> bool:
    """A fistula or a catheter may only be ready for it, unless it is said to be the way in."""
    words = _NOT_ON_IT.sub("", folded)
    return bool(_DIALYSIS.search(words)) and bool(
        _ESTABLISHED.search(words) or not _ONLY_PREPARING.search(words)
    )


def _tells_of_dialysis(passage: Passage) -> bool:
    return _names_dialysis(passage.folded) and any(
        each.concept.is_a("dialysis") and each.affirmed and Mood.ENDED not in each.mood
        for each in mentions(passage.typed)
    )
