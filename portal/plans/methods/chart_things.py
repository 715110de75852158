"""Things that the chart keeps: the planned operation, and lists that someone must go through."""

from collections.abc import Callable, Sequence
from hashlib import sha256

from django.utils import timezone

from agents.teams.definition import Read
from agents.teams.reading import drugs
from agents.teams.reading.chart import Chart
from agents.teams.reading.outstanding import only_written, outstanding
from agents.teams.reading.readiness import blood_thinners
from agents.teams.reading.speech.about import About
from agents.teams.reading.surgery import booked, written_beforehand
from agents.teams.results.critical_values import critical_values
from agents.teams.wording import plain
from knowledge.facts import Cited, Fact, Text
from knowledge.preconditions.definitions import Thing
from knowledge.text.folding import fold
from portal.plans.methods.registry import Found, Method, Occasion
from portal.records.reading import Reader

NOTHING = "none"  # The digest of an empty list.
SCOPE = (
    *critical_values.scope,
    Read("allergies", "history"),
    Read("medicines", "history", days=365),
    Read("procedures"),
)
Listed = Sequence[tuple[str, Cited]]


def chart_at(occasion: Occasion) -> Chart:
    if Chart not in occasion.memo:
        plan = occasion.plan
        occasion.memo[Chart] = Reader(plan.patient, plan.encounter, timezone.now()).chart_of(SCOPE)
    chart: Chart = occasion.memo[Chart]
    return chart


def _operations(chart: Chart) -> Listed:
    """As booked, or else as the notes last name it."""
    coded = [(f"{plain(fact.name)} {fact.site}".strip(), fact) for fact in booked(chart)]
    return coded or [(p.words, p) for p in written_beforehand(chart, About.PLANNED_OPERATION)]


def _antithrombotics(chart: Chart) -> Listed:
    return [(drugs.drug_name(fact), fact) for fact in blood_thinners(chart)]


def _take_home(chart: Chart) -> Listed:
    return [(_with_its_dose(fact), fact) for fact in drugs.to_take_home(chart)]


def _awaited(chart: Chart) -> Listed:
    coded: Listed = [(plain(each.fact.name), each.fact) for each in outstanding(chart)]
    return [*coded, *((passage.words, passage) for passage in only_written(chart))]


def _with_its_dose(order: Fact) -> str:
    """A change to any of this voids what was confirmed of the list."""
    given = (str(order.quantity or ""), order.route, order.frequency, "prn" * order.as_needed)
    written = "" if order.quantity and order.frequency else plain(order.text)
    return " ".join(filter(None, (plain(order.name), *given, written)))


def _kept(name: str, title: Text, listing: Callable[[Chart], Listed]) -> Method:
    def find(occasion: Occasion, thing: Thing) -> Found:
        """`since` is when it was seen to change from one thing to another."""
        listed, last = listing(chart_at(occasion)), occasion.things.get(thing.id)
        names = sorted({words for words, _ in listed})
        digest = sha256(fold("\n".join(names)).encode()).hexdigest() if names else NOTHING
        has_changed = last is not None and (last.digest != NOTHING or "since" in last.detail)
        return Found(
            digest,
            Text("；".join(names) or "病历中没有记录", "; ".join(names) or "None is recorded"),
            [cited.source for _, cited in listed],
            {"since": timezone.now().timestamp()} if has_changed else {},
        )

    return Method(name=name, version="1", title=title, find=find, reads_chart=True)


OPERATION = _kept("planned_operation", Text("拟施手术", "The planned operation"), _operations)
THINNERS = _kept("antithrombotics", Text("抗栓药物", "Antithrombotics"), _antithrombotics)
TAKE_HOME = _kept("discharge_medicines", Text("出院带药", "Discharge medicines"), _take_home)
AWAITED = _kept("pending_results", Text("未回报的结果", "Pending results"), _awaited)
