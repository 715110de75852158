"""For the patient: why they were here, when to come back, and when to get help at once."""

from agents.teams.compute.diagnoses import no_diagnosis
from agents.teams.compute.naming import name_of, some_of
from agents.teams.compute.nursing.schedule import in_plain_words, no_patient
from agents.teams.compute.reports import awaited
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.reading import cues, drugs
from agents.teams.reading.appointments import appointments, plan_to_follow
from agents.teams.reading.chart import Chart, is_whole, once, writes
from agents.teams.reading.diagnoses import Tier, coded, tier
from agents.teams.reading.lay import Advice, advice_on
from agents.teams.reading.outcome import has_died
from agents.teams.reading.passages import Passage
from agents.teams.reading.problems import Diagnosis, diagnoses_here, diseases_of
from agents.teams.wording import plain
from knowledge.facts import Kind, Status
from knowledge.terms.table import concepts

_EXPLAINED = 6


@writes
def diagnoses_in_plain_words(chart: Chart, pen: Pen) -> Output:
    told: set[Advice] = set()
    for diagnosis in _diagnoses(chart)[:_EXPLAINED]:
        rows = [row for row in advice_on(diseases_of(diagnosis)) if row.means and row not in told]
        told.update(rows[:1])
        means = rows[0].means[pen.language] if rows and rows[0].means else ""
        name = name_of(pen, diagnosis)
        yield pen.line(pen.labelled(name, means) if means else name, diagnosis)
    if names := some_of(pen, (name_of(pen, each) for each in _diagnoses(chart)[_EXPLAINED:])):
        yield pen.gap("more_diagnoses", f"其他诊断：{names}", f"Other diagnoses: {names}")
    if not _diagnoses(chart):
        yield no_diagnosis(pen)


@writes
def appointments_for_patient(chart: Chart, pen: Pen) -> Output:
    if has_died(chart):
        yield no_patient(pen)
        return
    booked = [f for f in chart.of(Kind.ENCOUNTER) if is_whole(f) and f.status is Status.PENDING]
    booked = [fact for fact in booked if fact.at and fact.at.time > chart.as_of]
    for visit in booked:
        what = pen.commas(str(visit.at), plain(visit.name), plain(visit.site))
        yield pen.line(pen.labelled(pen("已预约", "Booked"), what), visit)
    for each in sorted(appointments(chart), key=lambda each: (not each.due, str(each.due))):
        about = each.due and pen(f"{each.due:%F}前后", f"Around {each.due:%F}")
        yield in_plain_words(pen, each.passage, about or "")
    for some in handfuls(list({fact.name: fact for fact in awaited(chart)}.values())):
        names = pen.names(plain(fact.name) for fact in some)
        zh = f"以下结果还没有出来，请问清由谁、何时告知您：{names}"
        yield pen.say(zh, f"Not back yet, so ask who will tell you the result: {names}", *some)
    if not (booked or appointments(chart)):
        zh, en = (
            "病历中未写复诊或复查安排，请医生补充",
            "No note says when to come back: ask the doctor",
        )
        yield pen.gap("no_follow_up", zh, en)


@writes
def advice_for_patient(chart: Chart, pen: Pen) -> Output:
    """The doctor's own instructions, but for the sentences that are only appointments."""
    parts = [each.passage for each in appointments(chart)]
    advice = [p for p in plan_to_follow(chart) if not _is_spent(p, parts) and not has_died(chart)]
    yield from (in_plain_words(pen, passage) for passage in advice)
    if not advice:
        zh = "病历中没有饮食、活动或伤口护理的交代，请医生补充"
        en = "No note gives advice on diet, activity or wound care: ask the doctor"
        yield pen.gap("no_advice", zh, en)


@writes
def warning_signs(chart: Chart, pen: Pen) -> Output:
    if has_died(chart):
        yield no_patient(pen)
        return
    about, unknown = _concerns(chart)
    for advice, reasons in about.items():
        names, signs = pen.names(name_of(pen, r) for r in reasons[:3]), advice.signs[pen.language]
        yield pen.line(signs + pen.aside(names), *reasons[:3])
    if chart.encounter:
        yield pen.say(
            "任何时候出现胸痛、呼吸困难、叫不醒或出血不止，立即拨打急救电话",
            "Call an ambulance for chest pain, trouble breathing, bleeding that does not stop, "
            "or if you cannot be woken",
            chart.encounter,
        )
    if names := some_of(pen, (name_of(pen, each) for each in unknown)):
        zh = f"警示症状表未收录，请医生或药师补充：{names}"
        en = f"The table has no warning signs for these, so ask the doctor or pharmacist: {names}"
        yield pen.gap("signs_not_covered", zh, en)
    elif not about:
        zh = "没有诊断或出院带药，无法给出有针对性的警示症状"
        en = "With no diagnosis or discharge medicine, no particular warning sign can be given"
        yield pen.gap("no_warning_signs", zh, en)


def _concerns(chart: Chart) -> tuple[dict[Advice, list[Diagnosis]], list[Diagnosis]]:
    operations = [f for f in chart.here(Kind.PROCEDURE, "surgery") if f.status is Status.DONE]
    orders = [f for f in drugs.to_take_home(chart) if f.status is not Status.HELD]
    named = [
        *((each, diseases_of(each)) for each in _diagnoses(chart)[:_EXPLAINED]),
        *(
            (each, (concepts()["surgery"],))
            for each in operations or chart.here(Kind.NOTE, "operative")
        ),
        *((each, drugs.ingredients(each.name)) for each in orders),
    ]
    about: dict[Advice, list[Diagnosis]] = {}
    for reason, found in named:
        for advice in advice_on(found):
            about.setdefault(advice, []).append(reason)
    return about, [reason for reason, found in named if not advice_on(found)]


@once
def _diagnoses(chart: Chart) -> list[Diagnosis]:
    """The final ones where there are such. A patient is told no suspicion as a fact."""
    final = coded(chart.here(Kind.CONDITION, "discharge"))
    return [each for each in final or diagnoses_here(chart) if _is_settled(each)]


def _is_settled(diagnosis: Diagnosis) -> bool:
    if isinstance(diagnosis, Passage):
        return not diagnosis.has(cues.DOUBT)
    is_doubted = diagnosis.status in (Status.SUSPECTED, Status.REFUTED)
    return not is_doubted and tier(diagnosis) is not Tier.CIRCUMSTANCE


def _is_spent(passage: Passage, parts: list[Passage]) -> bool:
    within = (
        p
        for p in parts
        if p.fact is passage.fact and passage.span[0] <= p.span[0] < passage.span[1]
    )
    return sum(len(part.gist) for part in within) >= len(passage.gist.replace("and", ""))
