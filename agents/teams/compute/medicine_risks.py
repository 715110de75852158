"""Medicines that a doctor must look at again before signing."""

import re
from collections.abc import Iterable, Iterator

from agents.teams.compute.allergies import allergy_of, clash_finding, denial_of
from agents.teams.definition import Output
from agents.teams.prose import Pen
from agents.teams.quoting import noted
from agents.teams.reading import cues, drugs
from agents.teams.reading.allergies import clashes, contradicted, in_force
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.diagnoses import coded, last_written
from agents.teams.reading.narrative import advice_at_end, summarised
from agents.teams.reading.outcome import death_here
from agents.teams.reading.passages import Passage, doctors_notes
from agents.teams.reading.plug_ins import allergens_elsewhere, medicines_elsewhere
from agents.teams.reading.visits import on_arrival, opening_notes, plan_in
from agents.teams.wording import plain
from knowledge.drugs.kinship import KINDS, is_of_kind
from knowledge.facts import Cited, Fact, Finding, Kind, Severity, Status
from knowledge.terms.table import concept_of, concepts
from knowledge.text.mentions import mentions
from knowledge.text.sections import Topic

# Dropping one of these by accident can do harm within days.
ESSENTIAL = ("anticoagulants", "antiplatelets", "insulins", "antiepileptics", "immunosuppressants")
_CLAUSES = re.compile(r"[，;]|, (?:but|and|then|start) ")


@writes
def allergy_risks(chart: Chart, pen: Pen) -> Output:
    if death_here(chart):
        return
    seen, allergies = set(), [*in_force(chart), *allergens_elsewhere(chart)]
    for name, cited in _being_taken(chart):
        for clash in clashes(name, allergies):
            if (key := (drugs.drug_key(name), clash.allergy)) not in seen:
                seen.add(key)
                yield clash_finding(pen, name, cited, clash)
    if conflict := contradicted(chart):
        denial, listed = (
            denial_of(pen, conflict[0]),
            pen.names(allergy_of(pen, f) for f in conflict[1]),
        )
        zh, en = (
            f"过敏史记录矛盾：既有“{denial}”，又有{listed}",
            f"The allergy record contradicts itself: {denial}, yet {listed}",
        )
        yield pen.finding("allergy_conflict", Severity.WARNING, zh, en, conflict[0], *conflict[1])


@writes
def discharge_medicine_risks(chart: Chart, pen: Pen) -> Output:
    if not death_here(chart):
        yield from _dropped(chart, pen)
        yield from _no_insulin(chart, pen)
        yield from doubled(pen, drugs.to_take_home(chart))


def _being_taken(chart: Chart) -> Iterator[tuple[str, Cited]]:
    """Of a stay, what still runs or goes home. Of a visit, all that was ordered or written."""
    running = drugs.open_orders(chart)
    ordered = running if chart.is_stay else (d.facts[-1] for d in drugs.used_here(chart))
    regimen = [*drugs.regimen(chart), *drugs.only_in_notes(chart)]
    usual = (fact for fact, use in regimen if use is not drugs.Use.DOUBTFUL)
    for fact in (*drugs.to_take_home(chart), *ordered, *usual, *medicines_elsewhere(chart)):
        if fact.status is not Status.HELD:
            yield drugs.drug_name(fact), fact
    written = [*summarised(chart, Topic.DISCHARGE_MEDICINES), *advice_at_end(chart)]
    if not chart.is_stay:
        written += [passage for note in opening_notes(chart) for passage in plan_in(note)]
    yield from drugs_in(written)


def drugs_in(passages: Iterable[Passage]) -> Iterator[tuple[str, Passage]]:
    """Those named as taken or to be taken, rather than in a clause such as "avoid aspirin"."""
    for passage in passages:
        for mention in mentions(passage.typed):
            start, end = mention.span
            before, after = (
                _CLAUSES.split(passage.folded[:start]),
                _CLAUSES.split(passage.folded[start:]),
            )
            is_withheld = cues.WITHHOLDING.search(before[-1] + after[0]) is not None
            if mention.concept.kind == "drug" and not mention.negated and not is_withheld:
                yield plain(passage.typed[start:end]), passage


def _dropped(chart: Chart, pen: Pen) -> Iterator[Finding]:
    """A change within a class, such as warfarin to apixaban, is no omission."""
    topics = (Topic.HOME_MEDICINES, Topic.PAST_HISTORY, Topic.PRESENT_ILLNESS)
    history = [passage for topic in topics for passage in on_arrival(chart, topic)]
    taken = drugs_in(p for p in history if p.topic is Topic.HOME_MEDICINES or p.has(cues.TAKING))
    listed = ((plain(fact.name), fact) for fact in drugs.taken_before(chart))
    before: list[tuple[str, Cited]] = [*listed, *taken]
    missing: dict[str, tuple[str, Cited]] = {}
    for name, cited in before:
        kinds = [kind for kind in ESSENTIAL if drugs.is_in(name, kind)]
        if kinds and drugs.unaccounted_for(chart, name) and not _goes_home_on(chart, *kinds):
            missing.setdefault(drugs.drug_key(name), (name, cited))
    if missing:
        names = pen.names(name for name, _ in missing.values())
        zh = f"入院前使用的{names}不在出院带药中，请写明是否停用、何时恢复"
        en = f"Taken before admission but not ordered at discharge: {names}; resume or stop?"
        yield pen.finding(
            "essential_medicine_missing",
            Severity.WARNING,
            zh,
            en,
            *(cited for _, cited in missing.values()),
        )


def _goes_home_on(chart: Chart, *classes: str) -> bool:
    going = [fact.name for fact in drugs.to_take_home(chart) if fact.status is not Status.HELD]
    going += [name for name, _ in drugs_in(summarised(chart, Topic.DISCHARGE_MEDICINES))]
    return any(drugs.is_in(name, *classes) for name in going)


def _no_insulin(chart: Chart, pen: Pen) -> Iterator[Finding]:
    disease = concepts()["type_1_diabetes"]
    present = (f for f in coded(chart.here(Kind.CONDITION)) if f.status is not Status.REFUTED)
    diagnosed: list[Cited] = [
        f for f in present if concept_of("disease", f.name, f.codes) == disease
    ]
    diagnosed += [
        passage
        for passage in last_written(doctors_notes(chart))
        if any(m.concept == disease and not m.negated for m in mentions(passage.typed))
    ]
    if diagnosed and not _goes_home_on(chart, "insulins"):
        zh = "1型糖尿病，出院带药中却没有胰岛素；中断可致酮症酸中毒"
        en = "Type 1 diabetes, but no insulin is ordered for discharge: a lapse risks ketoacidosis"
        yield pen.finding("no_insulin", Severity.CRITICAL, zh, en, diagnosed[0])


def doubled(pen: Pen, orders: list[Fact]) -> Iterator[Finding]:
    """One drug under two names, or two of a kind."""
    live = [fact for fact in orders if fact.status is not Status.HELD]
    alike = [
        [f for f in live if any(is_of_kind(drug, kind) for drug in drugs.ingredients(f.name))]
        for kind in KINDS
    ]
    same = [d.facts for d in drugs.by_drug(live) if not any(d.facts[0] in each for each in alike)]
    if groups := [facts for facts in (*same, *alike) if len({f.name for f in facts}) > 1]:
        names = pen.clauses(pen.names(map(drugs.drug_name, facts)) for facts in groups)
        zh = f"同一药物或同类药物的医嘱同时有效：{names}"
        en = f"Orders for the same drug, or the same kind, are active together: {names}"
        cited = (fact for facts in groups for fact in facts)
        yield pen.finding("duplicate_medicine", Severity.WARNING, zh, en, *cited)


@writes
def regimen_risks(chart: Chart, pen: Pen) -> Output:
    """An order that nobody closed can still be dispensed, whatever a note says."""
    active = [
        fact
        for fact, use in drugs.regimen(chart)
        if use is drugs.Use.CURRENT
        or (use is drugs.Use.STOPPED and fact.status is Status.ACTIVE and fact.category != "home")
    ]
    yield from doubled(pen, active)
    found = [(fact, stop) for fact in active if (stop := drugs.stop_of(chart, fact))]
    if found:
        names = pen.names(plain(fact.name) + noted(pen, stop.fact) for fact, stop in found)
        zh, en = (
            f"病历写明停用，医嘱却仍为在用：{names}",
            f"A note says to stop, but the order is still active: {names}",
        )
        yield pen.finding(
            "stopped_but_active",
            Severity.WARNING,
            zh,
            en,
            *(each for pair in found for each in pair),
        )
