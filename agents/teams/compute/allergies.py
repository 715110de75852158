"""The allergy history: listed, none known, unable to ask, or never recorded."""

from agents.teams.definition import Output
from agents.teams.prose import Pen
from agents.teams.reading.allergies import Clash, allergens, denials, in_force
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.plug_ins import system_of
from agents.teams.wording import plain
from knowledge.facts import Cited, Fact, Finding, Kind, Severity, Status


@writes
def allergy_history(chart: Chart, pen: Pen) -> Output:
    listed = in_force(chart)
    for fact in listed:
        yield pen.line(allergy_of(pen, fact), fact)
    for fact in allergens(chart):
        if fact not in listed:
            past = (
                pen("已排除", "ruled out")
                if fact.status is Status.REFUTED
                else pen("已不再过敏", "no longer active")
            )
            yield pen.line(pen.labelled(_allergy_to(pen, fact), past), fact)
    if listed:
        return
    unasked = chart.of(Kind.ALLERGY, "unable_to_ask")
    if denied := denials(chart):
        yield pen.line(denial_of(pen, denied[-1]), denied[-1])
    elif unasked:
        remarks = pen.aside(pen.day(unasked[-1].at), _unconfirmed(pen, unasked[-1]))
        yield pen.say(
            f"过敏史未能询问{remarks}",
            f"The allergy history could not be taken{remarks}",
            unasked[-1],
        )
        yield pen.gap(
            "allergies_not_asked",
            "过敏史不详，请向患者或家属补问",
            "Allergies are unknown: ask the patient or family",
        )
    else:
        yield pen.gap(
            "allergies_never_recorded",
            "从未记录过敏史；未记录不等于没有，请询问",
            "No allergy history was ever recorded, which does not mean no allergies: ask",
        )


def allergy_of(pen: Pen, fact: Fact) -> str:
    doubt = pen("可疑", "suspected") if fact.status is Status.SUSPECTED else ""
    return _allergy_to(pen, fact) + pen.aside(
        plain(fact.text), doubt, _unconfirmed(pen, fact), system_of(fact)
    )


def clash_finding(pen: Pen, medicine: str, cited: Cited, clash: Clash) -> Finding:
    allergy = allergy_of(pen, clash.allergy)
    severity, zh, en = Severity.WARNING, "可能与过敏药物交叉反应", "may cross-react with"
    if clash.is_close:
        severity, zh, en = Severity.CRITICAL, "与过敏史冲突", "matches"
    zh, en = f"{medicine}{zh}：{allergy}", f"{medicine} {en} a recorded allergy: {allergy}"
    return pen.finding("allergy_clash", severity, zh, en, cited, clash.allergy)


def denial_of(pen: Pen, fact: Fact) -> str:
    words = pen("无已知过敏", "no known allergies")
    if fact.category == "no_drug_allergy":
        words = pen("无已知药物过敏", "no known drug allergies")
    return words + pen.aside(pen.day(fact.at), _unconfirmed(pen, fact))


def _allergy_to(pen: Pen, fact: Fact) -> str:
    name = plain(fact.name)
    is_whole = "allerg" in name.lower() or "过敏" in name
    return name if is_whole else pen(f"{name}过敏", f"allergy to {name}")


def _unconfirmed(pen: Pen, fact: Fact) -> str:
    return pen("摘自病历，未经确认", "from a note, unconfirmed") if fact.extracted_from else ""
