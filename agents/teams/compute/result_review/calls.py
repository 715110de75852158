"""A critical result in words, and the finding that the watch and the assistants both raise."""

from dataclasses import replace

from agents.teams.compute.vitals import value_of
from agents.teams.prose import Pen
from agents.teams.reading.chart import Chart
from agents.teams.reading.critical.alerts import Alert
from agents.teams.reading.critical.bounds import days_old, fits, limit_in
from agents.teams.reading.critical.hits import Call, Hit, is_haemolysed
from agents.teams.reading.critical.rules import How, Rule
from agents.teams.reading.results import is_isolate, test_name
from agents.teams.wording import amount, plain, quiet
from knowledge.facts import (
    Cited,
    Fact,
    Finding,
    Part,
    Proof,
    Quantity,
    Severity,
    Shown,
    Status,
    Text,
)
from knowledge.terms.table import concepts

_LEADS = {
    Call.CRITICAL: Text("危急值", "Critical result"),
    Call.CHANGE: Text("结果急剧变化", "Sharp change"),
    Call.UNJUDGED: Text(
        "无法按危急界值判断，请人工核对", "Check by hand against the critical limit"
    ),
}
_SIGNS = {"<=": "≤", ">=": "≥"}
_ADULT_DAYS = 6574
_LONGEST_WORDS = 160


def finding_of(chart: Chart, pen: Pen, alert: Alert) -> Finding:
    """It cites every result, and tells the worst and the last of each test."""
    told = pen.clauses(hit_in_words(chart, pen, hit) for hit in outline(alert.hits))
    if more := len(alert.hits) - len(outline(alert.hits)):
        told = pen.clauses([told, pen(f"另有{more}次同类结果", f"and {more} more of the same")])
    words = pen.labelled(_LEADS[alert.call][pen.language], told)
    severity = Severity.CRITICAL if alert.call is Call.CRITICAL else Severity.WARNING
    finding = pen.finding(alert.call.kind, severity, words, words, *(h.fact for h in alert.hits))
    return replace(finding, subject=alert.problem, proof=Proof(Shown.ACKNOWLEDGED))


def retraction(pen: Pen, called: Fact, now: Fact | None) -> Finding:
    was = _whole(pen, called) + pen.aside(str(called.at or pen.day(None)))
    state = pen("已撤回", "has been withdrawn")
    if now:
        state = pen("已更正为", "has been corrected to ") + _whole(pen, now)
    zh = f"此前报告的{was}{state}，请核对据此所做的处理"
    en = f"{was}, which was called through, {state}; review what was done because of it"
    finding = pen.finding(
        "critical_value_retracted", Severity.WARNING, zh, en, *filter(None, [now])
    )
    subject = f"{called.source.id}.{called.source.version}"
    return replace(finding, subject=subject, proof=Proof(Shown.ACKNOWLEDGED) if now else None)


def outline(hits: list[Hit]) -> list[Hit]:
    def badness(hit: Hit) -> float:
        value = float(hit.measured.quantity.value) if hit.measured.quantity else 0
        return -value if hit.side == "low" else value

    shown: set[Hit] = set()
    for key in {_key(hit) for hit in hits}:
        same = [hit for hit in hits if _key(hit) == key]
        shown |= {max(reversed(same), key=badness), same[-1]}
    return [hit for hit in hits if hit in shown]


def hit_in_words(chart: Chart, pen: Pen, hit: Hit) -> str:
    fact = hit.fact
    remarks = [str(fact.at or pen.day(None)), _why(pen, hit), *_cautions(chart, pen, hit)]
    if hit.earlier:
        start = value_of(pen, hit.earlier) + pen.aside(str(hit.earlier.at))
        name = test_name(fact, pen.language)
        return f"{name} {start}{pen('→', ' → ')}{value_of(pen, fact)}{pen.aside(*remarks)}"
    return result_in_words(pen, hit) + pen.aside(*remarks)


def result_in_words(pen: Pen, hit: Hit) -> str:
    fact, measured = hit.fact, hit.measured
    if hit.passage:
        return pen.labelled(plain(fact.name), hit.passage.words)
    if is_isolate(fact) and hit.test in concepts():
        name = concepts()[hit.test].name[pen.language]
        return pen.labelled(name, plain(fact.name).capitalize())
    return _whole(pen, fact) if measured is fact else _valued(pen, measured)


def worded(pen: Pen, fact: Fact) -> str:
    if is_isolate(fact):
        site, organism = plain(fact.site).lower(), plain(fact.name).capitalize()
        return pen(f"{site}培养检出{organism}", f"{site or 'culture'} grew {organism}")
    words = quiet(plain(fact.text or fact.reason))
    cut = words[:_LONGEST_WORDS] + "…" * (len(words) > _LONGEST_WORDS)
    return pen.labelled(quiet(plain(fact.name)), cut)


def cited_for(hit: Hit) -> list[Cited]:
    cited = (hit.earlier, hit.passage or hit.fact, hit.rule and hit.rule.fact)
    return [each for each in cited if each]


def _whole(pen: Pen, fact: Fact) -> str:
    return _valued(pen, fact) if fact.quantity or fact.parts else worded(pen, fact)


def _valued(pen: Pen, measured: Fact | Part) -> str:
    return f"{test_name(measured, pen.language)} {value_of(pen, measured)}"


def _key(hit: Hit) -> tuple[object, ...]:
    return hit.call, hit.test, hit.side, hit.fact.name if is_isolate(hit.fact) else ""


def _why(pen: Pen, hit: Hit) -> str:
    rule, quantity = hit.rule, hit.measured.quantity
    if not rule:
        return pen("报告科室标为危急值", "marked critical by the laboratory")
    if not rule.amount:
        return ""
    if rule.how is How.CHANGE:
        size, hours = amount(rule.amount, pen.language), rule.hours
        zh, en = ("上升", "rise") if rule.side == "high" else ("下降", "fall")
        return pen(f"界值为{hours}小时内{zh}{size}", f"limit: a {en} of {size} in {hours} hours")
    limit = _limit(pen, rule, rule.amount, quantity)
    return pen(f"界值{limit}", f"limit {limit}")


def _limit(pen: Pen, rule: Rule, limit: Quantity, result: Quantity | None) -> str:
    if result and result.unit and limit.unit and (value := limit_in(rule, result.unit)) is not None:
        limit = replace(limit, value=value, unit=result.unit)
    sign = _SIGNS.get(limit.comparator, limit.comparator)
    return sign + amount(replace(limit, comparator=""), pen.language)


def _cautions(chart: Chart, pen: Pen, hit: Hit) -> list[str]:
    fact, rule, days = hit.fact, hit.rule, days_old(chart, hit.fact)
    is_general = bool(rule and rule.amount and not (rule.has_ages and fits(rule, days)))
    said = {
        pen("初步报告", "preliminary"): fact.status is Status.PRELIMINARY,
        pen("标本溶血，请立即复查", "haemolysed sample: repeat it now"): is_haemolysed(fact),
        pen("年龄不详，按成人界值", "age unknown, so by the adult limit"): is_general
        and days is None,
        pen("无该年龄段的界值，按通用界值", "no limit for this age, so by the general one"): (
            is_general and days is not None and days < _ADULT_DAYS
        ),
    }
    return [words for words, applies in said.items() if applies]
