"""Medicines: those of a stay, those to take home, those of a visit and those being taken."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.quoting import dated, quoted
from agents.teams.reading import drugs, last_day
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.drugs import Use, drug_key, drug_name
from agents.teams.reading.narrative import summarised
from agents.teams.reading.outcome import death_here
from agents.teams.reading.passages import earlier_notes
from agents.teams.reading.visits import on_arrival
from agents.teams.wording import amount, plain, squeezed
from knowledge.facts import Fact, Gap, Kind, Statement, Status, Text
from knowledge.text.extraction.identity import note_of
from knowledge.text.sections import Topic

_NAMES = 12
_STRENGTH = re.compile(r"\d ?mg\b(?!/)", re.IGNORECASE)
_EVIDENCE = {
    "given": Text("已给药", "Given"),
    "order": Text("医嘱用药", "Ordered"),
    "dispensed": Text("已发药", "Dispensed"),
}


@writes
def medicines_before_admission(chart: Chart, pen: Pen) -> Output:
    label = pen("入院前用药", "Medicines before admission")
    yield from _named(pen, label, drugs.taken_before(chart))


@writes
def stay_medicines(chart: Chart, pen: Pen) -> Output:
    yield from _used(chart, pen)
    every = chart.here(Kind.MEDICINE, "order", "given", "dispensed")
    known = {drug_key(drug.facts[0].name) for drug in drugs.used_here(chart)}
    others = [d.facts[-1] for d in drugs.by_drug(every) if drug_key(d.facts[0].name) not in known]
    unused = [fact for fact in others if not drugs.is_supply(fact.name)]
    yield from _named(pen, pen("暂停、取消或未执行", "Held, cancelled or not given"), unused)
    if supplies := sum(drugs.is_supply(fact.name) for fact in every):
        count = pen.count(supplies, "条", "entry", "entries")
        yield pen.gap(
            "supplies",
            f"另有{count}溶媒、补液及冲管记录未列出",
            f"Not listed: {count} for fluids, diluents and flushes",
        )
    if not every:
        yield pen.gap(
            "no_medicines", "本次就诊没有用药记录", "No medicine is recorded for this encounter"
        )


@writes
def discharge_medicines(chart: Chart, pen: Pen) -> Output:
    if death_here(chart):
        yield pen.gap(
            "died", "患者死亡，无出院带药", "The patient died, so there are no discharge medicines"
        )
        return
    orders, written = drugs.to_take_home(chart), summarised(chart, Topic.DISCHARGE_MEDICINES)
    yield from (pen.line(prescription(pen, fact), fact) for fact in orders)
    if missing := pen.names(drug_name(f) for f in orders if not _has_directions(f)):
        yield pen.gap(
            "no_directions",
            f"未记录剂量或频次：{missing}",
            f"The dose or frequency is missing: {missing}",
        )
    if orders and (dropped := pen.names(drug_name(fact) for fact in not_continued(chart))):
        yield pen.gap(
            "not_continued",
            f"入院前用药未见于出院带药，请写明停用还是继续：{dropped}",
            f"Taken before admission but not ordered at discharge, so stop or continue: {dropped}",
        )
    if not orders:
        yield from quoted(chart, pen, written, pen("病历所写", "As written in the note"))
        yield pen.gap(
            "no_discharge_orders",
            "没有出院带药医嘱；住院医嘱不能当作出院带药，请核对入院前用药后开立",
            "No medicine is ordered for discharge, and orders of the stay do not count as such: "
            "reconcile them with the medicines taken before",
        )


@writes
def visit_prescriptions(chart: Chart, pen: Pen) -> Output:
    if chart.is_stay:
        yield from _used(chart, pen)
    kinds = ("discharge",) if chart.is_stay else ("order", "discharge")
    orders = [f for f in chart.here(Kind.MEDICINE, *kinds) if f.status is not Status.CANCELLED]
    for fact in {f.name: f for f in orders if not drugs.is_supply(f.name)}.values():
        stopped = pen("医嘱现已停止", "since stopped") if fact.status is Status.STOPPED else ""
        words = prescription(pen, fact, stopped)
        yield pen.line(pen.labelled(pen("处方", "Prescribed"), words), fact)
    if not chart.is_stay:
        yield from _used(chart, pen, but={drug_key(fact.name) for fact in orders})


@writes
def current_medicines(chart: Chart, pen: Pen) -> Output:
    ward = last_day.running(chart) if chart.is_stay and chart.is_open else []
    yield from (pen.line(prescription(pen, f, pen("住院医嘱", "ward order")), f) for f in ward)
    regimen = drugs.regimen(chart)
    for fact, use in regimen:
        if use in (Use.CURRENT, Use.HELD):
            yield pen.line(prescription(pen, fact, _dated(pen, fact)), fact)
    yield from _stopped(chart, pen, regimen)
    yield from _uncertain(pen, regimen)
    yield from (written := list(_only_written(chart, pen)))
    noted = [] if written else drugs.only_in_notes(chart)
    yield from (pen.line(prescription(pen, fact), fact) for fact, _ in noted)
    if not (ward or any(use is Use.CURRENT for _, use in regimen)):
        yield _none_current(pen)


@writes
def usual_medicines(chart: Chart, pen: Pen) -> Output:
    """What was being taken before this visit, in running prose."""
    regimen = drugs.regimen_on_arrival(chart)
    taken = (fact for fact, use in regimen if use in (Use.CURRENT, Use.HELD))
    taken = (f for f in taken if not (note_of(f) and chart.is_here(f)))  # Quoted with the history.
    # The reason on an order that this visit stopped is why it was stopped.
    current = [replace(f, reason="") if f.status is Status.STOPPED else f for f in taken]
    for index, some in enumerate(handfuls(current, 4)):
        listed = pen.clauses(prescription(pen, fact, _dated(pen, fact)) for fact in some)
        label = pen("就诊前的用药记录", "Medicines on record before this visit")
        yield pen.line(pen.labelled(pen("另有", "Also") if index else label, listed), *some)
    yield from _stopped(chart, pen, regimen, on_arrival=True)
    yield from _uncertain(pen, regimen)
    yield from _only_written(chart, pen)
    if not regimen and not on_arrival(chart, Topic.HOME_MEDICINES):
        yield _none_current(pen)


def not_continued(chart: Chart) -> list[Fact]:
    return [f for f in drugs.taken_before(chart) if drugs.unaccounted_for(chart, f.name)]


def prescription(pen: Pen, fact: Fact, remark: str = "") -> str:
    """Name, dose, route and frequency, and whatever the written directions add to them."""
    dose = amount(fact.quantity, pen.language) if fact.quantity else ""
    if fact.quantity and not fact.quantity.unit:
        is_whole_dose = dose == "1" and _STRENGTH.search(fact.name)
        dose = "" if is_whole_dose else pen(f"每次{dose}", f"{dose} per dose")
    frequency = pen("qd", "daily") if fact.frequency == "qd" else fact.frequency
    parts = [dose, fact.route, frequency, pen("必要时", "as needed") * fact.as_needed]
    written = plain(fact.text)
    if not adds_to(written, [fact.name, str(fact.quantity or ""), "prn", fact.frequency, *parts]):
        written = ""
    unsaid = [part for part in parts if squeezed(part) not in squeezed(written)]
    if written and (not any(parts) or len(unsaid) < len(list(filter(None, parts)))):
        parts, written = [*unsaid, written], ""
    state = {
        Status.HELD: pen("暂停", "on hold"),
        Status.PENDING: pen("医嘱尚未生效", "order not yet active"),
    }.get(fact.status, "")
    words = plain(" ".join(filter(None, (drug_name(fact), *parts))))
    return words + pen.aside(written, state, plain(fact.reason), remark)


def adds_to(written: str, known: list[str]) -> bool:
    rest = squeezed(written)
    for part in sorted(map(squeezed, known), key=len, reverse=True):
        rest = rest.replace(part, "")
    return re.search(r"\w", rest) is not None


def _has_directions(fact: Fact) -> bool:
    return bool(fact.text or (fact.quantity and (fact.frequency or fact.as_needed)))


def _dated(pen: Pen, fact: Fact) -> str:
    """Orders stay "active" for decades in some systems, so each shows its age."""
    if not fact.at:
        return ""
    if fact.category == "home":
        return pen(f"{fact.at.day}起", f"since {fact.at.day}")
    return pen(f"{fact.at.day}开立", f"ordered {fact.at.day}")


def _stopped(
    chart: Chart, pen: Pen, regimen: list[tuple[Fact, Use]], *, on_arrival: bool = False
) -> Iterator[Statement]:
    for fact in (fact for fact, use in regimen if use is Use.STOPPED):
        if stop := drugs.stop_of(chart, fact, on_arrival=on_arrival):
            name, words = drug_name(fact), dated(pen, stop.words, stop.fact)
            zh, en = f"病历记载停用{name}：{words}", f"A note stops {name}: {words}"
            yield pen.say(zh, en, fact, stop)


def _only_written(chart: Chart, pen: Pen) -> Iterator[Statement]:
    """The last discharge record's list, as far as no order carries it."""
    ordered = chart.of(Kind.MEDICINE, "discharge")
    for note in [note for note in earlier_notes(chart) if note.fact.category == "discharge"][-1:]:
        names = [f.name for f in ordered if f.encounter == note.fact.encounter]
        known = {drug for name in names for drug in drugs.ingredients(name)}
        written = [
            passage
            for passage in note.on(Topic.DISCHARGE_MEDICINES)
            if not names or set(drugs.ingredients(passage.typed)) - known
        ]
        label = pen("出院记录所写带药", "As written in the discharge record")
        yield from quoted(chart, pen, written, label)


def _uncertain(pen: Pen, regimen: list[tuple[Fact, Use]]) -> Iterator[Statement]:
    labels = {
        Use.UNKNOWN: pen("曾记录，是否仍在使用不详", "Recorded, but not known to be current"),
        Use.DOUBTFUL: pen(
            "此前在用，其后的医嘱未再延续", "Taken earlier, but not continued by later orders"
        ),
    }
    for kind, label in labels.items():
        days: dict[str, list[Fact]] = {}
        for fact in (fact for fact, use in regimen if use is kind):
            days.setdefault(fact.at.day if fact.at and kind is Use.UNKNOWN else "", []).append(fact)
        for day, facts in sorted(days.items(), reverse=True):
            yield from _named(pen, label + pen.aside(day), facts)


def _none_current(pen: Pen) -> Gap:
    return pen.gap(
        "no_current_medicines",
        "没有标为在用的药物；未记录不等于未用药，请询问",
        "No medicine is recorded as current, which does not mean that none is taken: ask",
    )


def _named(pen: Pen, label: str, facts: Sequence[Fact]) -> Iterator[Statement]:
    for index, some in enumerate(handfuls(facts, _NAMES)):
        lead = pen(f"{label}（续）", f"{label} (list continued)") if index else label
        yield pen.line(pen.labelled(lead, pen.names(map(drug_name, some))), *some)


def _used(chart: Chart, pen: Pen, but: Collection[str] = ()) -> Iterator[Statement]:
    """Every drug by name, in the order of first use. An order does not show that it was given."""
    firsts = [d.evidence[0] for d in drugs.used_here(chart) if drug_key(d.facts[0].name) not in but]
    for category, label in _EVIDENCE.items():
        yield from _named(pen, label[pen.language], [f for f in firsts if f.category == category])
