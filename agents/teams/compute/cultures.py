"""Microbiology, and other laboratory results that come as words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from agents.teams.definition import Output
from agents.teams.prose import Pen, handfuls
from agents.teams.reading.chart import Chart, in_order, writes
from agents.teams.reading.passages import Passage, sentences_of
from agents.teams.reading.results import is_isolate, susceptibility_of, test_name, worded_here
from agents.teams.wording import plain, quiet, run_on
from knowledge.facts import Fact, Kind, Moment, Statement, Status, Text

_NEGATIVE = re.compile(
    r"^(?:no [^,;]*|negative[^,;]*|non-?reactive|[^,;]*not detected|阴性|未检出|无细菌生长)$"
)
_SMALL_PRINT = re.compile(
    r"^\(?(?:performed|reference range|interpretation|detection range|linear range|limit of)|___"
)
VERDICTS = {
    "R": Text("耐药", "resistant to"),
    "I": Text("中介", "intermediate to"),
    "S": Text("敏感", "susceptible to"),
}


def grown(chart: Chart) -> list[list[Fact]]:
    """Each organism of each site, with every time that it grew."""
    found: dict[tuple[str, str], list[Fact]] = defaultdict(list)
    for fact in filter(is_isolate, chart.here(Kind.OBSERVATION)):
        found[fact.name, fact.site].append(fact)
    return list(found.values())


def isolates(chart: Chart, pen: Pen) -> Iterator[tuple[Fact, Statement]]:
    for facts in grown(chart):
        name, site = facts[0].name, facts[0].site
        when = pen.aside(plain(site).lower(), pen.period(facts[0].at, facts[-1].at))
        organism = plain(name).capitalize() if name.isupper() else plain(name)
        yield (
            facts[0],
            pen.say(
                f"培养检出{organism}{when}", f"Culture grew {organism}{when}", facts[0], facts[-1]
            ),
        )


@writes
def culture_growth(chart: Chart, pen: Pen) -> Output:
    return (statement for _, statement in isolates(chart, pen))


@writes
def susceptibilities(chart: Chart, pen: Pen) -> Output:
    """The latest verdict on each organism and antibiotic, resistance first."""
    latest = {f.name: f for f in chart.here(Kind.OBSERVATION) if susceptibility_of(f)}
    organisms: dict[str, list[Fact]] = defaultdict(list)
    for name, fact in sorted(latest.items()):
        organisms[name.rpartition(" / ")[0]].append(fact)
    for name, facts in organisms.items():
        organism = plain(name).capitalize() or pen("分离菌", "The isolate")
        for verdict, words in VERDICTS.items():
            for some in handfuls([f for f in facts if susceptibility_of(f) == verdict], 8):
                drugs = pen.names(plain(f.name.rpartition(" / ")[2]).lower() for f in some)
                day = pen.aside(pen.period(*_first_and_last(some)))
                yield pen.say(
                    f"{organism}对{drugs}{words.zh}{day}",
                    f"{organism} was {words.en} {drugs}{day}",
                    *some,
                )


@writes
def results_in_words(chart: Chart, pen: Pen) -> Output:
    """Negative tests share a line, and twelve sterile blood cultures are one entry in it."""
    negative: dict[str, list[Fact]] = defaultdict(list)
    answers: dict[tuple[str, str], list[list[Passage]]] = defaultdict(list)
    for fact in worded_here(chart):
        said = [p for p in sentences_of(fact) if not p.has(_SMALL_PRINT)]
        if said and all(p.has(_NEGATIVE) for p in said) and fact.status is not Status.PRELIMINARY:
            negative[_test(pen, fact)].append(fact)
        elif said:
            answers[_test(pen, fact), "".join(p.gist for p in said)].append(said[:3])
    for (name, _), results in answers.items():
        first, last = results[0], results[-1]
        is_preliminary = last[0].fact.status is Status.PRELIMINARY
        words = quiet(run_on([p.words for p in last])) + pen.aside(
            pen("初步报告", "preliminary") * is_preliminary
        )
        when = _times(pen, [result[0].fact for result in results])
        yield pen.line(pen.labelled(name + when, words), *first, *last)
    for some in handfuls(list(negative.items()), 5):
        names = pen.clauses(name + _times(pen, facts) for name, facts in some)
        cited = (fact for _, facts in some for fact in (facts[0], facts[-1]))
        yield pen.say(f"阴性：{names}", f"Negative: {names}", *cited)


def _times(pen: Pen, facts: list[Fact]) -> str:
    count = pen(f"{len(facts)}次", f"{len(facts)} times") if len(facts) > 1 else ""
    return pen.aside(count, pen.period(facts[0].at, facts[-1].at))


def _first_and_last(facts: Sequence[Fact]) -> tuple[Moment | None, Moment | None]:
    ordered = in_order(facts)
    return ordered[0].at, ordered[-1].at


def _test(pen: Pen, fact: Fact) -> str:
    name, site = quiet(test_name(fact, pen.language)), plain(fact.site).lower()
    is_told = not site or site.split()[0].strip(",") in name.lower() or "screen" in site
    return name if is_told else pen(f"{site} {name}", f"{name} of {site}")
