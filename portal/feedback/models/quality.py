"""The sampled queue, and what comes of it."""

from typing import Any
from uuid import uuid4

import pgtrigger
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from agents.catalog.models import Skill
from agents.runs.models import Run
from governance.accounts.models import User
from governance.audit.models import append_only

POINTS = range(1, 6)


class Sample(models.Model):
    """A draft that was drawn by lot, or that a doctor has objected to."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    run = models.ForeignKey(Run, models.PROTECT, related_name="+", db_index=False)
    skill = models.ForeignKey(Skill, models.PROTECT, related_name="+", db_index=False)
    is_drawn = models.BooleanField(default=False)
    is_waiting = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["run", "skill"], name="sampled_once")]

    def __str__(self) -> str:
        return str(self.id)


class Score(models.Model):
    """A sample's newest one stands."""

    sample = models.ForeignKey(Sample, models.PROTECT, related_name="scores")
    by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    accuracy = models.PositiveSmallIntegerField()
    completeness = models.PositiveSmallIntegerField()
    is_harmful = models.BooleanField()
    comment = models.TextField(blank=True)
    # By field, for those that were changed: see `quality.corrections`.
    corrections: "models.JSONField[dict[str, str], dict[str, str]]" = models.JSONField(default=dict)
    seen_at = models.DateTimeField()  # When its page was shown. A later objection is unanswered.
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        ordering = ["-id"]
        triggers = [append_only()]

    def __str__(self) -> str:
        return str(self.id)


class Example(models.Model):
    """A corrected draft, de-identified. What the second person reads is all that ever leaves."""

    class Kind(models.TextChoices):
        CASE = "case", _("Evaluation case")
        TRAINING = "training", _("Training example")

    class State(models.TextChoices):
        IN_REVIEW = "in_review", _("In review")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    id = models.UUIDField(primary_key=True, default=uuid4)
    sample = models.ForeignKey(Sample, models.PROTECT, related_name="examples")
    kind = models.CharField(max_length=12, choices=Kind)
    # A case's arguments to `add_case`; or `conversations`, each a list of chat messages.
    content: "models.JSONField[dict[str, Any], dict[str, Any]]" = models.JSONField()
    state = models.CharField(max_length=12, choices=State, default=State.IN_REVIEW)
    author = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    checker = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    comment = models.TextField(blank=True)  # The second person's. It may quote an identifier.
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["sample", "kind"],
                condition=Q(state__in=["in_review", "approved"]),
                name="one_live_example",
            ),
            models.CheckConstraint(
                condition=~Q(state="approved")
                | Q(checker__isnull=False) & ~Q(checker=models.F("author")),
                name="example_has_a_second_person",
            ),
        ]
        triggers = [
            pgtrigger.ReadOnly(name="frozen", fields=["sample", "kind", "content", "author"]),
            pgtrigger.FSM(
                name="lifecycle",
                field="state",
                transitions=[
                    ("in_review", "approved"),
                    ("in_review", "rejected"),
                    ("in_review", "withdrawn"),
                    ("approved", "withdrawn"),
                ],
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_in_review(self) -> bool:
        return self.state == Example.State.IN_REVIEW

    @property
    def may_be_withdrawn(self) -> bool:
        """An approved case has passed to its suite, and is retired there."""
        is_exported = self.state == Example.State.APPROVED and self.kind == Example.Kind.TRAINING
        return self.is_in_review or is_exported
