"""The dictation against the chart, and the orders against the dictation."""

from collections.abc import Iterator
from dataclasses import replace

from agents.teams.compute.allergies import allergy_of, clash_finding
from agents.teams.compute.medicine_risks import drugs_in
from agents.teams.definition import DICTATION, Output
from agents.teams.prose import Pen
from agents.teams.reading import cues, drugs, last_day
from agents.teams.reading.allergies import clashes, in_force, is_denied_in
from agents.teams.reading.bedside import PLANS, SURGERY, said
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.discrepancies.values import value_discrepancies
from agents.teams.reading.speech.about import About
from agents.teams.reading.stops import stops_in
from agents.teams.wording import plain
from knowledge.facts import Cited, Fact, Finding, Kind, Proof, Severity, Shown
from knowledge.terms.table import is_class
from knowledge.text.grammar import Mood
from knowledge.text.mentions import mentions

_CORRECTED = Proof(Shown.CORRECTED)
_DENIES_ALL = cues.any_of(
    r"(?:否认|无)(?:已知)?(?:食物[及、和或]?)?(?:药物)?(?:[及、和或]?食物)?过敏 ^无$",
    r"nkda nka no_(?:known_)?(?:drug_)?allerg\w+ ^none",
)


@writes
def dictation_risks(chart: Chart, pen: Pen) -> Output:
    yield from _allergy_denied(chart, pen)
    yield from _against_allergies(chart, pen)
    yield from _still_running(chart, pen)
    for note in chart.of(Kind.NOTE, DICTATION):
        for each in value_discrepancies(chart, note):
            shown = each.shown[pen.language] if each.shown else each.correction[pen.language]
            zh = f"口述为“{each.said.words}”，与记录不符：{shown}"
            en = f"The dictated “{each.said.words}” is not what the chart has: {shown}"
            finding = pen.finding(each.kind, each.severity, zh, en, each.said, each.witness)
            yield replace(
                finding, subject=f"{DICTATION}:{each.witness.source.id}", proof=_CORRECTED
            )


@writes
def advice_not_ordered(chart: Chart, pen: Pen) -> Output:
    """A senior's word is carried out by someone else, and that is where it gets lost."""
    running = [fact.name for fact in last_day.being_given(chart)]
    advice = [passage for passage in said(chart, About.PLAN) if not passage.has(cues.AHEAD)]
    for name, passage in drugs_in(advice):
        wanted = [drug for drug in drugs.ingredients(name) if not is_class(drug)]
        is_safe = not any(clashes(name, in_force(chart)))
        if wanted and is_safe and not any(drugs.is_in(each, wanted[0].id) for each in running):
            zh = f"意见中有{name}，但未见相应医嘱：“{passage.words}”"
            en = f"The advice names {name}, for which no order is running: “{passage.words}”"
            finding = pen.finding("advice_not_ordered", Severity.WARNING, zh, en, passage)
            subject = f"{passage.fact.encounter}:{wanted[0].id}"
            yield replace(finding, subject=subject, proof=Proof(Shown.ORDERED, wanted[0].name.en))


def _allergy_denied(chart: Chart, pen: Pen) -> Iterator[Finding]:
    told = said(chart, About.ALLERGIES)
    sweeping = [] if _newly_told(chart) else [p for p in told if p.has(_DENIES_ALL)]
    denied = [
        (passage, fact)
        for passage in told
        for fact in in_force(chart)
        if (passage in sweeping and drugs.ingredients(fact.name))
        or is_denied_in(passage.typed, fact)
    ]
    if denied:
        denials, listed = zip(*denied, strict=True)
        names = pen.names(allergy_of(pen, fact) for fact in listed)
        zh = f"口述为“{denials[0].words}”，但病历记有{names}"
        en = f"The dictation says “{denials[0].words}”, but the chart has {names}"
        finding = pen.finding("allergy_conflict", Severity.WARNING, zh, en, denials[0], *listed)
        yield replace(finding, subject=f"{DICTATION}:{listed[0].source.id}", proof=_CORRECTED)


def _against_allergies(chart: Chart, pen: Pen) -> Iterator[Finding]:
    """A dictated drug against any allergy, and a running order against a dictated allergy.

    An order against a listed allergy is for `allergy_risks` to raise.
    """
    new = _newly_told(chart)
    ordered = {drugs.drug_key(order.name) for order in last_day.being_given(chart)}
    pairs: list[tuple[str, Cited, list[Fact]]] = [
        (name, passage, [*in_force(chart), *new])
        for name, passage in drugs_in(said(chart, *PLANS, *SURGERY, About.RESCUE))
        if drugs.drug_key(name) not in ordered
    ]
    pairs += [(drugs.drug_name(order), order, new) for order in last_day.being_given(chart)]
    seen = set()
    for name, cited, allergies in pairs:
        for clash in clashes(name, allergies):
            subject = f"{drugs.drug_key(name)}:{drugs.drug_key(clash.allergy.name)}"
            if subject not in seen:
                seen.add(subject)
                finding = clash_finding(pen, name, cited, clash)
                yield replace(finding, subject=subject, proof=_CORRECTED)


def _newly_told(chart: Chart) -> list[Fact]:
    """The allergies that the dictation names and the chart does not."""
    known = {drugs.drug_key(fact.name) for fact in in_force(chart)}
    told = [
        Fact(source=passage.source, kind=Kind.ALLERGY, name=plain(passage.typed[slice(*m.span)]))
        for passage in said(chart, About.ALLERGIES)
        for m in mentions(passage.typed)
        if m.concept.kind == "drug" and m.affirmed and (Mood.ALLERGEN in m.mood or passage.heading)
    ]
    return [fact for fact in told if drugs.drug_key(fact.name) not in known]


def _still_running(chart: Chart, pen: Pen) -> Iterator[Finding]:
    """Stopping tomorrow is no lapse today, and the stay's orders end with a discharge."""
    now = [passage for passage in said(chart, About.PLAN) if not passage.has(cues.AHEAD)]
    for drug, passage in stops_in(now).items():
        for order in (f for f in last_day.being_given(chart) if drugs.is_in(f.name, drug.id)):
            name = drugs.drug_name(order)
            zh = f"口述为“{passage.words}”，但{name}的医嘱仍在执行"
            en = f"The dictation says “{passage.words}”, but the order for {name} still runs"
            finding = pen.finding("stopped_but_active", Severity.WARNING, zh, en, order, passage)
            yield replace(finding, subject=order.source.id, proof=_CORRECTED)
