"""What the next shift has to do: the medicines that fall due, and the work that is open."""

from collections import defaultdict
from datetime import timedelta

from agents.teams.compute.medicines import prescription
from agents.teams.compute.naming import some_of
from agents.teams.compute.reports import awaited, planned
from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.reading import drugs
from agents.teams.reading.chart import Chart, writes
from agents.teams.reading.directions import TIMES_A_DAY, timing_of
from agents.teams.reading.nursing import SHIFT
from agents.teams.wording import plain
from knowledge.facts import Fact, Kind, Moment, Status, Text

_TASKS = 8
_GROUPS = {
    "due": Text("下一班到期（按上次给药推算）", "Due in the next shift, by the last dose"),
    "regular": Text("按时给药（时刻见执行单）", "Regular (see the drug chart for times)"),
    "once": Text("单次医嘱，未见执行记录", "Single doses not recorded as given"),
    "continuous": Text("持续给药", "Running"),
    "unknown": Text("频次未记录，请核对执行单", "With no frequency on record: check the chart"),
    "as_needed": Text("必要时", "As needed"),
    "held": Text("暂停，勿给", "On hold: do not give"),
    "later": Text("下一班不到期", "Not due in the next shift"),
}
_BY_NAME_ONLY = ("later", "unknown")
_HOURS_OF = {"nightly": range(18, 24), "every_morning": range(5, 11)}


@writes
def medicines_due(chart: Chart, pen: Pen) -> Output:
    running = drugs.open_orders(chart)
    given: dict[str, list[Fact]] = defaultdict(list)
    for dose in chart.here(Kind.MEDICINE, "given"):
        if dose.at and dose.status not in (*drugs.NOT_TAKEN, Status.HELD):
            given[drugs.drug_key(dose.name)].append(dose)
    groups: dict[str, list[tuple[str, list[Fact]]]] = defaultdict(list)
    for order in (fact for fact in running if fact.frequency or not drugs.is_supply(fact.name)):
        doses = given.get(drugs.drug_key(order.name), [])
        if group := _group(chart, order, doses):
            last = [] if group in _BY_NAME_ONLY else doses[-1:]
            remark = pen(f"上次{last[0].at}", f"last given {last[0].at}") if last else ""
            words = prescription(pen, order, remark)
            groups[group].append(
                (drugs.drug_name(order) if group in _BY_NAME_ONLY else words, [order, *last])
            )
    for group, label in _GROUPS.items():
        for some in handfuls(groups[group], 12 if group in _BY_NAME_ONLY else 5):
            listed = pen.clauses(dict.fromkeys(words for words, _ in some))
            yield pen.line(
                pen.labelled(label[pen.language], listed), *(f for _, c in some for f in c)
            )
    if not any(groups.values()):
        zh, en = (
            "没有在执行的用药医嘱；未导入的医嘱无法核对",
            "No order is running, but those not imported cannot be seen",
        )
        yield pen.gap("no_running_orders", zh, en)


@writes
def work_left_open(chart: Chart, pen: Pen) -> Output:
    live = (f for f in chart.of(Kind.TASK) if f.status in (Status.PENDING, Status.ACTIVE))
    tasks = sorted(live, key=lambda task: (not task.until, str(task.until)))
    for task in tasks[:_TASKS]:
        due = pen(f"{task.until}到期", f"due {task.until}") if task.until else ""
        late = pen("已逾期", "overdue") * bool(task.until and task.until.time < chart.as_of)
        owner = plain(task.author) or pen("无人认领", "unclaimed")
        yield pen.line(plain(task.name) + pen.aside(due, late, owner), task)
    if names := some_of(pen, (plain(task.name) for task in tasks[_TASKS:]), 3):
        yield pen.gap("more_tasks", f"另有待办：{names}", f"Also open: {names}")
    waiting = {
        pen("结果未回", "Results awaited"): awaited(chart),
        pen("已安排或暂缓", "Planned or on hold"): planned(chart),
    }
    for label, facts in waiting.items():
        for some in handfuls(list({fact.name: fact for fact in facts}.values()), 8):
            yield pen.line(pen.labelled(label, pen.names(plain(f.name) for f in some)), *some)
    if not (tasks or any(waiting.values())):
        zh = "待办清单中没有未完成的任务；口头交代的事项无法得知"
        yield pen.gap(
            "no_tasks", zh, "The worklist has no open task, and spoken ones cannot be seen"
        )


def _group(chart: Chart, order: Fact, doses: list[Fact]) -> str:
    """Empty for a single dose that has been given."""
    timing, last = timing_of(order), doses[-1].at if doses else None
    if order.status is Status.HELD:
        return "held"
    if timing.is_as_needed or timing.is_continuous:
        return "as_needed" if timing.is_as_needed else "continuous"
    if timing.key == "single_dose":
        return "" if last and order.at and last.time >= order.at.time else "once"
    if not timing.key:
        return "regular" if order.frequency else "unknown"
    if timing.hours and last:
        return (
            "due" if last.time + timedelta(hours=timing.hours) <= chart.as_of + SHIFT else "later"
        )
    return "later" if _is_later(chart.now, timing.key, doses) else "regular"


def _is_later(now: Moment, frequency: str, doses: list[Fact]) -> bool:
    """The shift misses its time of day, or ends on a day that has had all its doses."""
    hours = {(now.time + timedelta(hours=n)).hour for n in range(SHIFT.seconds // 3600 + 1)}
    if frequency in _HOURS_OF and hours.isdisjoint(_HOURS_OF[frequency]):
        return True
    today = sum(dose.at is not None and dose.at.day == now.day for dose in doses)
    is_same_day = (now.time + SHIFT).date() == now.time.date()
    return is_same_day and today >= TIMES_A_DAY.get(frequency, today + 1)
