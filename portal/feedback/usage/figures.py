"""What the dashboard shows. docs/feedback.md defines each figure."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from agents.runs.models import FailureStage, State
from portal.feedback.models import Rating
from portal.feedback.usage.readings import Reader, count, mean, seconds, share

ENDINGS = (State.SUCCEEDED, State.PARTIAL, State.FAILED, State.CANCELLED)
Series = list[tuple[StrOrPromise, Reader]]


@dataclass(frozen=True, slots=True)
class Figure:
    title: StrOrPromise
    meaning: StrOrPromise
    series: Series
    unit: str = ""
    is_stacked: bool = False


ADOPTED = _("Adopted"), share("adopted", "offered")
EDITED = _("Adopted text edited"), share("edited_characters", "adopted_characters")
VETOED = _("Vetoed"), share("vetoed", "offered")
OVERRIDDEN = _("With an override"), share("overridden", "adopted")
HEADLINES: Series = [
    (_("Runs"), count("runs")),
    (State.FAILED.label, share("failed", "runs")),
    (_("Median latency"), seconds("latencies", 50)),
    ADOPTED,
    EDITED,
    (_("Median review time"), seconds("reviews", 50)),
    VETOED,
    OVERRIDDEN,
    (Rating.Value.HELPFUL.label, share("helpful", *Rating.Value.values)),
]
FIGURES = [
    Figure(
        _("Runs"),
        _("Those that have ended. Trials and evaluations are not counted."),
        [(state.label, count(state.value)) for state in ENDINGS],
        is_stacked=True,
    ),
    Figure(
        _("Failures by stage"),
        _("Runs that failed or were only partly ready, by where they fell short."),
        [(stage.label, count(f"at_{stage.value}")) for stage in FailureStage],
        is_stacked=True,
    ),
    Figure(
        _("Latency"),
        _("From the request to the finished draft."),
        [("p50", seconds("latencies", 50)), ("p95", seconds("latencies", 95))],
        unit=" s",
    ),
    Figure(
        _("Tokens per run"),
        _("Repairs and failed attempts included."),
        [(_("Input"), mean("input_tokens", "runs")), (_("Output"), mean("output_tokens", "runs"))],
        is_stacked=True,
    ),
    Figure(
        _("Share adopted"),
        _("Of the drafts offered, those from which a doctor saved at least one sentence."),
        [ADOPTED],
        unit="%",
    ),
    Figure(
        _("Editing"),
        _("Characters changed in what was adopted, and the doctor's own among all that was saved."),
        [EDITED, (_("Written by the doctor"), share("own_characters", "saved_characters"))],
        unit="%",
    ),
    Figure(
        _("Review time"),
        _("From opening the finished draft to saving from it or vetoing it."),
        [("p50", seconds("reviews", 50)), ("p95", seconds("reviews", 95))],
        unit=" s",
    ),
    Figure(
        _("Vetoes and overrides"),
        _("Vetoes and disagreements are of the drafts offered; overrides, of those adopted."),
        [VETOED, (_("Disagreed with"), share("disputed", "offered")), OVERRIDDEN],
        unit="%",
    ),
    Figure(
        _("Stopped by the checker"),
        _("Of the sentences that a model wrote before any repair, those not supported."),
        [(_("Not supported"), share("stopped", "written"))],
        unit="%",
    ),
    Figure(
        _("Ratings"),
        _("One for each doctor and draft."),
        [(value.label, count(value.value)) for value in Rating.Value],
        is_stacked=True,
    ),
    Figure(
        _("Reviewers' scores"),
        _("From 1 to 5, of drafts drawn by lot. Those queued only by a disagreement are left out."),
        [
            (_("Accuracy"), mean("accuracy", "scored", digits=1)),
            (_("Completeness"), mean("completeness", "scored", digits=1)),
        ],
    ),
    Figure(
        _("The random sample"),
        _("How many of the drafts drawn have been scored, and how many of those could do harm."),
        [
            (_("Scored"), share("scored", "sampled")),
            (_("Could harm the patient"), share("harmful", "scored")),
        ],
        unit="%",
    ),
]
