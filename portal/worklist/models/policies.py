from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from governance.accounts.models import Department, Organisation, User


class Policy(models.Model):
    """How long items may wait, and who is told when they have waited longer."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", editable=False)
    department = models.ForeignKey(
        Department,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("department"),
        help_text=_("Empty: every department that has no setting of its own."),
    )
    critical_minutes = models.PositiveSmallIntegerField(
        _("minutes for a critical item"),
        default=15,
        validators=[MinValueValidator(1), MaxValueValidator(60)],
    )
    warning_hours = models.PositiveSmallIntegerField(
        _("hours for a warning"), default=24, validators=[MinValueValidator(1)]
    )
    routine_hours = models.PositiveSmallIntegerField(
        _("hours for a routine item"), default=72, validators=[MinValueValidator(1)]
    )
    told_first = models.ManyToManyField(
        User,
        blank=True,
        related_name="+",
        verbose_name=_("told when an item falls due"),
        help_text=_("Besides the doctors of the patient's care team."),
    )
    told_next = models.ManyToManyField(
        User,
        blank=True,
        related_name="+",
        verbose_name=_("told after as long again"),
        help_text=_("Those who may not open the chart are told whom to call, and nothing more."),
    )
    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]
        verbose_name = _("due times and escalation")
        verbose_name_plural = _("due times and escalation")
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "department"], nulls_distinct=False, name="one_policy"
            )
        ]

    def __str__(self) -> str:
        return str(self.department or _("The whole hospital"))

    def clean(self) -> None:
        if self.warning_hours and self.routine_hours and self.warning_hours > self.routine_hours:
            raise ValidationError(_("A warning cannot wait longer than a routine item."))

    def allowance(self, rank: int) -> timedelta:
        return (
            timedelta(minutes=self.critical_minutes),
            timedelta(hours=self.warning_hours),
            timedelta(hours=self.routine_hours),
        )[rank]
