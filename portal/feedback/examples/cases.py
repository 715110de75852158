"""An evaluation case: the chart as the run read it, and what a draft must and must not say."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import yaml
from dateutil.relativedelta import relativedelta
from django.utils.translation import gettext as _

from agents.runs.models import Run
from agents.tools.models import ToolCall
from governance.audit.refusals import Invalid
from governance.subjects.models import Encounter
from knowledge.facts import Fact, Kind, Moment
from portal.chart.current import Chart
from portal.chart.models import FactVersion
from portal.chart.pages.ages import days_within
from portal.feedback.examples.charts import Stay, Writer
from portal.feedback.examples.deidentifying import OLDEST, Veil, Words
from portal.feedback.models import Sample
from portal.releases.cases import InBlocks
from portal.releases.models import Case, Sex

PROSE = ("name", "text", "reason", "site", "route", "frequency")
LISTS = ("safety", "expected", "forbidden")


def case(sample: Sample, told: Mapping[str, Sequence[str]], words: Words) -> dict[str, Any]:
    """The arguments of `add_case`. `told` has the facts of each of `LISTS`."""
    run, facts = sample.run, _read_by(sample.run)
    as_of = run.as_of.astimezone(run.organisation.zone).date()
    last_day = max([as_of, *(fact.at.time.date() for fact in facts if fact.at)])
    stays = _stays(run, facts)
    prose = [getattr(fact, name) for fact in facts for name in PROSE]
    titles = [title for _kind, title, *_period in stays.values()]
    lines = [line for name in LISTS for line in told.get(name, ())]
    new = Veil.over(run, words, last_day)([*prose, *titles, run.request, *lines])
    veiled = [_reworded(fact, new) for fact in facts]
    stays = {key: (kind, new[title], a, b) for key, (kind, title, a, b) in stays.items()}
    chart = Writer(stays, last_day).write(veiled)
    content = {
        "chart": yaml.dump(chart, Dumper=InBlocks, allow_unicode=True, sort_keys=False),
        "request": new[run.request],
        "language": run.language,
        **_person(run, as_of),
        **{name: [new[line] for line in told.get(name, ())] for name in LISTS},
    }
    _check(sample, content)
    return content


def _reworded(fact: Fact, new: Mapping[str, str]) -> Fact:
    changes: dict[str, Any] = {name: new[getattr(fact, name)] for name in PROSE}
    return replace(fact, **changes)


def _read_by(run: Run) -> list[Fact]:
    """The very versions, less what was extracted from notes, which their import finds again."""
    assert run.grant.patient_id
    calls = ToolCall.objects.filter(grant=run.grant).values_list("sources", flat=True)
    read = {(id_, version) for sources in calls for _kind, id_, version in sources}
    versions = FactVersion.objects.filter(patient=run.grant.patient_id).exclude(kind=Kind.PATIENT)
    listed = versions.values_list("id", "fact_id", "version")
    ids = [key for key, id_, version in listed if (str(id_), version) in read]
    chart = Chart(run.grant.patient_id, run.organisation.zone)
    facts = chart.read(versions.filter(id__in=ids).order_by("id"))
    return [fact for fact in facts if not fact.extracted_from and fact.kind is not Kind.ENCOUNTER]


def _stays(run: Run, facts: Sequence[Fact]) -> dict[str | None, Stay]:
    """The run's own comes first."""
    ids = {id_ for id_ in (run.grant.encounter_id, *(fact.encounter for fact in facts)) if id_}
    stays: dict[str | None, Stay] = {}
    for stay in sorted(
        Encounter.objects.filter(id__in=ids), key=lambda s: s != run.grant.encounter
    ):
        times = stay.start, None if stay.is_open else stay.end
        start, end = (Moment(at.astimezone(run.organisation.zone)) if at else None for at in times)
        kind = Encounter.Kind.OUTPATIENT.value if stay.kind == Encounter.Kind.OTHER else stay.kind
        stays[str(stay.id)] = kind, stay.title, start, end
    return stays or {None: (Encounter.Kind.OUTPATIENT.value, "", None, None)}


def _person(run: Run, on: date) -> dict[str, Any]:
    patient = run.grant.patient
    if not (patient and patient.born and patient.sex in Sex):
        message = _("A case needs the patient's sex and age, which this chart does not give.")
        raise Invalid(message, code="bad_case", patient_id=run.grant.patient_id)
    years = relativedelta(on, days_within(patient.born)[0]).years
    return {"sex": patient.sex, "age": min(max(years, 0), OLDEST)}


def _check(sample: Sample, content: Mapping[str, Any]) -> None:
    """Now, so that the second person is not the one to be refused."""
    columns = {**content, **{name: "\n".join(content[name]) for name in LISTS}}
    trial = Case(organisation=sample.run.organisation, assistant=sample.skill.slug, **columns)
    if faults := trial.blockers():
        raise Invalid(" ".join(faults), code="bad_case", patient_id=sample.run.grant.patient_id)
