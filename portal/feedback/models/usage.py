"""Counts only. All of it follows from the ledger, the documents and people's opinions."""

import pgtrigger
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.catalog.models import Skill
from agents.runs.models import Run
from governance.accounts.models import Organisation
from governance.gateway.models import Deployment
from portal.documents.models import Version


class Counts(models.Model):
    """docs/feedback.md defines each. A run and a day have the same, so a day is a plain sum."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField()  # Of the request, in the hospital's zone.
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+", db_index=False)
    deployment = models.ForeignKey(
        Deployment, models.PROTECT, null=True, related_name="+", db_index=False
    )

    runs = models.IntegerField(default=0)
    succeeded = models.IntegerField(default=0)
    partial = models.IntegerField(default=0)
    failed = models.IntegerField(default=0)
    cancelled = models.IntegerField(default=0)
    at_tool = models.IntegerField(default=0)
    at_model = models.IntegerField(default=0)
    at_check = models.IntegerField(default=0)
    at_hand_over = models.IntegerField(default=0)
    input_tokens = models.BigIntegerField(default=0)
    output_tokens = models.BigIntegerField(default=0)
    written = models.IntegerField(default=0)  # Sentences, by a model.
    stopped = models.IntegerField(default=0)  # Of those, by the checker.

    offered = models.IntegerField(default=0)
    adopted = models.IntegerField(default=0)
    vetoed = models.IntegerField(default=0)
    disputed = models.IntegerField(default=0)
    overridden = models.IntegerField(default=0)
    adopted_characters = models.IntegerField(default=0)
    edited_characters = models.IntegerField(default=0)
    saved_characters = models.IntegerField(default=0)
    own_characters = models.IntegerField(default=0)
    helpful = models.IntegerField(default=0)
    partly = models.IntegerField(default=0)
    unhelpful = models.IntegerField(default=0)

    sampled = models.IntegerField(default=0)
    scored = models.IntegerField(default=0)
    accuracy = models.IntegerField(default=0)  # Points.
    completeness = models.IntegerField(default=0)
    harmful = models.IntegerField(default=0)

    latencies = models.BinaryField(default=b"")  # A byte for each: see `usage.durations`.
    reviews = models.BinaryField(default=b"")

    class Meta:
        abstract = True


COUNTS = [field.name for field in Counts._meta.fields if isinstance(field, models.IntegerField)]


class Usage(Counts):
    """One run of one assistant. A team's run has one for each member."""

    run_id = models.UUIDField()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["skill", "day"], name="usage_of_a_day")]
        constraints = [models.UniqueConstraint(fields=["run_id", "skill"], name="used_once")]

    def __str__(self) -> str:
        return str(self.run_id)


class Day(Counts):
    """The sum of one day's `Usage` of one skill version on one deployment."""

    class Meta:
        default_permissions = ()
        verbose_name = verbose_name_plural = _("Is it helping?")
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "day", "skill", "deployment"],
                nulls_distinct=False,
                name="summed_once",
            )
        ]

    def __str__(self) -> str:
        return str(self.day)


class Due(models.Model):
    """A run whose `Usage` is out of date."""

    run_id = models.UUIDField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.run_id)


class EndedRun(Run):
    class Meta:
        proxy = True
        default_permissions = ()
        triggers = [
            pgtrigger.Trigger(
                name="usage_is_due",
                when=pgtrigger.After,
                operation=pgtrigger.Update,
                condition=pgtrigger.Q(old__ended_at__isnull=True, new__ended_at__isnull=False),
                func="INSERT INTO feedback_due (run_id) VALUES (NEW.id); RETURN NULL;",
            )
        ]


class SavedVersion(Version):
    class Meta:
        proxy = True
        default_permissions = ()
        triggers = [
            pgtrigger.Trigger(
                name="usage_is_due",
                when=pgtrigger.After,
                operation=pgtrigger.Insert,
                func="""
                    INSERT INTO feedback_due (run_id)
                    SELECT run_id FROM documents_version
                    WHERE document_id = NEW.document_id AND run_id IS NOT NULL
                    ORDER BY number DESC LIMIT 1;
                    RETURN NULL;
                """,
            )
        ]
