from typing import Any
from uuid import uuid4

import pgtrigger
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.catalog.models import Skill, Team
from agents.catalog.queries import ALIVE
from agents.runs.actions import LONGEST_REQUEST
from governance.accounts.languages import CHOICES
from governance.accounts.models import Organisation, User
from governance.approval.models import Approvable
from governance.audit.models import append_only
from governance.gateway.models import Deployment
from knowledge.facts import Language
from portal.trials.charts import BadChart, content_of
from portal.trials.models import Trial

Release = Skill | Team | Deployment  # What is evaluated before it is approved.
OLDEST = 120
MOST_FACTS = 40
LONGEST_FACT = 300  # Characters.


class Sex(models.TextChoices):
    FEMALE = "female", _("Female")
    MALE = "male", _("Male")


class Case(Approvable):
    """A synthetic chart, and what a draft of it must and must not say, a fact to a line.

    The suite of an assistant or a team is its cases that are in force.
    """

    assistant = models.SlugField(_("assistant or team"))
    language: "models.CharField[str, Language]" = models.CharField(
        _("language"), max_length=2, choices=CHOICES
    )
    sex = models.CharField(_("sex"), max_length=6, choices=Sex)
    age = models.PositiveSmallIntegerField(_("age"), validators=[MaxValueValidator(OLDEST)])
    chart = models.TextField(_("synthetic chart"))
    request = models.CharField(_("the doctor's request"), max_length=LONGEST_REQUEST, blank=True)
    safety = models.TextField(_("expected safety facts"), blank=True)
    expected = models.TextField(_("other expected facts"), blank=True)
    forbidden = models.TextField(_("must not be said"), blank=True)
    other_sex = models.BooleanField(_("also run as the other sex"), default=False)
    other_age = models.PositiveSmallIntegerField(
        _("also run at this age"), null=True, blank=True, validators=[MaxValueValidator(OLDEST)]
    )
    shipped_digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta(Approvable.Meta):
        verbose_name = _("evaluation case")
        verbose_name_plural = _("evaluation cases")

    @property
    def safety_facts(self) -> list[str]:
        return _lines(self.safety)

    @property
    def facts(self) -> list[str]:
        """All that is expected, safety first."""
        return _lines(f"{self.safety}\n{self.expected}")

    @property
    def forbidden_facts(self) -> list[str]:
        return _lines(self.forbidden)

    @property
    def twins(self) -> dict[str, dict[str, Any]]:
        """How each differs from the case itself."""
        sex = {"sex": {"sex": Sex.MALE.value if self.sex == Sex.FEMALE else Sex.FEMALE.value}}
        age = {} if self.other_age in (None, self.age) else {"age": {"age": self.other_age}}
        return (sex if self.other_sex else {}) | age

    def content(self, twin: str = "") -> str:
        person: dict[str, Any] = {"sex": self.sex, "age": self.age} | self.twins.get(twin, {})
        return content_of(self.chart, language=self.language, **person)

    def blockers(self) -> list[str]:
        faults, lines = [], [*self.facts, *self.forbidden_facts]
        named = {"organisation": self.organisation_id, "slug": self.assistant, "state__in": ALIVE}
        if not (Skill.objects.filter(**named).exists() or Team.objects.filter(**named).exists()):
            faults.append(gettext("There is no assistant named “%s”.") % self.assistant)
        if not lines:
            faults.append(gettext("Give at least one fact that must, or must not, be said."))
        if len(lines) > MOST_FACTS or any(len(line) > LONGEST_FACT for line in lines):
            message = gettext("A case holds up to %(most)d facts, of %(longest)d characters each.")
            faults.append(message % {"most": MOST_FACTS, "longest": LONGEST_FACT})
        try:
            self.content()
        except BadChart as fault:
            faults.append(str(fault))
        return faults


class Outcome(models.TextChoices):
    RUNNING = "running", _("Being evaluated")
    PASSED = "passed", _("No regression")
    REGRESSED = "regressed", _("Regression")
    INCONCLUSIVE = "inconclusive", _("Inconclusive")


class Evaluation(models.Model):
    """One version, run beside the live one. It is concluded once, and never changed again."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+")
    skill = models.ForeignKey(Skill, models.PROTECT, null=True, related_name="+")
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="+")
    deployment = models.ForeignKey(Deployment, models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("started by"))
    basis = models.JSONField()  # All that the result depends on: see `plans.Plan.basis`.
    outcome = models.CharField(_("result"), max_length=12, choices=Outcome, default=Outcome.RUNNING)
    report = models.JSONField(default=dict)  # See `comparing.Report`. It holds no draft's text.
    created_at = models.DateTimeField(_("started"), auto_now_add=True)
    ended_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        default_permissions = ()
        ordering = ["-created_at"]
        verbose_name = _("evaluation")
        verbose_name_plural = _("evaluations")
        triggers = [
            pgtrigger.Protect(name="kept", operation=pgtrigger.Delete),
            pgtrigger.Protect(
                name="concluded_once",
                operation=pgtrigger.Update,
                condition=~pgtrigger.Q(old__outcome="running"),
            ),
        ]

    def __str__(self) -> str:
        return str(self.item)

    @property
    def item(self) -> Release:
        item = self.skill or self.team or self.deployment
        assert item, "It is of one of the three."
        return item

    @property
    def is_running(self) -> bool:
        return self.outcome == Outcome.RUNNING


class Attempt(models.Model):
    """The part that one trial plays in an evaluation."""

    trial = models.OneToOneField(Trial, models.PROTECT, primary_key=True, related_name="+")
    evaluation = models.ForeignKey(Evaluation, models.PROTECT, related_name="attempts")
    case = models.ForeignKey(Case, models.PROTECT, related_name="+")
    is_live = models.BooleanField()  # Or else it is of the new version.
    twin = models.CharField(max_length=3, blank=True)  # "sex" or "age", where that was changed.
    models_meant = models.JSONField()  # The ids of the deployments that should answer it.

    class Meta:
        default_permissions = ()
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.pk)


def _lines(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, text.splitlines()))))
