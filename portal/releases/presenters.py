"""A report in the reader's language."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from agents.runs import failures as of_runs
from agents.runs.candidates import candidate_of
from agents.runs.models import Run, Sentence
from governance.differences import Change, differences
from governance.gateway import failures as of_models
from portal.releases.comparing import CaseReport, Report, worse_in
from portal.releases.measures import MEASURES, Figure, Measure
from portal.releases.scores import NOTHING, written_by_model

UNKNOWN = "–"
LOSSES = {
    "safety": _("The safety fact “%(fact)s” was lost from the draft."),
    "safety_by_model": _("The model no longer tells the safety fact “%(fact)s”."),
    "expected": _("The expected fact “%(fact)s” was lost from the draft."),
    "forbidden": _("The draft now says what it must not: “%(fact)s”."),
}
WORSE = _("%(measure)s: from %(live)s to %(new)s.")
OTHER_MODEL = _("A model other than the intended one answered.")


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    label: str
    live: str
    new: str
    difference: str
    interval: str
    change: int


@dataclass(frozen=True, slots=True)
class Field:
    title: str
    changes: list[Change]  # From the live version's paragraph to the new one's.
    sides: list[list[Sentence]]  # The model's sentences, on the live version and on the new.

    @property
    def is_changed(self) -> bool:
        return any(change.kind != "same" for change in self.changes)


def rows_of(figures: Mapping[str, Figure]) -> list[Row]:
    return [_row(name, measure, figures.get(name, Figure())) for name, measure in MEASURES.items()]


def losses_in(case: CaseReport) -> list[str]:
    lost = [str(LOSSES[fact.loss] % {"fact": fact.text}) for fact in case.facts if fact.loss]
    return [*lost, *_worse(case.figures)]


def reasons_of(report: Report) -> list[str]:
    """Why it is a regression: first what holds over all of the cases."""
    of_cases = (f"{case.name}: {loss}" for case in report.cases for loss in losses_in(case))
    return [*_worse(report.figures), *of_cases]


def troubles_of(report: Report) -> list[str]:
    said = {**of_models.MESSAGES, **of_runs.MESSAGES, "other_model": OTHER_MODEL}
    return [
        _("Runs left out: %(count)d. %(why)s") % {"count": count, "why": said.get(code, code)}
        for code, count in report.troubles.items()
    ]


def fields_between(runs: Sequence[Run]) -> list[Field]:
    """Of the live version's run, if there is one, and the new version's."""
    candidates = (candidate_of(run, cited=False) or NOTHING for run in runs)
    sides = [{(p.assistant, p.field.name): p for p in each.paragraphs} for each in candidates]
    fields = []
    for key, paragraph in (sides[0] | sides[-1]).items():
        texts = [side[key].text if key in side else "" for side in sides]
        written = [written_by_model(side[key]) if key in side else [] for side in sides]
        if any(texts) or any(written):
            changes = differences(texts[0], texts[-1])
            fields.append(Field(paragraph.title, changes, written if any(written) else []))
    return fields


def _worse(figures: Mapping[str, Figure]) -> Iterator[str]:
    for name in worse_in(figures):
        row = _row(name, MEASURES[name], figures[name])
        yield WORSE % {"measure": row.label, "live": row.live, "new": row.new}


def _row(name: str, measure: Measure, figure: Figure) -> Row:
    def shown(value: float | None, sign: str = "") -> str:
        if value is None:
            return UNKNOWN
        form = ".0%" if measure.decimals is None else f",.{measure.decimals}f"
        return f"{value:{sign}z{form}}".replace("-", "−")

    live, new, interval = figure.live, figure.new, figure.interval
    difference = None if live is None or new is None else new - live
    ends = [shown(end, "+") for end in (interval.low, interval.high)] if interval else []
    return Row(
        name=name,
        label=str(measure.label),
        live=shown(live),
        new=shown(new),
        difference=shown(difference, "+") if difference else shown(difference),
        interval=" … ".join(ends) if len(set(ends)) > 1 else UNKNOWN,
        change=figure.change,
    )
