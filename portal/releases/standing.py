"""Where a version in review stands with the gate."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from agents.catalog import words
from governance.approval.gate import Objection
from portal.releases.models import Evaluation, Outcome, Release
from portal.releases.plans import Plan, plan_for

OBJECTIONS = {
    "unevaluated": _("It has not been evaluated beside the live version."),
    "stale": _("Its evaluation no longer counts, because these have changed: %s."),
    Outcome.RUNNING: _("Its evaluation has not finished."),
    Outcome.INCONCLUSIVE: _("Its evaluation was inconclusive."),
    Outcome.REGRESSED: _("Its evaluation found a regression."),
}
PARTS = {
    "live": _("the live version"),
    "new": _("the assistants in its runs"),
    "cases": _("the cases"),
    "models": _("the models"),
    "product": _("the product's version"),
}


@dataclass(frozen=True, slots=True)
class Standing:
    plan: Plan
    evaluation: Evaluation | None  # The one that counts or, failing that, the latest.

    @property
    def changed(self) -> list[str]:
        was, now = self.evaluation.basis if self.evaluation else {}, self.plan.basis
        return [part for part in PARTS if was and was[part] != now[part]]

    @property
    def state(self) -> str:
        if self.evaluation is None:
            return "unevaluated"
        # Retiring the cases, or the live model, does not take a regression away.
        stands = self.evaluation.outcome == Outcome.REGRESSED and not self.plan.compares
        return "stale" if self.changed and not stands else self.evaluation.outcome

    @property
    def wants_evaluating(self) -> bool:
        """A result that counts is final, so a regression cannot be run again until it is lucky."""
        return self.state in ("unevaluated", "stale", Outcome.INCONCLUSIVE)

    @property
    def objection(self) -> Objection | None:
        state = self.state
        if state == Outcome.PASSED or not (self.plan.compares or state == Outcome.REGRESSED):
            return None
        text = str(OBJECTIONS[state])
        if state == "stale":
            text %= words.listed(str(PARTS[part]) for part in self.changed)
        return Objection(f"gate_{state}", text, str(self.evaluation.id) if self.evaluation else "")


def standing_of(item: Release) -> Standing:
    plan, evaluations = plan_for(item), evaluations_of(item).defer("report")
    return Standing(plan, evaluations.filter(basis=plan.basis).first() or evaluations.first())


def objection_to(item: Release) -> Objection | None:
    return standing_of(item).objection


def evaluations_of(item: Release) -> QuerySet[Evaluation]:
    return Evaluation.objects.filter(**{str(item._meta.model_name): item})
