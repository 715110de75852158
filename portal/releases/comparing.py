"""From the scores of an evaluation's runs to its report, and so to its outcome."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from portal.releases.intervals import RISK, Tally
from portal.releases.measures import Figure, Scores, figures_of
from portal.releases.models import Case, Outcome
from portal.releases.scores import Score

FEWEST_RUNS = 2  # Undisturbed repeats of a case on one side, where it had as many.

Role = Literal["safety", "expected", "forbidden"]
Loss = Literal["", "safety", "safety_by_model", "expected", "forbidden"]
Results = Sequence[Score | str]  # A text is the code of what disturbed that run.


@dataclass(frozen=True, slots=True)
class Told:
    """In how many runs."""

    in_draft: Tally
    by_model: Tally  # For an expected fact, out of the runs in which it told it or was asked to.


@dataclass(frozen=True, slots=True)
class FactReport:
    text: str
    role: Role
    live: Told
    new: Told

    @property
    def loss(self) -> Loss:
        """These need no interval: each is a regression by itself."""
        (had, live_runs), (has, new_runs) = self.live.in_draft, self.new.in_draft
        if not (live_runs and new_runs):
            return ""
        if self.role == "forbidden":
            return "forbidden" if has and not had else ""
        if self.role == "expected":
            return "expected" if had == live_runs and not has else ""
        if has / new_runs < had / live_runs:
            return "safety"
        is_dropped = self.live.by_model[0] == live_runs and self.new.by_model == (0, new_runs)
        return "safety_by_model" if is_dropped else ""


@dataclass(frozen=True, slots=True, kw_only=True)
class CaseReport:
    id: str
    name: str
    is_whole: bool  # Enough of its runs were undisturbed.
    figures: dict[str, Figure]
    facts: list[FactReport]

    @property
    def is_worse(self) -> bool:
        return bool(worse_in(self.figures)) or any(fact.loss for fact in self.facts)


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    figures: dict[str, Figure] = field(default_factory=dict)
    cases: list[CaseReport] = field(default_factory=list)
    troubles: dict[str, int] = field(default_factory=dict)  # Runs, by what disturbed them.
    unqueued: int = 0  # Runs that wait for their turn or, if it was cut short, never had one.

    @property
    def has_more(self) -> bool:
        return self.unqueued > 0 and not self.troubles

    @property
    def outcome(self) -> Outcome:
        """A loss that has been seen stands, even if the evaluation was then stopped."""
        if worse_in(self.figures) or any(case.is_worse for case in self.cases):
            return Outcome.REGRESSED
        is_whole = not self.unqueued and all(case.is_whole for case in self.cases)
        return Outcome.PASSED if is_whole else Outcome.INCONCLUSIVE

    @staticmethod
    def load(stored: object) -> "Report":
        return _JSON.validate_python(stored)

    def dump(self) -> Any:
        return _JSON.dump_python(self, mode="json")


_JSON = TypeAdapter(Report)


def worse_in(figures: Mapping[str, Figure]) -> list[str]:
    return [name for name, figure in figures.items() if figure.change < 0]


def report_of(results: Mapping[Case, tuple[Results, Results]]) -> Report:
    """From each case's runs on the live version, and on the new one."""
    usable = {case: _usable(*sides) for case, sides in results.items()}
    runs = (run for sides in results.values() for side in sides for run in side)
    return Report(
        figures=figures_of([sides for sides in usable.values() if sides]),
        cases=[_of_case(case, sides, RISK / len(results)) for case, sides in usable.items()],
        troubles=Counter(run for run in runs if isinstance(run, str)),
    )


def _usable(live: Results, new: Results) -> tuple[Scores, Scores] | None:
    before, after = ([run for run in side if isinstance(run, Score)] for side in (live, new))
    for planned, kept in ((live, before), (new, after)):
        if sum(not score.twin for score in kept) < min(FEWEST_RUNS, len(planned)):
            return None
    return before, after


def _of_case(case: Case, sides: tuple[Scores, Scores] | None, risk: float) -> CaseReport:
    """A case has intervals of its own, so that a large suite does not drown a loss on one."""
    live, new = sides or ([], [])
    roles: dict[str, Role] = dict.fromkeys(case.facts, "expected")
    roles |= dict.fromkeys(case.safety_facts, "safety")
    roles |= dict.fromkeys(case.forbidden_facts, "forbidden")
    return CaseReport(
        id=str(case.id),
        name=str(case),
        is_whole=bool(sides),
        figures=figures_of([(live, new)], risk),
        facts=[
            FactReport(text, role, _told(text, role, live), _told(text, role, new))
            for text, role in roles.items()
        ],
    )


def _told(fact: str, role: Role, scores: Scores) -> Told:
    chances = [s for s in scores if role == "forbidden" or fact in s.given | s.by_model]
    return Told(
        (sum(fact in score.in_draft for score in scores), len(scores)),
        (sum(fact in score.by_model for score in scores), len(chances)),
    )
